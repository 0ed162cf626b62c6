/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/engine-map.h"

#include <math.h>

#include "core/lookup/plan/clean.h"
#include "core/lookup/plan/surfaces.h"

/* The stored light that leaves a color as it is. */
#define NEUTRAL_LIGHT 128

/* Where the rows of one block go. */
typedef struct
{
  SmWriteFunc write;
  gpointer    data;
  gint        top; /* of the block, among the sprites */
} Target;

SmEngineMap
sm_engine_map_new (const SmPipeline *pipeline, SmCostume *costume)
{
  const SmLookup *lookup = &costume->lookup;
  gboolean        whole_texels =
      lookup->sampling == SM_SAMPLING_NEAREST || lookup->crisp || pipeline->look.pixel_art;
  gboolean narrow =
      whole_texels && MAX (lookup->skin_size[0], lookup->skin_size[1]) <= SM_CODE_RANGE;

  return (SmEngineMap) { .depth = narrow ? SM_DEPTH_U8 : SM_DEPTH_U16,
                         .lit = pipeline->has_shading || ! sm_look_is_plain (&pipeline->look),
                         .whole_texels = whole_texels,
                         .costume = costume };
}

void
sm_engine_map_clear (SmEngineMap *self)
{
  g_clear_pointer (&self->white, sm_costume_free);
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
encode_rows (const SmEngineMap *self,
             const SmRaster    *clean,
             gint               top,
             gint               bottom,
             gint               step,
             GError           **error)
{
  const gint *size = self->costume->lookup.skin_size;
  SmRaster   *rows = sm_raster_new (sm_result_size (clean->width, step),
                                    sm_result_size (bottom - top, step), self->depth, error);

  for (gint y = 0; rows && y < rows->height; y++)
    for (gint x = 0; x < rows->width; x++)
      {
        SmRect block = { x * step, top + y * step, MIN (step, clean->width - x * step),
                         MIN (step, bottom - top - y * step) };
        gfloat pixel[4];

        merge_block (clean, &block, pixel);
        for (gint axis = 0; axis < 2 && pixel[2] > 0; axis++)
          pixel[axis] = encode (pixel[axis], size[axis], self->whole_texels, rows->depth);

        sm_raster_set (rows, x, y, 1, pixel);
      }

  return rows;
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
stream_plain_map (const SmEngineMap *self,
                  const SmBlock     *block,
                  const Target      *target,
                  GError           **error)
{
  const SmLookup *lookup = &self->costume->lookup;
  SmSource       *map = block->surfaces->map;
  gint            step = lookup->downscale, margin = sm_surfaces_margin (lookup);
  gint            frame_height = lookup->frame_height ? lookup->frame_height : map->height;
  gint            strip = sm_result_size (sm_source_strip_rows (map) / 2, step) * step;

  for (gint top = 0, bottom; top < map->height; top = bottom)
    {
      gint                 frame_top = top / frame_height * frame_height;
      gint                 frame_bottom = MIN (frame_top + frame_height, map->height);
      gint                 first = MAX (top - margin, frame_top);
      g_autoptr (SmRaster) clean = NULL;
      g_autoptr (SmRaster) rows = NULL;

      bottom = MIN (top + strip, frame_bottom);
      clean = sm_map_clean_rows (lookup, map, first, MIN (bottom + margin, frame_bottom), error);
      rows = clean ? encode_rows (self, clean, top - first, bottom - first, step, error) : NULL;
      if (! rows || ! target->write (target->data, target->top + top / step, rows, error))
        return FALSE;
      self->costume->tally.outside += count_outside (clean, top - first, bottom - first);
    }

  return TRUE;
}

/* An SmWriteFunc for sprites in a white skin, or for multipliers in linear light. */
static gboolean
write_light (gpointer data, gint y, SmRaster *rows, GError **error)
{
  const Target        *target = data;
  g_autofree gfloat   *row = g_new (gfloat, 4 * (gsize) rows->width);
  g_autoptr (SmRaster) light = sm_raster_new (rows->width, rows->height, SM_DEPTH_U8, error);

  for (gint j = 0; light && j < rows->height; j++)
    {
      sm_raster_get (rows, 0, j, rows->width, row);
      for (gint i = 0; i < 4 * rows->width; i++)
        row[i] = i % 4 == 3 ? 1 : sqrtf (MAX (row[i], 0)) * NEUTRAL_LIGHT / 255;
      sm_raster_set (light, 0, j, rows->width, row);
    }

  return light && target->write (target->data, target->top + y, light, error);
}

/* Each pixel of the outline takes a neighbor's red and green, and full blue. */
static gboolean
write_outlined_map (const SmEngineMap *self,
                    const SmBlock     *block,
                    const Target      *target,
                    GError           **error)
{
  g_autoptr (SmRaster) map =
      sm_raster_new (block->rect.width, block->rect.height, self->depth, error);

  if (! map || ! stream_plain_map (self, block, &(Target) { sm_collect_rows, map }, error))
    return FALSE;

  sm_finish_map (map, &block->cells);

  return target->write (target->data, target->top, map, error);
}

static gboolean
write_plain_light (SmEngineMap *self, SmBlock *block, Target *target, GError **error)
{
  g_autoptr (SmDresser) dresser = NULL;
  g_autoptr (SmRaster)  light = NULL;

  if (! self->white)
    self->white = sm_costume_new_white (&self->costume->lookup, SM_DEPTH_U16, error);
  if (! self->white)
    return FALSE;

  self->white->skin->linear = self->white->keeps_colors = TRUE;
  if (block->look->outline == SM_OUTLINE_NONE)
    return sm_block_stream (block, self->white, write_light, target, NULL, error);

  dresser = sm_block_compile (block, &self->white->lookup, NULL, error);
  light = dresser ? sm_dresser_run (dresser, self->white, error) : NULL;

  return light && write_light (target, 0, light, error);
}

static gboolean
write_pixel_art (const SmEngineMap *self,
                 SmBlock           *block,
                 const Target      *map,
                 Target            *light,
                 GError           **error)
{
  g_autoptr (SmDresser)  dresser = sm_block_compile (block, &self->costume->lookup, NULL, error);
  g_auto (SmSpriteParts) parts = { 0 };
  g_autoptr (SmRaster)   rows =
      dresser && sm_dresser_take_apart (dresser, self->costume, &parts, error)
            ? encode_rows (self, parts.map, 0, parts.map->height, 1, error)
            : NULL;

  return rows && map->write (map->data, map->top, rows, error) &&
         write_light (light, 0, parts.light, error);
}

gboolean
sm_engine_map_write (SmEngineMap *self,
                     SmBlock     *block,
                     SmWriteFunc  write,
                     gpointer     map,
                     gpointer     light,
                     GError     **error)
{
  const SmLookup *lookup = &self->costume->lookup;
  Target to_map = { write, map, block->rect.y }, to_light = { write, light, block->rect.y };

  if (! sm_plan_check_frames (block->surfaces->map, lookup->frame_width, lookup->frame_height,
                              lookup->downscale, error))
    return FALSE;

  if (block->look->pixel_art)
    return write_pixel_art (self, block, &to_map, &to_light, error);

  return (block->look->outline == SM_OUTLINE_NONE ? stream_plain_map : write_outlined_map) (
             self, block, &to_map, error) &&
         (! self->lit || write_plain_light (self, block, &to_light, error));
}
