/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which layers make up a sheet, given the one that the user picked as the map. */

#pragma once

#include <libgimp/gimp.h>

#include "core/document/passes.h"

typedef struct
{
  gchar        *name;
  gint          number; /* as for SmPiece */
  gboolean      hidden;
  GimpDrawable *eye;                 /* the layer whose eye icon says if it is worn, or NULL */
  GPtrArray    *passes[SM_N_PASSES]; /* each has a drawable for every frame, or is NULL */
} SmPieceLayers;

typedef struct
{
  GimpDrawable *map;           /* the one that was picked */
  GimpDrawable *character;     /* the group that holds the record where there is gear, or NULL */
  GimpDrawable *witness;       /* the layer whose pixels that record is tied to, or NULL */
  GPtrArray    *frames;        /* the first piece's map for each frame */
  GPtrArray    *pieces;        /* of SmPieceLayers */
  gboolean      each_layer;    /* the frames are layers */
  gboolean      one_shading;   /* as for SmPasses */
  gboolean      named_normals; /* the user chose them, as the shading is chosen */
} SmSheetLayers;

/* Refuses a drawable that cannot be a map. A piece of a character is taken alone. If @shading is
 * one of the character's own, every piece gets its own. @skin and @shading may be NULL. */
SmSheetLayers *sm_sheet_layers_find (GimpDrawable *map,
                                     GimpDrawable *skin,
                                     GimpDrawable *shading,
                                     gboolean      each_layer,
                                     SmReport     *report,
                                     GError      **error);
SmSheetLayers *sm_sheet_layers_copy (const SmSheetLayers *layers);
void           sm_sheet_layers_free (SmSheetLayers *layers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmSheetLayers, sm_sheet_layers_free)

/* Leaves out one of several frames, or all but one. */
void sm_sheet_layers_remove_frame (SmSheetLayers *layers, guint frame);
void sm_sheet_layers_keep_frame (SmSheetLayers *layers, guint frame);

/* Looks at the eye icons again. Returns whether another outfit is worn. */
gboolean sm_sheet_layers_update_outfit (SmSheetLayers *layers);

static inline SmPieceLayers *
sm_sheet_layers_piece (const SmSheetLayers *layers, guint index)
{
  return layers->pieces->pdata[index];
}
