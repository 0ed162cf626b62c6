/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Recognizes the meshes of a stored layout in a model, by their shapes and then by their names.
 *
 * A mesh is the same if its triangles have the same rest positions in any order, to a
 * ten-thousandth of its diagonal. */

#include "core/base/error.h"
#include "core/model/paintable/layout.h"

/* Of a mesh's diagonal. Draco's usual 14 bits and the six decimals of an OBJ file round by less. */
#define SAME_PLACE 1e-4

/* Of the larger diagonal: how far the corners of a mesh's box may move in an edit. */
#define ALIKE_BOXES 0.25f

/* Bounds the search for a vertex. A real mesh of the largest size has a few hundred as near. */
#define MAX_CANDIDATES 2048

typedef struct
{
  gdouble  key; /* how far it lies along a direction that no modeler would align a mesh with */
  SmVector position;
} Vertex;

typedef struct
{
  gint vertices[3]; /* beginning with the corner that makes this the least */
  gint corner;      /* that one, as 3 * triangle + corner */
} Triple;

SmBox
sm_triangles_measure (SmCorners *triangles, gint count)
{
  SmBox box = SM_BOX_EMPTY;

  for (gint t = 0; t < count; t++)
    for (gint i = 0; i < 3; i++)
      sm_box_include (&box, triangles[t][i]);

  return box;
}

static gfloat
distance (SmVector a, SmVector b)
{
  return sm_vector_length (sm_vector_subtract (a, b));
}

static gboolean
boxes_agree (SmBox a, SmBox b, gfloat share)
{
  return MAX (distance (a.low, b.low), distance (a.high, b.high)) <=
         share * MAX (distance (a.low, a.high), distance (b.low, b.high));
}

gboolean
sm_boxes_are_alike (SmBox a, SmBox b)
{
  return boxes_agree (a, b, ALIKE_BOXES);
}

static Vertex
make_vertex (SmVector position)
{
  return (Vertex) { 0.4371 * position.x + 0.7129 * position.y + 0.5483 * position.z, position };
}

static gint
compare_vertices (gconstpointer first, gconstpointer second)
{
  const Vertex *a = first, *b = second;

  return (a->key > b->key) - (a->key < b->key);
}

static GArray *
list_vertices (SmCorners *triangles, gint count)
{
  GArray *list = g_array_sized_new (FALSE, FALSE, sizeof (Vertex), 3 * count);
  Vertex *vertices = (Vertex *) list->data;
  guint   n_distinct = 0;

  g_array_set_size (list, 3 * count);
  for (guint i = 0; i < list->len; i++)
    vertices[i] = make_vertex (triangles[i / 3][i % 3]);
  g_array_sort (list, compare_vertices);

  for (guint i = 0; i < list->len; i++)
    if (i == 0 || distance (vertices[i].position, vertices[n_distinct - 1].position) > 0)
      vertices[n_distinct++] = vertices[i];

  return g_array_set_size (list, n_distinct);
}

/* The first of the @list that is within @reach of @position, or -1. */
static gint
find_vertex (const GArray *list, SmVector position, gdouble reach)
{
  const Vertex *vertices = (const Vertex *) list->data;
  gdouble       key = make_vertex (position).key;
  guint         low = 0, high = list->len;

  while (low < high)
    if (vertices[(low + high) / 2].key < key - reach)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;

  for (guint i = low; i < MIN (list->len, low + MAX_CANDIDATES) && vertices[i].key <= key + reach;
       i++)
    if (distance (vertices[i].position, position) <= reach)
      return i;

  return -1;
}

static gint
compare_triples (gconstpointer first, gconstpointer second)
{
  const Triple *a = first, *b = second;

  for (gint i = 0; i < 3; i++)
    if (a->vertices[i] != b->vertices[i])
      return a->vertices[i] - b->vertices[i];

  return 0;
}

/* In order, or NULL if a corner is on none of the @vertices. */
static GArray *
list_triples (SmCorners *triangles, gint count, const GArray *vertices, gdouble reach)
{
  g_autoptr (GArray) list = g_array_sized_new (FALSE, FALSE, sizeof (Triple), count);

  for (gint t = 0; t < count; t++)
    {
      Triple least = { { G_MAXINT } };
      gint   found[3];

      for (gint i = 0; i < 3; i++)
        {
          found[i] = find_vertex (vertices, triangles[t][i], reach);
          if (found[i] < 0)
            return NULL;
        }

      for (gint i = 0; i < 3; i++)
        {
          Triple turned = { { found[i], found[(i + 1) % 3], found[(i + 2) % 3] }, 3 * t + i };

          if (compare_triples (&turned, &least) < 0)
            least = turned;
        }
      g_array_append_val (list, least);
    }

  g_array_sort (list, compare_triples);

  return g_steal_pointer (&list);
}

gboolean
sm_triangles_match (SmCorners *triangles, SmCorners *old, gint count, gint *sources)
{
  g_autoptr (GArray) vertices = NULL;
  g_autoptr (GArray) ours = NULL;
  g_autoptr (GArray) theirs = NULL;
  SmBox              box;
  gdouble            reach;

  if (memcmp ((gconstpointer) triangles, (gconstpointer) old, count * sizeof (SmCorners)) == 0)
    {
      for (gint t = 0; sources && t < count; t++)
        sources[t] = 3 * t;
      return TRUE;
    }

  box = sm_triangles_measure (old, count);
  if (! boxes_agree (box, sm_triangles_measure (triangles, count), 2 * SAME_PLACE))
    return FALSE;

  reach = SAME_PLACE * distance (box.low, box.high);
  vertices = list_vertices (old, count);
  ours = list_triples (triangles, count, vertices, reach);
  theirs = ours ? list_triples (old, count, vertices, reach) : NULL;
  for (gint t = 0; theirs && t < count; t++)
    {
      const Triple *a = &g_array_index (ours, Triple, t), *b = &g_array_index (theirs, Triple, t);

      if (compare_triples (a, b) != 0)
        return FALSE;
      if (sources)
        sources[a->corner / 3] = b->corner / 3 * 3 + (b->corner % 3 + 3 - a->corner % 3) % 3;
    }

  return theirs != NULL;
}

gboolean
sm_triangles_are_joined_alike (SmCorners *triangles, SmCorners *old, gint count)
{
  g_autoptr (GArray)          vertices = list_vertices (old, count);
  g_autofree const SmVector **moved_to = g_new0 (const SmVector *, vertices->len);

  for (gint i = 0; i < 3 * count; i++)
    {
      const SmVector *now = &triangles[i / 3][i % 3];
      gint            vertex = find_vertex (vertices, old[i / 3][i % 3], 0);

      if (vertex < 0 || (moved_to[vertex] && distance (*moved_to[vertex], *now) > 0))
        return FALSE;
      moved_to[vertex] = now;
    }

  /* Loose triangles and quads would pass in any order. */
  return vertices->len < 2 * (guint) count;
}

/* What makes a mesh an old one, from the surest sign to the weakest. */
typedef enum
{
  BY_NAME_AND_SHAPE,
  BY_SHAPE,
  BY_NAME,
  BY_BOX, /* only where nothing else is known: a file may name its one mesh after itself */
} Sign;

static gboolean
recognize (const SmPaintable  *self,
           const SmLayoutMesh *mesh,
           const SmPaintable  *old,
           const SmLayoutMesh *was,
           Sign                sign,
           gint               *sources)
{
  SmCorners *ours = self->rest + mesh->first, *theirs = old->rest + was->first;

  if (sign == BY_BOX)
    return sm_boxes_are_alike (sm_triangles_measure (ours, mesh->count),
                               sm_triangles_measure (theirs, was->count));
  if (sign != BY_SHAPE && ! g_str_equal (mesh->name, was->name))
    return FALSE;
  if (sign == BY_NAME)
    return TRUE;
  if (mesh->count != was->count ||
      ! sm_triangles_match (ours, theirs, mesh->count, sources + mesh->first))
    return FALSE;

  for (gint t = mesh->first; t < mesh->first + mesh->count; t++)
    sources[t] += 3 * was->first;

  return TRUE;
}

gint *
sm_paintable_match (SmPaintable *self, const SmPaintable *old, GError **error)
{
  gint              *sources = sm_try_alloc (self->model->n_triangles, sizeof (gint), error);
  g_autofree guint8 *claimed = g_malloc0 (old->meshes->len + 1);
  gboolean           any = FALSE;

  for (Sign sign = 0; sources && sign <= (any ? BY_NAME : BY_BOX); sign++)
    for (guint i = 0; i < self->meshes->len; i++)
      {
        SmLayoutMesh *mesh = sm_paintable_mesh (self, i);

        /* Most meshes still stand where they stood in the list. */
        for (guint step = 0; step < old->meshes->len && mesh->origin < 0; step++)
          {
            guint j = (i + step) % old->meshes->len;

            if (claimed[j] ||
                ! recognize (self, mesh, old, sm_paintable_mesh (old, j), sign, sources))
              continue;

            any = claimed[j] = TRUE;
            mesh->origin = j;
            mesh->fate = sign <= BY_SHAPE ? SM_MESH_SAME : SM_MESH_CHANGED;
          }
      }

  return sources;
}
