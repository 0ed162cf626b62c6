/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Guesses how a drawn sheet is cut into frames, from how its art repeats and where it has gaps. All
 * pictures are in 8-bit sRGB. */

#pragma once

#include "core/base/raster.h"

#define SM_NO_BACKGROUND (-1)
#define SM_TO_BE_GUESSED (-1)

typedef struct
{
  gint frame[2];
  gint margin;  /* around all cells */
  gint spacing; /* between them */
} SmGrid;

#define SM_GRID_UNKNOWN                                                                            \
  ((SmGrid) { { SM_TO_BE_GUESSED, SM_TO_BE_GUESSED }, SM_TO_BE_GUESSED, SM_TO_BE_GUESSED })

/* The solid color that stands for nothing, as 0xrrggbb; or SM_NO_BACKGROUND. */
gint32 sm_guess_background (const SmRaster *picture);

/* Fills in what @grid leaves to be guessed. Returns whether the guess is sure. */
gboolean sm_guess_grid (const SmRaster *sheet, gint32 background, SmGrid *grid);

/* How many cells fit along an @axis of this @length. */
static inline gint
sm_grid_count_along (const SmGrid *grid, gint axis, gint length)
{
  return MAX (length - grid->margin + grid->spacing, 0) / (grid->frame[axis] + grid->spacing);
}

static inline gboolean
sm_pixel_is_drawn (const guint8 *pixel, gint32 background)
{
  return pixel[3] > 0 && (pixel[0] << 16 | pixel[1] << 8 | pixel[2]) != background;
}
