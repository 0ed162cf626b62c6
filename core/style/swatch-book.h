/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A skin's colors, sorted as a pixel artist would: into families, each one hue in several shades.
 * A gradient that was painted into the skin is one family. */

#pragma once

#include "core/base/raster.h"
#include "core/style/histogram.h"

#define SM_MAX_SWATCHES 192

/* Texels with less alpha are clear. */
#define SM_HALF_ALPHA 128

/* It is reference-counted and never changes, so any number of threads may share it. */
typedef struct
{
  gint     n_swatches;
  SmSwatch swatches[SM_MAX_SWATCHES]; /* whose weights are texels */
  gint     n_families;
  guint8   family_of[SM_MAX_SWATCHES];
  guint8   anchors[SM_MAX_SWATCHES]; /* for each family, the swatch that stands for it */

  /* For each family, the family that it is the trim of, or else itself. */
  guint8 leaders[SM_MAX_SWATCHES];

  guint8 numbers[SM_N_BINS]; /* each bin's swatch plus one, or 0 if it has none */
} SmSwatchBook;

/* @skin is in 8-bit sRGB. Different hues share a family only if there would otherwise be more than
 * @most families. */
SmSwatchBook *sm_swatch_book_new (const SmRaster *skin, gint most);

static inline SmSwatchBook *
sm_swatch_book_ref (SmSwatchBook *book)
{
  return g_atomic_rc_box_acquire (book);
}

static inline void
sm_swatch_book_unref (SmSwatchBook *book)
{
  g_atomic_rc_box_release (book);
}

/* The swatch that is nearest to any @color, or -1 in an empty book. */
gint sm_swatch_book_find_nearest (const SmSwatchBook *book, SmRgb color);

/* The swatch that stands for a @texel of the skin. */
static inline gint
sm_swatch_book_find (const SmSwatchBook *book, const guint8 *texel)
{
  gint swatch = book->numbers[sm_bin_of (texel)] - 1;

  return swatch >= 0 ? swatch : sm_swatch_book_find_nearest (book, sm_rgb_read (texel));
}

/* families.c: completes a @book that has its swatches. Two of them are @touching where they lie
 * side by side in the skin. */
typedef guint8 SmTouching[SM_MAX_SWATCHES][SM_MAX_SWATCHES];

void sm_swatch_book_sort (SmSwatchBook *book, SmTouching touching, gint most);
