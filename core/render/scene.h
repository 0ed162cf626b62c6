/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One frame as it is set up for one direction: its pose, and what is drawn beside the model. */

#pragma once

#include "core/base/raster.h"
#include "core/document/holds.h"
#include "core/model/pose.h"

typedef struct
{
  SmVector corners[3]; /* in the world's axes */
  SmTag    tag;
} SmSmearFace;

typedef struct
{
  SmPose *pose;

  /* An SmTag for each vertex. A triangle has a tag if all its corners have it. */
  guint8 *tags;

  SmHolds holds;

  /* Of SmSmearFace. The faces belong to the piece of @smear_part, and all take their place on the
   * skin from the middle of @smear_triangle. */
  GArray *smear;
  gint    smear_part;
  gint    smear_triangle;

  SmRect oval; /* in finished pixels from the pivot. Unless it is empty, it is the only shadow */

  /* What all directions of a frame share, for whoever arranges the scene. */
  gint      frame; /* -1 at first */
  SmMatrix *worlds;
  SmVector *unshifted;
} SmScene;

/* Sets up @scene for a camera that sm_camera_rotation() would give. */
typedef void (
    *SmArrangeFunc) (SmScene *scene, gint frame, gdouble yaw, gdouble pitch, gconstpointer data);

SmScene *sm_scene_new (const SmModel *model, GError **error);
void     sm_scene_free (SmScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmScene, sm_scene_free)
