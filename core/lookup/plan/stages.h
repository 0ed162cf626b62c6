/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stages behind surfaces.h, each for one covered pixel, and what they share. */

#pragma once

#include <math.h>

#include "core/lookup/plan/surfaces.h"

#define SM_MAX_NEIGHBORS 5

/* A surface that is seen around a pixel. */
typedef struct
{
  SmPatch patch;   /* followed to the pixel's center */
  gfloat  side[2]; /* the mean direction from the pixel to it; short if it is all around */
  gfloat  odds;
} SmNeighbor;

/* Each stage reads the pixels up to two away from its own, and the previous stage's results for
 * them. */
void sm_surfaces_judge (SmSurfaces *surfaces, gsize index);
void sm_surfaces_fit_patch (SmSurfaces *surfaces, gsize index);
void sm_surfaces_link (SmSurfaces *surfaces, gsize index);

/* Both return the number of entries that they write, with the likeliest first. */
gint sm_surfaces_neighbors (const SmSurfaces *surfaces, gsize index, SmNeighbor *neighbors);
gint sm_surfaces_unmix (const SmSurfaces *surfaces, gsize index, SmIngredient *ingredients);

/* Recovers position and slopes finer than the 8-bit steps, for a pixel whose patch is begun. */
void sm_surfaces_refine (const SmSurfaces *surfaces, gsize index, SmPatch *patch);

static inline gfloat
sm_surfaces_odds (const SmSurfaces *surfaces, gfloat u, gfloat v)
{
  return surfaces->odds[sm_shown_code (&surfaces->lookup->shown, u, v)];
}

static inline gfloat
sm_square (gfloat value)
{
  return value * value;
}

static inline gfloat
sm_length (gfloat u, gfloat v)
{
  return sqrtf (u * u + v * v);
}
