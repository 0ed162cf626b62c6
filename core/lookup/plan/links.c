/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A hard-edged map has no blended pixel to mark a seam, and the next pixel may be on any island. A
 * slope is only taken toward a neighbor that is shown to be on the same surface, so that a filter
 * stays between points of that surface. */

#include "core/lookup/plan/stages.h"

/* In texels. A filter that reaches half this far stays within any painter's padding. */
#define ALWAYS_LINKED 4

/* Of a step: by how much the one beside it may differ on a curved surface. And of the skin: the
 * most that this may come to, since two long seams in a row can be roughly alike by chance. Both
 * were chosen on the Knight and the sample, at 32 to 128 pixels. */
#define BEND      0.15f
#define MOST_BEND 0.002f

typedef struct
{
  gfloat u, v;
} Step;

static inline gboolean
repeats (const SmMapPixel *from, const SmMapPixel *to, Step step, gfloat tolerance)
{
  return from->coverage > 0 && to->coverage > 0 &&
         sm_square (to->u - from->u - step.u) + sm_square (to->v - from->v - step.v) <
             tolerance * tolerance;
}

static inline gboolean
is_short (const SmLookup *lookup, Step step)
{
  return sm_square (step.u * lookup->scale[0]) + sm_square (step.v * lookup->scale[1]) <=
         sm_square (ALWAYS_LINKED);
}

/* Before a downscale, the filter reaches about a third of a step. */
static inline Step
narrowed (const SmLookup *lookup, Step step)
{
  return lookup->downscale > 1 ? (Step) { step.u / 3, step.v / 3 } : step;
}

/* A long step must be repeated both in line and alongside. */
static inline gboolean
is_linked (const SmLookup *lookup, const SmMapPixel *pixel, gint along, gint across, Step *step)
{
  const SmMapPixel *next = pixel + along;
  gfloat            tolerance;

  *step = (Step) { next->u - pixel->u, next->v - pixel->v };
  if (next->coverage == 0 || is_short (lookup, narrowed (lookup, *step)))
    return next->coverage > 0;

  tolerance = MIN (BEND * sm_length (step->u, step->v), MOST_BEND) + pixel->quantum;

  return (repeats (pixel - along, pixel, *step, tolerance) ||
          repeats (next, next + along, *step, tolerance)) &&
         (repeats (pixel - across, next - across, *step, tolerance) ||
          repeats (pixel + across, next + across, *step, tolerance));
}

/* Returns whether the surface goes on to both sides. */
static inline gboolean
link_axis (const SmLookup   *lookup,
           const SmMapPixel *pixel,
           const gint        strides[2],
           gint              axis,
           SmPatch          *patch)
{
  Step     forward, backward;
  gboolean ahead = is_linked (lookup, pixel, strides[axis], strides[! axis], &forward);
  gboolean behind = is_linked (lookup, pixel, -strides[axis], strides[! axis], &backward);
  Step     slope;

  /* On a crease the mean of the two slopes would lie on neither face. */
  if (ahead && behind &&
      ! is_short (lookup, (Step) { forward.u + backward.u, forward.v + backward.v }) &&
      ! repeats (pixel - strides[axis], pixel, forward,
                 2 * BEND * sm_length (forward.u, forward.v) + pixel->quantum))
    {
      ahead = sm_length (forward.u, forward.v) < sm_length (backward.u, backward.v);
      behind = ! ahead;
    }

  slope =
      (Step) { ahead * forward.u - behind * backward.u, ahead * forward.v - behind * backward.v };
  patch->du[axis] = ahead && behind ? slope.u / 2 : slope.u;
  patch->dv[axis] = ahead && behind ? slope.v / 2 : slope.v;
  patch->lean[axis] =
      ahead == behind || is_short (lookup, narrowed (lookup, slope)) ? 0 : ahead - behind;

  return ahead && behind;
}

void
sm_surfaces_link (SmSurfaces *surfaces, gsize index)
{
  const SmLookup   *lookup = surfaces->lookup;
  const SmMapPixel *pixel = &surfaces->pixels[index];
  const gint        strides[] = { 1, surfaces->rect.width };
  SmPatch          *patch = &surfaces->patches[index];
  gboolean          inside = TRUE;
  SmPatch           refined;

  *patch = (SmPatch) { .u = pixel->u, .v = pixel->v };
  for (gint axis = 0; axis < 2; axis++)
    inside &= link_axis (lookup, pixel, strides, axis, patch);
  if (! lookup->reading.eight_bit)
    return;

  refined = *patch;
  sm_surfaces_refine (surfaces, index, &refined);
  if (inside && sm_length (refined.du[0] - patch->du[0], refined.dv[0] - patch->dv[0]) +
                        sm_length (refined.du[1] - patch->du[1], refined.dv[1] - patch->dv[1]) <
                    2 * pixel->quantum)
    *patch = refined;
  patch->u = refined.u;
  patch->v = refined.v;
}
