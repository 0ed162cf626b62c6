/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A clip: a named run of frames, seen from one direction or several. */

#pragma once

#include <glib.h>

#define SM_MAX_DIRECTIONS 16

/* The longest that a frame shows, which is what Aseprite's format holds. */
#define SM_MAX_MILLISECONDS 65535

/* In each direction, the frames lie in consecutive cells. The struct that holds a clip decides how
 * many directions there are, and whether the name and the durations are owned. Cells count from 0.
 * A cell may be a place on a sheet, a layer of an animation, a pose of a model or a frame of a
 * vertex animation. */
typedef struct
{
  const gchar *name;
  gdouble      fps;
  gboolean     loop;
  gint         frame_count;
  gint         first_cells[SM_MAX_DIRECTIONS];

  /* For each direction, how many frames it has lost to edits. It may have lost all of them. */
  gint missing[SM_MAX_DIRECTIONS];

  /* For each frame, its milliseconds; or NULL if all are equal. @fps is then the mean rate, and
   * changing it stretches every frame alike. Read them through sm_clip_milliseconds(). */
  const gint *durations;
} SmClip;

/* Gives @clip a copy of @milliseconds, one for each frame, and sets its fps to their mean rate. The
 * old durations are freed. The clip's holder must free the new ones with g_free(). */
void sm_clip_set_durations (SmClip *clip, const gint *milliseconds);

/* Like sm_clip_set_durations(), with the durations of the first frames of @from. Does nothing if
 * @from has no durations. */
void sm_clip_copy_durations (SmClip *clip, const SmClip *from);

/* How long a @frame shows: at least 1. It rounds the running total, so that a clip keeps its
 * length. */
gint sm_clip_milliseconds (const SmClip *clip, gint frame);

static inline gint
sm_clip_count_frames (const SmClip *clip, gint direction)
{
  return clip->frame_count - clip->missing[direction];
}

static inline gint
sm_clip_last_cell (const SmClip *clip, gint direction)
{
  return clip->first_cells[direction] + sm_clip_count_frames (clip, direction) - 1;
}

static inline gboolean
sm_clip_holds (const SmClip *clip, gint direction, gint cell)
{
  return cell >= clip->first_cells[direction] && cell <= sm_clip_last_cell (clip, direction);
}
