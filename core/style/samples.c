/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/samples.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/lookup/plan/footprint.h"
#include "core/style/light.h"

/* A 4096 x 4096 sheet. Each pixel takes 16 bytes while a skin is run, and each sample 12. */
#define MAX_PIXELS  (16 << 20)
#define MAX_SAMPLES (64 << 20)

/* Finished rows that are read at once. */
#define STRIP_ROWS 16

#define DEPTH_CODES 0xFFFFFF

typedef struct
{
  SmArtSamples    *samples;
  const SmLook    *look;
  const SmLookup  *lookup;
  const SmSurface *surfaces;
  gint             n_surfaces;
  gfloat           depth_scale; /* SM_DEPTH_UNITS for each code */
  gint             top;         /* the strip's first finished row */
} Work;

static gboolean
fetch_pass (SmSource       *pass,
            const SmSource *map,
            gint            downscale,
            gint            top,
            gint            bottom,
            GError        **error)
{
  gint factor = pass && pass->height != map->height ? 1 : downscale;

  return ! pass || sm_source_fetch (pass, top * factor, bottom * factor, error);
}

static gboolean
fetch_strip (const Work *work, gint bottom, GError **error)
{
  gint downscale = work->lookup->downscale;

  for (const SmSurface *surface = work->surfaces; surface < work->surfaces + work->n_surfaces;
       surface++)
    if (! sm_source_fetch (surface->map, (work->top - 1) * downscale - SM_SURFACES_MARGIN,
                           (bottom + 1) * downscale + SM_SURFACES_MARGIN, error) ||
        ! fetch_pass (surface->depth, surface->map, downscale, work->top, bottom, error) ||
        ! fetch_pass (surface->normals, surface->map, downscale, work->top, bottom, error) ||
        ! fetch_pass (surface->shading, surface->map, downscale, work->top, bottom, error))
      return FALSE;

  return TRUE;
}

static void
read_passes (const Work *work, const SmSurface *surface, gint x, gint y, SmArtSample *sample)
{
  gfloat pixel[4];

  if (surface->depth)
    {
      gint code = 0;

      sm_source_get (surface->depth, x, y, 1, pixel);
      for (gint c = 0; c < 3; c++)
        code = code << 8 | sm_round (255 * sm_saturate (pixel[c]));
      sample->depth = fminf (code * work->depth_scale, G_MAXUINT16);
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

static void
read_row (gint index, gpointer data)
{
  Work                  *work = data;
  const SmSource        *map = work->surfaces[0].map;
  gint                   factor = work->lookup->downscale, width = work->samples->cells.width;
  SmArtRow              *row = &work->samples->rows[work->top + index];
  SmRect                 whole = { .width = map->width, .height = map->height }, area;
  g_autofree SmSurfaces *mended = g_new0 (SmSurfaces, work->n_surfaces);
  g_autoptr (GArray)     found = g_array_new (FALSE, FALSE, sizeof (SmArtSample));
  g_autoptr (GArray)     hidden = g_array_new (FALSE, FALSE, sizeof (SmArtSample));

  sm_rect_intersect (
      &(SmRect) { .y = (work->top + index) * factor, .width = map->width, .height = factor },
      &whole, &area);
  for (gint s = 0; s < work->n_surfaces; s++)
    sm_surfaces_init (&mended[s], work->lookup, work->surfaces[s].map, &area, &whole);

  row->starts = g_new (guint32, width + 1);
  for (gint column = 0; column < width; column++)
    {
      guint64 taken = 0;

      row->starts[column] = found->len;

      /* Where one surface has nothing, neither have those behind it. */
      for (gint s = 0; s < work->n_surfaces && (s == 0 || taken); s++)
        for (gint y = area.y; y < area.y + area.height; y++)
          for (gint x = column * factor; x < MIN ((column + 1) * factor, map->width); x++)
            {
              SmArtSample sample;

              if (! read_texel (&mended[s], x, y, &sample))
                continue;

              sample.spot = (y - area.y) * factor + x - column * factor;
              sample.behind = taken >> sample.spot & 1;
              taken |= G_GUINT64_CONSTANT (1) << sample.spot;
              read_passes (work, &work->surfaces[s], x, y, &sample);
              g_array_append_val (sample.behind ? hidden : found, sample);
            }
      g_array_append_vals (found, hidden->data, hidden->len);
      g_array_set_size (hidden, 0);
    }
  row->starts[width] = found->len;
  row->samples = g_memdup2 (found->data, found->len * sizeof (SmArtSample));

  for (gint s = 0; s < work->n_surfaces; s++)
    sm_surfaces_clear (&mended[s]);
}

/* Turns places on the skin into indices, so that a skin is read once for each texel in use.
 * @numbers has for each place its index plus one, or 0. */
static void
list_texels (SmArtSamples *samples, const SmArtRow *row, guint32 *numbers)
{
  for (guint32 i = 0; i < row->starts[samples->cells.width]; i++)
    {
      SmArtSample *sample = &row->samples[i];
      guint32     *number = &numbers[sample->texel];

      if (! *number)
        *number =
            g_array_append_vals (samples->texels, &(SmArtTexel) { .place = sample->texel }, 1)->len;
      sample->texel = *number - 1;
      g_array_index (samples->texels, SmArtTexel, sample->texel).uses += ! sample->behind;
    }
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
                    const SmRecord   *record,
                    const SmCells    *cells,
                    const SmLookup   *lookup,
                    const SmSurface  *surfaces,
                    gint              n_surfaces,
                    const SmProgress *progress,
                    GError          **error)
{
  g_autoptr (SmArtSamples) samples = g_new0 (SmArtSamples, 1);
  gdouble             depth_pixels = record ? record->depth_range * record->pixels_per_unit : 0;
  SmLookup            nearest = *lookup;
  g_autofree guint32 *numbers = NULL;
  gint64              count = 0;
  Work                work = { .samples = samples,
                               .look = look,
                               .lookup = &nearest,
                               .surfaces = surfaces,
                               .n_surfaces = n_surfaces };

  nearest.sampling = SM_SAMPLING_NEAREST;
  samples->cells = *cells;
  g_array_ref (cells->runs);
  if ((gint64) cells->width * cells->height > MAX_PIXELS)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("The sprites’ sheet is %d × %d, and pixel art is limited to %d million pixels. "
                  "Split the sheet, or choose the plain style."),
               cells->width, cells->height, MAX_PIXELS >> 20);
      return NULL;
    }

  /* The record's pixels are those of its own downscale. */
  if (record && record->sheet.supersample)
    depth_pixels *= (gdouble) record->sheet.supersample / lookup->downscale;
  work.depth_scale = fmin (depth_pixels * SM_DEPTH_UNITS, G_MAXUINT16) / DEPTH_CODES;

  numbers =
      sm_try_alloc ((gsize) lookup->skin_size[0] * lookup->skin_size[1], sizeof *numbers, error);
  if (! numbers)
    return NULL;

  samples->texels = g_array_new (FALSE, FALSE, sizeof (SmArtTexel));
  samples->rows = g_new0 (SmArtRow, cells->height);
  for (work.top = 0; work.top < cells->height; work.top += STRIP_ROWS)
    {
      gint bottom = MIN (work.top + STRIP_ROWS, cells->height);

      if (! sm_progress_step (progress, (gdouble) work.top / cells->height, error) ||
          ! fetch_strip (&work, bottom, error))
        return NULL;

      sm_parallel_for (bottom - work.top, read_row, &work);
      for (gint y = work.top; y < bottom; y++)
        {
          list_texels (samples, &samples->rows[y], numbers);
          count += samples->rows[y].starts[cells->width];
        }
      if (count > MAX_SAMPLES)
        {
          sm_fail (error, SM_ERROR_INPUT,
                   _ ("The map covers more than the %d million pixels that pixel art is limited "
                      "to. Split the sheet, or choose the plain style."),
                   MAX_SAMPLES >> 20);
          return NULL;
        }
    }

  memcpy (samples->skin_size, lookup->skin_size, sizeof samples->skin_size);
  samples->has_light = look->lit && (surfaces->normals || surfaces->shading);
  samples->has_depth = surfaces->depth && depth_pixels > 0;
  samples->has_normals = surfaces->normals != NULL;
  samples->figure_size = measure_figure (samples);
  samples->reaches = g_new (SmRect, cells->runs->len);
  for (guint i = 0; i < cells->runs->len; i++)
    samples->reaches[i] = find_reach (samples, &g_array_index (cells->runs, SmClip, i));

  return g_steal_pointer (&samples);
}

void
sm_art_samples_free (SmArtSamples *samples)
{
  for (gint y = 0; samples->rows && y < samples->cells.height; y++)
    {
      g_free (samples->rows[y].starts);
      g_free (samples->rows[y].samples);
    }
  g_free (samples->rows);
  g_clear_pointer (&samples->texels, g_array_unref);
  g_free (samples->reaches);
  sm_cells_clear (&samples->cells);
  g_free (samples);
}
