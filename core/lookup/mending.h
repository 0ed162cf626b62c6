/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The limits by which anti-aliased maps are mended. tests/mending/fit.py found every one of them,
 * on the models that tests/mending/models.json sets aside for fitting.
 *
 * A step is the map's typical change of coordinates from a pixel to the next. A noise is the
 * deviation that rounding and dither give to a pixel's coordinates. */

#pragma once

#include <glib.h>

/* Floats only, in the order of mending.c: the fit treats them as a row of numbers. */
typedef struct
{
  /* Whether a pixel is a blend (trust.c). */
  gfloat short_step;  /* steps: a neighbor this near continues the surface */
  gfloat steepness;   /* of a repeated step, what still counts as roughness */
  gfloat tint;        /* of the longest jump to a neighbor, likewise */
  gfloat rough;       /* steps: the roughness that quarters a pixel's trust */
  gfloat rough_noise; /* noises: added to that */
  gfloat suspect;     /* roughs: a pixel rougher than this is a blend */
  gfloat coarse;      /* steps: the noise of a faint pixel that halves its trust */
  gfloat seam_jump;   /* steps: a pixel with a neighbor this far is unmixed */

  /* The plane through a sound pixel (patches.c). */
  gfloat steepest;              /* steps: the longest that a slope is taken from */
  gfloat flatness;              /* noises: how far a pair's midpoint may miss the pixel */
  gfloat dithered_flatness;     /* noises: the same under dither */
  gfloat ring_falloff;          /* per square pixel: how fast a pair's weight falls */
  gfloat dithered_ring_falloff; /* the same under dither */
  gfloat own_weight;            /* pairs: what the pixel itself counts for */

  /* The surfaces around a pixel (neighbors.c). */
  gfloat nearness;      /* per square pixel: how fast a neighbor's weight falls */
  gfloat advance;       /* of the way to the pixel, how far a slope is followed */
  gfloat inset;         /* pixels: how far inward a pixel's content lies as its coverage nears 0 */
  gfloat same_surface;  /* steps: predictions this near are one surface */
  gfloat doubt;         /* steps: the error of any prediction */
  gfloat slope_doubt;   /* of the distance predicted over, added to that */
  gfloat rough_doubt;   /* of its pixels' roughness, likewise */
  gfloat scatter_doubt; /* of the variance among its pixels, likewise */
  gfloat steep_doubt;   /* of its slope, likewise */
  gfloat support;       /* exponent: from a surface's weight to its odds */

  /* The odds of what a pixel is made of, against two known surfaces (seams.c). */
  gfloat one_surface;     /* odds */
  gfloat three_surfaces;  /* odds */
  gfloat itself;          /* odds, for a pixel of full trust */
  gfloat stranger;        /* odds, for a surface that no neighbor shows purely */
  gfloat stranger_purity; /* how much of that its purest pixel usually holds */
  gfloat stranger_spread; /* and the deviation of that share */
  gfloat opposite;        /* the odds gained by surfaces on opposite sides */
  gfloat length;          /* exponent: how the odds fall with two surfaces' distance */
  gfloat area;            /* exponent: and with the area between three */
  gfloat stranger_length; /* exponent: and with a stranger's distance */
  gfloat straightness;    /* how much leaving the ray counts against being purest */
  gfloat noise;           /* noises: the error of the pixel itself */
  gfloat unseen;          /* of the mean density: granted to texels never seen */
  gfloat seen;            /* exponent: from the density to the odds */
  gfloat seen_trust;      /* of the mean density: the odds that halve a pixel's trust */

  /* Where a surface is sampled. */
  gfloat retreat;        /* pixels: toward its own side, as its share nears 0 */
  gfloat feedback;       /* of what a mixture leaves unexplained, moved into it */
  gfloat pull;           /* steps: toward the side of the skin that is more often shown */
  gfloat hedge;          /* of its doubt, added to its footprint */
  gfloat own_doubt;      /* of its roughness, the doubt of the pixel itself */
  gfloat stranger_doubt; /* of its distance, the doubt of a stranger */
  gfloat narrowing;      /* of a whole pixel's footprint, what a part has */
  gfloat pixel_sigma;    /* pixels: the deviation of the renderer's filter */
} SmMending;

extern const SmMending sm_mending;
