/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Gives each triangle the view that shows it best, and joins neighbors into charts. */

#include "core/base/error.h"
#include "core/model/paintable/layout.h"

/* The cosine down to which a triangle goes to the front or the back, so that those two pictures
 * are as whole as they can be. It is the least share of the density that any surface gets. */
#define MIN_FACING 0.5f

/* A figure needs no view from above or below for less than this share of its area. */
#define MIN_VIEW_SHARE 0.01

#define MIN_GRID 256 /* cells across the largest figure, for noticing a chart that hides itself */

/* Of a triangle's height: a cell this near an edge is its neighbor's too. */
#define EDGE_SLIP 0.01f

typedef struct
{
  guint64 ends;   /* the two vertices, the lesser first */
  gint    corner; /* 3 * triangle + the corner that it starts at */
} Edge;

typedef struct
{
  SmPaintable *self;
  gint (*neighbors)[3]; /* of each triangle, or -1 */
  guint8 *sides;
  gint    n_placed;

  gint     grid;
  gfloat   scale;
  gint32  *cells; /* the number of charts that there were when each was last covered */
  gboolean overlaps;
} Grower;

static guint
hash_point (gconstpointer point)
{
  guint32 bits[3];

  memcpy (bits, point, sizeof bits);

  /* The shifts drop the signs, since 0 equals -0. */
  return ((bits[0] << 1) * 31 + (bits[1] << 1)) * 31 + (bits[2] << 1);
}

static gboolean
points_are_equal (gconstpointer first, gconstpointer second)
{
  const SmVector *a = first, *b = second;

  return a->x == b->x && a->y == b->y && a->z == b->z;
}

/* Files split a vertex at every seam and sharp edge. Returns the first one at its place. */
static guint64
weld (GHashTable *seen, const SmVector *positions, guint32 vertex)
{
  const SmVector *first = g_hash_table_lookup (seen, &positions[vertex]);

  if (! first)
    g_hash_table_add (seen, (gpointer) &positions[vertex]);

  return first ? first - positions : vertex;
}

static gint
compare_edges (gconstpointer first, gconstpointer second)
{
  const Edge *a = first, *b = second;

  return a->ends == b->ends ? a->corner - b->corner : a->ends < b->ends ? -1 : 1;
}

static gboolean
find_neighbors (Grower *grower, const SmPart *part, GError **error)
{
  const SmModel         *model = grower->self->model;
  g_autoptr (GHashTable) seen = g_hash_table_new (hash_point, points_are_equal);
  gint                   count = 3 * part->n_triangles;
  g_autofree Edge       *edges = sm_try_alloc (count, sizeof (Edge), error);

  if (! edges)
    return FALSE;

  for (gint i = 0; i < count; i++)
    {
      gint    triangle = part->first_triangle + i / 3;
      guint64 a = weld (seen, model->positions, model->triangles[triangle][i % 3]);
      guint64 b = weld (seen, model->positions, model->triangles[triangle][(i + 1) % 3]);

      edges[i] = (Edge) { .ends = MIN (a, b) << 32 | MAX (a, b), .corner = 3 * triangle + i % 3 };
      grower->neighbors[triangle][i % 3] = -1;
    }

  qsort (edges, count, sizeof (Edge), compare_edges);
  for (gint i = 1; i < count; i++)
    if (edges[i].ends == edges[i - 1].ends)
      {
        gint a = edges[i - 1].corner, b = edges[i++].corner;

        grower->neighbors[a / 3][a % 3] = b / 3;
        grower->neighbors[b / 3][b % 3] = a / 3;
      }

  return TRUE;
}

/* Of length 1, and outwards. */
static SmVector
find_normal (const SmPaintable *self, gint part, gint triangle)
{
  SmVector normal =
      sm_vector_normalize (sm_triangle_normal (self->points, self->model->triangles[triangle]));

  return self->mirrored[part] ? sm_vector_subtract ((SmVector) { 0 }, normal) : normal;
}

static SmSide
choose_side (SmVector normal)
{
  if (fabsf (normal.z) >= MIN_FACING || sm_vector_length (normal) == 0)
    return normal.z >= 0 ? SM_SIDE_FRONT : SM_SIDE_BACK;
  if (fabsf (normal.x) >= fabsf (normal.y))
    return normal.x > 0 ? SM_SIDE_LEFT : SM_SIDE_RIGHT;

  return normal.y > 0 ? SM_SIDE_ABOVE : SM_SIDE_BELOW;
}

static void
choose_sides (Grower *grower, gint part)
{
  const SmPaintable *self = grower->self;
  gint               first = self->model->parts[part].first_triangle,
       end = first + self->model->parts[part].n_triangles;

  for (gint t = first; t < end; t++)
    grower->sides[t] = choose_side (find_normal (self, part, t));

  /* Borders are less ragged if a triangle follows two neighbors that agree, where it can. */
  for (gint t = first; t < end; t++)
    for (gint i = 0; i < 3; i++)
      {
        gint a = grower->neighbors[t][i], b = grower->neighbors[t][(i + 1) % 3];

        if (a >= 0 && b >= 0 && grower->sides[a] == grower->sides[b] &&
            sm_side_project (grower->sides[a], (SmVector) { 0 }, find_normal (self, part, t), 1)
                    .z >= MIN_FACING)
          grower->sides[t] = grower->sides[a];
      }
}

static gboolean
is_well_inside (const SmTouch *touch)
{
  return touch->inside && MIN (touch->s, touch->t) > EDGE_SLIP &&
         touch->s + touch->t < 1 - EDGE_SLIP;
}

static void
test_cell (const SmTouch *touch, gpointer data)
{
  Grower *grower = data;

  grower->overlaps |= is_well_inside (touch) && grower->cells[touch->y * grower->grid + touch->x] ==
                                                    (gint) grower->self->charts->len;
}

static void
cover_cell (const SmTouch *touch, gpointer data)
{
  Grower *grower = data;

  if (touch->inside)
    grower->cells[touch->y * grower->grid + touch->x] = grower->self->charts->len;
}

/* Adds a triangle to the last chart, unless they would overlap. */
static void
try_to_add (Grower *grower, SmChart *chart, gint triangle)
{
  SmPaintable *self = grower->self;
  SmVector     corners[3];

  if (triangle < 0 || self->chart_of_triangle[triangle] >= 0 ||
      grower->sides[triangle] != chart->side)
    return;

  sm_paintable_project (self, chart->figure, chart->side, triangle, grower->scale, corners);
  grower->overlaps = FALSE;
  sm_scan_triangle (corners, grower->grid, grower->grid, test_cell, grower);
  if (grower->overlaps)
    return;

  sm_scan_triangle (corners, grower->grid, grower->grid, cover_cell, grower);
  self->chart_of_triangle[triangle] = self->charts->len - 1;
  self->chart_triangles[grower->n_placed++] = triangle;
  chart->count++;
}

static void
grow_chart (Grower *grower, gint part, gint seed)
{
  SmPaintable *self = grower->self;
  SmChart     *chart;

  g_array_append_vals (self->charts,
                       &(SmChart) { .part = part,
                                    .figure = self->figure_of_part[part],
                                    .side = grower->sides[seed],
                                    .first = grower->n_placed },
                       1);
  chart = sm_paintable_chart (self, self->charts->len - 1);

  try_to_add (grower, chart, seed);
  for (gint i = chart->first; i < grower->n_placed; i++)
    for (gint edge = 0; edge < 3; edge++)
      try_to_add (grower, chart, grower->neighbors[self->chart_triangles[i]][edge]);
}

static void
choose_views (SmPaintable *self)
{
  g_autofree gdouble (*areas)[SM_N_SIDES + 1] = g_malloc0_n (self->figures->len, sizeof *areas);

  for (gint t = 0; t < self->model->n_triangles; t++)
    {
      const SmChart *chart = sm_paintable_chart (self, self->chart_of_triangle[t]);
      gdouble        area =
          sm_vector_length (sm_triangle_normal (self->corners[t], (const guint32[]) { 0, 1, 2 }));

      areas[chart->figure][chart->side] += area;
      areas[chart->figure][SM_N_SIDES] += area;
    }

  for (guint i = self->first_new_figure; i < self->figures->len; i++)
    for (SmSide side = 0; side < SM_N_SIDES; side++)
      sm_paintable_figure (self, i)->views[side].needed =
          areas[i][side] > (side < SM_SIDE_ABOVE ? 0 : MIN_VIEW_SHARE * areas[i][SM_N_SIDES]);
}

gboolean
sm_paintable_find_charts (SmPaintable *self, GError **error)
{
  const SmModel     *model = self->model;
  gint               count = model->n_triangles, grid = MAX (self->side / 2, MIN_GRID);
  g_autofree gint32 *cells = sm_try_alloc (grid, grid * sizeof (gint32), error);
  g_autofree guint8 *sides = cells ? sm_try_alloc (count, 1, error) : NULL;
  g_autofree gint (*neighbors)[3] = sides ? sm_try_alloc (count, sizeof *neighbors, error) : NULL;
  gfloat     largest = G_MINFLOAT * grid;
  Grower     grower = {
        .self = self, .neighbors = neighbors, .sides = sides, .grid = grid, .cells = cells
  };

  self->chart_triangles = neighbors ? sm_try_alloc (count, sizeof (gint), error) : NULL;
  if (! self->chart_triangles)
    return FALSE;

  for (guint i = 0; i < self->figures->len; i++)
    largest = MAX (largest, sm_vector_largest (sm_paintable_figure (self, i)->size));
  grower.scale = grid / largest;

  for (gint i = 0; i < model->n_parts; i++)
    {
      const SmPart *part = &model->parts[i];

      if (part->n_triangles == 0 || self->chart_of_triangle[part->first_triangle] >= 0)
        continue;
      if (! find_neighbors (&grower, part, error))
        return FALSE;

      choose_sides (&grower, i);
      for (gint t = part->first_triangle; t < part->first_triangle + part->n_triangles; t++)
        if (self->chart_of_triangle[t] < 0)
          grow_chart (&grower, i, t);
    }

  choose_views (self);

  return TRUE;
}
