/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The playback clock: which frame of an animation shows at a given time. */

#pragma once

#include <glib.h>

#define SM_CLOCK_DEFAULT_FPS 30.0

typedef enum
{
  SM_PLAY_LOOP,
  SM_PLAY_PING_PONG,
  SM_PLAY_SCRUB,
} SmPlayMode;

typedef struct
{
  gint       frame_count; /* at least 1 */
  gdouble    fps;         /* 0: SM_CLOCK_DEFAULT_FPS */
  SmPlayMode mode;
  gdouble    speed; /* may be 0 or negative */
  gdouble    scrub; /* 0 at the start frame, 1 at the end frame */
  gint       start;
  gint       end; /* inclusive; 0 is the last frame */

  /* How long each frame of a sprite shows relative to the others, or NULL if all are equal. With
   * durations, @fps is the mean rate. */
  const gint *durations;
} SmClock;

/* Two frames to blend, for vertices, which move between frames. Both lie within the range that is
 * played. */
typedef struct
{
  gint    from;
  gint    to;
  gdouble blend; /* 0 at @from, 1 at @to */
} SmFrameBlend;

/* The frames played, inclusive, brought within the animation and into order. */
void sm_clock_range (const SmClock *clock, gint *first, gint *last);

/* Frames that pass in a second: the frame rate times the speed. */
gdouble sm_clock_rate (const SmClock *clock);

/* Frames that pass before playback repeats: n for a loop of n frames, whose last frame blends
 * into its first; 2 (n - 1) for ping-pong; 1 for scrub. At least 1. */
gint sm_clock_period (const SmClock *clock);

/* @elapsed counts frames since the start frame: seconds times sm_clock_rate(). Scrub ignores it. */
SmFrameBlend sm_clock_blend (const SmClock *clock, gdouble elapsed);

/* Returns the frame to show for sprites, which are not blended: each frame is one step. Scrub takes
 * the nearest frame. */
gint sm_clock_frame (const SmClock *clock, gdouble elapsed);

/* How long a @frame shows, as a multiple of the mean duration. */
gdouble sm_clock_hold (const SmClock *clock, gint frame);

/* Returns @elapsed after @seconds more of playback, in which each frame lasts its own duration. */
gdouble sm_clock_advance (const SmClock *clock, gdouble elapsed, gdouble seconds);
