/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/fbx/placement.h"

#include "core/model/rig.h"

#define PLAIN_PLACEMENT                                                                            \
  ((SmFbxPlacement) { .stated = { [SM_PROPERTY_SCALE] = { 1, 1, 1 } },                             \
                      .order = "XYZ",                                                              \
                      .before = { 0, 0, 0, 1 },                                                    \
                      .after = { 0, 0, 0, 1 } })

const gchar *const sm_fbx_placing_properties[3] = { "Lcl Translation", "Lcl Rotation",
                                                    "Lcl Scaling" };

/* Makes @q turn as it did, and then as @by does. */
static void
turn_further (gdouble q[4], const gdouble by[4])
{
  gdouble turned[4] = { by[3] * q[0] + by[0] * q[3] + by[1] * q[2] - by[2] * q[1],
                        by[3] * q[1] - by[0] * q[2] + by[1] * q[3] + by[2] * q[0],
                        by[3] * q[2] + by[0] * q[1] - by[1] * q[0] + by[2] * q[3],
                        by[3] * q[3] - by[0] * q[0] - by[1] * q[1] - by[2] * q[2] };

  memcpy (q, turned, sizeof turned);
}

static void
turn_by_angles (gdouble q[4], const gdouble degrees[3], const gchar *order)
{
  for (; *order; order++)
    {
      gdouble half = degrees[*order - 'X'] * (G_PI / 360);
      gdouble turn[4] = { 0, 0, 0, cos (half) };

      turn[*order - 'X'] = sin (half);
      turn_further (q, turn);
    }
}

static void
read_rotation_space (SmFbxPlacement *placement, const SmFbxObject *model)
{
  static const gchar *const orders[] = { "XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX" };
  gdouble                   order = sm_fbx_get (model, "RotationOrder", 0);
  gdouble                   before[3] = { 0 }, after[3] = { 0 };

  if (order >= 0 && order < G_N_ELEMENTS (orders))
    placement->order = orders[(gint) order];

  sm_fbx_get_vector (model, "PreRotation", before);
  sm_fbx_get_vector (model, "PostRotation", after);
  turn_by_angles (placement->before, before, "XYZ");
  turn_by_angles (placement->after, after, "XYZ");

  /* It is the inverse of the post-rotation that applies. */
  for (gint axis = 0; axis < 3; axis++)
    placement->after[axis] = -placement->after[axis];
}

SmFbxPlacement
sm_fbx_read_placement (const SmFbxObject *model)
{
  SmFbxPlacement placement = PLAIN_PLACEMENT;

  for (gint i = 0; i < 3; i++)
    sm_fbx_get_vector (model, sm_fbx_placing_properties[i], placement.stated[i]);

  sm_fbx_get_vector (model, "RotationOffset", placement.rotation_offset);
  sm_fbx_get_vector (model, "RotationPivot", placement.rotation_pivot);
  sm_fbx_get_vector (model, "ScalingOffset", placement.scaling_offset);
  sm_fbx_get_vector (model, "ScalingPivot", placement.scaling_pivot);
  if (sm_fbx_get (model, "RotationActive", 1) != 0)
    read_rotation_space (&placement, model);

  return placement;
}

SmFbxPlacement
sm_fbx_read_mesh_placement (const SmFbxObject *model)
{
  SmFbxPlacement placement = PLAIN_PLACEMENT;

  sm_fbx_get_vector (model, "GeometricTranslation", placement.stated[SM_PROPERTY_TRANSLATION]);
  sm_fbx_get_vector (model, "GeometricRotation", placement.stated[SM_PROPERTY_ROTATION]);
  sm_fbx_get_vector (model, "GeometricScaling", placement.stated[SM_PROPERTY_SCALE]);

  return placement;
}

void
sm_fbx_place (const SmFbxPlacement *placement, gdouble properties[3][4])
{
  const gdouble *scale = placement->stated[SM_PROPERTY_SCALE];
  gdouble       *translation = properties[SM_PROPERTY_TRANSLATION];
  gdouble       *rotation = properties[SM_PROPERTY_ROTATION];
  gdouble        arm[3]; /* from the rotation's pivot to the origin, once that is scaled */
  SmMatrix       turn;

  memcpy (properties[SM_PROPERTY_SCALE], scale, 3 * sizeof *scale);
  memcpy (rotation, placement->after, sizeof placement->after);
  turn_by_angles (rotation, placement->stated[SM_PROPERTY_ROTATION], placement->order);
  turn_further (rotation, placement->before);
  turn = sm_matrix_compose ((const gdouble[3]) { 0 }, rotation, (const gdouble[]) { 1, 1, 1 });

  for (gint i = 0; i < 3; i++)
    arm[i] = placement->scaling_offset[i] + (1 - scale[i]) * placement->scaling_pivot[i] -
             placement->rotation_pivot[i];
  for (gint i = 0; i < 3; i++)
    translation[i] = placement->stated[SM_PROPERTY_TRANSLATION][i] + placement->rotation_offset[i] +
                     placement->rotation_pivot[i] + turn.m[i][0] * arm[0] + turn.m[i][1] * arm[1] +
                     turn.m[i][2] * arm[2];
}
