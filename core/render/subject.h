/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the camera is pointed at, whether a model's clips or a vertex animation texture. */

#pragma once

#include "core/document/clip.h"
#include "core/model/pose.h"
#include "core/render/outfit.h"
#include "core/render/scene.h"

/* Owns nothing. */
typedef struct
{
  SmFrames        frames;  /* what is rendered: the clips, end to end */
  SmFrames        fitted;  /* what the framing must hold */
  const SmClip   *clips;   /* in one direction; their cells count @frames */
  gint            n_clips; /* at least 1 */
  const SmOutfit *outfit;  /* NULL draws the whole model as one piece */

  /* Optional. Sets up the scene that is rendered, and is passed the data of @frames. The poses of
   * @frames are then only the model's own. */
  SmArrangeFunc arrange;
  gdouble       body_size; /* with @arrange: the size at rest, in the model's units */
} SmSubject;
