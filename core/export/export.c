/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/export.h"

#include <glib/gi18n-lib.h>

#include "core/document/grid.h"
#include "core/export/engine-map.h"
#include "core/export/map-files.h"

SmOutputSet *
sm_export_begin (const SmExport *export,
                 const gchar *name,
                 GPtrArray   *endings,
                 SmReport    *report,
                 GError     **error)
{
  return sm_output_set_new (&(SmOutputPlan) { .folder = export->options->output,
                                              .name = name,
                                              .suffix = "_export",
                                              .note = "_map.txt",
                                              .endings = endings },
                            report, error);
}

SmRecord *
sm_export_find_grid (const SmPasses *passes, const SmLookupOptions *options, GError **error)
{
  g_autoptr (SmRecord) record = sm_record_copy (passes->record);
  SmSource            *map = sm_passes_piece (passes, 0)->surface.map;
  SmSheet             *sheet = &record->sheet;
  gint                 downscale = MAX (options->downscale, 1);

  /* Cells of another size are other cells. */
  if (options->frame_width != sheet->frame_width || options->frame_height != sheet->frame_height)
    {
      sheet->frame_count = 0;
      record->has_pivot = FALSE;
      g_ptr_array_set_size (record->clips, 0);
    }

  sheet->width = map->width;
  sheet->height = map->height;
  sheet->frame_width = MIN (options->frame_width, map->width);
  sheet->frame_height = MIN (options->frame_height, map->height);
  sheet->frame_count = sheet->frame_width && sheet->frame_height
                           ? MIN (sheet->frame_count, sm_grid_count_cells (sheet))
                           : 0;
  if (sheet->frame_count == 0)
    {
      if (! sm_source_fetch (map, 0, map->height, error))
        return NULL;
      sm_grid_complete (sheet, map->pixels);
    }

  if (! sm_plan_check_frames (map, sheet->frame_width, sheet->frame_height, downscale, error))
    return NULL;

  return g_steal_pointer (&record);
}

/* The exported map's record, by which Skinmap can take it in again. */
static SmRecord *
describe_map (const SmPipeline *pipeline, const SmLookup *lookup)
{
  SmRecord *record = sm_record_copy (sm_pipeline_get_passes (pipeline)->record);
  SmSheet  *sheet = &record->sheet;
  SmRect    size = sm_pipeline_get_bounds (pipeline);
  gint      width = MIN (lookup->frame_width / lookup->downscale, size.width);
  gint      height = MIN (lookup->frame_height / lookup->downscale, size.height);

  if (lookup->frame_width != sheet->frame_width || lookup->frame_height != sheet->frame_height ||
      lookup->downscale != MAX (sheet->supersample, 1))
    {
      sheet->frame_count = 0;
      record->has_pivot = FALSE;
      g_ptr_array_set_size (record->clips, 0);
    }

  sheet->width = size.width;
  sheet->height = size.height;
  sheet->frame_width = width ? width : size.width;
  sheet->frame_height = height ? height : size.height;
  sheet->supersample = 1;
  sheet->scaled = FALSE;

  record->addressing.encoding = sm_engine_map_depth (pipeline, lookup) == SM_DEPTH_U8
                                    ? SM_ENCODING_TEXEL
                                    : SM_ENCODING_SCALED;
  record->addressing.skin_size[0] = lookup->skin_size[0];
  record->addressing.skin_size[1] = lookup->skin_size[1];
  record->passes = 0;
  g_clear_pointer (&record->id, g_free);
  g_clear_pointer (&record->style, g_free);
  g_ptr_array_set_size (record->pieces, 0);
  g_array_set_size (record->key_frames, 0);
  g_array_set_size (record->fingerprint, 0);

  return record;
}

static gboolean
write_map (const SmExport *export,
           const SmMapFormat *format,
           const SmLookup    *lookup,
           SmRaster          *skin,
           SmOutputSet       *set,
           GError           **error)
{
  g_autoptr (SmRecord)    record = describe_map (export->pipeline, lookup);
  g_autofree gchar       *comment = sm_record_to_string (record);
  SmRect                  size = sm_pipeline_get_bounds (export->pipeline);
  g_autoptr (SmMapWriter) map = sm_map_writer_new (format, set, 0, &size, comment, error);
  g_autoptr (SmMapWriter) light =
      map && format->lit ? sm_map_writer_new_light (set, 0, &size, error) : NULL;
  SmEngineMapSink sink = { .write = sm_map_writer_write, .map = map, .light = light };

  return map && (light || ! format->lit) &&
         sm_engine_map_stream (export->pipeline, lookup, skin, &sink, export->report, error) &&
         sm_map_format_write_shaders (format, set, &record->sheet, skin, error);
}

gboolean
sm_export_shaders (const SmExport *export, GError **error)
{
  SmRaster               *skin = sm_export_skins_load_first (export->skins, export->report, error);
  g_autofree gchar       *name = sm_engine_name (export->name);
  g_autofree gchar       *place = g_file_get_parse_name (export->options->output);
  g_autoptr (GPtrArray)   endings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (SmOutputSet) set = NULL;
  SmMapFormat             format = { .options = export->options };
  SmLookup                lookup;

  if (! skin)
    return FALSE;
  if (export->skins->skins->len > 1)
    sm_report_note (export->report,
                    _ ("Shaders need only one skin. The game can load the others as they are."));

  sm_pipeline_resolve (export->pipeline, skin, &lookup, export->report, NULL);
  format.depth = sm_engine_map_depth (export->pipeline, &lookup);
  format.lit = sm_engine_map_is_lit (export->pipeline);
  sm_map_format_list_endings (&format, 1, endings);

  set = sm_export_begin (export, name, endings, export->outcome, error);
  if (! set || ! write_map (export, &format, &lookup, skin, set, error) ||
      ! sm_output_set_commit (set, export->report, error))
    return FALSE;

  sm_report_note (export->outcome,
                  _ ("Wrote “%1$s_map.png”, “%1$s_skin.png” and the shaders to “%2$s”. "
                     "“%1$s_map.txt” tells how to import them."),
                  sm_output_set_get_name (set), place);
  if (format.depth != SM_DEPTH_U8 && sm_export_is_for (export->options, SM_ENGINE_GODOT))
    sm_report_note (export->outcome, _ ("The map needs 16 bits. In Godot, use “%s_map.exr”."),
                    sm_output_set_get_name (set));

  return TRUE;
}
