/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The sockets, boxes and events of a character that comes from a model. */

#pragma once

#include "core/stage/stage.h"

/* An armed character's kick has this event in place of a hit, which would switch its blade on. */
#define SM_KICK_EVENT "kick"

/* game.c: the stage's implementation of SmMaker's new_game_data(). */
SmGameData *sm_stage_new_game_data (SmMaker             *maker,
                                    const SmGameRequest *request,
                                    const SmProgress    *progress,
                                    GError             **error);

/* game-settle.c: suggests the game data that the recipe leaves open, and checks the rest. The stage
 * must be measured, and its clips prepared. @before is the blueprint that this one grew from, or
 * NULL. An entry of @before that has lost its place on the model is removed, with a note. */
gboolean
sm_stage_settle_game (SmStage *stage, const SmBlueprint *before, SmReport *report, GError **error);

/* game-events.c: gives the recipe's entry for clip @number the "moments" at which a foot lands, and
 * at which a blow lands. @weapons names the meshes that can strike, up to a NULL. */
void sm_stage_suggest_events (const SmStage *stage, gint number, const gchar *const *weapons);

typedef enum
{
  SM_ATTACK_NONE,
  SM_ATTACK_BLOW, /* with a fist, or with what it holds */
  SM_ATTACK_KICK,
  SM_ATTACK_SHOT,
} SmAttack;

/* Judges a clip by its @name, and by the name of the source in its recipe entry @wanted. */
SmAttack sm_clip_read_attack (const gchar *name, JsonObject *wanted);
