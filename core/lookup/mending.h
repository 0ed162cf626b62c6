/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The limits by which anti-aliased maps are mended. tests/mending/fit.py found every one of them,
 * on the models that tests/mending/models.json sets aside for fitting.
 *
 * Two units recur. A step is the map's typical change of coordinates from one pixel to the next. A
 * noise is the standard deviation that rounding and dither give to a pixel's coordinates.
 *
 * A pixel's roughness is how far it is from continuing the surface of its neighbors. A doubt is the
 * standard deviation of estimated coordinates. A stranger is a surface that is too thin to fill any
 * pixel nearby. */

#pragma once

#include <glib.h>

/* Floats only, in the order of mending.c: the fit treats them as a row of numbers. */
typedef struct
{
  /* These decide whether a pixel is a blend of several surfaces (trust.c). */
  gfloat short_step; /* in steps: a neighbor this near continues the surface */

  /* Where the next pixel repeats a longer step, this fraction of it still counts as roughness. */
  gfloat steepness;

  /* This fraction of the longest jump to a neighbor is added to the roughness. */
  gfloat tint;

  gfloat rough;       /* in steps: the roughness that cuts a pixel's trust to a quarter */
  gfloat rough_noise; /* in noises: added to @rough */
  gfloat suspect;     /* a pixel is a blend if it is rougher than this many times that sum */
  gfloat coarse;      /* in steps: the extra noise that halves the trust of a faint pixel */
  gfloat seam_jump;   /* in steps: a longer jump to a neighbor marks a pixel as near a seam */

  /* These fit a plane through a sound pixel, from pairs of opposite neighbors (patches.c). */
  gfloat steepest;              /* in steps: the longest jump that gives a slope */
  gfloat flatness;              /* in noises: how far a pair's midpoint may miss the pixel */
  gfloat dithered_flatness;     /* the same for a dithered map */
  gfloat ring_falloff;          /* how fast a pair's weight falls, per squared pixel */
  gfloat dithered_ring_falloff; /* the same for a dithered map */
  gfloat own_weight;            /* the weight of the pixel itself, counted in pairs */

  /* These sort a pixel's neighbors into surfaces. Each neighbor follows its own slope to predict
   * the pixel's coordinates (neighbors.c). */
  gfloat nearness;      /* how fast a neighbor's weight falls, per squared pixel of distance */
  gfloat advance;       /* the fraction of the way to the pixel that a slope is followed */
  gfloat inset;         /* in pixels: how far inward a pixel's content lies as coverage nears 0 */
  gfloat same_surface;  /* in steps: predictions this near each other are one surface */
  gfloat doubt;         /* in steps: the least doubt of any prediction */
  gfloat slope_doubt;   /* the doubt added per unit of distance that the prediction covers */
  gfloat rough_doubt;   /* the doubt added per unit of roughness of the surface's pixels */
  gfloat scatter_doubt; /* the fraction of the variance among its pixels that is added */
  gfloat steep_doubt;   /* the doubt added per unit of the surface's slope */
  gfloat support;       /* a surface's odds are its weight raised to this power */

  /* These give odds to each explanation of a pixel, relative to a blend of two of the surfaces
   * around it (seams.c). */
  gfloat one_surface;     /* the odds that the pixel shows just one surface */
  gfloat three_surfaces;  /* the odds that it is a blend of three */
  gfloat itself;          /* the odds that a fully trusted pixel is right as it is */
  gfloat stranger;        /* the odds that it is a blend of one surface and a stranger */
  gfloat stranger_purity; /* the usual share of a stranger in the pixel that has most of it */
  gfloat stranger_spread; /* the deviation of that share */
  gfloat opposite;        /* raising it favors two surfaces on opposite sides of the pixel */
  gfloat length;          /* the power by which odds fall with two surfaces' distance */
  gfloat area;            /* the power by which odds fall with the area between three */
  gfloat stranger_length; /* the power by which odds fall with a stranger's distance */

  /* A stranger is sought along the ray from a surface through the pixel. Raising this counts more
   * against a pixel that lies off that ray. */
  gfloat straightness;

  gfloat noise;      /* in noises: the error of the pixel itself */
  gfloat unseen;     /* the density given to texels never seen, as a fraction of the mean */
  gfloat seen;       /* the odds of a part of the skin are its density to this power */
  gfloat seen_trust; /* a pixel's trust is halved where the skin has these odds */

  /* These decide where a surface is sampled, and how widely. */
  gfloat retreat;        /* in pixels: how far it moves to its own side as its share nears 0 */
  gfloat feedback;       /* the fraction of a blend's unexplained error that moves its surfaces */
  gfloat pull;           /* in steps: how far it moves toward texels that are shown more often */
  gfloat hedge;          /* the fraction of a surface's doubt that widens its footprint */
  gfloat own_doubt;      /* the doubt of the pixel itself, per unit of its roughness */
  gfloat stranger_doubt; /* the doubt of a stranger, per unit of its distance */
  gfloat narrowing;      /* the footprint of one surface in a blend, relative to a whole pixel's */
  gfloat pixel_sigma;    /* in pixels: the standard deviation of the renderer's filter */
} SmMending;

extern const SmMending sm_mending;
