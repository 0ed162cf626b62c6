/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An assembly is a character's model, loaded from the files that it stores, with the clips of the
 * other files and in the layout of its skin. It is the slow part of a stage, so stages share it. It
 * never changes. */

#pragma once

#include "core/document/blueprint.h"
#include "core/stage/rigging.h"

/* A clip that a file has to offer. */
typedef struct
{
  gchar *file;   /* as the recipe calls it; empty for the model's own */
  gchar *name;   /* in that file */
  gint   motion; /* among the model's */
} SmOffer;

typedef struct SmAssembly
{
  SmModel  *model;
  GArray   *offers; /* of SmOffer, file by file */
  SmReport *report; /* of loading */

  /* Two assemblies have the same key if they differ at most in where their props are. */
  gchar *key;

  SmRigging        *rigging;
  const SmSkeleton *skeleton; /* the rigging's */

  /* If there are props, this is the assembly as it was before they were adjusted. It owns
   * everything except the adjusted model. */
  struct SmAssembly *unadjusted;
} SmAssembly;

/* Reads only the recipe, the files and any layout of @blueprint. Files that no clip uses are loaded
 * only with @all_offers. Nothing is loaded if @previous, which may be NULL, can be reused. */
SmAssembly *sm_assembly_new (const SmBlueprint *blueprint,
                             gboolean           all_offers,
                             SmAssembly        *previous,
                             const SmProgress  *progress,
                             GError           **error);
SmAssembly *sm_assembly_ref (SmAssembly *assembly);
void        sm_assembly_unref (SmAssembly *assembly);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmAssembly, sm_assembly_unref)

/* Sets @offer to what the recipe's @clip, which has this @name, plays. It is NULL for the rest pose
 * of a model that has no animation. */
gboolean sm_assembly_find_offer (const SmAssembly *assembly,
                                 const gchar      *name,
                                 JsonObject       *clip,
                                 const SmOffer   **offer,
                                 GError          **error);

static inline const SmOffer *
sm_assembly_offer (const SmAssembly *assembly, guint index)
{
  return &g_array_index (assembly->offers, SmOffer, index);
}

static inline const SmMotion *
sm_assembly_get_motion (const SmAssembly *assembly, const SmOffer *offer)
{
  return offer ? &assembly->model->motions[offer->motion] : NULL;
}
