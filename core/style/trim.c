/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Trim is a patch that is thinner than a pixel. Voting pixel by pixel makes dots of it, so it is
 * drawn as a whole line or left out. No pixel is filled or emptied here. */

#include <math.h>

#include "core/style/patch.h"

/* All were set by eye, on belts and hems at 32 to 64 pixels. */

/* Only a wide patch has this share of a pixel. */
#define SOLID 0.9f

/* Trim is at least so many pixels long. It is drawn if it is so wide, or nearly so and was drawn
 * in the frame before. */
#define SHORTEST_TRIM 5
#define LEAST_TRIM    0.42f
#define TRIM_HABIT    0.7f

/* What is anywhere wider than this, or twice as wide as it is on average, is a row of buttons. */
#define WIDEST_TRIM 1.1f

typedef struct
{
  SmFrame       *frame;
  const SmFrame *before;
  const SmEasel *easel;
  SmBallot      *ballots;
  gint           around[8];
  GArray        *pixels; /* of gsize: those of the patch at hand */
} Canvas;

static inline gfloat
share_at (const Canvas *canvas, gsize at, gint material)
{
  return sm_ballot_share (&canvas->ballots[at], material);
}

static void
note_materials (const Canvas *canvas, gsize at)
{
  SmBallot *ballot = &canvas->ballots[at];

  for (gint i = 0; i < ballot->count; i++)
    {
      gfloat  share = sm_ballot_share (ballot, ballot->materials[i]);
      guint32 bit = (guint32) (share >= SM_PATCH_TRACE) << ballot->materials[i];

      if (share >= SOLID)
        ballot->wide |= bit;
      else
        ballot->untraced |= bit;
    }
}

/* Lists the pixels of a patch. It gives up as soon as the patch proves wide, as most do. */
static gboolean
trace_patch (const Canvas *canvas, gsize seed, gint material)
{
  GArray  *pixels = canvas->pixels;
  guint32  bit = 1u << material;
  gboolean wide = FALSE;

  g_array_set_size (pixels, 1);
  g_array_index (pixels, gsize, 0) = seed;
  canvas->ballots[seed].untraced &= ~bit;
  for (guint i = 0; i < pixels->len && ! wide; i++)
    {
      gsize from = g_array_index (pixels, gsize, i);

      for (gint n = 0; n < 8; n++)
        {
          gsize at = from + canvas->around[n];

          wide |= (canvas->ballots[at].wide & bit) != 0;
          if (canvas->ballots[at].untraced & bit)
            g_array_append_val (pixels, at);
          canvas->ballots[at].untraced &= ~bit;
        }
    }

  for (guint i = 0; i < pixels->len && wide; i++)
    canvas->ballots[g_array_index (pixels, gsize, i)].wide |= bit;

  return ! wide;
}

/* Spares tracing the patches that a pixel's neighbors show to be wide. */
static void
skip_wide (const Canvas *canvas, gsize at)
{
  SmBallot *ballot = &canvas->ballots[at];
  guint32   wide = 0;

  for (gint n = 0; n < 8; n++)
    wide |= ballot[canvas->around[n]].wide;
  ballot->wide |= ballot->untraced & wide;
  ballot->untraced &= ~wide;
}

/* The width of a line whose middle is at @at; 0 if a neighbor across it has more. */
static gfloat
measure_ridge (const Canvas *canvas, gsize at, gint material)
{
  gfloat sums[2] = { 0 }, own = share_at (canvas, at, material), behind, ahead;

  /* The line runs the way in which the shares change least. */
  for (gint axis = 0; axis < 2; axis++)
    for (gint side = -1; side <= 1; side++)
      {
        gsize beside = at + (gssize) side * canvas->around[! axis];

        for (gint way = -1; way <= 1; way += 2)
          sums[axis] +=
              fabsf (share_at (canvas, beside + (gssize) way * canvas->around[axis], material) -
                     share_at (canvas, beside, material));
      }
  behind = share_at (canvas, at - canvas->around[sums[1] > sums[0]], material);
  ahead = share_at (canvas, at + canvas->around[sums[1] > sums[0]], material);

  return own > behind && own >= ahead ? behind + own + ahead : 0;
}

static void
draw_trim (const Canvas *canvas, const SmPatchSum *patch)
{
  gint     material = patch->pick.material, length = 0;
  gboolean was_drawn = FALSE, drawn;
  gfloat   widest = 0;

  for (guint i = 0; i < canvas->pixels->len; i++)
    {
      gsize  at = g_array_index (canvas->pixels, gsize, i);
      gfloat width = measure_ridge (canvas, at, material);

      length += width > 0;
      widest = MAX (widest, width);
      was_drawn |= canvas->before && canvas->before->picks[at].material == material;
    }

  if (MIN (length, MAX (patch->bounds.width, patch->bounds.height)) < SHORTEST_TRIM ||
      widest > fminf (WIDEST_TRIM, 2 * patch->area / length))
    return;

  drawn = patch->area >= (was_drawn ? TRIM_HABIT : 1) * LEAST_TRIM * length;
  for (guint i = 0; i < canvas->pixels->len; i++)
    {
      gsize at = g_array_index (canvas->pixels, gsize, i);

      if (canvas->frame->picks[at].firm)
        continue;

      if (drawn && measure_ridge (canvas, at, material) > 0)
        {
          sm_pick_repaint (&canvas->frame->picks[at],
                           sm_ballot_find (&canvas->ballots[at], material, TRUE), &patch->pick,
                           SM_STROKE_DETAIL);
          canvas->frame->picks[at].firm = TRUE;
        }
      else
        {
          sm_patch_rub_out (patch, &canvas->ballots[at], &canvas->frame->picks[at]);
        }
    }
}

static void
judge_patch (const Canvas *canvas, gint material)
{
  SmPatchSum patch = { .material = material };
  gint       stride = canvas->frame->stride;

  for (guint i = 0; i < canvas->pixels->len; i++)
    {
      gint at = g_array_index (canvas->pixels, gsize, i);

      sm_patch_add (&patch, &canvas->ballots[at], at % stride, at / stride,
                    share_at (canvas, at, material));
    }

  if (sm_patch_stands_out (&patch, canvas->easel))
    draw_trim (canvas, &patch);
}

void
sm_frame_redraw_patches (SmFrame       *frame,
                         const SmFrame *before,
                         const SmEasel *easel,
                         SmBallot      *ballots,
                         const gsize   *open,
                         gsize          count)
{
  g_autoptr (GArray) pixels = g_array_new (FALSE, FALSE, sizeof (gsize));
  Canvas canvas = { frame, before, easel, ballots, SM_NEIGHBORS (frame->stride), pixels };

  for (gsize at = 0, size = sm_frame_size (frame); at < size; at++)
    note_materials (&canvas, at);
  sm_frame_draw_face (frame, easel, ballots);
  for (const gsize *at = open; at < open + count; at++)
    skip_wide (&canvas, *at);

  for (const gsize *at = open; at < open + count; at++)
    for (gint i = 0; i < ballots[*at].count && ballots[*at].count > 1; i++)
      if (ballots[*at].untraced >> ballots[*at].materials[i] & 1 &&
          trace_patch (&canvas, *at, ballots[*at].materials[i]))
        judge_patch (&canvas, ballots[*at].materials[i]);
}
