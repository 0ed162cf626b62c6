/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Drawings as a recipe cuts them into cells, which count in reading order from picture to picture.
 */

#pragma once

#include "core/document/recipe.h"
#include "core/drawn/drawings.h"
#include "core/drawn/grid-guess.h"

#define SM_MAX_DRAWN_CELLS 65536

typedef struct
{
  SmRect place; /* on the art */
  gint   picture;
} SmDrawnCell;

/* The SmDrawnCells for a recipe whose grid is settled. There is at least one. */
GArray *sm_drawings_cut (const SmDrawings *drawings, JsonObject *recipe, GError **error);

/* Guesses whichever of "background", "frame", "margin" and "spacing" the @recipe lacks, from the
 * @art. Sets @is_unsure if the guess may well be wrong. */
gboolean sm_recipe_settle_grid (JsonObject       *recipe,
                                const SmDrawings *drawings,
                                const SmRaster   *art,
                                gboolean         *is_unsure,
                                GError          **error);

/* Looks for strips whose frames differ from those of the largest sheet, and gives each its own
 * frame size. The drawings must have just been joined. */
gboolean sm_drawings_find_odd_strips (SmDrawings *drawings, GError **error);

/* Returns the recipe's background color as 0xrrggbb, or SM_NO_BACKGROUND. */
gint32 sm_recipe_get_background (JsonObject *recipe);

/* Returns the bounds of what is drawn within @place on the @art, relative to @place. They are empty
 * if nothing is drawn there. */
SmRect sm_art_find_drawn (const SmRaster *art, const SmRect *place, gint32 background);
