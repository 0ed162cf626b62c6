/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Cuts a map into strips and tiles, and keeps the tiles or runs them at once. */

#include "core/lookup/plan/plan.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/passes.h"
#include "core/lookup/plan/surfaces.h"
#include "core/lookup/plan/tile.h"

/* In map pixels. Tiles that need a margin are squat, to keep it small and the tile in the cache;
 * the others are long, which writes memory faster. */
#define SQUAT_WIDTH  256
#define SQUAT_HEIGHT 128
#define LONG_WIDTH   4096
#define LONG_HEIGHT  8

/* A result of at least this many pixels repays starting threads. */
#define PARALLEL_PIXELS (1 << 18)

/* A strip of this size stays in the second-level cache on its way to a file. */
#define CACHED_BYTES (128 << 10)

/* Tiles add to their tally from any thread. */
G_LOCK_DEFINE_STATIC (tally);

/* The tiles of some rows of the result, and what they are to be compiled from or run on. */
typedef struct
{
  const SmLookup      *lookup;
  const SmPlanSurface *surfaces;
  gint                 n_surfaces;
  GPtrArray           *tiles;
  const SmTexels      *texels;
  SmRaster            *rows;
  gint                 top;
  gint                 bottom;
  SmTally             *tally; /* or NULL */
} Strip;

/* The result's extent of a frame along one axis. */
static gint
frame_extent (gint frame_size, gint map_size, gint downscale)
{
  return sm_result_size (frame_size > 0 ? MIN (frame_size, map_size) : map_size, downscale);
}

static gint
next_cut (gint position, gint step, gint frame, gint end)
{
  return MIN (MIN (position + step, (position / frame + 1) * frame), end);
}

static void
cut_tiles (Strip *strip)
{
  const SmLookup *lookup = strip->lookup;
  gint            factor = lookup->downscale;
  SmRect          map = { 0, 0, strip->surfaces->map->width, strip->surfaces->map->height };
  gboolean        squat = factor > 1 || sm_surfaces_margin (lookup) > 0;
  gint            width = sm_result_size (map.width, factor);
  gint            frame_width = frame_extent (squat ? lookup->frame_width : 0, map.width, factor);
  gint frame_height = frame_extent (squat ? lookup->frame_height : 0, map.height, factor);

  for (gint y = strip->top, bottom; y < strip->bottom; y = bottom)
    {
      bottom =
          next_cut (y, (squat ? SQUAT_HEIGHT : LONG_HEIGHT) / factor, frame_height, strip->bottom);
      for (gint x = 0, right; x < width; x = right)
        {
          SmRect frame = { x / frame_width * frame_width * factor,
                           y / frame_height * frame_height * factor, frame_width * factor,
                           frame_height * factor };

          right = next_cut (x, (squat ? SQUAT_WIDTH : LONG_WIDTH) / factor, frame_width, width);
          sm_rect_intersect (&frame, &map, &frame);
          g_ptr_array_add (strip->tiles,
                           sm_tile_new (&(SmRect) { x, y, right - x, bottom - y }, &frame, factor));
        }
    }
}

static gboolean
fetch_rows (const Strip *strip, GError **error)
{
  gint factor = strip->lookup->downscale;
  gint top = (strip->top - (factor > 1)) * factor;
  gint bottom = (strip->bottom + (factor > 1)) * factor;
  gint margin = sm_surfaces_margin (strip->lookup);

  for (gint i = 0; i < strip->n_surfaces; i++)
    {
      SmSource *map = strip->surfaces[i].map, *shading = strip->surfaces[i].shading;
      gboolean  fine = shading && shading->width == map->width && shading->height == map->height;

      if (! sm_source_fetch (map, top - margin, bottom + margin, error) ||
          (shading && ! sm_source_fetch (shading, fine ? top : strip->top,
                                         fine ? bottom : strip->bottom, error)))
        return FALSE;
    }

  return TRUE;
}

static gboolean
is_blank (const SmSource *map, const SmRect *area)
{
  gsize size = area->width * sm_depth_pixel_size (map->depth);

  for (gint y = area->y; y < area->y + area->height; y++)
    {
      const guint8 *row = sm_source_at (map, area->x, y);

      if (row[0] != 0 || memcmp (row, row + 1, size - 1) != 0)
        return FALSE;
    }

  return TRUE;
}

static void
run_tile (gint index, gpointer data)
{
  const Strip *strip = data;

  sm_tile_run (strip->tiles->pdata[index], strip->texels, strip->rows, strip->top);
}

static void
compile_tile (gint index, gpointer data)
{
  Strip  *strip = data;
  SmTile *front = strip->tiles->pdata[index], *tile = front;

  g_assert (front != NULL);

  /* A surface is blank wherever the one before it is, so the first blank one ends the stack. */
  for (gint i = 0; tile; i++, tile = tile->behind)
    {
      const SmPlanSurface *surface = &strip->surfaces[i];
      const SmSource      *shading = surface->shading;

      if (i + 1 < strip->n_surfaces && ! is_blank (surface[1].map, &tile->area))
        tile->behind = sm_tile_new (&tile->rect, &tile->frame, tile->downscale);

      /* Shading of the result's size is applied once, to the front. */
      tile->stacked = i > 0 || tile->behind;
      sm_tile_compile (tile, strip->lookup, surface->map,
                       i == 0 || (shading && shading->width == surface->map->width) ? shading
                                                                                    : NULL);
      front->levels_used = MAX (front->levels_used, tile->levels_used);
    }

  G_LOCK (tally);
  if (strip->tally)
    sm_tally_add (strip->tally, &front->tally);
  G_UNLOCK (tally);

  if (strip->rows)
    {
      run_tile (index, strip);
      sm_tile_free (g_steal_pointer (&strip->tiles->pdata[index]));
    }
}

void
sm_tally_add (SmTally *total, const SmTally *part)
{
  total->repaired += part->repaired;
  total->outside += part->outside;
  total->invalid += part->invalid;
}

void
sm_tally_report (const SmTally *tally, SmReport *report)
{
  gulong repaired = tally->repaired, outside = tally->outside, invalid = tally->invalid;

  if (repaired > 0)
    sm_report_note (report,
                    ngettext ("%lu pixel was repaired.", "%lu pixels were repaired.", repaired),
                    repaired);
  if (outside > 0)
    sm_report_warn (report,
                    ngettext ("%lu pixel points outside the skin and was left transparent. Check "
                              "the skin’s size, or choose how to wrap.",
                              "%lu pixels point outside the skin and were left transparent. Check "
                              "the skin’s size, or choose how to wrap.",
                              outside),
                    outside);
  if (invalid > 0)
    sm_report_warn (
        report,
        ngettext (
            "%lu pixel has invalid coordinates (NaN, infinite or huge) and was left transparent.",
            "%lu pixels have invalid coordinates (NaN, infinite or huge) and were left "
            "transparent.",
            invalid),
        invalid);
}

gboolean
sm_plan_check_frames (const SmSource *map, gint width, gint height, gint downscale, GError **error)
{
  return ((width >= map->width || width % downscale == 0) &&
          (height >= map->height || height % downscale == 0)) ||
         sm_fail (error, SM_ERROR_INPUT,
                  _ ("Frames of %d × %d cannot be downscaled by %d. Choose a factor that divides "
                     "their size."),
                  width, height, downscale);
}

/* Compiles strip after strip. With @write, each is run on strip->texels and handed over;
 * without, the tiles gather in @kept. */
static gboolean
walk (Strip            *strip,
      GPtrArray        *kept,
      SmWriteFunc       write,
      gpointer          data,
      const SmProgress *progress,
      GError          **error)
{
  const SmLookup      *lookup = strip->lookup;
  const SmSource      *map = strip->surfaces->map, *shading = strip->surfaces->shading;
  gint                 factor = lookup->downscale;
  gint                 width = sm_result_size (map->width, factor);
  gint                 height = sm_result_size (map->height, factor);
  gint                 rows = sm_source_strip_rows (map) / factor;
  g_autoptr (SmRaster) buffer = NULL;

  if (! sm_plan_check_frames (map, lookup->frame_width, lookup->frame_height, factor, error) ||
      (shading && ! sm_check_shading_size (shading, map->width, map->height, factor, error)))
    return FALSE;

  for (strip->top = 0; strip->top < height; strip->top = strip->bottom)
    {
      g_autoptr (GPtrArray) tiles = g_ptr_array_new ();

      strip->bottom = MIN (strip->top + rows, height);
      if (! sm_progress_step (progress, (gdouble) strip->top / height, error) ||
          ! fetch_rows (strip, error))
        return FALSE;

      if (write && (! buffer || buffer->height != strip->bottom - strip->top))
        {
          g_clear_pointer (&buffer, sm_raster_unref);
          strip->rows = buffer =
              sm_raster_new (width, strip->bottom - strip->top, strip->texels->skin->depth, error);
          if (! buffer)
            return FALSE;
          buffer->linear = strip->texels->skin->linear;
        }

      strip->tiles = tiles;
      cut_tiles (strip);
      sm_parallel_for (tiles->len, compile_tile, strip);

      if (! write)
        g_ptr_array_extend (kept, tiles, NULL, NULL);
      else if (! write (data, strip->top, buffer, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
prepare_texels (SmTexels *texels, const SmLookup *lookup, gint n_levels, GError **error)
{
  g_assert (texels->skin->width == lookup->skin_size[0] &&
            texels->skin->height == lookup->skin_size[1]);

  return sm_texels_prepare (texels, n_levels, lookup->sampling == SM_SAMPLING_ANISOTROPIC, error);
}

gboolean
sm_plan_stream (const SmLookup      *lookup,
                const SmPlanSurface *surfaces,
                gint                 n_surfaces,
                SmTexels            *texels,
                SmWriteFunc          write,
                gpointer             data,
                SmTally             *tally,
                const SmProgress    *progress,
                GError             **error)
{
  Strip strip = { lookup, surfaces, n_surfaces, .texels = texels, .tally = tally };
  gint  n_levels = lookup->sampling == SM_SAMPLING_ANISOTROPIC
                       ? SM_MAX_MIP_LEVELS
                       : lookup->sampling == SM_SAMPLING_BILINEAR || lookup->repair ||
                            lookup->downscale > 1 || surfaces->shading || n_surfaces > 1;

  return prepare_texels (texels, lookup, n_levels, error) &&
         walk (&strip, NULL, write, data, progress, error);
}

SmPlan *
sm_plan_compile (const SmLookup      *lookup,
                 const SmPlanSurface *surfaces,
                 gint                 n_surfaces,
                 SmTally             *tally,
                 const SmProgress    *progress,
                 GError             **error)
{
  g_autoptr (SmPlan) plan = g_new0 (SmPlan, 1);
  Strip              strip = { lookup, surfaces, n_surfaces, .tally = tally };

  plan->lookup = *lookup;
  plan->n_surfaces = n_surfaces;
  plan->width = sm_result_size (surfaces->map->width, lookup->downscale);
  plan->height = sm_result_size (surfaces->map->height, lookup->downscale);
  plan->tiles = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_tile_free);

  if (! walk (&strip, plan->tiles, NULL, NULL, progress, error))
    return NULL;

  for (guint i = 0; i < plan->tiles->len; i++)
    plan->levels_used = MAX (plan->levels_used, ((SmTile *) plan->tiles->pdata[i])->levels_used);

  return g_steal_pointer (&plan);
}

void
sm_plan_free (SmPlan *plan)
{
  g_ptr_array_unref (plan->tiles);
  g_free (plan);
}

gboolean
sm_plan_run_into (const SmPlan *plan, SmTexels *texels, SmRaster *result, GError **error)
{
  Strip strip = { .tiles = plan->tiles, .texels = texels, .rows = result };

  g_assert (result->width == plan->width && result->height == plan->height &&
            result->depth == texels->skin->depth);

  if (! prepare_texels (texels, &plan->lookup, plan->levels_used, error))
    return FALSE;

  result->linear = texels->skin->linear;
  if ((gint64) plan->width * plan->height >= PARALLEL_PIXELS)
    sm_parallel_for (plan->tiles->len, run_tile, &strip);
  else
    for (guint i = 0; i < plan->tiles->len; i++)
      run_tile (i, &strip);

  return TRUE;
}

/* The first tile from @first on that begins a row of tiles at or below row @y. */
static guint
find_tile_row (const SmPlan *plan, guint first, gint y)
{
  while (first < plan->tiles->len && ((SmTile *) plan->tiles->pdata[first])->rect.y < y)
    first++;

  return first;
}

gboolean
sm_plan_run_in_strips (const SmPlan *plan,
                       SmTexels     *texels,
                       SmWriteFunc   write,
                       gpointer      data,
                       GError      **error)
{
  Strip                strip = { .tiles = plan->tiles, .texels = texels };
  SmDepth              depth = texels->skin->depth;
  gint                 rows = CACHED_BYTES / (plan->width * sm_depth_pixel_size (depth)) + 1;
  g_autoptr (SmRaster) buffer = NULL;

  if (! prepare_texels (texels, &plan->lookup, plan->levels_used, error))
    return FALSE;

  for (guint tile = 0; tile < plan->tiles->len; strip.top = strip.bottom)
    {
      guint         end = find_tile_row (plan, tile, strip.top + rows);
      const SmTile *last = plan->tiles->pdata[end - 1];

      strip.bottom = last->rect.y + last->rect.height;
      if (buffer && buffer->height != strip.bottom - strip.top)
        g_clear_pointer (&buffer, sm_raster_unref);
      if (! buffer)
        strip.rows = buffer = sm_raster_new (plan->width, strip.bottom - strip.top, depth, error);
      if (! buffer)
        return FALSE;

      buffer->linear = texels->skin->linear;
      for (; tile < end; tile++)
        run_tile (tile, &strip);
      if (! write (data, strip.top, buffer, error))
        return FALSE;
    }

  return TRUE;
}

void
sm_plan_visit (const SmPlan *plan, gint surface, SmTapFunc func, gpointer data)
{
  for (guint i = 0; i < plan->tiles->len; i++)
    {
      const SmTile *tile = plan->tiles->pdata[i];

      for (gint rank = 0; tile && rank < surface; rank++)
        tile = tile->behind;
      if (tile)
        sm_tile_visit (tile, &plan->lookup, func, data);
    }
}
