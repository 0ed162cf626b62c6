/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/export.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/grid.h"
#include "core/export/engine-map.h"
#include "core/export/map-files.h"
#include "core/export/shader-extras.h"

/* Two of them and an ending stay within the 255 bytes that file systems allow. */
#define MAX_NAME_BYTES 96

/* The files are named in URLs too, where PixiJS also reads braces and "@2x". */
gchar *
sm_export_file_name (const gchar *text)
{
  gchar       *name = g_strdelimit (sm_engine_name (text), "#%@{}", '_');
  const gchar *end;

  g_utf8_validate_len (name, MIN (strlen (name), MAX_NAME_BYTES), &end);
  name[end - name] = '\0';

  return name;
}

SmOutputSet *
sm_export_begin (const SmExport *export, const gchar *name, GPtrArray *endings, GError **error)
{
  return sm_output_set_new (&(SmOutputPlan) { .folder = export->options->output,
                                              .name = name,
                                              .suffix = "_export",
                                              .note = "_map.txt",
                                              .endings = endings,
                                              .source = export->source,
                                              .name_is_typed = *export->options->prefix != '\0' },
                            export->outcome, error);
}

GPtrArray *
sm_export_take_round (const SmExport *export, SmRounds *rounds, SmReport *report)
{
  GPtrArray *costumes = sm_wardrobe_take_round (export->wardrobe, export->pipeline, rounds);

  for (guint i = 0; i < costumes->len; i++)
    {
      const SmCostume *costume = costumes->pdata[i];

      if (costume->skin)
        continue;

      sm_report_warn (report, _ ("A skin was left out: %s"), costume->error->message);
      g_ptr_array_remove_index (costumes, i--);
    }

  return costumes;
}

SmCostume *
sm_export_take_first_skin (const SmExport *export, GError **error)
{
  g_autoptr (SmReport) failures = sm_report_new ();
  SmRounds             rounds = { .most = 1 };

  while (rounds.next < export->wardrobe->skins->len)
    {
      g_autoptr (GPtrArray) costumes = sm_export_take_round (export, &rounds, failures);
      SmCostume *first = costumes->len > 0 ? g_ptr_array_steal_index (costumes, 0) : NULL;
      SmSkin    *skin = first ? sm_wardrobe_skin (export->wardrobe, first->number) : NULL;

      if (! first)
        continue;

      if (! skin->pixels)
        skin->pixels = sm_raster_ref (first->skin);
      sm_report_merge (export->report, failures, NULL);
      return first;
    }

  sm_fail (error, SM_ERROR_INPUT, "%s",
           failures->warnings->len > 0
               ? (const gchar *) failures->warnings->pdata[0]
               : _ ("No skin was given. Choose a layer, or a file or folder of skins."));

  return NULL;
}

SmRecord *
sm_export_find_grid (const SmCharacter *character, const SmLookupOptions *given, GError **error)
{
  g_autoptr (SmRecord) record = sm_record_copy (character->record);
  g_autoptr (SmPasses) passes = NULL;
  SmSheet             *sheet = &record->sheet;
  SmLookupOptions      options = *given;
  SmSource            *map;

  /* It has laid out its own. */
  if (character->maker)
    return g_steal_pointer (&record);

  passes = sm_character_open (character, NULL, NULL, error);
  if (! passes)
    return NULL;

  map = sm_passes_piece (passes, 0)->surface.map;
  sm_lookup_options_complete (&options, character);

  /* Cells of another size are other cells. */
  if (options.frame_width != sheet->frame_width || options.frame_height != sheet->frame_height)
    {
      sheet->frame_count = 0;
      record->has_pivot = FALSE;
      g_ptr_array_set_size (record->clips, 0);
    }

  sheet->width = map->width;
  sheet->height = map->height;
  sheet->frame_width = MIN (options.frame_width, map->width);
  sheet->frame_height = MIN (options.frame_height, map->height);
  sheet->frame_count = sheet->frame_width && sheet->frame_height
                           ? MIN (sheet->frame_count, sm_grid_count_cells (sheet))
                           : 0;
  if (sheet->frame_count == 0)
    {
      if (! sm_source_fetch (map, 0, map->height, error))
        return NULL;
      sm_grid_complete (sheet, map->pixels);
    }

  if (! sm_plan_check_frames (map, sheet->frame_width, sheet->frame_height, options.downscale,
                              error))
    return NULL;

  return g_steal_pointer (&record);
}

/* The exported map's record, by which Skinmap can take it in again. */
static SmRecord *
describe_map (const SmPipeline *pipeline,
              const SmRecord   *named,
              const SmLookup   *lookup,
              SmDepth           depth)
{
  SmRecord *record = sm_record_copy (pipeline->character->record);
  SmSheet  *sheet = &record->sheet;
  SmRect    size = { 0, 0, pipeline->cells.width, pipeline->cells.height };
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
  sm_shader_record_take_clips (record, named, lookup->downscale);

  record->addressing.encoding = depth == SM_DEPTH_U8 ? SM_ENCODING_TEXEL : SM_ENCODING_SCALED;
  record->addressing.skin_size[0] = lookup->skin_size[0];
  record->addressing.skin_size[1] = lookup->skin_size[1];
  record->passes = 0;
  record->stamped = FALSE;
  g_clear_pointer (&record->id, g_free);
  g_clear_pointer (&record->style, g_free);
  g_ptr_array_set_size (record->pieces, 0);
  g_array_set_size (record->key_frames, 0);
  g_array_set_size (record->fingerprint, 0);

  return record;
}

typedef struct
{
  SmEngineMap *engine_map;
  SmMapWriter *map;
  SmMapWriter *light;
} MapFiles;

static gboolean
write_block (gpointer data, SmBlock *block, gint piece, GError **error)
{
  const MapFiles *files = data;

  return sm_engine_map_write (files->engine_map, block, sm_map_writer_write, files->map,
                              files->light, error);
}

static gboolean
write_map (const SmExport *export,
           const SmMapFormat *format,
           SmEngineMap       *engine_map,
           SmOutputSet       *set,
           GError           **error)
{
  SmCostume           *costume = engine_map->costume;
  g_autoptr (SmRecord) record =
      describe_map (export->pipeline, export->record, &costume->lookup, format->depth);
  g_autofree gchar       *comment = sm_record_to_string (record);
  SmRect                  size = { 0, 0, record->sheet.width, record->sheet.height };
  g_autoptr (SmMapWriter) map = sm_map_writer_new (format, set, 0, &size, comment, error);
  g_autoptr (SmMapWriter) light =
      map && format->lit ? sm_map_writer_new (NULL, set, 0, &size, NULL, error) : NULL;
  SmMapFormat described = *format;
  SmSink      sink = { .visit = write_block, .data = &(MapFiles) { engine_map, map, light } };

  if (! map || (! light && format->lit) ||
      ! sm_dress (export->pipeline, NULL, 0, &sink, export->progress, error))
    return FALSE;

  sm_tally_report (&costume->tally, export->report);

  described.record = record;

  return sm_map_format_write_shaders (&described, set, &record->sheet, costume->skin, error);
}

/* The map in its grid, its light, the first skin and the shaders. */
static gboolean
export_shaders (const SmExport *export, GError **error)
{
  g_autoptr (SmCostume)   costume = sm_export_take_first_skin (export, error);
  g_autofree gchar       *name = sm_engine_name (export->name);
  g_autofree gchar       *place = g_file_get_parse_name (export->options->output);
  g_autoptr (GPtrArray)   endings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (SmOutputSet) set = NULL;
  SmMapFormat             format = { .options = export->options };
  g_auto (SmEngineMap)    engine_map = { 0 };

  if (! costume)
    return FALSE;

  sm_report_merge (export->report, costume->report, NULL);
  engine_map = sm_engine_map_new (export->pipeline, costume);
  format.depth = engine_map.depth;
  format.lit = engine_map.lit;
  sm_map_format_list_endings (&format, 1, endings);

  set = sm_export_begin (export, name, endings, error);
  if (! set || ! write_map (export, &format, &engine_map, set, error) ||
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

gboolean
sm_export_write (const SmExport *export, GError **error)
{
  if (export->options->engine == SM_ENGINE_STRIPS &&
      (export->options->contents == SM_CONTENTS_SHADERS ||
       export->options->contents == SM_CONTENTS_BOTH))
    return sm_fail (
        error, SM_ERROR_INPUT,
        _ ("Strips have no shaders. Write finished sprites, or choose another engine."));

  if (export->options->contents == SM_CONTENTS_SHADERS)
    return export_shaders (export, error);

  return export->options->contents == SM_CONTENTS_SHEET ? sm_export_sheets (export, error)
                                                        : sm_export_sprites (export, error);
}
