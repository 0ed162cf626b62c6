/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A rectangle of the map, decoded and mended: what each pixel shows of the skin.
 *
 *   hard-edged:    links.c
 *   anti-aliased:  trust.c -> patches.c -> for a pixel near a seam, neighbors.c -> seams.c */

#pragma once

#include "core/lookup/plan/lookup.h"

/* How far a pixel's outcome depends on its neighbors: three stages of two pixels each. */
#define SM_SURFACES_MARGIN 6

#define SM_MAX_INGREDIENTS 8

/* A point of a surface, with the change of its coordinates per pixel along x and along y. */
typedef struct
{
  gfloat u, v;
  gfloat du[2];
  gfloat dv[2];
  gfloat doubt;   /* the deviation of @u and @v, where they are estimates */
  gint8  lean[2]; /* along x and y: 1 or -1 if the surface is only known to go on that way */
  guint8 ends[2]; /* along u and v: whether the surface ends with its tile of a repeating skin */
} SmPatch;

typedef struct
{
  SmPatch patch;
  gfloat  weight;
} SmIngredient;

/* How far a pixel of an anti-aliased map can be believed. */
typedef struct
{
  gfloat   weight;    /* 0 for a sure blend or an empty pixel, up to 1 */
  gfloat   roughness; /* how far it is from continuing its neighbors' surface */
  gfloat   inset[2];  /* from the center of a pixel on the outline to that of its covered part */
  gboolean near_seam;
} SmTrust;

typedef struct
{
  const SmLookup *lookup;
  SmRect          rect; /* of @pixels, margin included */
  SmMapPixel     *pixels;
  SmPatch        *patches; /* for covered pixels; NULL if the lookup needs no neighbors */

  gfloat rings[9]; /* the weight of a pair in a plane, by the square of its distance */

  /* Where the lookup repairs. */
  SmTrust *trust;
  gfloat   step;                 /* the reading's, but never 0 */
  gfloat   noise;                /* a pixel's deviation, in its quanta */
  gfloat   odds[SM_SHOWN_CODES]; /* that a part of the skin is on the sprite */
  gfloat   nearness[9];          /* by the square of a neighbor's distance */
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
