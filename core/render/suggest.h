/* SPDX-License-Identifier: GPL-3.0-or-later */

/* First choices for a model that the user has just opened. Scripts get none of them. */

#pragma once

#include "core/model/model.h"

/* The plainest idle, or else the first motion that moves. @model has at least one. */
const SmMotion *sm_suggest_motion (const SmModel *model);

/* Whether @motion should loop. Attacks, hits and deaths do not, though many end as they start. */
gboolean sm_suggest_loop (const SmModel *model, const SmMotion *motion);

/* Finds the mesh nodes that overlap on one bone, such as a choice of swords. For each name of
 * sm_model_list_mesh_nodes(), the result has the index of the first of its rivals, or its own. */
gint *sm_suggest_rivals (const SmModel *model);
