/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stored form of a layout. All numbers are little-endian words of 32 bits. A vector is three
 * floats, and a rectangle is x, y, width and height in texels. The letters "SMLY", the version
 * and the body's size in bytes come first. The body is one zlib stream of these parts:
 *
 *   head         1 for the model's own UVs, or 0; the skin size; the first density, a float, in
 *                texels to a unit
 *   mark         the number of sizes, and each width and height; "places"; the 32 rows of "used"
 *                (see core/document/skin-layout.c)
 *   counts       of tiles, figures and charts; the model's own UVs have only tiles, and a
 *                paintable layout has none
 *   each tile    the rectangle of one material's texture; its tiling along U and V (0 repeat,
 *                1 clamp, 2 mirror); a CRC-32 of its name
 *   each figure  its size, a vector; its density; its views from the front, left, back, right,
 *                above and below
 *   a view       its rectangle, which may be empty; runs over its texels, each a length and the
 *                chart that owns them, counted from 1, or 0 for none
 *   each chart   its figure and view; its rectangle in that view; the rectangle of its hidden
 *                part; where that hidden patch lies on the skin
 *   counts       of all triangles, and of meshes
 *   each mesh    the length and bytes of its name; the number of vertices, each with its rest
 *                position and its place in the figure (or U, V, 0); the number of triangles, each
 *                with its chart or tile and three vertices
 *
 * A point is projected into its chart's view. If the chart owns that texel or one beside it, the
 * point takes that one. Otherwise it takes a texel of the hidden patch. */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/io/deflate.h"
#include "core/model/paintable/layout.h"

#define MAGIC   0x594c4d53 /* "SMLY" */
#define VERSION 1

#define MAX_BODY_SIZE   (512 << 20) /* bytes */
#define MAX_COMPRESSION 1032        /* the most that zlib reaches */
#define MAX_TRIANGLES   (4 * SM_MODEL_MAX_TRIANGLES)
#define MAX_NUMBER      1e18f

/* Where a corner is at rest and where on the skin. Triangles share these. */
typedef struct
{
  SmVector rest, place;
} Vertex;

static void
put_float (GByteArray *out, gfloat value)
{
  guint32 word;

  memcpy (&word, &value, sizeof word);
  sm_append_le32 (out, word);
}

static void
put_vector (GByteArray *out, SmVector vector)
{
  put_float (out, vector.x);
  put_float (out, vector.y);
  put_float (out, vector.z);
}

static void
put_rect (GByteArray *out, const SmRect *rect)
{
  sm_append_le32 (out, rect->x);
  sm_append_le32 (out, rect->y);
  sm_append_le32 (out, rect->width);
  sm_append_le32 (out, rect->height);
}

static void
put_mark (GByteArray *out, const SmSkinLayoutMark *mark)
{
  sm_append_le32 (out, mark->n_sizes);
  for (gint i = 0; i < 2 * mark->n_sizes; i++)
    sm_append_le32 (out, mark->sizes[i / 2][i % 2]);

  sm_append_le32 (out, mark->places);
  for (gint y = 0; y < SM_LAYOUT_POINTS; y++)
    {
      guint32 row = 0;

      for (gint x = 0; x < SM_LAYOUT_POINTS; x++)
        row = row << 1 | mark->used[y][x];
      sm_append_le32 (out, row);
    }
}

static void
put_view (GByteArray *out, const SmLayoutView *view)
{
  gint count = view->place.width * view->place.height;

  put_rect (out, &view->place);
  for (gint first = 0, end = 0; first < count; first = end)
    {
      while (end < count && view->owners[end] == view->owners[first])
        end++;
      sm_append_le32 (out, end - first);
      sm_append_le32 (out, view->owners[first]);
    }
}

static guint
hash_vertex (gconstpointer vertex)
{
  return sm_crc32 (0, vertex, sizeof (Vertex));
}

static gboolean
vertices_are_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Vertex)) == 0;
}

static void
put_mesh (GByteArray *out, const SmPaintable *self, const SmLayoutMesh *mesh)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (hash_vertex, vertices_are_equal);
  g_autoptr (GByteArray) triangles = g_byte_array_new ();
  g_autofree Vertex     *vertices = g_new (Vertex, 3 * (gsize) mesh->count);
  gint                   n_vertices = 0;

  for (gint t = mesh->first; t < mesh->first + mesh->count; t++)
    {
      sm_append_le32 (triangles, self->chart_of_triangle[t]);
      for (gint i = 0; i < 3; i++)
        {
          Vertex *next = &vertices[n_vertices], *found;

          *next = (Vertex) { self->rest[t][i], self->corners[t][i] };
          found = g_hash_table_lookup (seen, next);
          if (! found)
            g_hash_table_add (seen, &vertices[n_vertices++]);
          sm_append_le32 (triangles, (found ? found : next) - vertices);
        }
    }

  sm_append_le32 (out, strlen (mesh->name));
  g_byte_array_append (out, (const guint8 *) mesh->name, strlen (mesh->name));
  sm_append_le32 (out, n_vertices);
  for (gint i = 0; i < n_vertices; i++)
    {
      put_vector (out, vertices[i].rest);
      put_vector (out, vertices[i].place);
    }
  sm_append_le32 (out, mesh->count);
  g_byte_array_append (out, triangles->data, triangles->len);
}

static void
put_rooms (GByteArray *out, const SmPaintable *self)
{
  sm_append_le32 (out, self->tiles->len);
  sm_append_le32 (out, self->figures->len);
  sm_append_le32 (out, self->charts->len);

  for (guint i = 0; i < self->tiles->len; i++)
    {
      const SmTile *tile = sm_paintable_tile (self, i);

      put_rect (out, &tile->place);
      sm_append_le32 (out, tile->wrap[0]);
      sm_append_le32 (out, tile->wrap[1]);
      sm_append_le32 (out, tile->name);
    }

  for (guint i = 0; i < self->figures->len; i++)
    {
      const SmLayoutFigure *figure = sm_paintable_figure (self, i);

      put_vector (out, figure->size);
      put_float (out, figure->density);
      for (SmSide side = 0; side < SM_N_SIDES; side++)
        put_view (out, &figure->views[side]);
    }

  for (guint i = 0; i < self->charts->len; i++)
    {
      const SmChart *chart = sm_paintable_chart (self, i);

      sm_append_le32 (out, chart->figure);
      sm_append_le32 (out, chart->side);
      put_rect (out, &chart->bounds);
      put_rect (out, &chart->hidden);
      put_rect (out, &chart->spare);
    }
}

GBytes *
sm_paintable_write (const SmPaintable *self)
{
  g_autoptr (GByteArray) body = g_byte_array_new ();
  g_autoptr (GBytes)     packed = NULL;
  GByteArray            *out = g_byte_array_new ();

  sm_append_le32 (body, self->own_uvs);
  sm_append_le32 (body, self->side);
  put_float (body, self->density);
  put_mark (body, &self->mark);
  put_rooms (body, self);
  sm_append_le32 (body, self->n_triangles);
  sm_append_le32 (body, self->meshes->len);
  for (guint i = 0; i < self->meshes->len; i++)
    put_mesh (body, self, sm_paintable_mesh (self, i));

  packed = sm_deflate (body->data, body->len);
  sm_append_le32 (out, MAGIC);
  sm_append_le32 (out, VERSION);
  sm_append_le32 (out, body->len);
  g_byte_array_append (out, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));

  return g_byte_array_free_to_bytes (out);
}

/* Once anything is amiss, all that is read is the least that it may be. */
typedef struct
{
  const guint8 *next;
  gsize         left;
  gboolean      sound;
  gint64        free_texels; /* views do not overlap, so all of them fit on the skin */
} Reader;

static gboolean
require (Reader *in, gboolean condition)
{
  in->sound &= condition;

  return in->sound;
}

static guint32
get_word (Reader *in)
{
  guint32 word;

  if (! require (in, in->left >= sizeof word))
    return 0;

  memcpy (&word, in->next, sizeof word);
  in->next += sizeof word;
  in->left -= sizeof word;

  return GUINT32_FROM_LE (word);
}

static gint
get (Reader *in, gint least, gint most)
{
  gint64 word = get_word (in);

  return require (in, word >= least && word <= most) ? word : least;
}

/* The number of things to come, each of which takes at least @size bytes. */
static gint
get_count (Reader *in, gint least, gsize size)
{
  return get (in, least, in->left / size);
}

static gfloat
get_float (Reader *in, gfloat least, gfloat most)
{
  guint32 word = get_word (in);
  gfloat  value;

  memcpy (&value, &word, sizeof value);

  return require (in, value >= least && value <= most) ? value : least;
}

static SmVector
get_vector (Reader *in, gfloat least)
{
  SmVector vector;

  vector.x = get_float (in, least, MAX_NUMBER);
  vector.y = get_float (in, least, MAX_NUMBER);
  vector.z = get_float (in, least, MAX_NUMBER);

  return vector;
}

/* Within @width and @height, and empty both ways or neither. */
static SmRect
get_rect (Reader *in, gint width, gint height)
{
  SmRect rect;

  rect.x = get (in, 0, width);
  rect.y = get (in, 0, height);
  rect.width = get (in, 0, width - rect.x);
  rect.height = get (in, 0, height - rect.y);

  return require (in, (rect.width > 0) == (rect.height > 0)) ? rect : (SmRect) { 0 };
}

static void
get_mark (Reader *in, SmPaintable *self)
{
  for (gint count = get (in, 1, SM_LAYOUT_MAX_SIZES); count > 0; count--)
    {
      gint width = get (in, MAX (self->width, 1), SM_PAINTABLE_MAX_GROWN_SIDE);
      gint height = get (in, MAX (self->height, 1), SM_PAINTABLE_MAX_GROWN_SIDE);

      require (in, self->own_uvs || (width == self->side && height >= width));
      sm_paintable_resize (self, width, height);
    }

  self->mark.places = get_word (in);
  for (gint y = 0; y < SM_LAYOUT_POINTS; y++)
    {
      guint32 row = get_word (in);

      for (gint x = 0; x < SM_LAYOUT_POINTS; x++)
        self->mark.used[y][x] = row >> (SM_LAYOUT_POINTS - 1 - x) & 1;
    }
}

static void
get_tile (Reader *in, SmPaintable *self)
{
  SmTile tile = { get_rect (in, self->width, self->height) };

  tile.wrap[0] = get (in, 0, SM_TILING_MIRROR);
  tile.wrap[1] = get (in, 0, SM_TILING_MIRROR);
  tile.name = get_word (in);
  require (in, tile.place.width > 0);
  g_array_append_val (self->tiles, tile);
}

static void
get_view (Reader *in, const SmPaintable *self, SmLayoutView *view, SmRect size, gint n_charts)
{
  SmRect place = get_rect (in, self->width, self->height);
  gint   count = place.width * place.height;

  in->free_texels -= count;
  if (count == 0 || ! require (in, in->free_texels >= 0 && place.width == size.width &&
                                       place.height == size.height))
    return;

  *view = (SmLayoutView) { TRUE, place, g_new0 (gint32, count) };
  for (gint at = 0; at < count && in->sound;)
    {
      gint end = at + get (in, 1, count - at);
      gint owner = get (in, 0, n_charts);

      while (at < end)
        view->owners[at++] = owner;
    }
}

static void
get_figure (Reader *in, SmPaintable *self, gint n_charts)
{
  SmLayoutFigure figure = { get_vector (in, 0) };

  figure.density = get_float (in, 0, G_MAXFLOAT);
  if (! require (in, sm_vector_largest (figure.size) * figure.density < self->side))
    return;

  for (SmSide side = 0; side < SM_N_SIDES; side++)
    get_view (in, self, &figure.views[side], sm_figure_measure_view (&figure, side), n_charts);
  g_array_append_val (self->figures, figure);
}

static void
get_chart (Reader *in, SmPaintable *self)
{
  SmChart chart = { .figure = get (in, 0, (gint) self->figures->len - 1) };
  SmRect  view;

  chart.side = get (in, 0, SM_N_SIDES - 1);
  if (! in->sound)
    return;

  view = sm_figure_measure_view (sm_paintable_figure (self, chart.figure), chart.side);
  chart.bounds = get_rect (in, view.width, view.height);
  chart.hidden = get_rect (in, view.width, view.height);
  chart.spare = get_rect (in, self->width, self->height);
  require (in,
           chart.spare.width == chart.hidden.width && chart.spare.height == chart.hidden.height);
  g_array_append_val (self->charts, chart);
}

static void
get_rooms (Reader *in, SmPaintable *self)
{
  gint n_tiles = get_count (in, 0, sizeof (SmRect));
  gint n_figures = get_count (in, 0, sizeof (SmRect));
  gint n_charts = get_count (in, 0, sizeof (SmRect));

  require (in, self->own_uvs ? n_figures + n_charts == 0 : n_tiles == 0);
  in->free_texels = (gint64) self->width * self->height;
  for (gint i = 0; i < n_tiles && in->sound; i++)
    get_tile (in, self);
  for (gint i = 0; i < n_figures && in->sound; i++)
    get_figure (in, self, n_charts);
  for (gint i = 0; i < n_charts && in->sound; i++)
    get_chart (in, self);
}

static gboolean
is_in_figure (const SmPaintable *self, gint chart, SmVector p)
{
  SmVector size = sm_paintable_figure (self, sm_paintable_chart (self, chart)->figure)->size;

  return p.x >= 0 && p.y >= 0 && p.z >= 0 && p.x <= size.x && p.y <= size.y && p.z <= size.z;
}

/* Adds its triangles to those that have been read, up to @capacity. */
static void
get_mesh (Reader *in, SmPaintable *self, gint capacity)
{
  gsize              length = get_count (in, 0, 1);
  SmLayoutMesh       mesh = { .first = self->n_triangles, .origin = -1 };
  gint               n_rooms = self->tiles->len + self->charts->len, n_vertices;
  g_autofree Vertex *vertices = NULL;

  if (! require (in, length <= in->left))
    return;

  mesh.name = g_strndup ((const gchar *) in->next, length);
  in->next += length;
  in->left -= length;

  n_vertices = get_count (in, 1, sizeof (Vertex));
  vertices = g_new (Vertex, n_vertices);
  for (gint i = 0; i < n_vertices; i++)
    {
      vertices[i].rest = get_vector (in, -MAX_NUMBER);
      vertices[i].place = get_vector (in, -MAX_NUMBER);
    }

  mesh.count = get (in, 1, capacity - mesh.first);
  g_array_append_val (self->meshes, mesh);
  for (gint t = mesh.first; t < mesh.first + mesh.count && in->sound; t++)
    {
      self->chart_of_triangle[t] = get (in, 0, n_rooms - 1);
      for (gint i = 0; i < 3 && in->sound; i++)
        {
          const Vertex *vertex = &vertices[get (in, 0, n_vertices - 1)];

          require (in,
                   self->own_uvs || is_in_figure (self, self->chart_of_triangle[t], vertex->place));
          self->rest[t][i] = vertex->rest;
          self->corners[t][i] = vertex->place;
        }
    }
  self->n_triangles += mesh.count;
}

static gpointer
refuse (GError **error)
{
  sm_fail (error, SM_ERROR_INPUT,
           _ ("The skin’s layout that is stored in this image is damaged. Open an earlier copy of "
              "the image, or run Character… to lay the skin out anew."));

  return NULL;
}

static SmPaintable *
read_body (Reader *in, GError **error)
{
  gboolean                own_uvs = get (in, FALSE, TRUE);
  g_autoptr (SmPaintable) self =
      sm_paintable_new (NULL, get (in, SM_PAINTABLE_MIN_SIDE, SM_PAINTABLE_MAX_SIDE));
  gint n_triangles;

  self->own_uvs = own_uvs;
  self->density = get_float (in, 0, G_MAXFLOAT);
  get_mark (in, self);
  get_rooms (in, self);

  n_triangles = get (in, 1, MIN (in->left / (4 * sizeof (guint32)), MAX_TRIANGLES));
  self->rest = sm_try_alloc (n_triangles, sizeof (SmCorners), error);
  if (! self->rest || ! sm_paintable_reserve (self, n_triangles, error))
    return NULL;

  for (gint count = get (in, 1, n_triangles); count > 0 && in->sound; count--)
    get_mesh (in, self, n_triangles);

  return require (in, in->left == 0 && self->n_triangles == n_triangles) ? g_steal_pointer (&self)
                                                                         : refuse (error);
}

SmPaintable *
sm_paintable_read (GBytes *stored, GError **error)
{
  Reader in = { g_bytes_get_data (stored, NULL), g_bytes_get_size (stored), TRUE };
  g_autoptr (GZlibDecompressor) zlib = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  g_autofree guint8            *body = NULL;
  gsize                         size, n_read, n_written;

  require (&in, get_word (&in) == MAGIC);
  if (get (&in, 1, G_MAXINT) > VERSION)
    {
      sm_fail (error, SM_ERROR_VERSION,
               _ ("The skin’s layout was stored by a later version of Skinmap. Update Skinmap to "
                  "work on this character."));
      return NULL;
    }

  size = get (&in, 1, MIN ((guint64) in.left * MAX_COMPRESSION, MAX_BODY_SIZE));
  if (! require (&in, in.left > 0))
    return refuse (error);

  body = sm_try_alloc (size, 1, error);
  if (! body)
    return NULL;

  if (g_converter_convert (G_CONVERTER (zlib), in.next, in.left, body, size,
                           G_CONVERTER_INPUT_AT_END, &n_read, &n_written,
                           NULL) != G_CONVERTER_FINISHED ||
      n_written != size)
    return refuse (error);

  return read_body (&(Reader) { body, size, TRUE }, error);
}
