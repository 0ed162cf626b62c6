/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From tones to bands: smoothed along a surface, shadowed by what lies in front, and then rounded
 * so that a pixel would rather match its neighbors and the frame before. */

#include <math.h>

#include "core/style/frame.h"
#include "core/style/light.h"

/* In bands, set by eye. */
#define SMOOTHED_WITHIN 0.9f
#define NEIGHBOR_PULL   0.23f /* of each side; a corner's is half that */
#define HABIT           0.42f
#define CAST_SHADOW     1.0f

/* What stands this many pixels in front of a surface, beside the light's own rise, shadows it. */
#define SHADOW_CLEARANCE 0.9f

/* A groove this many pixels deep is a band darker. */
#define GROOVE_DEPTH 0.5f

/* A figure larger than this many pixels casts shadows of two pixels on itself, not one. */
#define LONG_SHADOW_FIGURE 28

/* The edge of a part that is this many pixels in front of another catches the light. */
#define RIM_CLEARANCE 2.5f
#define RIM_LIGHT     0.8f

#define SWEEPS 2

static inline gboolean
same_surface (const SmPick *pick, const SmPick *other)
{
  return other->material == pick->material && ABS (other->depth - pick->depth) < 3 * SM_DEPTH_UNITS;
}

static gfloat
smooth_tone (const SmPick *pick, const gint *around)
{
  gint total = 4 * pick->tone, weight = 4;

  for (gint n = 0; n < 8; n++)
    {
      const SmPick *other = &pick[around[n]];

      if (same_surface (pick, other) &&
          ABS (other->tone - pick->tone) < SMOOTHED_WITHIN * SM_LIGHT_UNITS)
        {
          total += (n < 4 ? 2 : 1) * other->tone;
          weight += n < 4 ? 2 : 1;
        }
    }

  return (gfloat) total / (weight * SM_LIGHT_UNITS);
}

/* From 0 to 1: how surely something within reach toward the light hides it from @pick. */
static gfloat
measure_shadow (const SmPick *pick, gint stride, const SmLook *look, gint reach)
{
  gfloat across = fmaxf (fmaxf (fabsf (look->light[0]), fabsf (look->light[1])), 0.01f);
  gfloat dx = look->light[0] / across, dy = -look->light[1] / across, most = 0;

  for (gint step = 1; step <= reach; step++)
    {
      const SmPick *other = pick + lrintf (step * dy) * stride + lrintf (step * dx);
      gfloat        above =
          (gfloat) (other->depth - pick->depth) / SM_DEPTH_UNITS - step * look->light[2] / across;

      if (other->material)
        most = fmaxf (most, above / SHADOW_CLEARANCE - 0.5f);
    }

  return sm_saturate (most);
}

/* From 0 to 1: how far @pick lies below the line between two opposite neighbors, and below both. */
static gfloat
measure_groove (const SmPick *pick, const gint *around)
{
  gint deepest = 0;

  for (gint axis = 0; axis < 2; axis++)
    {
      const SmPick *a = &pick[around[axis]], *b = &pick[-around[axis]];

      if (same_surface (pick, a) && same_surface (pick, b))
        deepest = MAX (deepest, MIN ((a->depth + b->depth) / 2,
                                     MIN (a->depth, b->depth) + SM_DEPTH_UNITS / 2) -
                                    pick->depth);
    }

  return sm_saturate (1.5f * deepest / (GROOVE_DEPTH * SM_DEPTH_UNITS) - 0.5f);
}

static gboolean
is_lit_rim (const SmPick *pick, gint stride, const SmLook *look)
{
  const SmPick *beside[] = { pick + lrint (G_SQRT2 * look->light[0]),
                             pick - stride * lrint (G_SQRT2 * look->light[1]) };

  for (gint i = 0; i < 2; i++)
    if (beside[i]->material && pick->depth - beside[i]->depth > RIM_CLEARANCE * SM_DEPTH_UNITS)
      return TRUE;

  return FALSE;
}

static gfloat
settle_tone (const SmPick *pick, const gint *around, const SmEasel *easel)
{
  gfloat tone = smooth_tone (pick, around);
  gfloat paint = (gfloat) pick->paint / SM_LIGHT_UNITS;
  gint   reach = easel->samples->figure_size > LONG_SHADOW_FIGURE ? 2 : 1;
  gfloat darkened;

  if (! easel->samples->has_depth || ! easel->samples->has_light ||
      easel->skin->materials[pick->material].rare)
    return tone;

  if (is_lit_rim (pick, around[1], easel->look))
    return fmaxf (tone, fminf (tone + RIM_LIGHT, paint + sm_light_highest (easel->look)));

  darkened = tone -
             CLAMP (tone - paint + CAST_SHADOW, 0, CAST_SHADOW) *
                 measure_shadow (pick, around[1], easel->look, reach) -
             measure_groove (pick, around);

  /* Neither adds a band below the darkest. */
  return fmaxf (darkened, fminf (tone, paint + sm_light_lowest (easel->look)));
}

static gint
choose_shade (const SmPick *pick, const SmPick *was, gfloat tone, const gint *around)
{
  gint   lower = (gint) floorf (tone);
  gfloat lean = 2 * (tone - lower) - 1; /* toward the upper band */

  if (lean == -1)
    return lower;

  for (gint n = 0; n < 8; n++)
    {
      const SmPick *other = &pick[around[n]];

      if (same_surface (pick, other))
        lean += (n < 4 ? NEIGHBOR_PULL : NEIGHBOR_PULL / 2) *
                ((other->shade == lower + 1) - (other->shade == lower));
    }
  if (was && same_surface (pick, was))
    lean += HABIT * ((was->shade == lower + 1) - (was->shade == lower));

  return lower + (lean > 0);
}

void
sm_frame_shade (SmFrame *frame, const SmFrame *before, const SmEasel *easel)
{
  const gint         around[] = SM_NEIGHBORS (frame->stride);
  gsize              size = sm_frame_size (frame);
  g_autofree gfloat *tones = g_new (gfloat, size);
  SmPick            *picks = frame->picks;

  /* Unlit and at its own size, a picture is as its artist drew it. */
  gboolean drawn = ! easel->samples->has_light && easel->samples->cells.downscale == 1;

  for (gsize at = 0; at < size; at++)
    if (picks[at].material)
      {
        gfloat tone = drawn ? (gfloat) picks[at].tone / SM_LIGHT_UNITS
                            : settle_tone (&picks[at], around, easel);

        tones[at] = CLAMP (tone, -SM_MAX_SHADE, SM_MAX_SHADE);
        picks[at].shade = lrintf (tones[at]);
      }
  if (drawn)
    return;

  for (gint sweep = 0; sweep < SWEEPS; sweep++)
    for (gsize at = 0; at < size; at++)
      if (picks[at].material)
        picks[at].shade =
            choose_shade (&picks[at], before ? &before->picks[at] : NULL, tones[at], around);
}
