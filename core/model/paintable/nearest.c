/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A binary tree of boxes. Each node halves its triangles along the longest side of its box. */

#include "core/model/paintable/nearest.h"

#define LEAF_SIZE 4

/* Of the mesh's diagonal: how much farther a surface counts if it faces the opposite way. That is
 * more than an edit moves a cape, and less than the way to another limb. */
#define AVERTED_DISTANCE 0.1f

typedef struct
{
  gint   triangle;
  gfloat along; /* the axis that it was last sorted on */
} Entry;

struct SmNearest
{
  SmCorners *triangles;
  SmVector  *normals;
  gint       count;
  Entry     *order;
  SmBox     *boxes; /* the children of node n are 2n and 2n + 1 */
  gfloat     averted;
};

typedef struct
{
  const SmNearest *self;
  SmVector         point, normal;
  SmMeshPoint      best;
  gfloat           least; /* its distance, squared */
} Search;

static gint
compare_entries (gconstpointer first, gconstpointer second)
{
  const Entry *a = first, *b = second;

  return a->along == b->along ? a->triangle - b->triangle : a->along < b->along ? -1 : 1;
}

static void
build (SmNearest *self, gint node, gint first, gint count)
{
  SmBox    box = SM_BOX_EMPTY;
  SmVector size, axis;
  gfloat   longest;

  for (gint i = 0; i < 3 * count; i++)
    sm_box_include (&box, self->triangles[self->order[first + i / 3].triangle][i % 3]);
  self->boxes[node] = box;
  if (count <= LEAF_SIZE)
    return;

  size = sm_box_size (box);
  longest = sm_vector_largest (size);
  axis = (SmVector) { size.x == longest, size.y == longest, size.z == longest };
  for (Entry *entry = self->order + first; entry < self->order + first + count; entry++)
    entry->along = sm_vector_dot (
        axis, sm_corners_find_point (self->triangles[entry->triangle], 1 / 3.0f, 1 / 3.0f));
  qsort (self->order + first, count, sizeof (Entry), compare_entries);

  build (self, 2 * node, first, count / 2);
  build (self, 2 * node + 1, first + count / 2, count - count / 2);
}

SmNearest *
sm_nearest_new (SmCorners *triangles, gint count)
{
  SmNearest *self = g_new (SmNearest, 1);

  *self = (SmNearest) { triangles, g_new (SmVector, count), count, g_new0 (Entry, count),
                        g_new (SmBox, count + 2) };
  for (gint t = 0; t < count; t++)
    {
      self->order[t].triangle = t;
      self->normals[t] = sm_corners_find_normal (triangles[t]);
    }

  build (self, 1, 0, count);
  self->averted = AVERTED_DISTANCE * sm_vector_length (sm_box_size (self->boxes[1]));

  return self;
}

void
sm_nearest_free (SmNearest *self)
{
  g_free (self->normals);
  g_free (self->order);
  g_free (self->boxes);
  g_free (self);
}

static void
try_point (Search *search, gint triangle, gfloat s, gfloat t, gfloat penalty)
{
  SmVector gap = sm_vector_subtract (
      sm_corners_find_point (search->self->triangles[triangle], s, t), search->point);

  if (sm_vector_dot (gap, gap) + penalty < search->least)
    {
      search->least = sm_vector_dot (gap, gap) + penalty;
      search->best = (SmMeshPoint) { triangle, s, t };
    }
}

/* How far along the edge from @from to @to the nearest point lies. */
static gfloat
find_on_edge (SmVector from, SmVector to, SmVector point)
{
  SmVector edge = sm_vector_subtract (to, from);
  gfloat   length = sm_vector_dot (edge, edge);

  return length > 0 ? sm_saturate (sm_vector_dot (sm_vector_subtract (point, from), edge) / length)
                    : 0;
}

static void
try_triangle (Search *search, gint triangle)
{
  const SmVector *corners = search->self->triangles[triangle];
  gfloat          facing = sm_vector_dot (search->normal, search->self->normals[triangle]);
  gfloat          averted = search->self->averted * MIN (facing, 0), penalty = averted * averted;
  SmVector        a = sm_vector_subtract (corners[1], corners[0]);
  SmVector        b = sm_vector_subtract (corners[2], corners[0]);
  SmVector        p = sm_vector_subtract (search->point, corners[0]);
  gdouble         aa = sm_vector_dot (a, a), ab = sm_vector_dot (a, b), bb = sm_vector_dot (b, b);
  gdouble         area = aa * bb - ab * ab;
  gdouble         s = bb * sm_vector_dot (p, a) - ab * sm_vector_dot (p, b);
  gdouble         t = aa * sm_vector_dot (p, b) - ab * sm_vector_dot (p, a);
  gfloat          across;

  if (area > 0 && s >= 0 && t >= 0 && s + t <= area)
    {
      try_point (search, triangle, s / area, t / area, penalty);
      return;
    }

  across = find_on_edge (corners[1], corners[2], search->point);
  try_point (search, triangle, 1 - across, across, penalty);
  try_point (search, triangle, find_on_edge (corners[0], corners[1], search->point), 0, penalty);
  try_point (search, triangle, 0, find_on_edge (corners[0], corners[2], search->point), penalty);
}

static void
search_node (Search *search, gint node, gint first, gint count)
{
  const SmBox *box = &search->self->boxes[node];
  SmVector     p = search->point;
  SmVector     gap = { p.x - CLAMP (p.x, box->low.x, box->high.x),
                       p.y - CLAMP (p.y, box->low.y, box->high.y),
                       p.z - CLAMP (p.z, box->low.z, box->high.z) };

  if (sm_vector_dot (gap, gap) >= search->least)
    return;

  if (count > LEAF_SIZE)
    {
      search_node (search, 2 * node, first, count / 2);
      search_node (search, 2 * node + 1, first + count / 2, count - count / 2);
      return;
    }

  for (gint i = first; i < first + count; i++)
    try_triangle (search, search->self->order[i].triangle);
}

void
sm_nearest_find (const SmNearest *self, SmVector point, SmVector normal, SmMeshPoint *found)
{
  Search search = { self, point, normal, *found, INFINITY };

  try_triangle (&search, found->triangle);
  search_node (&search, 1, 0, self->count);
  *found = search.best;
}
