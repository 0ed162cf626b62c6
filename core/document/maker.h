/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A maker makes a character's frames from its blueprint. It is what a character with a recipe has
 * beyond a bare map. It never changes, so any thread may use it. */

#pragma once

#include "core/document/blueprint.h"
#include "core/document/character.h"
#include "core/document/game-data.h"

/* A maker is the first member of a larger struct, which is allocated as a GLib atomic
 * reference-counted box. */
struct SmMaker
{
  SmBlueprint *blueprint;
  SmRecord    *record; /* of the sheet */

  /* Returns a character without touch-ups. Gear that is off is drawn only if @all_gear is set. */
  SmCharacter *(*new_character) (SmMaker *maker, gboolean all_gear);

  /* Returns the specimen: the character at rest, seen from a few sides and wearing all its gear.
   * Whatever must be the same for every clip, no matter which clips there are, is measured on
   * it. */
  SmCharacter *(*new_specimen) (SmMaker *maker, GError **error);

  /* Returns a new reference to @skin, or a completed copy. If @skin dates from before the layout
   * grew, the copy takes the missing texels from the model's own colors. For drawings, the copy has
   * their background removed. With a learned map, it also has drafts of the other frames, and the
   * body underneath. */
  SmRaster *(*complete_skin) (SmMaker *maker, const SmRaster *skin, GError **error);

  /* These are NULL without a learned map. @complete_outfit is like @complete_skin, but leaves out
   * the body. @origins has, for each texel, the texel on a key frame that belongs there, or -1. */
  SmRaster *(*complete_outfit) (SmMaker *maker, const SmRaster *skin, GError **error);
  const gint32 *origins;

  /* Moves the settled @touch_ups from the sheet of @from to the sheet of its revision @to, and
   * returns them. Those whose frame is no longer the same are added unchanged to @set_aside
   * instead. */
  SmTouchUps *(*follow_touch_ups) (const SmMaker    *from,
                                   const SmMaker    *to,
                                   const SmTouchUps *touch_ups,
                                   SmTouchUps       *set_aside,
                                   GError          **error);

  /* These are NULL where there is no model. @get_own_skin returns the model's own colors as a skin
   * in 8-bit sRGB. @find_meshes returns, for each texel, the number of its mesh, counted from 1.
   * @find_mirrors returns, for each texel, the matching texel on the figure's other side, or -1. */
  const SmRaster *(*get_own_skin) (SmMaker *maker);
  gint32 *(*find_meshes) (SmMaker *maker, GError **error);
  gint32 *(*find_mirrors) (SmMaker *maker, GError **error);

  /* The sockets, boxes and events of its frames. */
  SmGameData *(*new_game_data) (SmMaker             *maker,
                                const SmGameRequest *request,
                                const SmProgress    *progress,
                                GError             **error);

  GDestroyNotify clear;
};

static inline SmMaker *
sm_maker_ref (SmMaker *maker)
{
  return g_atomic_rc_box_acquire (maker);
}

static inline void
sm_maker_unref (SmMaker *maker)
{
  g_atomic_rc_box_release_full (maker, maker->clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmMaker, sm_maker_unref)
