/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The sockets, boxes and events of a recipe, as far as they are the same for any source.
 *
 * An event is given by its frames, in a clip's "events". It is stored in "moments", as fractions of
 * the clip, so that it outlasts a change of the frames. Below, @wanted is the recipe's entry for
 * @clip. */

#pragma once

#include "core/base/raster.h"
#include "core/document/clip.h"
#include "core/document/recipe.h"

/* The event during which suggested boxes are on. A box may name it before any clip has it. */
#define SM_HIT_EVENT "hit"

/* These convert between a @frame and a @moment, which is a fraction of the clip's motion. The
 * second returns the nearest frame. */
gdouble sm_clip_get_moment (const SmClip *clip, JsonObject *wanted, gint frame);
gint    sm_clip_find_frame (const SmClip *clip, JsonObject *wanted, gdouble moment);

/* Turns the clip's "events" into "moments". */
gboolean sm_clip_settle_events (const SmClip *clip, JsonObject *wanted, GError **error);

/* The names of the events of all clips, each once. The array frees them. */
GPtrArray *sm_recipe_list_events (JsonObject *recipe);
gboolean   sm_check_event_count (const GPtrArray *events, GError **error);

/* The "texel" of a socket or the "region" of a box. It is empty if that has none. */
SmRect sm_fitting_get_texels (JsonObject *fitting);

/* Once the events are settled: fails unless each socket and box has one place, and each box's event
 * exists. @before is the recipe that this one grew from, or NULL. */
gboolean sm_recipe_check_game_data (JsonObject *recipe, JsonObject *before, GError **error);

/* sm_recipe_apply() calls this after the merge, so that what @patch removes is neither suggested
 * again nor kept as a moment. If @patch gives a socket or a box a new place, any place of the other
 * kind is removed. */
void sm_recipe_apply_game_data (JsonObject *recipe, JsonObject *patch);
