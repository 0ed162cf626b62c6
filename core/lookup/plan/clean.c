/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/plan/clean.h"

#include "core/lookup/plan/footprint.h"

#define BAND_ROWS 64

typedef struct
{
  const SmLookup *lookup;
  const SmSource *map;
  SmRaster       *result;
  gint            frame_width;
  gint            frame_height;
  gint            bands_per_frame;
} Work;

static void
clean_pixel (const SmSurfaces *surfaces, gsize index, gfloat *rgba)
{
  const SmLookup   *lookup = surfaces->lookup;
  const SmMapPixel *pixel = &surfaces->pixels[index];
  SmIngredient      ingredients[SM_MAX_INGREDIENTS];
  gfloat            position[2];

  if (pixel->state == SM_PIXEL_EMPTY)
    return;

  sm_surfaces_ingredients (surfaces, index, ingredients);
  if (pixel->state == SM_PIXEL_INVALID ||
      ! sm_sampler_locate_patch (lookup, pixel, &ingredients[0].patch, position))
    {
      rgba[3] = SM_MARK_OUTSIDE;
      return;
    }

  rgba[0] = position[0] / lookup->skin_size[0];
  rgba[1] = position[1] / lookup->skin_size[1];
  rgba[2] = pixel->coverage;
  rgba[3] = pixel->state == SM_PIXEL_SUSPECT ? SM_MARK_REPAIRED : SM_MARK_NONE;
}

static void
clean_band (gint index, gpointer data)
{
  const Work *work = data;
  SmRect      whole = { 0, 0, work->map->width, work->map->height };
  gint        frame_top = index / work->bands_per_frame * work->frame_height;

  for (gint left = 0; left < whole.width; left += work->frame_width)
    {
      g_auto (SmSurfaces) surfaces = { 0 };
      SmRect              frame, area;

      sm_rect_intersect (&(SmRect) { left, frame_top, work->frame_width, work->frame_height },
                         &whole, &frame);
      if (! sm_rect_intersect (&(SmRect) { left,
                                           frame_top + index % work->bands_per_frame * BAND_ROWS,
                                           frame.width, BAND_ROWS },
                               &frame, &area))
        return;

      sm_surfaces_init (&surfaces, work->lookup, work->map, &area, &frame);
      for (gint y = area.y; y < area.y + area.height; y++)
        for (gint x = area.x; x < area.x + area.width; x++)
          clean_pixel (&surfaces, sm_surfaces_index (&surfaces, x, y),
                       sm_raster_at (work->result, x, y));
    }
}

SmRaster *
sm_map_clean (const SmLookup *lookup, SmRaster *map, GError **error)
{
  g_autoptr (SmSource) source = sm_source_new_for_raster (map);
  Work work = { lookup, source, sm_raster_new (map->width, map->height, SM_DEPTH_FLOAT, error),
                lookup->frame_width ? lookup->frame_width : map->width,
                lookup->frame_height ? lookup->frame_height : map->height };

  work.bands_per_frame = (work.frame_height - 1) / BAND_ROWS + 1;
  if (work.result)
    sm_parallel_for (((map->height - 1) / work.frame_height + 1) * work.bands_per_frame, clean_band,
                     &work);

  return work.result;
}

SmRaster *
sm_map_clean_rows (const SmLookup *lookup, SmSource *map, gint top, gint bottom, GError **error)
{
  SmLookup             within = *lookup;
  g_autoptr (SmRaster) rows = NULL;

  if (! sm_source_fetch (map, top, bottom, error))
    return NULL;

  within.frame_height = 0;
  rows = sm_raster_crop (map->pixels, &(SmRect) { 0, top - map->top, map->width, bottom - top },
                         error);

  return rows ? sm_map_clean (&within, rows, error) : NULL;
}
