/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/strips.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/export/game-json.h"
#include "core/export/names.h"

/* With a set's name and a skin's, it stays within the 255 bytes that file systems allow. */
#define MAX_WORD_BYTES 40

static gchar *
name_animation (const SmPuppet *puppet, guint track, guint index)
{
  return g_strconcat (sm_puppet_track (puppet, track)->prefix,
                      sm_puppet_animation (puppet, index)->name, NULL);
}

/* Those of the strips, track by track, and then that of the JSON. */
void
sm_strips_list_endings (const SmPuppet *puppet, const gchar *stem, GPtrArray *endings)
{
  g_auto (SmNames) names = { .for_files = TRUE };

  for (guint track = 0; track < puppet->tracks->len; track++)
    for (guint i = 0; i < puppet->animations->len; i++)
      {
        g_autofree gchar *name = name_animation (puppet, track, i);
        g_autofree gchar *word = sm_to_ascii_word (name);
        g_autofree gchar *own =
            sm_names_claim (&names, word + MAX ((gint) strlen (word) - MAX_WORD_BYTES, 0), NULL);

        g_ptr_array_add (endings, g_strdup_printf ("%s_%s_strip%d.png", stem, own,
                                                   sm_puppet_animation (puppet, i)->frame_count));
      }
  g_ptr_array_add (endings, g_strconcat (stem, ".json", NULL));
}

static SmRaster *
draw_strip (const SmAtlas        *atlas,
            gint                  track,
            const SmClip         *animation,
            const SmAtlasPicture *sprites,
            GError              **error)
{
  const SmSheet       *grid = &atlas->puppet->grid;
  const SmAtlasFrame  *frames = sm_atlas_get_frames (atlas, track, animation);
  g_autoptr (SmRaster) strip = NULL;

  if ((gint64) animation->frame_count * grid->frame_width > SM_MAX_MAP_SIDE)
    {
      sm_fail (error, SM_ERROR_LIMIT,
               _ ("The strip of “%s” would be more than %d pixels wide. Give it fewer frames."),
               animation->name, SM_MAX_MAP_SIDE);
      return NULL;
    }

  strip = sm_raster_new (animation->frame_count * grid->frame_width, grid->frame_height,
                         SM_DEPTH_U8, error);
  for (gint i = 0; strip && i < animation->frame_count; i++)
    {
      g_autoptr (SmRaster) frame = sm_atlas_draw_frame (atlas, &frames[i], sprites, error);

      if (! frame)
        return NULL;
      sm_raster_paste (strip, i * grid->frame_width + frames[i].x, frames[i].y, frame);
    }

  return g_steal_pointer (&strip);
}

static JsonObject *
begin_description (const SmPuppet *puppet)
{
  JsonObject *root = json_object_new (), *meta, *size, *origin;

  sm_json_add_object (root, "frames");
  sm_json_add_object (root, "animations");
  sm_json_add_object (root, "strips");
  meta = sm_json_add_object (root, "meta");
  json_object_set_string_member (meta, "app", "Skinmap");
  json_object_set_string_member (meta, "version", "1");

  size = sm_json_add_object (meta, "frameSize");
  sm_json_set_number (size, "w", puppet->grid.frame_width);
  sm_json_set_number (size, "h", puppet->grid.frame_height);
  origin = sm_json_add_object (meta, "origin");
  sm_json_set_number (origin, "x", puppet->pivot_x);
  sm_json_set_number (origin, "y", puppet->pivot_y);
  sm_game_json_add_names (meta, puppet);

  return root;
}

static void
describe_strip (JsonObject     *root,
                const SmPuppet *puppet,
                guint           track,
                guint           index,
                const gchar    *image)
{
  const SmClip     *animation = sm_puppet_animation (puppet, index);
  g_autofree gchar *name = name_animation (puppet, track, index);
  JsonObject       *strip = sm_json_add_object (sm_json_object (root, "strips"), name);
  JsonArray        *keys = sm_json_add_array (sm_json_object (root, "animations"), name);

  json_object_set_string_member (strip, "image", image);
  json_object_set_boolean_member (strip, "loop", animation->loop);
  for (gint i = 0; i < animation->frame_count; i++)
    {
      g_autofree gchar *key = g_strdup_printf ("%s/%d", name, i);
      JsonObject       *entry = sm_json_add_object (sm_json_object (root, "frames"), key);

      json_array_add_string_element (keys, key);
      sm_json_set_number (entry, "duration", sm_clip_milliseconds (animation, i));
      if (track == 0)
        sm_game_json_add_frame (entry, puppet, animation, i);
    }
}

gboolean
sm_strips_write (SmOutputSet          *set,
                 const gchar          *stem,
                 const SmAtlas        *atlas,
                 const SmAtlasPicture *sprites,
                 GError              **error)
{
  const SmPuppet        *puppet = atlas->puppet;
  g_autoptr (GPtrArray)  endings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (JsonObject) root = begin_description (puppet);
  g_autofree gchar      *text = NULL;

  sm_strips_list_endings (puppet, stem, endings);
  for (guint i = 0; i + 1 < endings->len; i++)
    {
      guint             track = i / puppet->animations->len, index = i % puppet->animations->len;
      g_autofree gchar *image = g_strconcat (sm_output_set_get_name (set), endings->pdata[i], NULL);
      g_autoptr (SmRaster) strip =
          draw_strip (atlas, track, sm_puppet_animation (puppet, index), sprites, error);

      if (! strip || ! sm_output_set_write_picture (set, endings->pdata[i], strip, NULL, error))
        return FALSE;
      describe_strip (root, puppet, track, index, image);
    }

  text = sm_json_to_string (root, FALSE);

  return sm_output_set_write (set, endings->pdata[endings->len - 1], text, strlen (text), error);
}
