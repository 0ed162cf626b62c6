/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Turns: matrices that only rotate. */

#pragma once

#include "core/model/geometry.h"

#define SM_AXIS_X ((SmVector) { 1, 0, 0 })
#define SM_AXIS_Y ((SmVector) { 0, 1, 0 })
#define SM_AXIS_Z ((SmVector) { 0, 0, 1 })

/* What is left of @matrix without its translation, scale and shear. A mirror counts as a negative
 * scale along z. A matrix that flattens gives the identity. */
SmMatrix sm_turn_of (const SmMatrix *matrix);

/* Takes the y axis to @up, and the x axis as near to @side as that allows. */
SmMatrix sm_turn_to_axes (SmVector side, SmVector up);

/* Counterclockwise by @angle radians, as seen from the tip of @axis. */
SmMatrix sm_turn_about (SmVector axis, gdouble angle);

/* The shortest turn from one direction to another; none if either is zero. */
SmMatrix sm_turn_between (SmVector from, SmVector to);

SmMatrix sm_turn_mix (SmMatrix a, SmMatrix b, gdouble fraction);
SmMatrix sm_turn_invert (SmMatrix turn);
void     sm_turn_to_quaternion (const SmMatrix *turn, gdouble quaternion[4]);

/* The nearest of the six directions along the axes. */
SmVector sm_vector_snap_to_axis (SmVector v);

/* Applies @first, then @second. */
static inline SmMatrix
sm_turn_after (SmMatrix second, SmMatrix first)
{
  return sm_matrix_multiply (&second, &first);
}

static inline SmVector
sm_turn_apply (SmMatrix turn, SmVector vector)
{
  return sm_matrix_apply (&turn, vector);
}

static inline SmVector
sm_matrix_column (const SmMatrix *matrix, gint column)
{
  return (SmVector) { matrix->m[0][column], matrix->m[1][column], matrix->m[2][column] };
}

static inline void
sm_matrix_set_column (SmMatrix *matrix, gint column, SmVector vector)
{
  matrix->m[0][column] = vector.x;
  matrix->m[1][column] = vector.y;
  matrix->m[2][column] = vector.z;
}

static inline SmVector
sm_vector_scale (SmVector vector, gfloat factor)
{
  return (SmVector) { factor * vector.x, factor * vector.y, factor * vector.z };
}

static inline gfloat
sm_vector_distance (SmVector a, SmVector b)
{
  return sm_vector_length (sm_vector_subtract (a, b));
}

/* Returns the cosine of the angle between two directions, or 0 if either is zero. */
static inline gfloat
sm_vector_cosine (SmVector a, SmVector b)
{
  return sm_vector_dot (sm_vector_normalize (a), sm_vector_normalize (b));
}
