/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/map.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/srgb.h"
#include "core/plan/clean.h"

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

SmRaster *
sm_engine_clean_map (const SmLookup *lookup, SmRaster *map, GError **error)
{
  gboolean whole_texels = lookup->sampling == SM_SAMPLING_NEAREST || lookup->crisp;
  SmDepth  depth = whole_texels && MAX (lookup->skin_size[0], lookup->skin_size[1]) <= SM_CODE_RANGE
                       ? SM_DEPTH_U8
                       : SM_DEPTH_U16;
  gint     step = lookup->downscale;
  g_autoptr (SmRaster) clean = sm_map_clean (lookup, map, error);
  SmRaster            *result = clean ? sm_raster_new ((map->width + step - 1) / step,
                                                       (map->height + step - 1) / step, depth, error)
                                      : NULL;

  for (gint y = 0; result && y < result->height; y++)
    for (gint x = 0; x < result->width; x++)
      {
        SmRect block = { x * step, y * step, MIN (step, map->width - x * step),
                         MIN (step, map->height - y * step) };
        gfloat pixel[4];

        merge_block (clean, &block, pixel);
        for (gint axis = 0; axis < 2 && pixel[2] > 0; axis++)
          pixel[axis] = encode (pixel[axis], lookup->skin_size[axis], whole_texels, depth);

        sm_raster_set (result, x, y, 1, pixel);
      }

  return result;
}

SmRaster *
sm_engine_light (SmPipeline *pipeline, const SmLookup *lookup, GError **error)
{
  SmRaster *light = sm_pipeline_run_blank (pipeline, lookup, error);
  guint8    codes[256];

  for (gint i = 0; i < 256; i++)
    codes[i] = sm_round (128 * sqrtf (sm_srgb_decode (i / 255.0f)));
  for (gsize i = 0; light && i < sm_raster_size (light); i++)
    light->data[i] = i % 4 == 3 ? 255 : codes[light->data[i]];

  return light;
}

static SmShaders *
describe (const SmRaster *map,
          const SmSheet  *sheet,
          const SmRaster *skin,
          gboolean        lit,
          const gchar    *name)
{
  SmShaders *shaders = sm_shaders_new ("map", lit ? "lit" : NULL, name);
  gdouble    scale[2] = { 1, 1 }, offset[2] = { 0, 0 };

  for (gint axis = 0; axis < 2 && map->depth == SM_DEPTH_U8; axis++)
    {
      scale[axis] = 255.0 / (axis ? skin->height : skin->width);
      offset[axis] = 0.5 / (axis ? skin->height : skin->width);
    }

  sm_shaders_set_numbers (shaders, "SCALE", scale, 2);
  sm_shaders_set_numbers (shaders, "OFFSET", offset, 2);
  sm_shaders_set (shaders, "EIGHT_BIT", "%s", map->depth == SM_DEPTH_U8 ? "true" : "false");
  sm_shaders_set (shaders, "FRAME_SIZE", "%d x %d", sheet->frame_width, sheet->frame_height);

  return shaders;
}

static SmOutputSet *
begin_set (GFile       *folder,
           const gchar *wanted,
           SmEngine     engine,
           gboolean     with_light,
           gboolean     with_exr,
           SmReport    *report,
           GError     **error)
{
  g_autofree gchar     *name = sm_engine_name (wanted);
  g_autoptr (GPtrArray) endings = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (endings, g_strdup ("_map.png"));
  g_ptr_array_add (endings, g_strdup ("_skin.png"));
  if (with_light)
    g_ptr_array_add (endings, g_strdup ("_light.png"));
  if (with_exr)
    g_ptr_array_add (endings, g_strdup ("_map.exr"));
  sm_shaders_list_endings ("map", engine, endings);

  return sm_output_set_new (&(SmOutputPlan) { .folder = folder,
                                              .name = name,
                                              .suffix = "_export",
                                              .note = "_map.txt",
                                              .endings = endings },
                            report, error);
}

gboolean
sm_engine_export_map (const SmRaster *map,
                      const SmSheet  *sheet,
                      const SmRaster *skin,
                      const SmRaster *light,
                      SmEngine        engine,
                      GFile          *folder,
                      const gchar    *wanted_name,
                      SmReport       *report,
                      GError        **error)
{
  gboolean needs_exr =
      map->depth != SM_DEPTH_U8 && (engine == SM_ENGINE_ALL || engine == SM_ENGINE_GODOT);
  g_autoptr (SmOutputSet) set =
      begin_set (folder, wanted_name, engine, light != NULL, needs_exr, report, error);
  g_autoptr (SmShaders) shaders = NULL;
  g_autofree gchar     *place = g_file_get_parse_name (folder);
  g_autofree gchar     *record = sm_sheet_to_string (sheet);
  const gchar          *name;

  if (! set)
    return FALSE;

  name = sm_output_set_get_name (set);
  shaders = describe (map, sheet, skin, light != NULL, name);
  if (! sm_output_set_write_picture (set, "_map.png", map, record, error) ||
      ! sm_output_set_write_picture (set, "_skin.png", skin, NULL, error) ||
      (light && ! sm_output_set_write_picture (set, "_light.png", light, NULL, error)) ||
      (needs_exr && ! sm_output_set_write_picture (set, "_map.exr", map, NULL, error)) ||
      ! sm_shaders_write (shaders, engine, set, error) ||
      ! sm_output_set_commit (set, report, error))
    return FALSE;

  sm_report_note (report,
                  _ ("Wrote “%1$s_map.png”, “%1$s_skin.png” and the shaders to “%2$s”. "
                     "“%1$s_map.txt” tells how to import them."),
                  name, place);
  if (needs_exr)
    sm_report_note (report, _ ("The map needs 16 bits. In Godot, use “%s_map.exr”."), name);

  return TRUE;
}
