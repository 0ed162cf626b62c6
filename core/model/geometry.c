/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/geometry.h"

SmMatrix
sm_matrix_multiply (const SmMatrix *a, const SmMatrix *b)
{
  SmMatrix product;

  for (gint row = 0; row < 3; row++)
    {
      const gdouble *left = a->m[row];

      for (gint column = 0; column < 4; column++)
        product.m[row][column] =
            left[0] * b->m[0][column] + left[1] * b->m[1][column] + left[2] * b->m[2][column];
      product.m[row][3] += left[3];
    }

  return product;
}

SmMatrix
sm_matrix_compose (const gdouble translation[3], const gdouble rotation[4], const gdouble scale[3])
{
  gdouble  x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  gdouble  squared = x * x + y * y + z * z + w * w;
  gdouble  s = squared > 0 ? 2 / squared : 0;
  SmMatrix matrix = { {
      { 1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), translation[0] },
      { s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), translation[1] },
      { s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), translation[2] },
  } };

  for (gint row = 0; row < 3; row++)
    for (gint column = 0; column < 3; column++)
      matrix.m[row][column] *= scale[column];

  return matrix;
}

/* Fills @result with the cofactors of the linear part, and returns its determinant. */
static gdouble
cofactors (const SmMatrix *matrix, SmMatrix *result)
{
  const gdouble (*m)[4] = matrix->m;

  for (gint row = 0; row < 3; row++)
    {
      const gdouble *a = m[(row + 1) % 3], *b = m[(row + 2) % 3];

      result->m[row][0] = a[1] * b[2] - a[2] * b[1];
      result->m[row][1] = a[2] * b[0] - a[0] * b[2];
      result->m[row][2] = a[0] * b[1] - a[1] * b[0];
      result->m[row][3] = 0;
    }

  return m[0][0] * result->m[0][0] + m[0][1] * result->m[0][1] + m[0][2] * result->m[0][2];
}

SmMatrix
sm_matrix_invert (const SmMatrix *matrix)
{
  SmMatrix minors, inverse = { 0 };
  gdouble  determinant = cofactors (matrix, &minors);

  if (! isnormal (determinant))
    return SM_MATRIX_IDENTITY;

  for (gint row = 0; row < 3; row++)
    for (gint column = 0; column < 3; column++)
      {
        inverse.m[row][column] = minors.m[column][row] / determinant;
        inverse.m[row][3] -= inverse.m[row][column] * matrix->m[column][3];
      }

  return inverse;
}

gboolean
sm_matrix_mirrors (const SmMatrix *matrix)
{
  SmMatrix minors;

  return cofactors (matrix, &minors) < 0;
}

SmMatrix
sm_matrix_for_normals (const SmMatrix *matrix)
{
  SmMatrix result;

  /* A mirror turns the cofactors inside out. */
  if (cofactors (matrix, &result) < 0)
    for (gint row = 0; row < 3; row++)
      for (gint column = 0; column < 3; column++)
        result.m[row][column] = -result.m[row][column];

  return result;
}

SmVector
sm_vector_normalize (SmVector vector)
{
  gdouble x = vector.x, y = vector.y, z = vector.z;
  gdouble length = sqrt (x * x + y * y + z * z);

  return isnormal (length) ? (SmVector) { x / length, y / length, z / length } : (SmVector) { 0 };
}
