/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A steady part has the same samples in every frame, whole pixels apart. These stages see to it
 * that it has the same pixels too. They go by tags, so no skin changes what is empty. */

#include "core/style/frame.h"

#define REMEMBERED_FRAMES 12

/* How far a part has moved from one frame to another. */
typedef struct
{
  gint x, y, depth;
} Move;

/* FALSE unless the part with this @tag has one look in both frames. */
static inline gboolean
find_move (const SmFrame *from, const SmFrame *to, SmTag tag, Move *move)
{
  const SmHold *was = &from->holds->parts[tag - SM_TAG_FIRST_HOLD];
  const SmHold *is = &to->holds->parts[tag - SM_TAG_FIRST_HOLD];

  *move = (Move) { is->shift[0] - was->shift[0], is->shift[1] - was->shift[1],
                   (is->shift[2] - was->shift[2]) * SM_DEPTH_UNITS };

  return is->look == was->look;
}

static inline gboolean
is_inside (const SmFrame *frame, gint x, gint y)
{
  return x >= 0 && y >= 0 && x < frame->cell.width && y < frame->cell.height;
}

static inline SmPick
move_pick (SmPick pick, Move move)
{
  pick.depth += pick.material ? move.depth : 0;

  return pick;
}

const SmFrame *
sm_frame_follow (const SmFrame *frame, const SmFrame *other, SmFrame *room)
{
  if (! other || ! frame->holds || memcmp (frame->holds, other->holds, sizeof (SmHolds)) == 0)
    return other;

  /* A head that has turned is drawn afresh, or it would keep bits of its other face. */
  if (frame->holds->parts[0].look != other->holds->parts[0].look)
    return NULL;

  memcpy (room->picks, other->picks, sm_frame_size (frame) * sizeof (SmPick));
  for (gint y = 0; y < frame->cell.height; y++)
    for (gint x = 0; x < frame->cell.width; x++)
      {
        gsize     at = sm_frame_index (frame, x, y);
        SmArtTags own = frame->tags[at];

        /* Where a part has left, so has what lay beside it. */
        SmArtTags tags = own.hold ? own : other->tags[at];
        Move      move;

        if (tags.hold && tags.held >= tags.loose && find_move (other, frame, tags.hold, &move) &&
            is_inside (frame, x - move.x, y - move.y))
          room->picks[at] =
              move_pick (other->picks[sm_frame_index (frame, x - move.x, y - move.y)], move);
      }

  return room;
}

/* Rounding may gain or lose a sample. */
static inline gboolean
shows_as_much (SmArtTags now, SmArtTags then, SmTag tag)
{
  return ABS ((now.hold == tag) * now.held - (then.hold == tag) * then.held) <= 1;
}

/* Whether a pixel of a part is as it was: nothing else has moved over it or its neighbors, and what
 * lies behind the part has no say in it. */
static gboolean
is_unchanged (const SmArtTags *now,
              const SmArtTags *then,
              gint             spots,
              const gint      *around,
              gboolean        *alone)
{
  *alone = ! now->loose && ! then->loose;
  for (gint n = 0; n < 8; n++)
    {
      SmArtTags a = now[around[n]], b = then[around[n]];

      if (! shows_as_much (a, b, now->hold))
        return FALSE;

      *alone = *alone && ! a.loose && ! b.loose && (! a.hold || a.hold == now->hold) &&
               (! b.hold || b.hold == now->hold);
    }

  return shows_as_much (*now, *then, now->hold) && (*alone || 2 * now->held > spots);
}

/* Whether something stands in front of a @pick, and may have drawn a line on it. */
static gboolean
is_overlapped (const SmPick *pick, const SmArtTags *tags, const gint *around)
{
  for (gint side = 0; side < 4; side++)
    if ((tags[around[side]].loose || tags[around[side]].hold != tags->hold) &&
        pick[around[side]].material && pick[around[side]].depth > pick->depth + SM_DEPTH_UNITS)
      return TRUE;

  return FALSE;
}

static gboolean
copy_pick (SmFrame *frame, const SmFrame *from, gint x, gint y, gint spots)
{
  const gint    around[] = SM_NEIGHBORS (frame->stride);
  gsize         at = sm_frame_index (frame, x, y), there;
  SmPick       *pick = &frame->picks[at];
  const SmPick *was;
  gboolean      alone;
  Move          move;

  if (! find_move (from, frame, frame->tags[at].hold, &move) ||
      ! is_inside (frame, x - move.x, y - move.y))
    return FALSE;

  there = sm_frame_index (frame, x - move.x, y - move.y);
  was = &from->picks[there];
  if (! is_unchanged (&frame->tags[at], &from->tags[there], spots, around, &alone))
    return FALSE;

  if (! alone && (! pick->material || ! was->material || pick->stroke == SM_STROKE_STRING ||
                  was->stroke == SM_STROKE_STRING ||
                  ((pick->stroke == SM_STROKE_LINE) != (was->stroke == SM_STROKE_LINE) &&
                   is_overlapped (pick, &frame->tags[at], around) !=
                       is_overlapped (was, &from->tags[there], around))))
    return FALSE;

  *pick = move_pick (*was, move);

  return TRUE;
}

void
sm_frame_hold (SmFrame *frames, gint count, const SmEasel *easel)
{
  SmFrame *frame = &frames[count - 1];
  gint     spots = easel->samples->cells.downscale * easel->samples->cells.downscale;

  /* What was covered in the frame before may have shown in a few before that. */
  gint first = MAX (count - 1 - REMEMBERED_FRAMES, 0);

  for (gint y = 0; y < frame->cell.height; y++)
    for (gint x = 0; x < frame->cell.width; x++)
      for (gint i = first; i < count - 1 && frame->tags[sm_frame_index (frame, x, y)].hold; i++)
        if (copy_pick (frame, &frames[i], x, y, spots))
          break;
}
