/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How an FBX model's translation, Euler angles and scale place it in its parent. */

#pragma once

#include "core/model/load/fbx/scene.h"

/* The properties that hold those three, by SmProperty. */
extern const gchar *const sm_fbx_placing_properties[3];

typedef struct
{
  gdouble stated[3][3]; /* the values of those properties, at rest */

  const gchar *order;     /* of the Euler angles, such as "XYZ" */
  gdouble      before[4]; /* quaternions on the two sides of the rotation */
  gdouble      after[4];
  gdouble      rotation_offset[3];
  gdouble      rotation_pivot[3];
  gdouble      scaling_offset[3];
  gdouble      scaling_pivot[3];
} SmFbxPlacement;

SmFbxPlacement sm_fbx_read_placement (const SmFbxObject *model);

/* The further placement of a model's meshes, which its children do not share. */
SmFbxPlacement sm_fbx_read_mesh_placement (const SmFbxObject *model);

/* Folds the pivots, offsets and further rotations into the three properties of an SmNode. */
void sm_fbx_place (const SmFbxPlacement *placement, gdouble properties[3][4]);
