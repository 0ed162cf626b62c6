/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A skin's materials, their ramps and its palette. They come from the skin, the model and the look
 * alone, so that every clip and every piece of gear agrees with the rest, whenever it is drawn. */

#pragma once

#include "core/style/materials.h"

/* With no number of colors given, a skin has as many as its ramps need, up to this. */
#define SM_USUAL_COLORS 48

/* It never changes, so any number of threads may share it. */
typedef struct
{
  SmRaster     *skin; /* the reading's */
  SmSkinReading found;
  gboolean      lit;
  SmRgb         colors[SM_MAX_MATERIALS][SM_N_SLOTS];

  /* For each material, a bit for each slot that the sprites can be expected to show. */
  guint32 slots[SM_MAX_MATERIALS];
} SmColoring;

/* @skin has any depth, and must outlive the coloring unchanged. @guide may be NULL. @lit is the
 * samples' has_light. */
SmColoring *sm_coloring_new (const SmLook    *look,
                             SmMaterialGuide *guide,
                             const SmRaster  *skin,
                             gboolean         lit,
                             GError         **error);
SmColoring *sm_coloring_copy (const SmColoring *coloring);
void        sm_coloring_free (SmColoring *coloring);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmColoring, sm_coloring_free)

/* New colors for some materials of a skin. */
typedef struct
{
  guint32 materials; /* a bit for each */
  SmRgb   colors[SM_MAX_MATERIALS];
} SmDyes;

/* Returns a coloring with the same materials as @plain, and new ramps for those that are dyed. The
 * others keep their ramps, unless the look's limit on colors forbids it. */
SmColoring *sm_coloring_new_dyed (const SmColoring *plain, const SmLook *look, const SmDyes *dyes);

/* Appends the SM_N_SLOTS SmSwatches of each ramp to @swatches, with weights that add up to 1. */
void sm_coloring_list_colors (const SmColoring *coloring, const SmLook *look, GArray *swatches);
