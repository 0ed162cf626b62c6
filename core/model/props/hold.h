/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the way up and the handle of a prop, from its shape. */

#pragma once

#include "core/model/retarget/kinds.h"
#include "core/model/retarget/skeleton.h"

/* The box around the vertices of @pose, after @change. */
SmBox sm_pose_measure (const SmPose *pose, const SmMatrix *change);

/* What a prop in a hand is taken for, where its name says nothing. */
SmItemKind sm_hold_guess_kind (const SmPose *prop);

/* Returns the matrix from the prop's own axes to those in which a right hand holds it; see SmMount.
 * It does not change the prop's size. */
SmMatrix sm_hold_find (const SmPose *prop, SmItemKind kind);

static inline SmVector
sm_box_center (SmBox box)
{
  return sm_vector_mix (box.low, box.high, 0.5f);
}
