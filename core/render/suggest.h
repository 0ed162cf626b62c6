/* SPDX-License-Identifier: GPL-3.0-or-later */

/* First choices for a model that the user has just opened. Scripts get none of them. */

#pragma once

#include "core/model/model.h"

/* The plainest idle, or else the first clip that moves. @model has at least one. */
const SmMotion *sm_suggest_clip (const SmModel *model);

/* Whether @clip should loop. Attacks, hits and deaths do not, though many end as they start. */
gboolean sm_suggest_loop (const SmModel *model, const SmMotion *clip);

/* Finds the mesh nodes that overlap on one bone, such as a choice of swords. For each name of
 * sm_model_list_mesh_nodes(), the result has the index of the first of its rivals, or its own. */
gint *sm_suggest_rivals (const SmModel *model);
