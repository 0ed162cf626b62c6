/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/rasterize.h"

#include "core/base/error.h"
#include "core/model/face.h"
#include "core/render/regions.h"

/* Corners snap to a grid of whole numbers, so that the test of a pixel against an edge is exact,
 * and two triangles that share an edge never both take a pixel or both leave it. */
#define SUBPIXELS      4096
#define MAX_COORDINATE (1 << 29) /* keeps edge functions within 64 bits */

#define NEED_NORMALS (1u << SM_PASS_NORMALS | 1u << SM_PASS_SHADING)

/* In samples: three pixels of a sprite. What is shorter is no line. */
#define SHORTEST_SLIVER 12

#define BAND_HEIGHT      32
#define VERTICES_PER_JOB 16384
#define MIN_SHARED_WORK  200000 /* pixels and triangles; less is done before a thread starts */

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
  SmFace        surface;
  Edge          edges[3]; /* each opposite its corner */
  gdouble       per_area;
  gfloat        facing; /* -1 where the normals point out of the side that is hidden */
  guint8        tag;
} Triangle;

struct SmRasterizer
{
  const SmModel   *model;
  const SmOutfit  *outfit;
  SmRenderSettings settings;
  SmFraming        framing;
  Code (*codes)[2]; /* for each material */
  Corner *corners;
  Reach  *reaches;
};

/* One run over the triangles of a piece, for the passes that share a view. */
typedef struct
{
  const SmRasterizer *self;
  const SmPose       *pose;
  const SmScene      *scene;         /* or NULL */
  guint               n_smear_faces; /* that this sweep draws */
  gint32        margin; /* subpixels by which slivers may reach past their corners; 0 draws none */
  gint          piece;
  SmMatrix      view;
  guint         passes; /* 1 << SmPass */
  gboolean      fills_frame;
  SmRect        bounds;
  const SmPart *projected; /* the part whose vertices are being projected */
  SmDrawing    *drawing;
  gint          covered; /* atomic */
} Sweep;

/* Some rows of a sweep's bounds. */
typedef struct
{
  SmRect    rect;
  SmSample *samples;
  SmVector *normals; /* NULL unless a pass needs them */
  guint8   *tags;    /* NULL without a scene */
  gboolean  covered;

  /* While faint parts are drawn: the samples of all others, which they leave alone. */
  const SmSample *solid;
} Band;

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
  gint value = coordinate * code->scale + code->offset;

  return CLAMP (value, code->low, code->high);
}

SmRasterizer *
sm_rasterizer_new (const SmModel          *model,
                   const SmOutfit         *outfit,
                   const SmRenderSettings *settings,
                   const SmFraming        *framing,
                   GError                **error)
{
  g_autoptr (SmRasterizer) self = g_new (SmRasterizer, 1);
  SmRegions                regions = sm_regions_new (model, settings->materials);
  SmDepth                  depth = sm_render_settings_depth (settings, SM_PASS_MAP);

  *self = (SmRasterizer) {
    .model = model,
    .outfit = outfit,
    .settings = *settings,
    .framing = *framing,
    .codes = g_malloc_n (model->n_materials, sizeof *self->codes),
    .corners = sm_try_alloc (model->n_vertices, sizeof (Corner), error),
  };
  self->reaches = self->corners ? sm_try_alloc (model->n_triangles, sizeof (Reach), error) : NULL;

  for (gint i = 0; i < model->n_materials; i++)
    {
      SmRect region = sm_regions_get (regions, i, 256, 256);

      self->codes[i][0] = make_code (region.x, region.width, depth);
      self->codes[i][1] = make_code (region.y, region.height, depth);
    }

  return self->reaches ? g_steal_pointer (&self) : NULL;
}

void
sm_rasterizer_free (SmRasterizer *self)
{
  g_free (self->codes);
  g_free (self->corners);
  g_free (self->reaches);
  g_free (self);
}

static inline gint32
snap (gdouble pixels)
{
  return floor (CLAMP ((pixels - 0.5) * SUBPIXELS, -MAX_COORDINATE, MAX_COORDINATE) + 0.5);
}

static inline Corner
project (const Sweep *sweep, SmVector position)
{
  const SmFraming *framing = &sweep->self->framing;
  gint             supersample = sweep->self->settings.supersample;
  SmVector point = sm_matrix_apply (&sweep->view, sm_vector_subtract (position, framing->pivot));

  if (! isfinite (point.x + point.y + point.z))
    return (Corner) { .z = NAN };

  return (Corner) { snap ((framing->x + framing->scale * point.x) * supersample),
                    snap ((framing->y - framing->scale * point.y) * supersample), point.z };
}

static void
project_vertices (gint job, gpointer data)
{
  const Sweep  *sweep = data;
  const SmPart *part = sweep->projected;
  Corner       *corners = sweep->self->corners;
  gint          end = part->first_vertex + MIN ((job + 1) * VERTICES_PER_JOB, part->n_vertices);

  for (gint v = part->first_vertex + job * VERTICES_PER_JOB; v < end; v++)
    {
      corners[v] = project (sweep, sweep->pose->positions[v]);
      if (sweep->passes & NEED_NORMALS)
        corners[v].normal = sm_matrix_apply (&sweep->view, sweep->pose->normals[v]);
    }
}

/* Rounds down, for a positive @divisor. */
static inline gint64
floor_divide (gint64 dividend, gint64 divisor)
{
  return dividend / divisor - (dividend % divisor < 0);
}

/* The pixels whose centers lie from @low to @high subpixels, of those from 0 below @size. @last is
 * the lesser if there are none. */
static inline void
find_pixels (gint32 low, gint32 high, gint size, gint *first, gint *last)
{
  *first = MAX (-floor_divide (-low, SUBPIXELS), 0);
  *last = MIN (floor_divide (high, SUBPIXELS), size - 1);
}

static inline void
find_rows (const Sweep *sweep, gint triangle, gint *first, gint *last)
{
  const SmRasterizer *self = sweep->self;
  const guint32      *vertices = self->model->triangles[triangle];
  gint32              a = self->corners[vertices[0]].y;
  gint32              b = self->corners[vertices[1]].y;
  gint32              c = self->corners[vertices[2]].y;

  find_pixels (MIN (a, MIN (b, c)) - sweep->margin, MAX (a, MAX (b, c)) + sweep->margin,
               self->settings.height * self->settings.supersample, first, last);
}

/* Twice the area, which is negative for a front face, as Y is down. It is 0 if a corner is nowhere.
 */
static inline gint64
measure_area (const Corner *a, const Corner *b, const Corner *c)
{
  return isnan (a->z + b->z + c->z)
             ? 0
             : (gint64) (b->x - a->x) * (c->y - a->y) - (gint64) (b->y - a->y) * (c->x - a->x);
}

static inline void
set_edges (Triangle *triangle, gint64 area)
{
  gint64 sign = area < 0 ? -1 : 1;

  triangle->per_area = 1.0 / (sign * area);
  for (gint i = 0; i < 3; i++)
    {
      const Corner *from = triangle->corners[(i + 1) % 3], *to = triangle->corners[(i + 2) % 3];
      gint64        dx = sign * (to->x - from->x), dy = sign * (to->y - from->y);

      triangle->edges[i] = (Edge) { dy * from->x - dx * from->y, -dy * SUBPIXELS, dx * SUBPIXELS };
    }
}

/* Returns FALSE for a triangle that covers nothing. */
static gboolean
set_up (const Sweep *sweep, const SmPart *part, gint index, Triangle *triangle)
{
  const SmRasterizer *self = sweep->self;
  const guint32      *vertices = self->model->triangles[index];
  const Corner       *a = &self->corners[vertices[0]];
  const Corner       *b = &self->corners[vertices[1]];
  const Corner       *c = &self->corners[vertices[2]];
  const guint8       *tags = sweep->scene ? sweep->scene->tags : NULL;
  gint64              area = measure_area (a, b, c);

  if (area == 0)
    return FALSE;

  /* Either side casts a shadow. */
  if (self->model->materials[part->material].single_sided &&
      ! (sweep->passes & 1u << SM_PASS_SHADOW) &&
      (area < 0) == sweep->pose->mirrored[part - self->model->parts])
    return FALSE;

  *triangle =
      (Triangle) { .corners = { a, b, c }, .surface = sm_face_new (self->model, part, index) };
  if (tags && tags[vertices[0]] == tags[vertices[1]] && tags[vertices[0]] == tags[vertices[2]])
    triangle->tag = tags[vertices[0]];
  set_edges (triangle, area);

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

static inline SmVector
blend_normals (const Triangle *triangle, gdouble s, gdouble t)
{
  SmVector normal = sm_vector_add_scaled (
      sm_vector_mix (triangle->corners[0]->normal, triangle->corners[1]->normal, s),
      sm_vector_subtract (triangle->corners[2]->normal, triangle->corners[0]->normal), t);

  return sm_vector_add_scaled ((SmVector) { 0 }, normal, triangle->facing);
}

/* Draws the point that has weight @s of corner 1 and @t of corner 2, as sample @at of the band. */
static inline void
plot (Band *band, const Triangle *triangle, const Code *codes, gsize at, gdouble s, gdouble t)
{
  gdouble  z0 = triangle->corners[0]->z, z1 = triangle->corners[1]->z, z2 = triangle->corners[2]->z;
  gfloat   z = z0 + s * (z1 - z0) + t * (z2 - z0);
  gboolean smears = sm_tag_is_smear (triangle->tag);
  gdouble  u, v;

  if (z <= band->samples[at].z || (band->solid && band->solid[at].z > -INFINITY) ||
      ! sm_face_locate (&triangle->surface, smears ? 1.0 / 3 : s, smears ? 1.0 / 3 : t, &u, &v))
    return;

  band->samples[at] = (SmSample) { z, { encode (&codes[0], u), encode (&codes[1], v) } };
  band->covered = TRUE;
  if (band->normals)
    band->normals[at] = blend_normals (triangle, s, t);
  if (band->tags)
    band->tags[at] = triangle->tag;
}

static void
draw_row (Band *band, const Triangle *triangle, const Code *codes, gint y)
{
  const Edge *b = &triangle->edges[1], *c = &triangle->edges[2];
  gint        start = (y - band->rect.y) * band->rect.width - band->rect.x;
  gint64      first = band->rect.x, last = band->rect.x + band->rect.width - 1;

  find_span (triangle, y, &first, &last);

  for (gint64 x = first; x <= last; x++)
    plot (band, triangle, codes, start + x,
          (b->at_origin + y * b->per_y + x * b->per_x) * triangle->per_area,
          (c->at_origin + y * c->per_y + x * c->per_x) * triangle->per_area);
}

/* A triangle that is thinner than a sample, as of a bowstring, hits samples only here and there. So
 * its longest edge is drawn as a line too. */
static void
draw_sliver (Band *band, const Triangle *triangle, const Code *codes)
{
  const Corner *from = NULL, *to = NULL;
  gint          first = 0, low, high;
  gint64        length = 0;
  gboolean      steep;

  for (gint i = 0; i < 3; i++)
    {
      const Corner *a = triangle->corners[i], *b = triangle->corners[(i + 1) % 3];
      gint64        span = MAX (ABS (b->x - a->x), ABS (b->y - a->y));

      if (span > length)
        {
          length = span;
          from = a;
          to = b;
          first = i;
        }
    }
  if (length < (gint64) SHORTEST_SLIVER * SUBPIXELS || triangle->per_area * length * SUBPIXELS < 1)
    return;

  steep = ABS (to->y - from->y) == length;
  if (steep)
    find_pixels (MIN (from->y, to->y), MAX (from->y, to->y), band->rect.y + band->rect.height, &low,
                 &high);
  else
    find_pixels (MIN (from->x, to->x), MAX (from->x, to->x), band->rect.x + band->rect.width, &low,
                 &high);

  for (gint i = MAX (low, steep ? band->rect.y : band->rect.x); i <= high; i++)
    {
      gint64  gone = ABS ((gint64) i * SUBPIXELS - (steep ? from->y : from->x));
      gint64  across = steep ? from->x + gone * (to->x - from->x) / length
                             : from->y + gone * (to->y - from->y) / length;
      gint    other = floor_divide (across + SUBPIXELS / 2, SUBPIXELS);
      gint    x = (steep ? other : i) - band->rect.x, y = (steep ? i : other) - band->rect.y;
      gdouble weights[3] = { 0 };

      weights[first] = 1 - (gdouble) gone / length;
      weights[(first + 1) % 3] = (gdouble) gone / length;
      if (x >= 0 && y >= 0 && x < band->rect.width && y < band->rect.height)
        plot (band, triangle, codes, (gsize) y * band->rect.width + x, weights[1], weights[2]);
    }
}

static void
draw_part (const Sweep *sweep, const SmPart *part, gint index, Band *band)
{
  const SmRasterizer *self = sweep->self;

  for (gint i = part->first_triangle; i < part->first_triangle + part->n_triangles; i++)
    {
      Triangle triangle;
      gint     first, last;

      if (index < self->reaches[i].first || index > self->reaches[i].last ||
          ! set_up (sweep, part, i, &triangle))
        continue;

      if (band->normals)
        triangle.facing = find_facing (self, &triangle);

      find_rows (sweep, i, &first, &last);
      for (gint y = MAX (first, band->rect.y);
           y <= MIN (last, band->rect.y + band->rect.height - 1); y++)
        draw_row (band, &triangle, self->codes[part->material], y);
      if (sweep->margin > 0)
        draw_sliver (band, &triangle, self->codes[part->material]);
    }
}

static inline const SmSmearFace *
smear_face (const Sweep *sweep, guint index)
{
  return &g_array_index (sweep->scene->smear, SmSmearFace, index);
}

/* A smear is flat, and faces the viewer. */
static void
draw_smear_face (const Sweep *sweep, const SmSmearFace *face, Band *band)
{
  const SmModel *model = sweep->self->model;
  const SmPart  *part = &model->parts[sweep->scene->smear_part];
  Corner         corners[3];
  Triangle       triangle = { .corners = { &corners[0], &corners[1], &corners[2] },
                              .surface = sm_face_new (model, part, sweep->scene->smear_triangle),
                              .facing = 1,
                              .tag = face->tag };
  gint64         area;

  for (gint i = 0; i < 3; i++)
    {
      corners[i] = project (sweep, face->corners[i]);
      corners[i].normal = (SmVector) { 0, 0, 1 };
    }

  area = measure_area (&corners[0], &corners[1], &corners[2]);
  if (area == 0)
    return;

  set_edges (&triangle, area);
  for (gint y = band->rect.y; y < band->rect.y + band->rect.height; y++)
    draw_row (band, &triangle, sweep->self->codes[part->material], y);
}

static void
draw_parts (const Sweep *sweep, gint index, Band *band)
{
  const SmModel       *model = sweep->self->model;
  g_autofree SmSample *solid = NULL;

  for (gint faint = FALSE; faint <= TRUE; faint++)
    for (gint i = 0; i < model->n_parts; i++)
      {
        if (model->materials[model->parts[i].material].faint != faint ||
            sm_outfit_get_piece (sweep->self->outfit, i) != sweep->piece)
          continue;

        if (faint && ! solid)
          band->solid = solid =
              g_memdup2 (band->samples, sizeof (SmSample) * band->rect.width * band->rect.height);
        draw_part (sweep, &model->parts[i], index, band);
      }

  band->solid = NULL;
}

static void
store_band (const Sweep *sweep, const Band *band)
{
  for (gint y = 0; y < band->rect.height; y++)
    {
      gsize       start = (gsize) y * band->rect.width;
      SmSampleRow row = { .samples = band->samples + start,
                          .normals = band->normals ? band->normals + start : NULL,
                          .tags = band->tags ? band->tags + start : NULL,
                          .reach = sweep->self->framing.reach,
                          .opaque = sweep->fills_frame };

      for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
        if (sweep->passes & 1u << pass)
          sm_pass_store_row (pass, &row, sweep->drawing->passes[pass].pixels,
                             band->rect.y - sweep->bounds.y + y);
    }
}

static void
draw_band (gint index, gpointer data)
{
  Sweep               *sweep = data;
  gint                 count = BAND_HEIGHT * sweep->bounds.width;
  g_autofree SmSample *samples = g_new (SmSample, count);
  g_autofree SmVector *normals = sweep->passes & NEED_NORMALS ? g_new (SmVector, count) : NULL;
  g_autofree guint8   *tags = sweep->scene ? g_new (guint8, count) : NULL;
  Band band = { .rect = sweep->bounds, .samples = samples, .normals = normals, .tags = tags };

  g_assert (count > 0);
  band.rect.y += index * BAND_HEIGHT;
  band.rect.height = MIN (BAND_HEIGHT, sweep->bounds.height - index * BAND_HEIGHT);
  for (gint i = 0; i < count; i++)
    samples[i] = (SmSample) { .z = -INFINITY };

  draw_parts (sweep, index, &band);
  for (guint i = 0; i < sweep->n_smear_faces; i++)
    draw_smear_face (sweep, smear_face (sweep, i), &band);

  store_band (sweep, &band);
  if (band.covered)
    g_atomic_int_set (&sweep->covered, TRUE);
}

static inline void
widen (Corner *low, Corner *high, Corner corner)
{
  *low = (Corner) { MIN (low->x, corner.x), MIN (low->y, corner.y) };
  *high = (Corner) { MAX (high->x, corner.x), MAX (high->y, corner.y) };
}

/* Projects the piece's vertices, and finds the pixels that it may cover. */
static void
project_piece (Sweep *sweep)
{
  const SmRasterizer *self = sweep->self;
  gint                width = self->settings.width * self->settings.supersample;
  gint                height = self->settings.height * self->settings.supersample;
  Corner low = { MAX_COORDINATE, MAX_COORDINATE }, high = { -MAX_COORDINATE, -MAX_COORDINATE };
  gint   left, right, top, bottom;

  for (gint i = 0; i < self->model->n_parts; i++)
    if (sm_outfit_get_piece (self->outfit, i) == sweep->piece)
      {
        const SmPart *part = sweep->projected = &self->model->parts[i];
        const Corner *corners = self->corners + part->first_vertex;

        sm_parallel_for ((part->n_vertices + VERTICES_PER_JOB - 1) / VERTICES_PER_JOB,
                         project_vertices, sweep);
        for (gint v = 0; v < part->n_vertices; v++)
          widen (&low, &high, corners[v]);
      }
  for (guint i = 0; i < 3 * sweep->n_smear_faces; i++)
    widen (&low, &high, project (sweep, smear_face (sweep, i / 3)->corners[i % 3]));

  find_pixels (low.x - sweep->margin, high.x + sweep->margin, width, &left, &right);
  find_pixels (low.y - sweep->margin, high.y + sweep->margin, height, &top, &bottom);
  sweep->bounds = sweep->fills_frame ? (SmRect) { 0, 0, width, height }
                                     : (SmRect) { left, top, right - left + 1, bottom - top + 1 };
}

/* Returns how many triangles the piece has. */
static gint
sort_into_bands (const Sweep *sweep)
{
  const SmRasterizer *self = sweep->self;
  gint                count = 0;

  for (gint i = 0; i < self->model->n_parts; i++)
    {
      const SmPart *part = &self->model->parts[i];

      if (sm_outfit_get_piece (self->outfit, i) != sweep->piece)
        continue;

      count += part->n_triangles;
      for (gint j = part->first_triangle; j < part->first_triangle + part->n_triangles; j++)
        {
          gint first, last;

          find_rows (sweep, j, &first, &last);
          self->reaches[j] = first <= last ? (Reach) { (first - sweep->bounds.y) / BAND_HEIGHT,
                                                       (last - sweep->bounds.y) / BAND_HEIGHT }
                                           : (Reach) { 0, -1 };
        }
    }

  return count;
}

static gboolean
run_sweep (Sweep *sweep, GError **error)
{
  const SmRect *bounds = &sweep->bounds;
  gint          n_bands;

  project_piece (sweep);
  if (bounds->width <= 0 || bounds->height <= 0)
    return TRUE;

  for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
    if (sweep->passes & 1u << pass)
      {
        SmDepth   depth = sm_render_settings_depth (&sweep->self->settings, pass);
        SmRaster *pixels = sm_raster_new (bounds->width, bounds->height, depth, error);

        if (! pixels)
          return FALSE;

        sweep->drawing->passes[pass] =
            (SmDrawnPass) { .x = bounds->x, .y = bounds->y, .pixels = pixels };
      }

  n_bands = (bounds->height + BAND_HEIGHT - 1) / BAND_HEIGHT;
  if ((gint64) bounds->width * bounds->height + sort_into_bands (sweep) >= MIN_SHARED_WORK)
    sm_parallel_for (n_bands, draw_band, sweep);
  else
    for (gint band = 0; band < n_bands; band++)
      draw_band (band, sweep);

  return TRUE;
}

static gboolean
draw_shadow (Sweep shadow, gdouble yaw, GError **error)
{
  const SmRasterizer *self = shadow.self;
  SmRect              oval = shadow.scene ? shadow.scene->oval : (SmRect) { 0 };

  if (oval.width > 0)
    {
      oval.x += sm_round (self->framing.x);
      oval.y += sm_round (self->framing.y);

      return shadow.piece != SM_PIECE_BODY ||
             sm_drawing_add_oval (shadow.drawing, &oval, self->settings.supersample, error);
    }

  shadow.view = sm_camera_shadow (yaw, self->settings.pitch, self->framing.ground);
  shadow.passes = 1u << SM_PASS_SHADOW;
  shadow.fills_frame = FALSE;
  shadow.n_smear_faces = 0;
  shadow.margin = 0;

  return run_sweep (&shadow, error);
}

/* The @figure has its rasterizer, and what it draws. */
static SmDrawing *
draw (Sweep figure, gint direction, GError **error)
{
  const SmRasterizer   *self = figure.self;
  g_autoptr (SmDrawing) drawing = g_new0 (SmDrawing, 1);
  gint                  n_pieces = sm_outfit_count_pieces (self->outfit);
  guint                 passes = sm_render_settings_passes (&self->settings, n_pieces);
  gdouble               yaw = sm_render_settings_yaw (&self->settings, direction);

  figure.view = sm_camera_rotation (yaw, self->settings.pitch);
  figure.passes = (passes | 1u << SM_PASS_MAP) & ~(1u << SM_PASS_SHADOW);
  figure.fills_frame = n_pieces == 1;
  figure.drawing = drawing;
  if (! run_sweep (&figure, error) ||
      (passes & 1u << SM_PASS_SHADOW && ! draw_shadow (figure, yaw, error)))
    return NULL;

  drawing->covered = figure.covered;
  if (figure.scene)
    drawing->holds = figure.scene->holds;

  return g_steal_pointer (&drawing);
}

SmDrawing *
sm_rasterizer_draw (SmRasterizer *self,
                    const SmPose *pose,
                    gint          direction,
                    gint          piece,
                    GError      **error)
{
  return draw ((Sweep) { .self = self, .pose = pose, .piece = piece }, direction, error);
}

SmDrawing *
sm_rasterizer_draw_scene (SmRasterizer  *self,
                          const SmScene *scene,
                          gint           direction,
                          gint           piece,
                          GError       **error)
{
  gboolean smears = sm_outfit_get_piece (self->outfit, scene->smear_part) == piece;

  return draw (
      (Sweep) { .self = self,
                .pose = scene->pose,
                .scene = scene,
                .piece = piece,
                .n_smear_faces = smears ? scene->smear->len : 0,
                .margin = self->settings.style == SM_RENDER_STYLE_PIXEL_ART ? SUBPIXELS / 2 : 0 },
      direction, error);
}
