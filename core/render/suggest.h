/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a model's names and shapes suggest, where the user has not chosen. */

#pragma once

#include "core/model/motion.h"

/* The plainest idle, or else the first motion that moves. @model has at least one. */
const SmMotion *sm_suggest_motion (const SmModel *model);

/* Whether a motion should loop. Its name counts for more than its @ending, since many attacks end
 * as they start, and a walk that travels does not. */
gboolean sm_suggest_loop (const gchar *name, SmMotionEnding ending);

/* Whether the name of a motion is that of a blow with a weapon. */
gboolean sm_suggest_swing (const gchar *name);

/* Returns the name of one of the clips that nearly every game needs. @kind counts them from 0, and
 * past the last the result is NULL. */
const gchar *sm_basic_clip_name (gint kind);

/* Which of the clips' @names is the plainest of that @kind, or -1. */
gint sm_suggest_basic_clip (gint kind, const GPtrArray *names);

/* Whether the name of a mesh is that of something to put on or pick up. */
gboolean sm_suggest_gear (const gchar *name);

/* Finds rivals: mesh nodes that overlap on one bone, such as a choice of swords. For each name from
 * sm_model_list_mesh_nodes(), the result has the index of the first of its rivals, or its own
 * index. */
gint *sm_suggest_rivals (const SmModel *model);
