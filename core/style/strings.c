/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A blade, a spear or a bowstring that is thinner than a pixel is one unbroken line. This goes by
 * the counts of samples, 16 to a pixel, so no skin changes what is empty. */

#include "core/style/frame.h"

/* Samples in a pixel and its neighbors. A line one pixel wide has 48, and more on a slant. */
#define SPARSE 72

/* A line with no more than this many, on average, is a string: about a third of a pixel wide. In a
 * run that has one, a somewhat wider line is taken for the same, or its outline would blink. */
#define STRING      18
#define WIDE_STRING 28

/* In pixels. A shorter one is the tip of something, and keeps its outline. */
#define SHORTEST_STRING 4

static inline gint
count_samples (const SmArtTags *tags)
{
  return tags->held + tags->loose;
}

static gint
count_nearby (const SmArtTags *tags, const gint *around)
{
  gint count = count_samples (tags);

  for (gint n = 0; n < 8; n++)
    count += count_samples (&tags[around[n]]);

  return count;
}

/* How many groups of filled neighbors there are that do not touch each other. */
static gint
count_groups (const SmPick *pick, const gint *around)
{
  gint groups = 0;

  /* Corner n + 4 lies between sides n and n + 1. */
  for (gint n = 0; n < 4; n++)
    groups += ! pick[around[n]].material &&
              (pick[around[n + 4]].material || pick[around[(n + 1) % 4]].material);

  return groups;
}

static void
close_gap (SmFrame *frame, gsize at, const gint *around)
{
  SmPick *pick = &frame->picks[at];

  if (count_groups (pick, around) < 2 || count_nearby (&frame->tags[at], around) > SPARSE)
    return;

  for (gint n = 0; n < 8 && ! pick->material; n++)
    *pick = pick[around[n]];
  pick->stroke = SM_STROKE_DETAIL;
}

/* A head that only touches its trunk may have been moved up to a pixel off it, and so may the trunk
 * off the legs. */
static void
close_neck (SmFrame *frame, gsize at)
{
  gsize above = at - frame->stride, below = at + frame->stride;
  SmTag upper = frame->tags[above].hold;

  if ((upper == SM_TAG_HEAD || upper == SM_TAG_TRUNK) && frame->picks[above].material &&
      frame->picks[below].material && frame->tags[below].hold != upper)
    frame->picks[at] = frame->picks[below];
}

static gboolean
is_sparse (const SmFrame *frame, gsize at, const gint *around)
{
  return frame->picks[at].material && count_samples (&frame->tags[at]) < 16 &&
         count_nearby (&frame->tags[at], around) <= 1.5 * WIDE_STRING;
}

/* Judges the whole line through @seed at once, so that its outline does not come and go. */
static gboolean
find_string (SmFrame *frame, gsize seed, gsize most, guint8 *seen, gsize *line)
{
  const gint around[] = SM_NEIGHBORS (frame->stride);
  gsize      length = 1, samples = 0;

  line[0] = seed;
  seen[seed] = TRUE;
  for (gsize i = 0; i < length; i++)
    {
      samples += count_nearby (&frame->tags[line[i]], around);
      for (gint n = 0; n < 8; n++)
        if (! seen[line[i] + around[n]] && is_sparse (frame, line[i] + around[n], around))
          {
            line[length] = line[i] + around[n];
            seen[line[length++]] = TRUE;
          }
    }

  if (length < SHORTEST_STRING || samples > most * length)
    return FALSE;

  for (gsize i = 0; i < length; i++)
    frame->picks[line[i]].stroke = SM_STROKE_STRING;

  return TRUE;
}

static gboolean
find_strings (SmFrame *frame, gsize most)
{
  const gint around[] = SM_NEIGHBORS (frame->stride);
  gsize      size = sm_frame_size (frame), *line = frame->scratch;
  guint8    *seen = memset (line + size, FALSE, size);
  gboolean   found = FALSE;

  for (gsize at = 0; at < size; at++)
    if (! seen[at] && is_sparse (frame, at, around))
      found |= find_string (frame, at, most, seen, line);

  return found;
}

void
sm_frames_mend_lines (SmFrame *frames, gint count)
{
  gboolean has_strings = FALSE;

  for (SmFrame *frame = frames; frame < frames + count; frame++)
    {
      const gint around[] = SM_NEIGHBORS (frame->stride);

      for (gsize at = 0, size = sm_frame_size (frame); at < size; at++)
        if (! frame->picks[at].material && count_samples (&frame->tags[at]) > 0)
          close_gap (frame, at, around);
      for (gsize at = frame->stride, end = sm_frame_size (frame) - frame->stride; at < end; at++)
        if (! frame->picks[at].material)
          close_neck (frame, at);
      has_strings |= find_strings (frame, STRING);
    }

  for (gint i = 0; i < count && has_strings; i++)
    find_strings (&frames[i], WIDE_STRING);
}
