/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds sockets and boxes in a character's map alone, for a maker that has no model. A socket is
 * left out of the frames that do not show its texel. */

#pragma once

#include "core/document/maker.h"

/* Settles the events of a new @recipe whose sheet has this @record, suggests a box around the body,
 * and refuses what needs bones. @before is the recipe that it grew from, or NULL. */
gboolean sm_recipe_settle_for_map (JsonObject     *recipe,
                                   const SmRecord *record,
                                   JsonObject     *before,
                                   GError        **error);

/* Serves as SmMaker's new_game_data(). The record must know the map's encoding. */
SmGameData *sm_map_new_game_data (SmMaker             *maker,
                                  const SmGameRequest *request,
                                  const SmProgress    *progress,
                                  GError             **error);

/* Sets @texel to the one that shows at @x, @y from the pivot of a @cell, or to -1, -1. */
gboolean
sm_map_find_texel (SmMaker *maker, gint cell, gdouble x, gdouble y, gint texel[2], GError **error);
