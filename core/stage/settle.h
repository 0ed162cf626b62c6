/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Settles what a recipe leaves open, by what the model's names and shapes suggest. */

#pragma once

#include "core/stage/stage.h"
#include "core/stage/played.h"

/* settle-parts.c: settles "parts", "gear" and "gear-off" to suit the clips. @before is the
 * blueprint that the recipe grew from, or NULL. Names in it that the model no longer has are
 * removed, with a warning. */
void sm_recipe_settle_parts (JsonObject        *recipe,
                             const SmAssembly  *assembly,
                             const SmBlueprint *before,
                             SmReport          *report);

/* Whether two recipes agree in those three keys. */
gboolean sm_recipes_wear_the_same (JsonObject *recipe, JsonObject *other);

/* Suggests a name for a prop, from the base name @file. No mesh of @assembly has that name yet. */
gchar *sm_suggest_prop_name (const SmAssembly *assembly, const gchar *file);

/* settle-clips.c: gives a @recipe that has no "clips" those that most games need. */
void sm_recipe_suggest_clips (JsonObject *recipe, const SmAssembly *assembly);

/* Settles "clips" and "order" for a stage fresh from sm_stage_begin(), and sets the
 * lengths in its blueprint. */
gboolean sm_stage_settle_clips (SmStage *stage, const SmBlueprint *before, GError **error);

/* A clean name for the game, such as "run" for "CharacterArmature|Run", that is not yet among the
 * @clips. Those may be NULL. */
gchar *sm_suggest_clip_name (const SmOffer *offer, JsonObject *clips);

/* If a new @clip is a blow, gives the weapon that strikes a smear. The second does so for every
 * clip. */
void sm_suggest_smear (const SmStage *stage, JsonObject *clip);
void sm_stage_suggest_smears (SmStage *stage);

/* settle-timing.c: settles the "timing" of a @clip that already has its "frames". Also settles its
 * "poses" and "durations", unless they are evenly spaced. */
gboolean
sm_clip_settle_timing (const gchar *name, JsonObject *clip, const SmPlayed *played, GError **error);
