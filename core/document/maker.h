/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A maker makes a character's frames from its blueprint. It is what a character with a recipe has
 * beyond a bare map. It never changes, so any thread may use it. */

#pragma once

#include "core/document/blueprint.h"
#include "core/document/character.h"
#include "core/document/game-data.h"

/* It is the first member of a larger struct, which lies in an atomic reference-counted box. */
struct SmMaker
{
  SmBlueprint *blueprint;
  SmRecord    *record; /* of the sheet */

  /* It has no touch-ups. Gear that is off is drawn only if @all_gear is set. */
  SmCharacter *(*new_character) (SmMaker *maker, gboolean all_gear);

  /* The character at rest from a few sides, wearing all its gear. What must be the same for every
   * clip, whichever clips there are, is judged by this. */
  SmCharacter *(*new_specimen) (SmMaker *maker, GError **error);

  /* A new reference to @skin; or, if that is from before the skin grew, a copy that takes what it
   * lacks from the model's own colors. For drawings, the copy has lost their background; with a
   * learned map, it also has the drafts of its other frames, and the body under it. */
  SmRaster *(*complete_skin) (SmMaker *maker, const SmRaster *skin, GError **error);

  /* These are NULL without a learned map. The first is the same as above, but without the body. The
   * second has, for each texel, the one on a key frame that belongs there, or -1. */
  SmRaster *(*complete_outfit) (SmMaker *maker, const SmRaster *skin, GError **error);
  const gint32 *origins;

  /* Returns the settled @touch_ups of @from on the sheet of its revision @to. Those whose frame is
   * no longer the same are added to @set_aside instead, as they were. */
  SmTouchUps *(*follow_touch_ups) (const SmMaker    *from,
                                   const SmMaker    *to,
                                   const SmTouchUps *touch_ups,
                                   SmTouchUps       *set_aside,
                                   GError          **error);

  /* What a model says of its skin; these are NULL where there is no model. The first is its own
   * look, in 8-bit sRGB. The others have a number for each texel: that of its mesh, from 1; and the
   * texel that lies opposite on the figure's other side, or -1. */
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
