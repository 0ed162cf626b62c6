/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Settles what a recipe leaves open, by what the model's names and shapes suggest. */

#pragma once

#include "core/stage/stage.h"
#include "core/stage/played.h"

/* settle-parts.c: "parts", "gear" and "gear-off". @before is the blueprint that the recipe grew
 * from, or NULL. What that names and the model has lost is taken out, with a warning. */
void sm_recipe_settle_parts (JsonObject        *recipe,
                             const SmModel     *model,
                             const SmBlueprint *before,
                             SmReport          *report);

/* A name for a prop from the @file of that base name, which no mesh of @assembly has. */
gchar *sm_suggest_prop_name (const SmAssembly *assembly, const gchar *file);

/* settle-clips.c: "clips" and "order" of a stage that has just begun, and its blueprint's lengths.
 */
gboolean sm_stage_settle_clips (SmStage *stage, const SmBlueprint *before, GError **error);

/* A clean name for the game, such as "run" for "CharacterArmature|Run", that is not yet among the
 * @clips. Those may be NULL. */
gchar *sm_suggest_clip_name (const SmOffer *offer, JsonObject *clips);

/* settle-timing.c: "timing" of a @clip that has its "frames", and its "poses" and "durations"
 * unless those are even. */
gboolean
sm_clip_settle_timing (const gchar *name, JsonObject *clip, const SmPlayed *played, GError **error);
