/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Lines of one pixel. They touch what they go around by a side, never by a corner alone, which is
 * what keeps their own corners clean. */

#include <math.h>

#include "core/style/frame.h"
#include "core/style/ramp.h"
#include "core/style/light.h"

/* The step in depth that gets a line: a share of the figure's size, but at least so many pixels.
 * Set by eye, so that an arm has one and a belt does not. */
#define STEP_SHARE 0.045f
#define LEAST_STEP 1.3f
#define HABIT      0.7f /* of the step, where the frame before had a line */
#define FIRM       1.2f /* of the step, for a line that may show for one frame only */

/* The steepest slope that a normal is trusted for, in pixels of depth to a pixel. */
#define MAX_SLOPE 1.2f

#define SEAM_SHARE  0.04f /* of the skin's side, between texels */
#define SEAM_WEIGHT 1.55f

/* The cosine of a turn between neighbors that no smooth surface makes. */
#define CREASE_COSINE 0.35f
#define CREASE_WEIGHT 2

/* An eye of less lightness, in Oklab, cannot be told from a line. Set by eye. */
#define DARK_EYE 0.5f

static inline gfloat
normal_z (const SmPick *pick)
{
  gint across = pick->normal[0] * pick->normal[0] + pick->normal[1] * pick->normal[1];

  return sqrtf (MAX (SM_NORMAL_UNITS * SM_NORMAL_UNITS - across, 1));
}

/* The normal's part toward neighbor @side, of SM_NEIGHBORS(). */
static inline gint
leaning (const SmPick *pick, gint side)
{
  return side == 0 || side == 3 ? pick->normal[side % 2] : -pick->normal[side % 2];
}

static gboolean
turns_sharply (const SmPick *pick, const SmPick *other)
{
  return pick->normal[0] * other->normal[0] + pick->normal[1] * other->normal[1] +
             normal_z (pick) * normal_z (other) <
         CREASE_COSINE * SM_NORMAL_UNITS * SM_NORMAL_UNITS;
}

/* Neighbors that lie far apart on the skin are on different pieces of the model. */
static gboolean
crosses_seam (const SmPick *pick, const SmPick *other, const SmArtSamples *samples)
{
  gint a = (gint) samples->texels[pick->texel];
  gint b = (gint) samples->texels[other->texel];
  gint width = samples->skin_size[0], height = samples->skin_size[1];

  return ABS (a % width - b % width) > SEAM_SHARE * width ||
         ABS (a / width - b / width) > SEAM_SHARE * height;
}

/* In pixels, how far @other, which is on that @side, is the edge of a part in front of @pick. With
 * no depth to go by, that is either 0 or infinite. */
static inline gfloat
measure_step (const SmPick *pick, const SmPick *other, gint side, const SmArtSamples *samples)
{
  gfloat gap = (gfloat) (other->depth - pick->depth) / SM_DEPTH_UNITS, far_slope, near_slope, slope;

  if (! other->material)
    return 0;

  if (! samples->has_depth)
    return leaning (other, side) < -SM_NORMAL_UNITS / 2 && normal_z (other) < normal_z (pick) &&
                   turns_sharply (pick, other)
               ? INFINITY
               : 0;

  far_slope = -leaning (pick, side) / normal_z (pick);
  near_slope = -leaning (other, side) / normal_z (other);
  slope = (MIN (far_slope, 4 * MAX_SLOPE) + MIN (near_slope, MAX_SLOPE)) / 2;

  return gap - MAX (slope, 0);
}

/* A step counts for more where the surface also turns sharply, or where a blade lies on armor of
 * its own color. */
static gfloat
weigh_step (const SmPick *pick, const SmPick *other, const SmArtSamples *samples)
{
  if (turns_sharply (pick, other))
    return CREASE_WEIGHT;

  return pick->material == other->material && crosses_seam (pick, other, samples) ? SEAM_WEIGHT : 1;
}

static gboolean
is_precious (const SmPick *pick, gint stride, const SmEasel *easel)
{
  return pick->stroke == SM_STROKE_DETAIL || sm_pick_is_inset (easel, pick, stride);
}

/* Whether a part is at least three pixels thick from @edge on. */
static gboolean
can_spare (const SmPick *edge, gint onward)
{
  return edge[onward].material && edge[onward + onward].material &&
         edge[onward].depth + SM_DEPTH_UNITS > edge->depth &&
         edge[onward + onward].depth + 2 * SM_DEPTH_UNITS > edge->depth;
}

/* A bit for each side that is at least @gap in front. */
static inline guint
find_nearer_sides (const SmPick *pick, const gint *around, gint gap)
{
  guint sides = 0;

  for (gint side = 0; side < 4; side++)
    sides |= (guint) (pick[around[side]].depth >= pick->depth + gap) << side;

  return sides;
}

/* A line that ran along the silhouette would only make its outline two pixels thick. */
static gboolean
doubles_outline (const SmPick *pick, const guint8 *lined, const gint *around)
{
  for (gint side = 0; side < 4; side++)
    {
      gint along = around[(side + 1) % 4];

      if (! pick[around[side]].material &&
          (lined[along] || lined[-along] || ! pick[along].material))
        return TRUE;
    }

  return FALSE;
}

/* The line under a helmet's brim would run two eyes together. */
static gboolean
touches_eye (const SmFrame *frame, gsize at, const gint *around, const SmEasel *easel)
{
  for (gint n = 0; n < 8 && frame->tags && frame->tags[at].hold == SM_TAG_HEAD; n++)
    {
      const SmPick *other = &frame->picks[at + around[n]];

      if (other->firm && other->stroke == SM_STROKE_DETAIL &&
          easel->materials[other->material].color.l < DARK_EYE)
        return TRUE;
    }

  return FALSE;
}

/* Such a line is dropped all along the head, since what was left of it would be dashes. */
static void
drop_line (const SmFrame *frame, gsize seed, guint8 *lined, gsize *line)
{
  const gint around[] = SM_NEIGHBORS (frame->stride);

  line[0] = seed;
  lined[seed] = 0;
  for (gsize i = 0, length = 1; i < length; i++)
    for (gint n = 0; n < 8; n++)
      if (lined[line[i] + around[n]] && frame->tags[line[i] + around[n]].hold == SM_TAG_HEAD)
        {
          line[length] = line[i] + around[n];
          lined[line[length++]] = 0;
        }
}

void
sm_frame_draw_lines (SmFrame *frame, const SmFrame *before, const SmEasel *easel)
{
  const gint around[] = SM_NEIGHBORS (frame->stride);
  gsize      size = sm_frame_size (frame);
  gsize     *line = frame->scratch;
  guint8    *lined = memset (line + size, 0, size);
  gfloat     step = fmaxf (STEP_SHARE * easel->samples->figure_size, LEAST_STEP);
  gint       least_gap =
      easel->samples->has_depth ? (gint) (HABIT * step / CREASE_WEIGHT * SM_DEPTH_UNITS) : 0;
  SmPick *picks = frame->picks;

  for (gsize at = 0; at < size; at++)
    for (guint sides = picks[at].material ? find_nearer_sides (&picks[at], around, least_gap) : 0;
         sides; sides &= sides - 1)
      {
        gint     side = __builtin_ctz (sides), strength;
        gsize    near = at + around[side];
        gfloat   height = measure_step (&picks[at], &picks[near], side, easel->samples);
        gboolean had;

        if (height * CREASE_WEIGHT <= HABIT * step)
          continue;

        if (height <= FIRM * step)
          height *= weigh_step (&picks[at], &picks[near], easel->samples);
        had = before && (before->picks[at].stroke == SM_STROKE_LINE ||
                         before->picks[near].stroke == SM_STROKE_LINE);
        if (height <= (had ? HABIT * step : step))
          continue;

        strength = height > FIRM * step ? 2 : 1;

        /* The line goes on the farther part, unless it would cover an eye there. */
        if (! is_precious (&picks[at], frame->stride, easel))
          lined[at] = MAX (lined[at], strength);
        else if (! is_precious (&picks[near], frame->stride, easel) &&
                 can_spare (&picks[near], around[side]))
          lined[near] = MAX (lined[near], strength);
      }

  for (gsize at = 0; at < size; at++)
    if (lined[at] && touches_eye (frame, at, around, easel))
      drop_line (frame, at, lined, line);

  for (gsize at = 0; at < size; at++)
    if (lined[at] && ! doubles_outline (&picks[at], &lined[at], around))
      {
        picks[at].stroke = SM_STROKE_LINE;
        picks[at].firm = lined[at] > 1;
      }
}

void
sm_frame_draw_outline (SmFrame *frame)
{
  const gint around[] = SM_NEIGHBORS (frame->stride);
  gint       right = frame->cell.width - 1, bottom = frame->cell.height - 1;

  for (gint y = 0; y <= bottom; y++)
    for (gint x = 0; x <= right; x++)
      {
        SmPick       *pick = &frame->picks[sm_frame_index (frame, x, y)];
        const SmPick *inside = NULL;

        for (gint side = 0; side < 4 && ! pick->material; side++)
          {
            const SmPick *other = &pick[around[side]];

            if (other->material && other->stroke != SM_STROKE_OUTLINE &&
                other->stroke != SM_STROKE_STRING && (! inside || other->depth > inside->depth))
              inside = other;
          }

        if (inside)
          {
            *pick = *inside;
            pick->stroke = SM_STROKE_OUTLINE;
          }
      }

  /* Where the sprite reaches the cell's edge, its last pixels close the outline. */
  for (gint y = 0; y <= bottom; y++)
    for (gint x = 0; x <= right; x += y == 0 || y == bottom ? 1 : MAX (right, 1))
      if (frame->picks[sm_frame_index (frame, x, y)].material)
        frame->picks[sm_frame_index (frame, x, y)].stroke = SM_STROKE_OUTLINE;
}

/* The lightest shade of a material's ramp, or that of this @paint in the fullest light. */
static gint
find_lightest (const SmEasel *easel, SmPaint paint)
{
  gint slot = easel->slots ? g_bit_nth_msf (easel->slots[paint.material], -1) : -1;
  gint in_full_light =
      lrintf ((gfloat) paint.tone / SM_LIGHT_UNITS + 0.4f) + sm_light_highest (easel->look);

  return MIN (MAX (slot - SM_BASE_SLOT, in_full_light), SM_MAX_SHADE);
}

/* The tail of a smear tapers to less than a pixel, and would end in specks. */
static gboolean
is_smeared (const SmArtTags *tags, const gint *around)
{
  for (gint n = 0; n < 8 && tags->smear; n++)
    if (tags[around[n]].smear)
      return TRUE;

  return FALSE;
}

/* A smear covers the outline of its blade, but for a dot here and there. */
static void
cover_dot (SmPick *pick, const SmArtTags *tags, const gint *around)
{
  const SmPick *smear = NULL;

  for (gint n = 0; n < 8; n++)
    {
      if (pick[around[n]].stroke >= SM_STROKE_LINE)
        return;

      if (tags[around[n]].smear && pick[around[n]].material)
        smear = &pick[around[n]];
    }

  if (smear)
    *pick = *smear;
}

void
sm_frame_draw_smear (SmFrame *frame, const SmEasel *easel)
{
  const gint around[] = SM_NEIGHBORS (frame->stride);
  gboolean   has_smear = FALSE;

  for (gint y = 0; y < frame->cell.height; y++)
    for (gint x = 0; x < frame->cell.width; x++)
      {
        const SmArtRow    *row = &easel->samples->rows[frame->cell.y + y];
        gsize              at = sm_frame_index (frame, x, y);
        SmPick            *pick = &frame->picks[at];
        const SmArtSample *sample;
        SmPaint            paint;

        if (! is_smeared (&frame->tags[at], around))
          continue;

        sample = &row->samples[row->starts[frame->cell.x + x + 1] - 1];
        paint = easel->paints[sample->texel];

        /* What stands in front of a smear keeps its outline. */
        if (! paint.material ||
            (pick->material && pick->depth > sample->depth + 2 * SM_DEPTH_UNITS))
          continue;

        *pick = (SmPick) { .texel = sample->texel,
                           .paint = paint.tone,
                           .depth = sample->depth,
                           .material = paint.material,
                           .shade = find_lightest (easel, paint) -
                                    (frame->tags[at].smear == SM_TAG_SMEAR) };
        has_smear = TRUE;
      }

  for (gsize at = 0, size = has_smear ? sm_frame_size (frame) : 0; at < size; at++)
    if (frame->picks[at].stroke >= SM_STROKE_LINE)
      cover_dot (&frame->picks[at], &frame->tags[at], around);
}
