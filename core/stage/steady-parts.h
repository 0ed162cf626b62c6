/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Holds a clip's rigid parts steady. One that nearly rests keeps its rotation, and moves by whole
 * pixels on the screen, so that every frame has the same samples of it. Only bones are moved, so a
 * skinned seam stretches and never opens. What is held depends on the motion and the scale, and not
 * on which of its moments become frames, or on what is worn. */

#pragma once

#include "core/model/retarget/skeleton.h"
#include "core/render/scene.h"
#include "core/stage/played.h"

typedef struct SmSteadyParts SmSteadyParts;

/* The head and the trunk of the @skeleton are held through wider turns than other parts are. What
 * @played points to must outlive the result, which never changes. */
SmSteadyParts      *
sm_steady_parts_new (const SmPlayed *played, const SmSkeleton *skeleton, GError **error);
void sm_steady_parts_free (SmSteadyParts *self);

/* Poses and tags @scene, for every direction. */
void sm_steady_parts_pose (const SmSteadyParts *self, gdouble time, SmScene *scene);

/* Call this after sm_steady_parts_pose(). It shifts the held parts from their unshifted positions
 * onto the pixel grid of one @view. */
void sm_steady_parts_snap (const SmSteadyParts *self, const SmMatrix *view, SmScene *scene);
