/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A smear is the arc that a fast swing leaves behind a piece. It is a crescent that starts as wide
 * as the blade, and thins out along the path of the tip. It lies in 3D space, so it hides the body,
 * or is hidden by it, just as the piece is. */

#pragma once

#include "core/document/clip.h"
#include "core/render/scene.h"
#include "core/stage/played.h"

typedef struct SmSmear SmSmear;

/* @name is that of one of the model's meshes. The frames of @clip show these @times, in seconds. */
SmSmear *sm_smear_new (const SmPlayed *played,
                       const gchar    *name,
                       const SmClip   *clip,
                       const gdouble  *times,
                       GError        **error);
void     sm_smear_free (SmSmear *smear);

/* Adds the faces of one of those frames, if it has any, to a posed @scene. */
void sm_smear_add (const SmSmear *smear, gint frame, const SmMatrix *view, SmScene *scene);

/* Of the worn meshes that are named as a blade, a tool or a pole, the one that is swung fastest; or
 * NULL. The name is the model's. It needs nothing of @played that is measured. */
const gchar *sm_smear_find_weapon (const SmPlayed *played);
