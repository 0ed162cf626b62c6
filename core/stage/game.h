/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The sockets, boxes and events of a character that comes from a model. */

#pragma once

#include "core/stage/stage.h"

/* game.c: a stage's own function of SmMaker. */
SmGameData *sm_stage_new_game_data (SmMaker             *maker,
                                    const SmGameRequest *request,
                                    const SmProgress    *progress,
                                    GError             **error);

/* game-settle.c: suggests what the recipe leaves open, and checks the rest. The stage is measured,
 * and its clips are prepared. @before is the blueprint that it grew from, or NULL: what was in that
 * and has lost its place is taken out, with a note. */
gboolean
sm_stage_settle_game (SmStage *stage, const SmBlueprint *before, SmReport *report, GError **error);

/* game-events.c: gives the recipe's entry for clip @number the "moments" at which a foot lands, and
 * at which a blow lands. @weapons names the meshes that can strike, up to a NULL. */
void sm_stage_suggest_events (const SmStage *stage, gint number, const gchar *const *weapons);

/* By the @name of a clip, or of the source in its entry @wanted. */
gboolean sm_clip_is_kick (const gchar *name, JsonObject *wanted);
