/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/samples.h"

#include <math.h>

#include "core/base/error.h"
#include "core/lookup/plan/footprint.h"
#include "core/style/light.h"

/* Finished rows that are read at once. */
#define STRIP_ROWS 16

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

/* A smear takes no part in the ballot, so the figure is drawn as it would be without it. */
static void
fill_row (SmArtRow         *row,
          const Work       *work,
          const SmSurfaces *mended,
          gint              n_surfaces,
          const SmRect     *area)
{
  gint                    factor = work->lookup->downscale, width = work->samples->cells.width;
  g_autofree SmArtSample *hidden = g_new (SmArtSample, (gsize) n_surfaces * factor * factor);
  guint32                 count = 0;

  for (gint column = 0; column < width; column++)
    {
      guint64 taken = 0;
      gint    n_hidden = 0;
      Census  census = { 0 };

      /* Where one surface has nothing, neither have those behind it. */
      for (gint s = 0; s < n_surfaces && (s == 0 || census.total); s++)
        for (gint y = area->y; y < area->y + area->height; y++)
          for (gint x = column * factor; x < MIN ((column + 1) * factor, area->width); x++)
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

static void
read_row (gint index, gpointer data)
{
  Work                  *work = data;
  const SmSource        *map = work->surfaces[0].map;
  gint                   factor = work->lookup->downscale, n_surfaces = work->n_surfaces;
  SmArtRow              *row = &work->samples->rows[work->top + index];
  SmRect                 whole = { .width = map->width, .height = map->height }, area;
  g_autofree SmSurfaces *mended = g_new0 (SmSurfaces, n_surfaces);
  GError               **error = &work->errors[index];
  gsize                  count = 0;

  sm_rect_intersect (
      &(SmRect) { .y = (work->top + index) * factor, .width = map->width, .height = factor },
      &whole, &area);
  for (gint s = 0; s < n_surfaces; s++)
    {
      sm_surfaces_init (&mended[s], work->lookup, work->surfaces[s].map, &area, &whole);
      for (gint y = area.y; y < area.y + area.height; y++)
        for (gint x = 0; x < area.width; x++)
          count += mended[s].pixels[sm_surfaces_index (&mended[s], x, y)].state != SM_PIXEL_EMPTY;
    }

  row->starts = sm_try_alloc (work->samples->cells.width + 1, sizeof *row->starts, error);
  row->samples = row->starts ? sm_try_alloc (count, sizeof *row->samples, error) : NULL;
  if (row->samples && work->samples->holds)
    row->tags = sm_try_alloc (work->samples->cells.width, sizeof *row->tags, error);
  if (! *error)
    fill_row (row, work, mended, n_surfaces, &area);

  for (gint s = 0; s < n_surfaces; s++)
    sm_surfaces_clear (&mended[s]);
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
  if (passes->holds && (gint) passes->holds->len == cells->sheet.frame_count &&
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
  if (passes->body_size > 0)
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
