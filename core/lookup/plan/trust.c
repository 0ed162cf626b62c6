/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Judges how likely a pixel of an anti-aliased map is to show one surface alone. */

#include "core/lookup/plan/stages.h"

/* How far @pixel is from continuing the surface on one side of it: by a short step, or by a longer
 * one that the next pixel repeats. */
static inline gfloat
misfit (const SmSurfaces *surfaces, const SmMapPixel *pixel, gint side, gfloat *longest)
{
  const SmMending  *mending = surfaces->lookup->mending;
  const SmMapPixel *next = pixel + side;
  const SmMapPixel *after = next + side;
  gfloat            u = pixel->u - next->u, v = pixel->v - next->v;
  gfloat            length, excess;

  if (next->coverage == 0)
    return INFINITY;

  length = sm_length (u, v);
  *longest = MAX (*longest, length - next->quantum);
  excess = MAX (length - mending->short_step * surfaces->step, 0);
  if (excess > 0 && after->coverage > 0)
    return MIN (excess, sm_length (u - next->u + after->u, v - next->v + after->v) +
                            mending->steepness * length);

  return excess;
}

void
sm_surfaces_judge (SmSurfaces *surfaces, gsize index)
{
  const SmMending *mending = surfaces->lookup->mending;
  const gint       axes[] = { 1, surfaces->rect.width };
  SmMapPixel      *pixel = &surfaces->pixels[index];
  gfloat           noise = surfaces->noise * pixel->quantum;
  gfloat           rough = mending->rough * surfaces->step + mending->rough_noise * noise;
  gfloat           odds = sm_surfaces_odds (surfaces, pixel->u, pixel->v);
  gfloat           roughness = 0, longest = 0, coarseness;

  for (gint i = 0; i < 2; i++)
    {
      gfloat ahead = misfit (surfaces, pixel, axes[i], &longest);
      gfloat behind = misfit (surfaces, pixel, -axes[i], &longest);

      if (MIN (ahead, behind) < INFINITY)
        roughness = MAX (roughness, MIN (ahead, behind));
    }
  roughness += mending->tint * longest;

  /* Dividing by a faint coverage magnifies the noise until the neighbors know better. */
  coarseness = (noise - surfaces->noise * surfaces->lookup->reading.quantum) /
               (mending->coarse * surfaces->step);
  coarseness = pixel->coverage < 1 ? MAX (coarseness, 0) : 0;

  if (roughness > mending->suspect * rough || coarseness > 1)
    pixel->state = SM_PIXEL_SUSPECT;

  surfaces->trust[index] = (SmTrust) {
    .weight = odds / ((odds + mending->seen_trust) * sm_square (1 + sm_square (roughness / rough)) *
                      (1 + sm_square (coarseness))),
    .roughness = roughness,
    .near_seam = pixel->state == SM_PIXEL_SUSPECT ||
                 longest > mending->seam_jump * surfaces->step || 4 * coarseness > 1,
  };
  if (pixel->coverage < 1)
    {
      gfloat x = pixel[1].coverage - pixel[-1].coverage;
      gfloat y = pixel[axes[1]].coverage - pixel[-axes[1]].coverage;
      gfloat scale = mending->inset * (1 - pixel->coverage) / MAX (sm_length (x, y), 0.5f);

      surfaces->trust[index].inset[0] = scale * x;
      surfaces->trust[index].inset[1] = scale * y;
    }
}
