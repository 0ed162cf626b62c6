/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Records which parts of the skin a sheet really shows. Every frame has the same islands, so the
 * clean pixels of one frame tell what the blended pixels of another may be made of. */

#pragma once

#include <glib.h>

#define SM_SHOWN_SIDE  64
#define SM_SHOWN_CODES 64

/* A grid over coordinates 0 to 1. Plain data. */
typedef struct
{
  guint8 codes[SM_SHOWN_SIDE * SM_SHOWN_SIDE];
} SmShown;

/* Returns how many unblended pixels fall into a grid square with this @code, relative to the mean
 * over the squares. */
gfloat sm_shown_density (gint code);

/* Returns the code of the square at @u, @v. Coordinates repeat as on a tiled skin, but exactly 1
 * falls into the last square. */
static inline gint
sm_shown_code (const SmShown *shown, gfloat u, gfloat v)
{
  return shown->codes[((gint) (v * (SM_SHOWN_SIDE - 0.01f)) & (SM_SHOWN_SIDE - 1)) * SM_SHOWN_SIDE +
                      ((gint) (u * (SM_SHOWN_SIDE - 0.01f)) & (SM_SHOWN_SIDE - 1))];
}
