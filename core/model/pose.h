/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where a model's vertices are at one moment. */

#pragma once

#include "core/model/model.h"

/* In world axes, Y up, in the order of the model's vertices. */
typedef struct
{
  gint      n_vertices;
  SmVector *positions;
  SmVector *normals;  /* of length 1 */
  guint8   *mirrored; /* for each part: whether its faces now run clockwise from the front */
} SmPose;

SmPose *sm_pose_new (const SmModel *model, GError **error);
void    sm_pose_free (SmPose *pose);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPose, sm_pose_free)

/* Evaluates nodes, morph targets and skinning at @time seconds after the first key of @motion, held
 * at both ends. With no motion, the pose in which the file was saved. Any thread may call this. */
void sm_pose_evaluate (SmPose *pose, const SmModel *model, const SmMotion *motion, gdouble time);

/* Sets one of @worlds for each node of the rig: from its own axes to the world's, at that time. */
void
sm_pose_place_nodes (const SmModel *model, const SmMotion *motion, gdouble time, SmMatrix *worlds);

/* Like sm_pose_evaluate(), with the nodes where @worlds puts them, unless that is NULL. */
void sm_pose_evaluate_placed (SmPose         *pose,
                              const SmModel  *model,
                              const SmMotion *motion,
                              gdouble         time,
                              const SmMatrix *worlds);

/* Sets a byte of @shown for each vertex: whether it should count for framing. One that is in no
 * triangle does not, nor one whose part or bone is scaled to nothing. */
void sm_pose_find_shown (const SmPose *pose, const SmModel *model, guint8 *shown);

/* A run of poses from any source: a motion, or a vertex animation texture. */
typedef struct
{
  const SmModel *model;
  gint           count;
  gdouble        fps;

  /* Fills @pose for a frame below @count. Called on the thread that was handed the frames. */
  void (*pose) (gint frame, SmPose *pose, gconstpointer data);
  gconstpointer data;

  /* Optional. Whether a player may blend one frame into the other. */
  gboolean (*joins) (gint from, gint to, gconstpointer data);
} SmFrames;
