/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fits a plane through each sound pixel. */

#include "core/lookup/plan/stages.h"

/* Of the skin: no surface crosses this much of it in one pixel. */
#define LONGEST_STEP 0.3f

/* In pairs: the first slopes count for a little, so that the equations always have a solution. */
#define FIRST_SLOPES 0.01f

static inline gboolean
shorter (gfloat u, gfloat v, gfloat limit)
{
  return u * u + v * v < limit * limit;
}

/* The slope along one axis from the direct neighbors. Where the two sides disagree a seam lies
 * between, and the gentler side is the surface's. */
static inline void
side_slope (const SmMapPixel *pixel, gint side, gfloat limit, gfloat *du, gfloat *dv)
{
  const SmMapPixel *next = pixel + side;
  const SmMapPixel *previous = pixel - side;
  gfloat            forward[] = { next->u - pixel->u, next->v - pixel->v };
  gfloat            backward[] = { pixel->u - previous->u, pixel->v - previous->v };
  gfloat ahead = next->state == SM_PIXEL_SOUND && shorter (forward[0], forward[1], limit);
  gfloat behind = previous->state == SM_PIXEL_SOUND && shorter (backward[0], backward[1], limit);

  if (ahead && behind && ! shorter (forward[0] - backward[0], forward[1] - backward[1], limit / 3))
    {
      ahead = shorter (forward[0], forward[1], sm_length (backward[0], backward[1]));
      behind = ! ahead;
    }

  *du = (ahead * forward[0] + behind * backward[0]) / MAX (ahead + behind, 1);
  *dv = (ahead * forward[1] + behind * backward[1]) / MAX (ahead + behind, 1);
}

/* Half of a 5 x 5 neighborhood; each offset stands for itself and its opposite. */
static const struct
{
  gint x, y;
} pairs[] = {
  { 1, 0 }, { 0, 1 },  { 1, 1 }, { -1, 1 }, { 2, 0 }, { 0, 2 },
  { 2, 1 }, { -2, 1 }, { 1, 2 }, { -1, 2 }, { 2, 2 }, { -2, 2 },
};

/* Uses the opposite neighbors whose midpoint agrees with the pixel, which those across a seam or a
 * crease do not. */
void
sm_surfaces_refine (const SmSurfaces *surfaces, gsize index, SmPatch *patch)
{
  const SmMending  *mending = surfaces->lookup->mending;
  const SmMapPixel *pixel = &surfaces->pixels[index];
  gboolean          dithered = surfaces->lookup->reading.noise > 0;
  gfloat            flatness = dithered ? mending->dithered_flatness : mending->flatness;
  gfloat            strictness = 1 / sm_square (flatness * surfaces->noise * pixel->quantum);
  gfloat            total = mending->own_weight, shift_u = 0, shift_v = 0;
  gfloat            xx = FIRST_SLOPES, xy = 0, yy = FIRST_SLOPES;
  gfloat            ux = FIRST_SLOPES * patch->du[0], uy = FIRST_SLOPES * patch->du[1];
  gfloat            vx = FIRST_SLOPES * patch->dv[0], vy = FIRST_SLOPES * patch->dv[1];
  gfloat            inverse;

#pragma GCC unroll 12
  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      gint              x = pairs[i].x, y = pairs[i].y;
      const SmMapPixel *a = pixel + y * surfaces->rect.width + x;
      const SmMapPixel *b = pixel - y * surfaces->rect.width - x;
      gfloat            off_u = (a->u + b->u) / 2 - pixel->u;
      gfloat            off_v = (a->v + b->v) / 2 - pixel->v;
      gfloat            weight = 1 - (off_u * off_u + off_v * off_v) * strictness;

      if (weight <= 0 || a->state != SM_PIXEL_SOUND || b->state != SM_PIXEL_SOUND)
        continue;

      weight *= surfaces->rings[x * x + y * y];
      total += weight;
      shift_u += weight * off_u;
      shift_v += weight * off_v;
      xx += weight * (x * x);
      xy += weight * (x * y);
      yy += weight * (y * y);
      ux += weight * (a->u - b->u) * (x / 2.0f);
      uy += weight * (a->u - b->u) * (y / 2.0f);
      vx += weight * (a->v - b->v) * (x / 2.0f);
      vy += weight * (a->v - b->v) * (y / 2.0f);
    }

  inverse = 1 / (xx * yy - xy * xy);
  patch->du[0] = (ux * yy - uy * xy) * inverse;
  patch->du[1] = (uy * xx - ux * xy) * inverse;
  patch->dv[0] = (vx * yy - vy * xy) * inverse;
  patch->dv[1] = (vy * xx - vx * xy) * inverse;

  if (surfaces->lookup->sampling != SM_SAMPLING_NEAREST)
    {
      patch->u += shift_u / total;
      patch->v += shift_v / total;
    }
}

void
sm_surfaces_fit_patch (SmSurfaces *surfaces, gsize index)
{
  const SmMapPixel *pixel = &surfaces->pixels[index];
  SmPatch          *patch = &surfaces->patches[index];
  gfloat            limit =
      MIN (surfaces->lookup->mending->steepest * surfaces->step + pixel->quantum, LONGEST_STEP);
  SmPatch refined;

  *patch = (SmPatch) { .u = pixel->u, .v = pixel->v };
  if (pixel->state != SM_PIXEL_SOUND)
    return;

  side_slope (pixel, 1, limit, &patch->du[0], &patch->dv[0]);
  side_slope (pixel, surfaces->rect.width, limit, &patch->du[1], &patch->dv[1]);
  if (! surfaces->lookup->reading.eight_bit)
    return;

  /* Three seams in a row can look like one steep surface. */
  refined = *patch;
  sm_surfaces_refine (surfaces, index, &refined);
  if (shorter (refined.du[0], refined.dv[0], 2 * limit) &&
      shorter (refined.du[1], refined.dv[1], 2 * limit))
    *patch = refined;
}
