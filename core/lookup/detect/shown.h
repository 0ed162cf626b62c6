/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which parts of the skin a sheet really shows. Every frame has the same islands, so what is plain
 * to see in one tells what the blended pixels of another may be made of. */

#pragma once

#include <glib.h>

#define SM_SHOWN_SIDE  64
#define SM_SHOWN_CODES 64

/* A grid over coordinates 0 to 1. Plain data. */
typedef struct
{
  guint8 codes[SM_SHOWN_SIDE * SM_SHOWN_SIDE];
} SmShown;

/* How many unblended pixels a square with @code holds, where the mean square holds 1. */
gfloat sm_shown_density (gint code);

/* Tiled coordinates repeat, but 1 is in the last square. */
static inline gint
sm_shown_code (const SmShown *shown, gfloat u, gfloat v)
{
  return shown->codes[((gint) (v * (SM_SHOWN_SIDE - 0.01f)) & (SM_SHOWN_SIDE - 1)) * SM_SHOWN_SIDE +
                      ((gint) (u * (SM_SHOWN_SIDE - 0.01f)) & (SM_SHOWN_SIDE - 1))];
}
