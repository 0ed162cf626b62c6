/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Goes back from the skin to the surface. A layout may cut a triangle in two, so this searches. */

#include "core/model/face.h"
#include "core/stage/anchor.h"

/* Triangles are sampled this often along a finished pixel, but no more often along an edge than
 * MOST_STEPS, which bounds the time that a tall character takes. */
#define STEPS_PER_PIXEL 4
#define MOST_STEPS      96

/* In texels. A layout pads each of its islands by about this much. */
#define NEAR_ENOUGH 1.5

/* Halvings of the step, after which a point is well within any texel. */
#define REFINEMENTS 10

typedef struct
{
  SmFace         face;
  const gint    *skin_size;
  const guint32 *corners;
  gint           steps;
} Triangle;

static Triangle
take_triangle (const SmStage *stage, gint part, gint index)
{
  const SmModel    *model = stage->assembly->model;
  const SmMeasures *measures = &stage->maker.blueprint->measures;
  const SmVector   *rest = sm_reel_get_skeleton (stage->reel)->rest->positions;
  const guint32    *corners = model->triangles[index];
  gdouble           longest = 0;

  for (gint i = 0; i < 3; i++)
    longest =
        fmax (longest,
              sm_vector_length (sm_vector_subtract (rest[corners[i]], rest[corners[(i + 1) % 3]])));

  return (Triangle) { sm_face_new (model, &model->parts[part], index), measures->skin, corners,
                      fmin (1 + longest * measures->scale * STEPS_PER_PIXEL, MOST_STEPS) };
}

static SmSurfacePoint
make_point (const Triangle *triangle, gdouble s, gdouble t)
{
  return (SmSurfacePoint) { { triangle->corners[0], triangle->corners[1], triangle->corners[2] },
                            s,
                            t };
}

/* Sets @place in texels. Returns FALSE off the triangle, and where it is cut out. */
static gboolean
locate (const Triangle *triangle, gdouble s, gdouble t, gdouble place[2])
{
  if (s < 0 || t < 0 || s + t > 1 + FLT_EPSILON ||
      ! sm_face_locate (&triangle->face, s, t, &place[0], &place[1]))
    return FALSE;

  place[0] *= triangle->skin_size[0];
  place[1] *= triangle->skin_size[1];

  return TRUE;
}

typedef struct
{
  const SmRect *texel;
  gdouble       gap, s, t;
} Nearest;

static void
try_point (Nearest *nearest, const Triangle *triangle, gdouble s, gdouble t)
{
  gdouble place[2], gap;

  if (! locate (triangle, s, t, place))
    return;

  gap = hypot (place[0] - nearest->texel->x - 0.5, place[1] - nearest->texel->y - 0.5);
  if (gap < nearest->gap)
    *nearest = (Nearest) { nearest->texel, gap, s, t };
}

static Nearest
search_triangle (const Triangle *triangle, const SmRect *texel)
{
  Nearest nearest = { texel, INFINITY };
  gdouble step = 1.0 / triangle->steps;

  for (gint i = 0; i <= triangle->steps; i++)
    for (gint j = 0; i + j <= triangle->steps; j++)
      try_point (&nearest, triangle, i * step, j * step);

  return nearest;
}

static void
refine (Nearest *nearest, const Triangle *triangle)
{
  for (gint round = 1; round <= REFINEMENTS; round++)
    {
      gdouble step = ldexp (1.0 / triangle->steps, -round), s = nearest->s, t = nearest->t;

      for (gint i = -2; i <= 2; i++)
        for (gint j = -2; j <= 2; j++)
          try_point (nearest, triangle, s + i * step, t + j * step);
    }
}

gboolean
sm_stage_locate_texel (const SmStage *stage, const SmRect *texel, SmSurfacePoint *point, gint *part)
{
  const SmModel *model = stage->assembly->model;
  gdouble        least = NEAR_ENOUGH;

  for (gint i = 0; i < model->n_parts; i++)
    for (gint j = 0; stage->outfit->pieces[i] != SM_PIECE_OFF && j < model->parts[i].n_triangles;
         j++)
      {
        Triangle triangle = take_triangle (stage, i, model->parts[i].first_triangle + j);
        Nearest  nearest = search_triangle (&triangle, texel);

        /* No step is longer than the skin. */
        if (nearest.gap <
            least + (gdouble) MAX (triangle.skin_size[0], triangle.skin_size[1]) / triangle.steps)
          refine (&nearest, &triangle);
        if (nearest.gap < least)
          {
            least = nearest.gap;
            *point = make_point (&triangle, nearest.s, nearest.t);
            *part = i;
          }
      }

  return least < NEAR_ENOUGH;
}

/* Of each line of samples, only the ends can bound a box. */
static void
add_line (const Triangle *triangle, gint line, const SmRect *region, GArray *points)
{
  gdouble s = (gdouble) line / triangle->steps, place[2];
  gint    ends[2] = { -1, -1 };

  for (gint i = 0; line + i <= triangle->steps; i++)
    if (locate (triangle, s, (gdouble) i / triangle->steps, place) &&
        sm_rect_holds (region, place[0], place[1]))
      ends[ends[0] >= 0] = i;

  for (gint i = 0; i < 2 && ends[i] >= 0; i++)
    {
      SmSurfacePoint point = make_point (triangle, s, (gdouble) ends[i] / triangle->steps);

      g_array_append_val (points, point);
    }
}

void
sm_stage_locate_region (const SmStage *stage, gint part, const SmRect *region, GArray *points)
{
  const SmPart *own = &stage->assembly->model->parts[part];

  for (gint i = 0; i < own->n_triangles; i++)
    {
      Triangle triangle = take_triangle (stage, part, own->first_triangle + i);

      for (gint line = 0; line <= triangle.steps; line++)
        add_line (&triangle, line, region, points);
    }
}
