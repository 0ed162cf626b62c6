/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The plain shadow of drawn sprites: an ellipse under the body, which shrinks as that rises. */

#pragma once

#include "core/render/scene.h"
#include "core/stage/played.h"

/* The body at rest, in the model's units. */
typedef struct
{
  gdouble  size;   /* its height, or a fraction of its length if the body is low */
  gdouble  radius; /* of its oval */
  gdouble  sole;   /* the height of its lowest point */
  SmVector middle;
} SmFootprint;

SmFootprint sm_footprint_measure (const SmModel *model, const SmOutfit *outfit, const SmPose *rest);

/* Sets the oval of a posed @scene. */
void sm_oval_place (const SmFootprint *footprint,
                    const SmPlayed    *played,
                    gdouble            yaw,
                    gdouble            pitch,
                    SmScene           *scene);
