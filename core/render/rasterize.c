/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/rasterize.h"

#include <math.h>

#include "core/base/error.h"
#include "core/base/srgb.h"
#include "core/render/regions.h"

/* Corners snap to a grid of whole numbers, so that the test of a pixel against an edge is exact,
 * and two triangles that share an edge never both take a pixel or both leave it. */
#define SUBPIXELS      4096
#define MAX_COORDINATE (1 << 29) /* keeps edge functions within 64 bits */

#define BAND_HEIGHT      32
#define VERTICES_PER_JOB 16384
#define MIN_SHARED_WORK  200000 /* pixels and triangles; less is done before a thread starts */

/* How far past 0 or 1 a coordinate is still at the skin's border, and does not repeat. */
#define UV_SLACK 1e-4

/* One light from the viewer's upper left, and enough ambient light to keep detail in the shade. */
#define LIGHT   ((SmVector) { -0.408248f, 0.577350f, 0.707107f })
#define AMBIENT 0.3f

#define SHADE_STEPS 4096

typedef struct
{
  gint32   x, y; /* in subpixels, from the center of the top-left pixel */
  gfloat   z;    /* greater is nearer; NaN for a vertex that is nowhere */
  SmVector normal;
} Corner;

typedef struct
{
  gint16 first, last; /* the bands that a triangle reaches */
} Reach;

/* Turns a coordinate within a material's region into a stored value. */
typedef struct
{
  gdouble scale, offset;
  gint    low, high;
} Code;

/* Twice the area between an edge and a pixel: at_origin + x * per_x + y * per_y. */
typedef struct
{
  gint64 at_origin, per_x, per_y;
} Edge;

typedef struct
{
  const Corner *corners[3];
  SmUv          uvs[3];
  Edge          edges[3]; /* each opposite its corner */
  gdouble       per_area;
  gfloat        facing; /* -1 where the normals point out of the side that is hidden */
} Triangle;

struct SmRasterizer
{
  const SmModel   *model;
  SmRenderSettings settings;
  SmFraming        framing;
  Code (*codes)[2]; /* for each material */
  guint8 shades[SHADE_STEPS];

  SmRaster *map;
  SmRaster *shading;
  gfloat   *depths;
  Corner   *corners;
  Reach    *reaches;

  const SmPose *pose;
  SmMatrix      rotation;
};

/* An 8-bit value is one of 256 cells; a 16-bit value is the coordinate itself, kept inside the
 * region. @start and @size are in 256ths of the skin. */
static Code
make_code (gint start, gint size, SmDepth depth)
{
  gdouble unit = G_MAXUINT16 / 256.0;

  if (depth == SM_DEPTH_U8)
    return (Code) { size, start, start, start + size - 1 };

  return (Code) { size * unit, start * unit + 0.5, ceil (start * unit),
                  ceil ((start + size) * unit) - 1 };
}

static inline gint
encode (const Code *code, gdouble coordinate)
{
  gint value;

  if (G_UNLIKELY (fabs (coordinate - 0.5) > 0.5 + UV_SLACK))
    coordinate -= floor (coordinate);
  value = coordinate * code->scale + code->offset;

  return CLAMP (value, code->low, code->high);
}

static void
fill_tables (SmRasterizer *self)
{
  SmRegions regions = sm_regions_new (self->model, self->settings.materials);

  self->codes = g_malloc_n (self->model->n_materials, sizeof *self->codes);
  for (gint i = 0; i < self->model->n_materials; i++)
    {
      SmRect region = sm_regions_get (regions, i, 256, 256);

      self->codes[i][0] = make_code (region.x, region.width, self->map->depth);
      self->codes[i][1] = make_code (region.y, region.height, self->map->depth);
    }

  /* The shading is a picture, so it is stored with the sRGB curve. */
  for (gint i = 0; i < SHADE_STEPS && self->shading; i++)
    {
      gfloat light = AMBIENT + (1 - AMBIENT) * i / (SHADE_STEPS - 1);

      self->shades[i] = sm_round (255 * sm_srgb_encode (light));
    }
}

SmRasterizer *
sm_rasterizer_new (const SmModel          *model,
                   const SmRenderSettings *settings,
                   const SmFraming        *framing,
                   GError                **error)
{
  g_autoptr (SmRasterizer) self = g_new0 (SmRasterizer, 1);
  gint                     width = settings->width * settings->supersample;
  gint                     height = settings->height * settings->supersample;
  SmDepth  depth = settings->depth == SM_RENDER_DEPTH_8 ? SM_DEPTH_U8 : SM_DEPTH_U16;
  gboolean allocated =
      (self->map = sm_raster_new (width, height, depth, error)) &&
      (self->depths = sm_try_alloc (height, width * sizeof (gfloat), error)) &&
      (self->corners = sm_try_alloc (model->n_vertices, sizeof (Corner), error)) &&
      (self->reaches = sm_try_alloc (model->n_triangles, sizeof (Reach), error)) &&
      (! settings->shading || (self->shading = sm_raster_new (width, height, SM_DEPTH_U8, error)));

  if (! allocated)
    return NULL;

  self->model = model;
  self->settings = *settings;
  self->framing = *framing;
  fill_tables (self);

  return g_steal_pointer (&self);
}

void
sm_rasterizer_free (SmRasterizer *self)
{
  g_clear_pointer (&self->map, sm_raster_unref);
  g_clear_pointer (&self->shading, sm_raster_unref);
  g_free (self->codes);
  g_free (self->depths);
  g_free (self->corners);
  g_free (self->reaches);
  g_free (self);
}

static inline gint32
snap (gdouble pixels)
{
  return floor (CLAMP ((pixels - 0.5) * SUBPIXELS, -MAX_COORDINATE, MAX_COORDINATE) + 0.5);
}

static void
project_vertices (gint job, gpointer data)
{
  SmRasterizer    *self = data;
  const SmFraming *framing = &self->framing;
  gint             end = MIN ((job + 1) * VERTICES_PER_JOB, self->model->n_vertices);

  for (gint v = job * VERTICES_PER_JOB; v < end; v++)
    {
      SmVector point = sm_matrix_apply (
          &self->rotation, sm_vector_subtract (self->pose->positions[v], framing->pivot));
      Corner *corner = &self->corners[v];

      if (! isfinite (point.x + point.y + point.z))
        {
          *corner = (Corner) { .z = NAN };
          continue;
        }

      corner->x = snap ((framing->x + framing->scale * point.x) * self->settings.supersample);
      corner->y = snap ((framing->y - framing->scale * point.y) * self->settings.supersample);
      corner->z = point.z;
      if (self->shading)
        corner->normal = sm_matrix_apply (&self->rotation, self->pose->normals[v]);
    }
}

/* Rounds down, for a positive @divisor. */
static inline gint64
floor_divide (gint64 dividend, gint64 divisor)
{
  return dividend / divisor - (dividend % divisor < 0);
}

/* The rows whose centers a triangle may cover. @last is the lesser if there are none. */
static inline void
find_rows (const SmRasterizer *self, gint triangle, gint *first, gint *last)
{
  const guint32 *vertices = self->model->triangles[triangle];
  gint32         a = self->corners[vertices[0]].y;
  gint32         b = self->corners[vertices[1]].y;
  gint32         c = self->corners[vertices[2]].y;

  *first = MAX (-floor_divide (-MIN (a, MIN (b, c)), SUBPIXELS), 0);
  *last = MIN (floor_divide (MAX (a, MAX (b, c)), SUBPIXELS), self->map->height - 1);
}

/* Returns FALSE for a triangle that covers nothing. */
static gboolean
set_up (const SmRasterizer *self, const SmPart *part, gint index, Triangle *triangle)
{
  const guint32 *vertices = self->model->triangles[index];
  const Corner  *a = &self->corners[vertices[0]];
  const Corner  *b = &self->corners[vertices[1]];
  const Corner  *c = &self->corners[vertices[2]];
  gint64 area = (gint64) (b->x - a->x) * (c->y - a->y) - (gint64) (b->y - a->y) * (c->x - a->x);
  gint64 sign = area < 0 ? -1 : 1;

  if (area == 0 || isnan (a->z + b->z + c->z))
    return FALSE;

  *triangle = (Triangle) { { a, b, c }, .per_area = 1.0 / (sign * area) };

  for (gint i = 0; i < 3; i++)
    {
      const Corner *from = triangle->corners[(i + 1) % 3], *to = triangle->corners[(i + 2) % 3];
      gint64        dx = sign * (to->x - from->x), dy = sign * (to->y - from->y);

      triangle->edges[i] = (Edge) { dy * from->x - dx * from->y, -dy * SUBPIXELS, dx * SUBPIXELS };
      triangle->uvs[i] = part->has_uvs ? self->model->uvs[vertices[i]] : (SmUv) { 0.5f, 0.5f };
    }

  return TRUE;
}

/* Judged by the face itself, since a mirrored node reverses the order of corners. */
static gfloat
find_facing (const SmRasterizer *self, const Triangle *triangle)
{
  gdouble  per_unit = self->framing.scale * self->settings.supersample;
  SmVector face = { 0, 0, 1 }, sum = { 0 };

  for (gint i = 0; i < 3; i++)
    {
      gdouble weight = triangle->corners[i]->z * per_unit * triangle->per_area;

      face.x -= weight * triangle->edges[i].per_x;
      face.y += weight * triangle->edges[i].per_y;
      sum = sm_vector_add_scaled (sum, triangle->corners[i]->normal, 1);
    }

  return sm_vector_dot (face, sum) < 0 ? -1 : 1;
}

/* Narrows @first and @last to the pixels of row @y inside the triangle. A center that lies on an
 * edge belongs to the triangle on its right, or below it. */
static inline void
find_span (const Triangle *triangle, gint y, gint64 *first, gint64 *last)
{
  for (gint i = 0; i < 3; i++)
    {
      const Edge *edge = &triangle->edges[i];
      gint64      at_left = edge->at_origin + y * edge->per_y;

      if (edge->per_x > 0)
        *first = MAX (*first, -floor_divide (at_left, edge->per_x));
      else if (edge->per_x < 0)
        *last = MIN (*last, floor_divide (at_left - 1, -edge->per_x));
      else if (at_left < (edge->per_y > 0 ? 0 : 1))
        *last = -1;
    }
}

static inline void
shade (const SmRasterizer *self, const Triangle *triangle, gdouble s, gdouble t, guint8 *pixel)
{
  SmVector normal = sm_vector_add_scaled (
      sm_vector_mix (triangle->corners[0]->normal, triangle->corners[1]->normal, s),
      sm_vector_subtract (triangle->corners[2]->normal, triangle->corners[0]->normal), t);
  gfloat cosine =
      triangle->facing * sm_vector_dot (normal, LIGHT) / sqrtf (sm_vector_dot (normal, normal));

  memset (pixel, self->shades[sm_round (sm_saturate (cosine) * (SHADE_STEPS - 1))], 3);
}

static void
draw_row (const SmRasterizer *self, const Triangle *triangle, const Code *codes, gint y)
{
  const Edge *b = &triangle->edges[1], *c = &triangle->edges[2];
  const SmUv *uvs = triangle->uvs;
  gdouble  z0 = triangle->corners[0]->z, z1 = triangle->corners[1]->z, z2 = triangle->corners[2]->z;
  gfloat  *depths = self->depths + (gsize) y * self->map->width;
  gpointer row = sm_raster_at (self->map, 0, y);
  gint64   first = 0, last = self->map->width - 1;

  find_span (triangle, y, &first, &last);

  for (gint64 x = first; x <= last; x++)
    {
      gdouble s = (b->at_origin + y * b->per_y + x * b->per_x) * triangle->per_area;
      gdouble t = (c->at_origin + y * c->per_y + x * c->per_x) * triangle->per_area;
      gfloat  z = z0 + s * (z1 - z0) + t * (z2 - z0);
      gint    red, green;

      if (z <= depths[x])
        continue;

      depths[x] = z;
      red = encode (&codes[0], (1 - s - t) * uvs[0].u + s * uvs[1].u + t * uvs[2].u);
      green = encode (&codes[1], (1 - s - t) * uvs[0].v + s * uvs[1].v + t * uvs[2].v);

      if (self->map->depth == SM_DEPTH_U8)
        memcpy ((guint8 *) row + 4 * x, (guint8[]) { red, green, G_MAXUINT8, G_MAXUINT8 }, 4);
      else
        memcpy ((guint16 *) row + 4 * x, (guint16[]) { red, green, G_MAXUINT16, G_MAXUINT16 }, 8);

      if (self->shading)
        shade (self, triangle, s, t, sm_raster_at (self->shading, x, y));
    }
}

/* Around the sprite, the map is opaque black and the shading white. */
static void
clear_rows (const SmRasterizer *self, gint top, gint n_rows)
{
  gfloat *depths = self->depths + (gsize) top * self->map->width;

  for (gint x = 0; x < self->map->width; x++)
    {
      depths[x] = -INFINITY;
      sm_raster_set (self->map, x, top, 1, (const gfloat[]) { 0, 0, 0, 1 });
    }

  for (gint y = 1; y < n_rows; y++)
    {
      memcpy (depths + (gsize) y * self->map->width, depths, self->map->width * sizeof (gfloat));
      memcpy (sm_raster_at (self->map, 0, top + y), sm_raster_at (self->map, 0, top),
              sm_raster_stride (self->map));
    }

  if (self->shading)
    memset (sm_raster_at (self->shading, 0, top), G_MAXUINT8,
            n_rows * sm_raster_stride (self->shading));
}

static void
draw_band (gint band, gpointer data)
{
  const SmRasterizer *self = data;
  gint                top = band * BAND_HEIGHT;
  gint                bottom = MIN (top + BAND_HEIGHT, self->map->height) - 1;

  clear_rows (self, top, bottom - top + 1);

  for (const SmPart *part = self->model->parts; part < self->model->parts + self->model->n_parts;
       part++)
    for (gint i = part->first_triangle; i < part->first_triangle + part->n_triangles; i++)
      {
        Triangle triangle;
        gint     first, last;

        if (band < self->reaches[i].first || band > self->reaches[i].last ||
            ! set_up (self, part, i, &triangle))
          continue;

        if (self->shading)
          triangle.facing = find_facing (self, &triangle);

        find_rows (self, i, &first, &last);
        for (gint y = MAX (first, top); y <= MIN (last, bottom); y++)
          draw_row (self, &triangle, self->codes[part->material], y);
      }
}

void
sm_rasterizer_draw (SmRasterizer *self, const SmPose *pose, gint direction)
{
  const SmModel *model = self->model;
  gint           n_bands = (self->map->height + BAND_HEIGHT - 1) / BAND_HEIGHT;

  self->pose = pose;
  self->rotation = sm_camera_rotation (sm_render_settings_yaw (&self->settings, direction),
                                       self->settings.pitch);
  sm_parallel_for ((model->n_vertices + VERTICES_PER_JOB - 1) / VERTICES_PER_JOB, project_vertices,
                   self);

  for (gint i = 0; i < model->n_triangles; i++)
    {
      gint first, last;

      find_rows (self, i, &first, &last);
      self->reaches[i] =
          first <= last ? (Reach) { first / BAND_HEIGHT, last / BAND_HEIGHT } : (Reach) { 0, -1 };
    }

  if ((gint64) self->map->width * self->map->height + model->n_triangles >= MIN_SHARED_WORK)
    sm_parallel_for (n_bands, draw_band, self);
  else
    for (gint band = 0; band < n_bands; band++)
      draw_band (band, self);
}

SmRaster *
sm_rasterizer_get_map (const SmRasterizer *self)
{
  return self->map;
}

SmRaster *
sm_rasterizer_get_shading (const SmRasterizer *self)
{
  return self->shading;
}
