/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A puppet is a character as a game sees it, whatever the format: animations that play on tracks.
 */

#pragma once

#include "core/document/game-data.h"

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
  GArray *tracks; /* of SmSpriteTrack: the body, the gear, the shadow */

  /* Of SmClip: each is a clip in one direction, named CLIP_DIRECTION or CLIP, and no two alike.
   * Their cells count the frames of all animations in order. */
  GArray *animations;
  GPtrArray
      *orders;   /* for each animation, a GArray of gint: every track, from the back to the front */
  GArray *cells; /* of gint: for each of those frames, its cell on the sheet */
  gint    n_frames;

  SmGameData *game; /* NULL if it has no socket, box or event */
} SmPuppet;

/* @record is from sm_record_with_clips(). Add every track, and then the animations. */
SmPuppet *sm_puppet_new (const SmRecord *record, gint downscale);
void      sm_puppet_free (SmPuppet *puppet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPuppet, sm_puppet_free)

void sm_puppet_add_track (SmPuppet *puppet, SmTrackKind kind, const gchar *name, gboolean hidden);
void sm_puppet_add_animations (SmPuppet *puppet, const SmRecord *record);

/* Takes ownership of @game. The names of gear in it become those of the tracks, or NULL for gear
 * that has no track. */
void sm_puppet_set_game_data (SmPuppet *puppet, SmGameData *game);

static inline SmSpriteTrack *
sm_puppet_track (const SmPuppet *puppet, guint index)
{
  return &g_array_index (puppet->tracks, SmSpriteTrack, index);
}

static inline SmClip *
sm_puppet_animation (const SmPuppet *puppet, guint index)
{
  return &g_array_index (puppet->animations, SmClip, index);
}

/* The cell on the sheet of one @frame of an @animation. */
static inline gint
sm_puppet_cell (const SmPuppet *puppet, const SmClip *animation, gint frame)
{
  return g_array_index (puppet->cells, gint, animation->first_cells[0] + frame);
}

static inline GArray *
sm_puppet_order (const SmPuppet *puppet, const SmClip *animation)
{
  return puppet->orders->pdata[animation - sm_puppet_animation (puppet, 0)];
}
