/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A character as a game sees it, whatever the format: animations that play on tracks. */

#pragma once

#include "core/document/record.h"

/* One clip in one direction. */
typedef struct
{
  gchar   *name; /* CLIP_DIRECTION, or CLIP. No two are alike. */
  gdouble  fps;
  gboolean loop;
  gint     first_cell;
  gint     frame_count;
  gint     first_frame; /* counting the frames of all animations in order */
  GArray  *order;       /* of gint: every track, from the back to the front */
} SmAnimation;

typedef enum
{
  SM_TRACK_BODY, /* with whatever is worn, unless the gear is separate */
  SM_TRACK_GEAR,
  SM_TRACK_SHADOW,
} SmTrackKind;

/* One of the sprites that a game stacks. */
typedef struct
{
  SmTrackKind kind;
  gchar      *name;   /* no two are alike */
  gchar      *prefix; /* of its animations' names: "NAME/", or "" for the body */
  gboolean    hidden;
} SmSpriteTrack;

typedef struct
{
  SmSheet grid;    /* of the finished sprites */
  gdouble pivot_x; /* from a cell's top left corner */
  gdouble pivot_y;
  GArray *tracks;     /* of SmSpriteTrack: the body, the gear, the shadow */
  GArray *animations; /* of SmAnimation */
  gint    n_frames;   /* of all animations */
} SmPuppet;

/* @record is from sm_record_with_clips(). Add every track, and then the animations. */
SmPuppet *sm_puppet_new (const SmRecord *record, gint downscale);
void      sm_puppet_free (SmPuppet *puppet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPuppet, sm_puppet_free)

void sm_puppet_add_track (SmPuppet *puppet, SmTrackKind kind, const gchar *name, gboolean hidden);
void sm_puppet_add_animations (SmPuppet *puppet, const SmRecord *record);

/* Rounds the running total, so that a clip keeps its length. At least 1. */
gint sm_animation_milliseconds (const SmAnimation *animation, gint frame);

static inline SmSpriteTrack *
sm_puppet_track (const SmPuppet *puppet, guint index)
{
  return &g_array_index (puppet->tracks, SmSpriteTrack, index);
}

static inline SmAnimation *
sm_puppet_animation (const SmPuppet *puppet, guint index)
{
  return &g_array_index (puppet->animations, SmAnimation, index);
}
