/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A rectangle of the map, decoded and mended: what each pixel shows of the skin. */

#pragma once

#include "core/plan/lookup.h"

/* How far a pixel's outcome depends on its neighbors: three stages of two pixels each. */
#define SM_SURFACES_MARGIN 6

#define SM_MAX_INGREDIENTS 8

/* A point of a surface, with the change of its coordinates per pixel along x and along y. */
typedef struct
{
  gfloat u, v;
  gfloat du[2];
  gfloat dv[2];
} SmPatch;

typedef struct
{
  SmPatch patch;
  gfloat  weight;
} SmIngredient;

typedef struct
{
  const SmLookup *lookup;
  SmRect          rect; /* of @pixels, margin included */
  SmMapPixel     *pixels;
  SmPatch        *patches; /* for sound pixels; NULL if the lookup needs no neighbors */
} SmSurfaces;

/* The margin that @lookup needs: those rows of the map must be at hand too. */
gint sm_surfaces_margin (const SmLookup *lookup);

/* Nothing outside @frame is looked at. */
void sm_surfaces_init (SmSurfaces     *surfaces,
                       const SmLookup *lookup,
                       const SmSource *map,
                       const SmRect   *area,
                       const SmRect   *frame);
void sm_surfaces_clear (SmSurfaces *surfaces);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmSurfaces, sm_surfaces_clear)

static inline gsize
sm_surfaces_index (const SmSurfaces *surfaces, gint x, gint y)
{
  return (gsize) (y - surfaces->rect.y) * surfaces->rect.width + (x - surfaces->rect.x);
}

/* What a covered pixel is made of, the likeliest first; the weights add up to 1. */
gint sm_surfaces_ingredients (const SmSurfaces *surfaces, gsize index, SmIngredient *ingredients);

/* For a suspect pixel, the sound neighbors that it is a mixture of; 0 if it has none. */
gint sm_surfaces_split_seam (const SmSurfaces *surfaces, gsize index, SmIngredient *ingredients);
