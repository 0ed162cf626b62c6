/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/samples.h"

#include <math.h>

#include "core/base/error.h"
#include "core/lookup/plan/footprint.h"
#include "core/style/light.h"

/* Finished rows that are read at once. */
#define STRIP_ROWS 16

/* Finished pixels of a row that are passed over at once where the map shows nothing. */
#define BLANK_COLUMNS 8

#define DEPTH_CODES 0xFFFFFF

/* Texels are listed through a table of this many bits, whatever the skin's size. */
#define RECENT_BITS 18

/* A figure's size as a share of its cell's shorter side, as measured on walking characters that
 * were fitted to their cells. */
#define FIGURE_SHARE 0.55f
#define BODY_SHARE   0.62f /* the same, of the height of their bodies */

typedef struct
{
  SmArtSamples    *samples;
  const SmLook    *look;
  const SmLookup  *lookup;
  const SmSurface *surfaces;
  gint             n_surfaces;
  gdouble          depth_scale; /* SM_DEPTH_UNITS for each code */
  gint             top;         /* the strip's first finished row */
  GError          *errors[STRIP_ROWS];
  guint32         *recent; /* by a hash of a place on the skin: its index plus one, or 0 */
  gsize            room;   /* for texels */
} Work;

static gboolean
fetch_pass (const Work *work, SmSource *pass, gint bottom, GError **error)
{
  gint factor = pass && pass->height != work->surfaces->map->height ? 1 : work->lookup->downscale;

  return ! pass || sm_source_fetch (pass, work->top * factor, bottom * factor, error);
}

/* The range of codes grows with the clips that are rendered, but its middle stays on the pivot.
 * Pixel art counts from there, so that a depth rounds the same way whatever the other clips. */
static inline guint16
measure_depth (const Work *work, gint code)
{
  if (! work->look->pixel_art)
    return fminf (code * (gfloat) work->depth_scale, G_MAXUINT16);

  return (code - DEPTH_CODES / 2.0) * work->depth_scale + G_MAXUINT16 / 2.0;
}

static SmTag
read_passes (const Work *work, const SmSurface *surface, gint x, gint y, SmArtSample *sample)
{
  gfloat pixel[4];
  SmTag  tag = SM_TAG_NONE;

  if (surface->depth)
    {
      gint code = 0;

      sm_source_get (surface->depth, x, y, 1, pixel);
      for (gint c = 0; c < 3; c++)
        code = code << 8 | sm_round (255 * sm_saturate (pixel[c]));
      sample->depth = measure_depth (work, code);
      if (work->samples->holds)
        tag = 255 - sm_round (255 * pixel[3]);
    }

  if (surface->normals)
    {
      sm_source_get (surface->normals, x, y, 1, pixel);
      for (gint axis = 0; axis < 2 && pixel[3] > 0; axis++)
        sample->normal[axis] =
            sm_round (2 * SM_NORMAL_UNITS * sm_saturate (pixel[axis])) - SM_NORMAL_UNITS;
    }

  if (sm_light_uses_normals (work->look, surface->normals, surface->shading))
    {
      sample->light = lrintf (SM_LIGHT_UNITS * sm_light_of_normal (work->look, pixel));
    }
  else if (work->look->lit && surface->shading)
    {
      gint factor = surface->shading->height == surface->map->height ? 1 : work->lookup->downscale;

      sm_source_get (surface->shading, x / factor, y / factor, 1, pixel);
      sample->light = lrintf (SM_LIGHT_UNITS *
                              sm_light_of_shading (work->look, pixel, surface->shading->linear));
    }

  return tag;
}

/* FALSE where the surface has nothing. A pixel that blends islands takes the one it has most of. */
static gboolean
read_texel (const SmSurfaces *mended, gint x, gint y, SmArtSample *sample)
{
  const SmLookup   *lookup = mended->lookup;
  gsize             index = sm_surfaces_index (mended, x, y);
  const SmMapPixel *pixel = &mended->pixels[index];
  SmIngredient      ingredients[SM_MAX_INGREDIENTS];
  gfloat            position[2];
  gint              texel[2];

  if (pixel->state == SM_PIXEL_EMPTY || pixel->state == SM_PIXEL_INVALID)
    return FALSE;

  sm_surfaces_ingredients (mended, index, ingredients);
  if (! sm_sampler_locate_patch (lookup, pixel, &ingredients[0].patch, position))
    return FALSE;

  for (gint axis = 0; axis < 2; axis++)
    texel[axis] = CLAMP ((gint) position[axis], 0, lookup->skin_size[axis] - 1);
  *sample = (SmArtSample) { .texel = texel[1] * lookup->skin_size[0] + texel[0],
                            .coverage = sm_round (255 * sm_saturate (pixel->coverage)) };

  return TRUE;
}

/* The tags of the nearest samples of one pixel. */
typedef struct
{
  guint8      counts[SM_TAG_FIRST_HOLD + SM_MAX_HOLDS];
  guint8      hold, total;
  SmArtSample smear;
} Census;

static inline void
count_tag (Census *census, SmTag tag)
{
  census->counts[tag]++;
  census->total++;
  if (tag >= SM_TAG_FIRST_HOLD &&
      (! census->hold || census->counts[tag] > census->counts[census->hold]))
    census->hold = tag;
}

static SmArtTags
close_census (const Census *census, gint spots)
{
  gint held = census->hold ? census->counts[census->hold] : 0;
  gint body = census->counts[SM_TAG_SMEAR], edge = census->counts[SM_TAG_SMEAR_EDGE];

  return (SmArtTags) { census->hold, held, census->total - held - body - edge,
                       2 * (body + edge) < spots ? SM_TAG_NONE
                       : body > edge             ? SM_TAG_SMEAR
                                                 : SM_TAG_SMEAR_EDGE };
}

/* Some whole finished pixels of a row, with all surfaces there decoded. */
typedef struct
{
  SmRect      area; /* of the map */
  SmSurfaces *mended;
} Span;

/* A smear takes no part in the ballot, so the figure is drawn as it would be without it. */
static void
fill_span (SmArtRow *row, const Work *work, const Span *span)
{
  const SmRect           *area = &span->area;
  const SmSurfaces       *mended = span->mended;
  gint                    factor = work->lookup->downscale, n_surfaces = work->n_surfaces;
  gint                    end = area->x + area->width;
  g_autofree SmArtSample *hidden = g_new (SmArtSample, (gsize) n_surfaces * factor * factor);
  guint32                 count = row->starts[area->x / factor];

  g_assert (mended && mended->pixels);
  for (gint column = area->x / factor; column * factor < end; column++)
    {
      guint64 taken = 0;
      gint    n_hidden = 0;
      Census  census = { 0 };

      /* Where one surface has nothing, neither have those behind it. */
      for (gint s = 0; s < n_surfaces && (s == 0 || census.total); s++)
        for (gint y = area->y; y < area->y + area->height; y++)
          for (gint x = column * factor; x < MIN ((column + 1) * factor, end); x++)
            {
              SmArtSample sample;
              SmTag       tag;

              if (! read_texel (&mended[s], x, y, &sample))
                continue;

              sample.spot = (y - area->y) * factor + x - column * factor;
              sample.behind = taken >> sample.spot & 1;
              tag = read_passes (work, &work->surfaces[s], x, y, &sample);
              if (! sample.behind)
                count_tag (&census, tag);

              if (sm_tag_is_smear (tag))
                {
                  census.smear = sample;
                  continue;
                }

              taken |= G_GUINT64_CONSTANT (1) << sample.spot;
              *(sample.behind ? &hidden[n_hidden++] : &row->samples[count++]) = sample;
            }
      for (gint i = 0; i < n_hidden; i++)
        row->samples[count++] = hidden[i];

      if (row->tags && census.total)
        row->tags[column] = close_census (&census, factor * factor);
      if (row->tags && row->tags[column].smear)
        row->samples[count++] = census.smear;
      row->starts[column + 1] = count;
    }
}

static gboolean
is_blank (const Work *work, const SmRect *area)
{
  const SmSource *map = work->surfaces->map;
  gsize           size = sm_depth_pixel_size (map->depth);
  gconstpointer   first = sm_source_at (map, area->x, area->y);
  SmMapPixel      pixel;

  if (! sm_is_uniform (first, area->width, size))
    return FALSE;
  for (gint y = area->y + 1; y < area->y + area->height; y++)
    if (memcmp (first, sm_source_at (map, area->x, y), area->width * size) != 0)
      return FALSE;

  sm_decode_row (&work->lookup->reading, map, area->x, area->y, 1, &pixel);

  return pixel.state == SM_PIXEL_EMPTY;
}

/* Most of a sheet is empty. A map that is mended stays whole, since each span would need margins.
 */
static GArray *
find_spans (const Work *work, const SmRect *row)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (Span));
  gint    step =
      sm_surfaces_margin (work->lookup) ? row->width : BLANK_COLUMNS * work->lookup->downscale;
  SmRect *open = NULL;

  for (gint x = 0; x < row->width; x += step)
    {
      Span next = { { x, row->y, MIN (step, row->width - x), row->height } };

      if (is_blank (work, &next.area))
        open = NULL;
      else if (open)
        open->width += next.area.width;
      else
        {
          g_array_append_val (spans, next);
          open = &g_array_index (spans, Span, spans->len - 1).area;
        }
    }

  return spans;
}

/* Returns how many samples it may have. */
static gsize
decode_span (Span *span, const Work *work, const SmRect *whole)
{
  const SmRect *area = &span->area;
  gsize         count = 0;

  span->mended = g_new0 (SmSurfaces, work->n_surfaces);
  for (gint s = 0; s < work->n_surfaces; s++)
    {
      SmSurfaces *mended = &span->mended[s];

      sm_surfaces_init (mended, work->lookup, work->surfaces[s].map, area, whole);
      for (gint y = area->y; y < area->y + area->height; y++)
        for (gint x = area->x; x < area->x + area->width; x++)
          count += mended->pixels[sm_surfaces_index (mended, x, y)].state != SM_PIXEL_EMPTY;
    }

  return count;
}

static void
fill_row (SmArtRow *row, const Work *work, const GArray *spans)
{
  gint factor = work->lookup->downscale, column = 0;

  for (guint i = 0; i < spans->len; i++)
    {
      const Span *span = &g_array_index (spans, Span, i);

      for (; column < span->area.x / factor; column++)
        row->starts[column + 1] = row->starts[column];
      fill_span (row, work, span);
      column += sm_result_size (span->area.width, factor);
    }

  for (; column < work->samples->cells.width; column++)
    row->starts[column + 1] = row->starts[column];
}

static void
read_row (gint index, gpointer data)
{
  Work              *work = data;
  const SmSource    *map = work->surfaces[0].map;
  gint               factor = work->lookup->downscale;
  SmArtRow          *row = &work->samples->rows[work->top + index];
  SmRect             whole = { .width = map->width, .height = map->height }, area;
  g_autoptr (GArray) spans = NULL;
  GError           **error = &work->errors[index];
  gsize              count = 0;

  sm_rect_intersect (&(SmRect) { .y = (work->top + index) * factor,
                                 .width = work->samples->cells.width * factor,
                                 .height = factor },
                     &whole, &area);
  spans = find_spans (work, &area);
  for (guint i = 0; i < spans->len; i++)
    count += decode_span (&g_array_index (spans, Span, i), work, &whole);

  row->starts = sm_try_alloc (work->samples->cells.width + 1, sizeof *row->starts, error);
  row->samples = row->starts ? sm_try_alloc (count, sizeof *row->samples, error) : NULL;
  if (row->samples && work->samples->holds)
    row->tags = sm_try_alloc (work->samples->cells.width, sizeof *row->tags, error);
  if (row->starts && row->samples && ! *error)
    fill_row (row, work, spans);

  for (guint i = 0; i < spans->len; i++)
    {
      SmSurfaces *mended = g_array_index (spans, Span, i).mended;

      for (gint s = 0; s < work->n_surfaces; s++)
        sm_surfaces_clear (&mended[s]);
      g_free (mended);
    }
}

static gboolean
make_room (Work *work, gsize more, GError **error)
{
  SmArtSamples *samples = work->samples;
  gsize         needed = samples->n_texels + more;
  guint32      *texels;

  if (samples->texels && needed <= work->room)
    return TRUE;

  /* More texels than an index can number are asked for as more memory than there is. */
  work->room = needed < G_MAXINT32 ? 2 * needed : G_MAXSIZE;
  texels = sm_try_alloc (work->room, sizeof *texels, error);
  if (! texels)
    return FALSE;

  if (samples->texels)
    memcpy (texels, samples->texels, samples->n_texels * sizeof *texels);
  g_free (samples->texels);
  samples->texels = texels;

  return TRUE;
}

/* Turns places on the skin into indices, so that a skin is read about once for each texel in use.
 */
static gboolean
list_texels (Work *work, const SmArtRow *row, GError **error)
{
  SmArtSamples *samples = work->samples;
  guint32       count = row->starts[samples->cells.width];

  if (! make_room (work, count, error))
    return FALSE;

  for (SmArtSample *sample = row->samples; sample < row->samples + count; sample++)
    {
      guint32  place = sample->texel;
      guint32 *number =
          &work->recent[(place + (place >> RECENT_BITS) * 40503) & ((1 << RECENT_BITS) - 1)];

      if (! *number || samples->texels[*number - 1] != place)
        {
          samples->texels[samples->n_texels++] = place;
          *number = samples->n_texels;
        }
      sample->texel = *number - 1;
    }

  return TRUE;
}

static gboolean
read_strip (Work *work, GError **error)
{
  gint     count = MIN (STRIP_ROWS, work->samples->cells.height - work->top);
  gint     bottom = work->top + count, downscale = work->lookup->downscale;
  gboolean done = TRUE;

  for (const SmSurface *surface = work->surfaces; surface < work->surfaces + work->n_surfaces;
       surface++)
    if (! sm_source_fetch (surface->map, (work->top - 1) * downscale - SM_SURFACES_MARGIN,
                           (bottom + 1) * downscale + SM_SURFACES_MARGIN, error) ||
        ! fetch_pass (work, surface->depth, bottom, error) ||
        ! fetch_pass (work, surface->normals, bottom, error) ||
        ! fetch_pass (work, surface->shading, bottom, error))
      return FALSE;

  sm_parallel_for (count, read_row, work);
  for (gint i = 0; i < count; i++)
    {
      if (done && work->errors[i])
        g_propagate_error (error, g_error_copy (work->errors[i]));
      done = done && ! work->errors[i] &&
             list_texels (work, &work->samples->rows[work->top + i], error);
      g_clear_error (&work->errors[i]);
    }

  return done;
}

static SmRect
find_reach (const SmArtSamples *samples, const SmClip *run)
{
  gint left = G_MAXINT, top = G_MAXINT, right = 0, bottom = 0;

  for (gint i = 0; i < run->frame_count; i++)
    {
      SmRect cell = sm_cells_get (&samples->cells, run->first_cells[0] + i);

      for (gint y = 0; y < cell.height; y++)
        for (gint x = 0; x < cell.width; x++)
          if (samples->rows[cell.y + y].starts[cell.x + x + 1] >
              samples->rows[cell.y + y].starts[cell.x + x])
            {
              left = MIN (left, x - 1);
              top = MIN (top, y - 1);
              right = MAX (right, x + 2);
              bottom = MAX (bottom, y + 2);
            }
    }

  return right > 0 ? (SmRect) { left, top, right - left, bottom - top } : (SmRect) { 0 };
}

static gfloat
measure_figure (const SmArtSamples *samples)
{
  gint64 covered = 0, frames = 0;

  for (gint cell = 0; cell < samples->cells.sheet.frame_count; cell++)
    {
      SmRect rect = sm_cells_get (&samples->cells, cell);
      gint64 before = covered;

      for (gint y = rect.y; y < rect.y + rect.height; y++)
        for (gint x = rect.x; x < rect.x + rect.width; x++)
          covered += samples->rows[y].starts[x + 1] > samples->rows[y].starts[x];
      frames += covered > before;
    }

  return sqrtf ((gfloat) covered / MAX (frames, 1));
}

SmArtSamples *
sm_art_samples_new (const SmLook     *look,
                    const SmPasses   *passes,
                    const SmCells    *cells,
                    const SmLookup   *lookup,
                    const SmSurface  *surfaces,
                    gint              n_surfaces,
                    const SmProgress *progress,
                    GError          **error)
{
  g_autoptr (SmArtSamples) samples = g_new0 (SmArtSamples, 1);
  const SmRecord          *record = passes->record;
  gdouble             depth_pixels = record ? record->depth_range * record->pixels_per_unit : 0;
  SmLookup            nearest = *lookup;
  g_autofree guint32 *recent = g_new0 (guint32, 1 << RECENT_BITS);
  Work                work = { .samples = samples,
                               .look = look,
                               .lookup = &nearest,
                               .surfaces = surfaces,
                               .n_surfaces = n_surfaces,
                               .recent = recent };

  nearest.sampling = SM_SAMPLING_NEAREST;
  samples->cells = *cells;
  g_array_ref (cells->runs);

  /* Holds are of no use to frames that are cut or shrunk in another way than they were rendered. */
  if (record && passes->holds && (gint) passes->holds->len == cells->sheet.frame_count &&
      cells->downscale == record->sheet.supersample)
    samples->holds = g_array_ref (passes->holds);

  /* The record's pixels are those of its own downscale. */
  if (record && record->sheet.supersample)
    depth_pixels *= (gdouble) record->sheet.supersample / lookup->downscale;
  work.depth_scale = fmin (depth_pixels * SM_DEPTH_UNITS, G_MAXUINT16) / DEPTH_CODES;

  samples->rows = sm_try_alloc (cells->height, sizeof *samples->rows, error);
  samples->reaches = samples->rows ? sm_try_alloc (cells->runs->len, sizeof (SmRect), error) : NULL;
  if (! samples->reaches)
    return NULL;

  for (work.top = 0; work.top < cells->height; work.top += STRIP_ROWS)
    if (! sm_progress_step (progress, (gdouble) work.top / cells->height, error) ||
        ! read_strip (&work, error))
      return NULL;

  memcpy (samples->skin_size, lookup->skin_size, sizeof samples->skin_size);
  samples->has_light = look->lit && (surfaces->normals || surfaces->shading);
  samples->has_depth = surfaces->depth && depth_pixels > 0;
  samples->has_normals = surfaces->normals != NULL;

  /* Pixel art must not change with the other clips or with the gear, so it goes by the cell. The
   * cells of a recipe grow with those, so there it goes by the body, and counts from the pivot. */
  if (record && passes->body_size > 0)
    {
      samples->figure_size = BODY_SHARE * passes->body_size;
      samples->corner[0] = sm_round (record->pivot_x);
      samples->corner[1] = sm_round (record->pivot_y);
    }
  else
    {
      samples->figure_size = look->pixel_art
                                 ? FIGURE_SHARE *
                                       MIN (cells->sheet.frame_width, cells->sheet.frame_height) /
                                       cells->downscale
                                 : measure_figure (samples);
    }
  for (guint i = 0; i < cells->runs->len; i++)
    samples->reaches[i] = find_reach (samples, &g_array_index (cells->runs, SmClip, i));

  return g_steal_pointer (&samples);
}

void
sm_art_samples_free (SmArtSamples *samples)
{
  for (gint y = 0; samples->rows && y < samples->cells.height; y++)
    {
      g_free (samples->rows[y].tags);
      g_free (samples->rows[y].starts);
      g_free (samples->rows[y].samples);
    }
  g_free (samples->rows);
  g_free (samples->texels);
  g_free (samples->reaches);
  g_clear_pointer (&samples->holds, g_array_unref);
  sm_cells_clear (&samples->cells);
  g_free (samples);
}
