/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A skin's materials, their ramps and its palette. They come from the skin and the look alone, so
 * that every clip and every piece of gear agrees with the rest, whenever it is drawn. */

#pragma once

#include "core/style/materials.h"

/* A material's ramp, from dark to light: its ink, its line and its shades. */
#define SM_INK_SLOT  0
#define SM_LINE_SLOT 1
#define SM_BASE_SLOT (2 + SM_MAX_SHADE)
#define SM_N_SLOTS   (SM_BASE_SLOT + SM_MAX_SHADE + 1)

/* It never changes, so any number of threads may share it. */
typedef struct
{
  SmRaster     *skin; /* in 8-bit sRGB */
  SmSkinReading found;
  SmRgb         colors[SM_MAX_MATERIALS][SM_N_SLOTS];
} SmColoring;

/* @skin has any depth, and must outlive the coloring unchanged. @lit is the samples' has_light. */
SmColoring      *
sm_coloring_new (const SmLook *look, const SmRaster *skin, gboolean lit, GError **error);
void sm_coloring_free (SmColoring *coloring);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmColoring, sm_coloring_free)

/* The color that a @slot of @base would have with no palette. */
SmLab sm_coloring_mix (SmLab base, gint slot, gboolean lit, const SmLook *look);
