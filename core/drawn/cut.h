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

/* For drawings that have just been joined: gives a strip whose frames are not like those of the
 * largest sheet a size of its own. */
gboolean sm_drawings_find_odd_strips (SmDrawings *drawings, GError **error);

/* As 0xrrggbb, or SM_NO_BACKGROUND. */
gint32 sm_recipe_get_background (JsonObject *recipe);

/* Around what is drawn in a @place of the @art, counted from that place; empty if nothing is. */
SmRect sm_art_find_drawn (const SmRaster *art, const SmRect *place, gint32 background);
