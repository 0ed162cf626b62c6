/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Pictures of the sheet's size, in 8-bit sRGB, that show the artist where to draw. */

#pragma once

#include "core/paint/learn/examples.h"
#include "core/drawn/outfit-map.h"

/* The body, without its background color. */
SmRaster *sm_guide_draw_body (const SmExamples *examples, GError **error);

/* Draws a veil over all cells except the @keys, an array of gint, and a line around each key. */
SmRaster *sm_guide_draw_keys (const SmSheet *sheet, const GArray *keys, GError **error);

/* The same on the art of a drawn character. */
SmRaster *sm_guide_draw_art_keys (const SmOutfitMap *map, GError **error);
