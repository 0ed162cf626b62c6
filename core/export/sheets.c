/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Exports the plain sheet. File > Export cannot, since a character's skins lie beside it. */

#include "core/export/export.h"

#include <glib/gi18n-lib.h>

#include "core/dress/dress.h"
#include "core/export/names.h"

#define ENDING "_sheet.png"
#define NOTE   "_map.txt"

static GPtrArray *
list_endings (const SmWardrobe *wardrobe)
{
  GPtrArray       *endings = g_ptr_array_new_with_free_func (g_free);
  g_auto (SmNames) names = { .for_files = TRUE };

  for (guint i = 0; i < wardrobe->skins->len; i++)
    {
      g_autofree gchar *name = sm_export_file_name (sm_wardrobe_skin (wardrobe, i)->name);
      g_autofree gchar *stem =
          sm_names_claim (&names, name, (const gchar *const[]) { ENDING, NULL });

      g_ptr_array_add (endings, g_strconcat ("-", stem, ENDING, NULL));
    }

  return endings;
}

static gboolean
write_sheet (const SmExport *export,
             SmCostume        *costume,
             SmOutputSet      *set,
             const gchar      *ending,
             const SmProgress *progress,
             GError          **error)
{
  gboolean             is_plain = costume->skin->depth != SM_DEPTH_FLOAT && ! costume->skin->linear;
  g_autoptr (SmRaster) sheet = sm_dress_in_memory (
      export->pipeline, costume, is_plain && costume->skin->depth == SM_DEPTH_U8, progress, error);
  g_autoptr (SmRaster) converted =
      sheet && ! is_plain ? export->wardrobe->codec->to_png_depth (sheet, error) : NULL;
  const SmRaster *picture = is_plain ? sheet : converted;

  sm_report_merge_apart (export->report, costume->report, NULL,
                         sm_wardrobe_skin (export->wardrobe, costume->number)->name);

  return picture && sm_output_set_write_picture (set, ending, picture, NULL, error);
}

static gboolean
write_note (const SmExport *export, SmOutputSet *set, GError **error)
{
  const SmRecord     *record = export->record;
  gint                factor = export->pipeline->cells.downscale;
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_append_printf (
      text, _ ("Each frame is %d × %d pixels. Cells are counted from 0, in reading order."),
      record->sheet.frame_width / factor, record->sheet.frame_height / factor);
  g_string_append (text, "\n\n");
  for (guint i = 0; i < record->clips->len; i++)
    for (gint direction = 0; direction < sm_record_count_directions (record); direction++)
      {
        const SmClip     *clip = record->clips->pdata[i];
        g_autofree gchar *facing = sm_record_direction_name (record, direction);

        g_string_append_printf (text, _ ("%s, facing %s: cells %d to %d, at %.4g frames a second."),
                                clip->name, facing, clip->first_cells[direction],
                                sm_clip_last_cell (clip, direction), clip->fps);
        g_string_append_c (text, '\n');
      }

  return sm_output_set_write (set, NOTE, text->str, text->len, error);
}

gboolean
sm_export_sheets (const SmExport *export, GError **error)
{
  g_autoptr (SmCostume)   first = sm_export_take_first_skin (export, error);
  g_autoptr (GPtrArray)   endings = list_endings (export->wardrobe);
  g_autofree gchar       *name = sm_export_file_name (export->name);
  g_autofree gchar       *place = g_file_get_parse_name (export->options->output);
  g_autoptr (SmOutputSet) set = first ? sm_export_begin (export, name, endings, error) : NULL;
  SmRounds                rounds = { .most = 1 };

  while (set && rounds.next < endings->len)
    {
      g_autoptr (GPtrArray) costumes = sm_export_take_round (export, &rounds, export->report);
      SmCostume            *costume = costumes->len > 0 ? costumes->pdata[0] : NULL;
      SmProgressPart        part;

      if (costume && ! write_sheet (export, costume, set, endings->pdata[costume->number],
                                    sm_progress_part (&part, export->progress,
                                                      (gdouble) costume->number / endings->len,
                                                      1.0 / endings->len),
                                    error))
        return FALSE;
    }

  if (! set || ! write_note (export, set, error) ||
      ! sm_output_set_commit (set, export->report, error))
    return FALSE;

  sm_report_note (
      export->outcome,
      _ ("Wrote the sheet in each skin to “%s”. “%s_map.txt” tells where its clips lie."), place,
      sm_output_set_get_name (set));

  return TRUE;
}
