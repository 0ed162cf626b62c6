/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the artist does to a character in Live Preview: painting its skin, and changing its
 * materials and variants. Each change is one undo step in the character's image. It has no widgets.
 */

#pragma once

#include "core/style/material-edits.h"
#include "plugin/live/sprites.h"

typedef struct
{
  SmLiveSprites *live;

  /* These are all NULL unless a character is shown. */
  SmMaker    *maker;
  SmColoring *coloring;
  SmColoring *dyed;  /* that of the variant that is shown; NULL for none */
  GPtrArray  *names; /* of the materials */

  /* Private */
  SmRaster *skin; /* that was read */
  gint32   *meshes;
  gint32   *mirrors;
} SmStudio;

void sm_studio_clear (SmStudio *studio);

/* Call it whenever the sprites have changed. */
void sm_studio_update (SmStudio *studio);

/* The material of that @name, or 0. */
gint sm_studio_find_material (const SmStudio *studio, const gchar *name);

/* The functions from here on need a character to be shown. A texel is an index into its skin, and a
 * mask has a byte for each texel. */

gint    sm_studio_get_material (const SmStudio *studio, gint texel);
guint8 *sm_studio_mask_material (const SmStudio *studio, gint material);

/* The mesh that a @texel belongs to. */
guint8 *sm_studio_mask_part (SmStudio *studio, gint texel, GError **error);

/* The texels under a @stroke on @frame that lie on the same part as the @first. */
guint8 *sm_studio_mask_stroke (SmStudio            *studio,
                               const SmTracedFrame *frame,
                               const guint8        *stroke,
                               gint                 first,
                               GError             **error);

/* What is selected of the skin in its image. NULL if nothing is. */
guint8 *sm_studio_mask_selection (const SmStudio *studio);

/* Adds to @mask what lies opposite it, on the figure's other side. */
gboolean sm_studio_mirror (SmStudio *studio, guint8 *mask, GError **error);

/* Paints the skin in @color where @mask is set. */
gboolean sm_studio_paint (SmStudio *studio, const guint8 *mask, SmRgb color, GError **error);

/* Dresses the sheet in the skin as it is now. */
gboolean sm_studio_update_sheet (SmStudio *studio, GError **error);

/* Gives the character a changed copy of its @recipe. Only its materials and variants may differ.
 * The sheet is dressed again if @redress is set. */
gboolean sm_studio_change (SmStudio *studio, JsonObject *recipe, gboolean redress, GError **error);
