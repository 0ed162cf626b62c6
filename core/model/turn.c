/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/turn.h"

/* Directions whose cross product is shorter than this lie on one line, within rounding. */
#define PARALLEL 1e-5f

SmMatrix
sm_turn_to_axes (SmVector side, SmVector up)
{
  SmVector y = sm_vector_normalize (up);
  SmVector z = sm_vector_normalize (sm_vector_cross (sm_vector_normalize (side), y));
  SmMatrix turn = SM_MATRIX_IDENTITY;

  if (sm_vector_length (z) > 0)
    {
      sm_matrix_set_column (&turn, 0, sm_vector_cross (y, z));
      sm_matrix_set_column (&turn, 1, y);
      sm_matrix_set_column (&turn, 2, z);
    }

  return turn;
}

SmMatrix
sm_turn_of (const SmMatrix *matrix)
{
  return sm_turn_to_axes (sm_matrix_column (matrix, 0), sm_matrix_column (matrix, 1));
}

static SmMatrix
from_quaternion (const gdouble *quaternion)
{
  return sm_matrix_compose ((gdouble[]) { 0, 0, 0 }, quaternion, (gdouble[]) { 1, 1, 1 });
}

SmMatrix
sm_turn_about (SmVector axis, gdouble angle)
{
  SmVector part = sm_vector_scale (sm_vector_normalize (axis), sin (angle / 2));

  return from_quaternion ((gdouble[]) { part.x, part.y, part.z, cos (angle / 2) });
}

SmMatrix
sm_turn_between (SmVector from, SmVector to)
{
  SmVector a = sm_vector_normalize (from), b = sm_vector_normalize (to);
  SmVector axis = sm_vector_cross (a, b);
  gfloat   sine = sm_vector_length (axis), cosine = sm_vector_dot (a, b);

  if (sine > PARALLEL)
    return sm_turn_about (axis, atan2 (sine, cosine));
  if (cosine < 0)
    return sm_turn_about (sm_vector_cross (a, fabsf (a.x) < fabsf (a.y) ? SM_AXIS_X : SM_AXIS_Y),
                          G_PI);

  return SM_MATRIX_IDENTITY;
}

SmMatrix
sm_turn_invert (SmMatrix turn)
{
  SmMatrix inverse = { 0 };

  for (gint row = 0; row < 3; row++)
    for (gint column = 0; column < 3; column++)
      inverse.m[row][column] = turn.m[column][row];

  return inverse;
}

/* It starts from the largest component, which keeps the division sound. */
void
sm_turn_to_quaternion (const SmMatrix *turn, gdouble quaternion[4])
{
  const gdouble (*m)[4] = turn->m;
  gdouble products[4][4] = {
    { 1 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0], m[2][1] - m[1][2] },
    { m[0][1] + m[1][0], 1 - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1], m[0][2] - m[2][0] },
    { m[0][2] + m[2][0], m[1][2] + m[2][1], 1 - m[0][0] - m[1][1] + m[2][2], m[1][0] - m[0][1] },
    { m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1], 1 + m[0][0] + m[1][1] + m[2][2] },
  };
  gint largest = 0;

  for (gint i = 1; i < 4; i++)
    largest = products[i][i] > products[largest][largest] ? i : largest;
  for (gint i = 0; i < 4; i++)
    quaternion[i] = products[largest][i] / (2 * sqrt (products[largest][largest]));
}

SmMatrix
sm_turn_mix (SmMatrix a, SmMatrix b, gdouble fraction)
{
  SmMatrix step = sm_turn_after (b, sm_turn_invert (a));
  gdouble  q[4];
  SmVector axis;

  sm_turn_to_quaternion (&step, q);
  axis = sm_vector_scale ((SmVector) { q[0], q[1], q[2] }, q[3] < 0 ? -1 : 1);

  return sm_turn_after (
      sm_turn_about (axis, 2 * fraction * atan2 (sm_vector_length (axis), fabs (q[3]))), a);
}

SmVector
sm_vector_snap_to_axis (SmVector v)
{
  gfloat most = MAX (fabsf (v.x), MAX (fabsf (v.y), fabsf (v.z)));

  return fabsf (v.x) == most   ? (SmVector) { copysignf (1, v.x), 0, 0 }
         : fabsf (v.y) == most ? (SmVector) { 0, copysignf (1, v.y), 0 }
                               : (SmVector) { 0, 0, copysignf (1, v.z) };
}
