/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Pairs the texels on a figure's left with those on its right. */

#include <math.h>

#include "core/base/error.h"
#include "core/model/paintable/nearest.h"

/* A point has no counterpart if the surface is further than this from its mirror image, as a share
 * of the figure's longest side. That allows for a pose or a sculpt that is not quite even. */
#define TOLERANCE 0.03f

/* Planes are tried this far to either side of the figure's middle, as a share of its width, in so
 * many steps each way and on about so many triangles. */
#define PLANE_REACH 0.25f
#define PLANE_STEPS 16
#define PLANE_TRIES 200

typedef struct
{
  const SmPaintable *layout;
  gint32            *mirrors;

  /* The figure at hand */
  GArray    *triangles; /* of gint */
  GArray    *corners;   /* of SmCorners */
  SmNearest *nearest;
  gfloat     plane; /* the X that it is even about */
  gfloat     tolerance;

  SmMeshPoint from, found; /* these count the figure's triangles */
} Mirror;

static SmVector
find_point (const Mirror *mirror, const SmMeshPoint *point)
{
  const SmVector *corners = g_array_index (mirror->corners, SmCorners, point->triangle);

  return sm_vector_add_scaled (
      sm_vector_add_scaled (corners[0], sm_vector_subtract (corners[1], corners[0]), point->s),
      sm_vector_subtract (corners[2], corners[0]), point->t);
}

/* Finds the counterpart of the point that it is at. Returns how far that is off. */
static gfloat
reflect (Mirror *mirror, gfloat plane)
{
  const SmVector *corners = g_array_index (mirror->corners, SmCorners, mirror->from.triangle);
  SmVector        point = find_point (mirror, &mirror->from);
  SmVector        normal =
      sm_vector_normalize (sm_triangle_normal (corners, (const guint32[]) { 0, 1, 2 }));

  point.x = 2 * plane - point.x;
  normal.x = -normal.x;
  sm_nearest_find (mirror->nearest, point, normal, &mirror->found);

  return sm_vector_length (sm_vector_subtract (find_point (mirror, &mirror->found), point));
}

static gfloat
measure_unevenness (Mirror *mirror, gfloat plane)
{
  gfloat total = 0;

  for (guint i = 0; i < mirror->triangles->len; i += mirror->triangles->len / PLANE_TRIES + 1)
    {
      mirror->from = (SmMeshPoint) { i, 1.0f / 3, 1.0f / 3 };
      total += fminf (reflect (mirror, plane), mirror->tolerance);
    }

  return total;
}

/* A pouch or a sword on one side moves the middle of the box, but not that of the body. */
static gfloat
find_plane (Mirror *mirror, gfloat width)
{
  gfloat best = width / 2, least = measure_unevenness (mirror, best), step = PLANE_REACH * width;

  for (gint round = 0; round < 2; round++)
    {
      gfloat middle = best;

      step /= PLANE_STEPS;
      for (gint i = -PLANE_STEPS; i <= PLANE_STEPS; i++)
        {
          gfloat unevenness = measure_unevenness (mirror, middle + i * step);

          if (unevenness < least)
            {
              least = unevenness;
              best = middle + i * step;
            }
        }
    }

  return best;
}

static gint
locate (const Mirror *mirror, const SmMeshPoint *point)
{
  gint texel[2];

  sm_paintable_find_texel (mirror->layout, g_array_index (mirror->triangles, gint, point->triangle),
                           point->s, point->t, texel);

  return texel[1] * mirror->layout->width + texel[0];
}

static void
pair_texel (const SmTouch *touch, gpointer data)
{
  Mirror *mirror = data;
  gint    texel;

  mirror->from.s = touch->s;
  mirror->from.t = touch->t;
  texel = locate (mirror, &mirror->from);
  if ((touch->inside || mirror->mirrors[texel] < 0) &&
      reflect (mirror, mirror->plane) <= mirror->tolerance)
    mirror->mirrors[texel] = locate (mirror, &mirror->found);
}

static void
pair_figure (const SmPaintable *self, gint index, gint32 *mirrors)
{
  const SmLayoutFigure *figure = sm_paintable_figure (self, index);
  g_autoptr (GArray)    triangles = g_array_new (FALSE, FALSE, sizeof (gint));
  g_autoptr (GArray)    corners = g_array_new (FALSE, FALSE, sizeof (SmCorners));
  g_autoptr (SmNearest) nearest = NULL;
  Mirror                mirror = { self, mirrors, triangles, corners };

  for (gint t = 0; t < self->model->n_triangles; t++)
    if (self->chart_of_triangle[t] >= 0 &&
        sm_paintable_chart (self, self->chart_of_triangle[t])->figure == index)
      {
        g_array_append_val (triangles, t);
        g_array_append_vals (corners, self->corners[t], 1);
      }
  if (triangles->len == 0)
    return;

  nearest = sm_nearest_new ((SmCorners *) corners->data, corners->len);
  mirror.nearest = nearest;
  mirror.tolerance = TOLERANCE * sm_vector_largest (figure->size);
  mirror.plane = find_plane (&mirror, figure->size.x);

  for (guint i = 0; i < triangles->len; i++)
    {
      gint     triangle = g_array_index (triangles, gint, i);
      SmSide   side = sm_paintable_chart (self, self->chart_of_triangle[triangle])->side;
      SmRect   view = sm_figure_measure_view (figure, side);
      SmVector projected[3];

      mirror.from.triangle = i;
      sm_paintable_project (self, index, side, triangle, figure->density, projected);
      sm_scan_triangle (projected, view.width, view.height, pair_texel, &mirror);
    }
}

gint32 *
sm_paintable_find_mirrors (const SmPaintable *self, GError **error)
{
  gsize   count = (gsize) self->width * self->height;
  gint32 *mirrors = sm_try_alloc (count, sizeof *mirrors, error);

  for (gsize i = 0; mirrors && i < count; i++)
    mirrors[i] = -1;
  for (guint i = 0; mirrors && ! self->own_uvs && i < self->figures->len; i++)
    pair_figure (self, i, mirrors);

  return mirrors;
}
