/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Vectors and affine transforms. Axes are right-handed with Y up. */

#pragma once

#include <glib.h>
#include <math.h>

typedef struct
{
  gfloat u, v; /* from the texture's top-left corner */
} SmUv;

typedef struct
{
  gfloat x, y, z;
} SmVector;

typedef struct
{
  SmVector low, high;
} SmBox;

#define SM_BOX_EMPTY                                                                               \
  ((SmBox) { { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })

/* Three rows; the last column is the translation. */
typedef struct
{
  gdouble m[3][4];
} SmMatrix;

#define SM_MATRIX_IDENTITY ((SmMatrix) { { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } } })

/* Applies @b, then @a. */
SmMatrix sm_matrix_multiply (const SmMatrix *a, const SmMatrix *b);

/* Scales, rotates by a quaternion (x, y, z, w) of any length, then translates. */
SmMatrix
sm_matrix_compose (const gdouble translation[3], const gdouble rotation[4], const gdouble scale[3]);

/* Returns the inverse, or the identity if @matrix has none. */
SmMatrix sm_matrix_invert (const SmMatrix *matrix);

gboolean sm_matrix_mirrors (const SmMatrix *matrix);

/* What @matrix does to normals, lengths aside. */
SmMatrix sm_matrix_for_normals (const SmMatrix *matrix);

/* Of length 1, or zero if @vector is. */
SmVector sm_vector_normalize (SmVector vector);

static inline SmVector
sm_matrix_apply (const SmMatrix *matrix, SmVector point)
{
  const gdouble (*m)[4] = matrix->m;

  return (SmVector) { m[0][0] * point.x + m[0][1] * point.y + m[0][2] * point.z + m[0][3],
                      m[1][0] * point.x + m[1][1] * point.y + m[1][2] * point.z + m[1][3],
                      m[2][0] * point.x + m[2][1] * point.y + m[2][2] * point.z + m[2][3] };
}

static inline SmVector
sm_vector_subtract (SmVector a, SmVector b)
{
  return (SmVector) { a.x - b.x, a.y - b.y, a.z - b.z };
}

/* @a + @weight * @b */
static inline SmVector
sm_vector_add_scaled (SmVector a, SmVector b, gfloat weight)
{
  return (SmVector) { a.x + weight * b.x, a.y + weight * b.y, a.z + weight * b.z };
}

static inline SmVector
sm_vector_mix (SmVector a, SmVector b, gfloat fraction)
{
  return sm_vector_add_scaled (a, sm_vector_subtract (b, a), fraction);
}

static inline SmVector
sm_vector_cross (SmVector a, SmVector b)
{
  return (SmVector) { a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline gfloat
sm_vector_dot (SmVector a, SmVector b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline gfloat
sm_vector_length (SmVector vector)
{
  return sqrtf (sm_vector_dot (vector, vector));
}

static inline gfloat
sm_vector_largest (SmVector vector)
{
  return MAX (vector.x, MAX (vector.y, vector.z));
}

static inline void
sm_box_include (SmBox *box, SmVector p)
{
  box->low = (SmVector) { MIN (box->low.x, p.x), MIN (box->low.y, p.y), MIN (box->low.z, p.z) };
  box->high = (SmVector) { MAX (box->high.x, p.x), MAX (box->high.y, p.y), MAX (box->high.z, p.z) };
}

static inline SmVector
sm_box_size (SmBox box)
{
  return sm_vector_subtract (box.high, box.low);
}

/* The result points to the side from which the corners run counterclockwise. Its length is twice
 * the triangle's area. */
static inline SmVector
sm_triangle_normal (const SmVector *points, const guint32 corners[3])
{
  return sm_vector_cross (sm_vector_subtract (points[corners[1]], points[corners[0]]),
                          sm_vector_subtract (points[corners[2]], points[corners[0]]));
}
