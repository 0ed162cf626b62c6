/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Counts colors, and groups those that look alike into swatches. */

#pragma once

#include "core/style/color.h"

/* Six bits a channel: colors in one bin differ by 3 levels at most. */
#define SM_N_BINS (1 << 18)

static inline guint
sm_bin_of (const guint8 *pixel)
{
  return (pixel[0] >> 2) << 12 | (pixel[1] >> 2) << 6 | pixel[2] >> 2;
}

typedef struct
{
  guint32 counts[SM_N_BINS];
  SmRgb   colors[SM_N_BINS];   /* the commonest in the bin, where it has a majority */
  gint32  leads[SM_N_BINS];    /* the lead of that color over the others */
  guint16 swatches[SM_N_BINS]; /* set by sm_histogram_group() */
} SmHistogram;

/* A color that is in use, and how much. */
typedef struct
{
  SmRgb  rgb;
  SmLab  lab;
  gfloat weight;
  gint   ramp;     /* swatches with the same number above 0 are one color's shades, dark to light */
  guint  ink : 1;  /* of an outline, which must stay dark */
  guint  base : 1; /* the color that its ramp is known by */
  guint  painted : 1; /* its hue is the skin's, and no other shade can stand in for it */
  guint  fixed : 1;   /* it keeps its color, which others may share */
} SmSwatch;

/* @histogram starts zeroed. */
static inline void
sm_histogram_add (SmHistogram *histogram, const guint8 *pixel, gint32 count)
{
  guint bin = sm_bin_of (pixel);
  SmRgb rgb = sm_rgb_read (pixel);

  histogram->counts[bin] += count;
  histogram->leads[bin] += histogram->colors[bin] == rgb ? count : -count;
  if (histogram->leads[bin] < 0)
    {
      histogram->colors[bin] = rgb;
      histogram->leads[bin] *= -1;
    }
}

/* Returns at most @most SmSwatches, each in a color that was counted. A swatch stands for the
 * colors within @radius of it. The radius is widened as far as needed to stay within @most. */
GArray *sm_histogram_group (SmHistogram *histogram, gfloat radius, guint most);
