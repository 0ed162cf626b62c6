/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/shader-extras.h"

#include "core/style/encoding.h"
#include "core/style/finish.h"

SmRaster *
sm_shader_skin_new (const SmRaster *skin, const SmStyleOptions *style, GError **error)
{
  g_autoptr (SmRaster) copy = NULL;
  SmLook               look = { .outline = SM_OUTLINE_NONE };

  if (! style || ! (style->palette || style->colors))
    return sm_raster_encode (skin, error);

  look.palette = style->palette;
  look.colors = style->colors;
  copy = sm_raster_new (skin->width, skin->height, SM_DEPTH_U8, error);
  if (! copy)
    return NULL;

  sm_raster_recode (skin, copy);

  return sm_finish_sprites (copy, &look, NULL, NULL, NULL, error) ? g_steal_pointer (&copy) : NULL;
}

gboolean
sm_clip_options_are_set (const SmClipOptions *options)
{
  return (options->ranges && options->ranges[0]) || options->fps > 0 ||
         (options->play_once && options->play_once[0]);
}

void
sm_shader_record_take_clips (SmRecord *exported, const SmRecord *named, gint downscale)
{
  if (! named)
    return;

  exported->sheet.frame_width = sm_result_size (named->sheet.frame_width, downscale);
  exported->sheet.frame_height = sm_result_size (named->sheet.frame_height, downscale);
  exported->sheet.frame_count = named->sheet.frame_count;
  g_array_set_size (exported->yaws, named->yaws->len);
  g_ptr_array_set_size (exported->clips, 0);

  for (guint i = 0; i < named->clips->len; i++)
    {
      const SmClip *clip = named->clips->pdata[i];
      SmClip       *copy =
          sm_record_add_clip (exported, clip->name, clip->fps, clip->loop, clip->frame_count, 0, 0);

      memcpy (copy->first_cells, clip->first_cells, sizeof copy->first_cells);
      sm_clip_copy_durations (copy, clip);
    }
}

/* The note is in English, as the shaders are. */
gchar *
sm_shader_list_clips (const SmRecord *record)
{
  GString *text = g_string_new (NULL);
  gint     count = sm_record_count_directions (record);

  for (guint i = 0; i < record->clips->len; i++)
    for (gint direction = 0; direction < count; direction++)
      {
        const SmClip     *clip = record->clips->pdata[i];
        g_autofree gchar *way = count > 1 ? sm_record_direction_name (record, direction) : NULL;
        g_autofree gchar *name = g_strjoin ("_", clip->name, way, NULL);
        gchar             rate[G_ASCII_DTOSTR_BUF_SIZE];

        g_string_append_printf (text, "\n   %s: %d-%d, %s", name, clip->first_cells[direction],
                                sm_clip_last_cell (clip, direction), clip->loop ? "loops" : "once");
        for (gint frame = 0; clip->durations && frame < clip->frame_count; frame++)
          g_string_append_printf (text, "%s %d", frame == 0 ? ", milliseconds" : "",
                                  sm_clip_milliseconds (clip, frame));
        if (clip->fps > 0 && ! clip->durations)
          g_string_append_printf (text, ", %s frames a second",
                                  g_ascii_formatd (rate, sizeof rate, "%g", clip->fps));
      }

  return g_string_free (text, FALSE);
}
