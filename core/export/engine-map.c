/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/engine-map.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/lookup/plan/clean.h"
#include "core/lookup/plan/surfaces.h"

/* The stored light that leaves a color as it is. */
#define NEUTRAL_LIGHT 128

static gboolean
takes_whole_texels (const SmPipeline *pipeline, const SmLookup *lookup)
{
  return lookup->sampling == SM_SAMPLING_NEAREST || lookup->crisp ||
         sm_pipeline_get_look (pipeline)->pixel_art;
}

SmDepth
sm_engine_map_depth (const SmPipeline *pipeline, const SmLookup *lookup)
{
  return takes_whole_texels (pipeline, lookup) &&
                 MAX (lookup->skin_size[0], lookup->skin_size[1]) <= SM_CODE_RANGE
             ? SM_DEPTH_U8
             : SM_DEPTH_U16;
}

gboolean
sm_engine_map_is_lit (const SmPipeline *pipeline)
{
  return sm_pipeline_get_front (pipeline)->shading ||
         ! sm_look_is_plain (sm_pipeline_get_look (pipeline));
}

/* Merges a block of the clean map into one pixel. A mean of coordinates could fall between two
 * islands, so this takes those of the covered pixel that is nearest to the mean. */
static void
merge_block (const SmRaster *clean, const SmRect *block, gfloat *merged)
{
  gfloat sum[3] = { 0 }, nearest = INFINITY;

  for (gint y = block->y; y < block->y + block->height; y++)
    for (gint x = block->x; x < block->x + block->width; x++)
      {
        const gfloat *pixel = sm_raster_at (clean, x, y);

        sum[0] += pixel[2] > 0 ? pixel[0] * pixel[2] : 0;
        sum[1] += pixel[2] > 0 ? pixel[1] * pixel[2] : 0;
        sum[2] += pixel[2];
      }

  merged[0] = merged[1] = 0;
  merged[2] = sum[2] / (block->width * block->height);
  merged[3] = 1;

  for (gint y = block->y; y < block->y + block->height && sum[2] > 0; y++)
    for (gint x = block->x; x < block->x + block->width; x++)
      {
        const gfloat *pixel = sm_raster_at (clean, x, y);
        gfloat        du = pixel[0] - sum[0] / sum[2], dv = pixel[1] - sum[1] / sum[2];

        if (pixel[2] > 0 && du * du + dv * dv < nearest)
          {
            nearest = du * du + dv * dv;
            merged[0] = pixel[0];
            merged[1] = pixel[1];
          }
      }
}

/* Whole texels serve where the lookup takes the nearest anyway. Then a coordinate is put on its
 * texel's center, where no engine's rounding can tip it over to the next. */
static gfloat
encode (gfloat position, gint size, gboolean whole_texels, SmDepth depth)
{
  gint texel = MIN ((gint) (sm_saturate (position) * size), size - 1);

  if (depth == SM_DEPTH_U8)
    return texel / 255.0f;

  return whole_texels ? (texel + 0.5f) / size : CLAMP (position, 0.5f / size, 1 - 0.5f / size);
}

/* The rows of @clean from @top to @bottom, @step times smaller, as the engine's map. */
static SmRaster *
encode_rows (const SmPipeline *pipeline,
             const SmLookup   *lookup,
             const SmRaster   *clean,
             gint              top,
             gint              bottom,
             gint              step,
             GError          **error)
{
  gboolean  whole_texels = takes_whole_texels (pipeline, lookup);
  SmRaster *rows =
      sm_raster_new (sm_result_size (clean->width, step), sm_result_size (bottom - top, step),
                     sm_engine_map_depth (pipeline, lookup), error);

  for (gint y = 0; rows && y < rows->height; y++)
    for (gint x = 0; x < rows->width; x++)
      {
        SmRect block = { x * step, top + y * step, MIN (step, clean->width - x * step),
                         MIN (step, bottom - top - y * step) };
        gfloat pixel[4];

        merge_block (clean, &block, pixel);
        for (gint axis = 0; axis < 2 && pixel[2] > 0; axis++)
          pixel[axis] = encode (pixel[axis], lookup->skin_size[axis], whole_texels, rows->depth);

        sm_raster_set (rows, x, y, 1, pixel);
      }

  return rows;
}

/* Cleans the rows from @top to @bottom, which lie in one row of frames. */
static SmRaster *
clean_rows (const SmLookup *lookup, SmSource *map, gint top, gint bottom, GError **error)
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

static gulong
count_outside (const SmRaster *clean, gint top, gint bottom)
{
  const gfloat *end = sm_raster_at (clean, 0, bottom);
  gulong        count = 0;

  for (const gfloat *pixel = sm_raster_at (clean, 0, top); pixel < end; pixel += 4)
    count += pixel[3] == SM_MARK_OUTSIDE;

  return count;
}

static gboolean
stream_plain_map (SmPipeline            *pipeline,
                  const SmLookup        *lookup,
                  const SmEngineMapSink *sink,
                  SmReport              *report,
                  GError               **error)
{
  SmSource *map = sm_pipeline_get_front (pipeline)->map;
  gint      step = lookup->downscale, margin = sm_surfaces_margin (lookup);
  gint      frame_height = lookup->frame_height ? lookup->frame_height : map->height;
  gint      strip = sm_result_size (sm_source_strip_rows (map) / 2, step) * step;
  gulong    outside = 0;

  for (gint top = 0, bottom; top < map->height; top = bottom)
    {
      gint                 frame_top = top / frame_height * frame_height;
      gint                 frame_bottom = MIN (frame_top + frame_height, map->height);
      gint                 first = MAX (top - margin, frame_top);
      g_autoptr (SmRaster) clean = NULL;
      g_autoptr (SmRaster) rows = NULL;

      bottom = MIN (top + strip, frame_bottom);
      clean = clean_rows (lookup, map, first, MIN (bottom + margin, frame_bottom), error);
      rows = clean ? encode_rows (pipeline, lookup, clean, top - first, bottom - first, step, error)
                   : NULL;
      if (! rows || ! sink->write (sink->map, top / step, rows, error))
        return FALSE;
      outside += count_outside (clean, top - first, bottom - first);
    }

  sm_plan_warn_outside (report, outside);

  return TRUE;
}

/* An SmWriteFunc for sprites in a white skin, or for multipliers in linear light. */
static gboolean
write_light (gpointer data, gint y, SmRaster *rows, GError **error)
{
  const SmEngineMapSink *sink = data;
  g_autofree gfloat     *row = g_new (gfloat, 4 * (gsize) rows->width);
  g_autoptr (SmRaster)   light = sm_raster_new (rows->width, rows->height, SM_DEPTH_U8, error);

  for (gint j = 0; light && j < rows->height; j++)
    {
      sm_raster_get (rows, 0, j, rows->width, row);
      for (gint i = 0; i < 4 * rows->width; i++)
        row[i] = i % 4 == 3 ? 1 : sqrtf (MAX (row[i], 0)) * NEUTRAL_LIGHT / 255;
      sm_raster_set (light, 0, j, rows->width, row);
    }

  return light && sink->write (sink->light, y, light, error);
}

static gboolean
write_outlined_map (SmPipeline            *pipeline,
                    const SmLookup        *lookup,
                    const SmEngineMapSink *sink,
                    SmReport              *report,
                    GError               **error)
{
  SmRect               size = sm_pipeline_get_bounds (pipeline);
  g_autoptr (SmRaster) map =
      sm_raster_new (size.width, size.height, sm_engine_map_depth (pipeline, lookup), error);

  return map &&
         stream_plain_map (pipeline, lookup,
                           &(SmEngineMapSink) { .write = sm_engine_collect_rows, .map = map },
                           report, error) &&
         sm_pipeline_outline_map (pipeline, lookup, map, error) &&
         sink->write (sink->map, 0, map, error);
}

static gboolean
write_pixel_art (SmPipeline            *pipeline,
                 const SmLookup        *lookup,
                 const SmRaster        *skin,
                 const SmEngineMapSink *sink,
                 GError               **error)
{
  g_auto (SmSpriteParts) parts = { 0 };
  g_autoptr (SmRaster)   map =
      sm_pipeline_take_apart (pipeline, lookup, skin, &parts, error)
            ? encode_rows (pipeline, lookup, parts.map, 0, parts.map->height, 1, error)
            : NULL;

  return map && sink->write (sink->map, 0, map, error) &&
         write_light ((gpointer) sink, 0, parts.light, error);
}

gboolean
sm_engine_map_stream (SmPipeline            *pipeline,
                      const SmLookup        *lookup,
                      const SmRaster        *skin,
                      const SmEngineMapSink *sink,
                      SmReport              *report,
                      GError               **error)
{
  SmSource     *map = sm_pipeline_get_front (pipeline)->map;
  const SmLook *look = sm_pipeline_get_look (pipeline);

  if (! sm_plan_check_frames (map, lookup->frame_width, lookup->frame_height, lookup->downscale,
                              error))
    return FALSE;

  if (look->pixel_art)
    return write_pixel_art (pipeline, lookup, skin, sink, error);

  return (look->outline == SM_OUTLINE_NONE
              ? stream_plain_map (pipeline, lookup, sink, report, error)
              : write_outlined_map (pipeline, lookup, sink, report, error)) &&
         (! sm_engine_map_is_lit (pipeline) ||
          sm_pipeline_stream_light (pipeline, lookup, write_light, (gpointer) sink, error));
}

gboolean
sm_engine_collect_rows (gpointer data, gint y, SmRaster *rows, GError **error)
{
  memcpy (sm_raster_at (data, 0, y), rows->data, sm_raster_size (rows));

  return TRUE;
}
