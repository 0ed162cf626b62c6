/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/learned-map.h"

#include <glib/gi18n-lib.h>

#include "core/document/grid.h"
#include "core/io/deflate.h"
#include "core/io/json.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/parasites.h"
#include "plugin/gimp/pixels/pixels.h"

/* This holds JSON with its "version", "mirror", and the "crc32" of the map as it was learned. */
#define PARASITE "skinmap-learned"
#define VERSION  1

static guint32
checksum (const SmRaster *pixels)
{
  return sm_crc32 (0, pixels->data, sm_raster_size (pixels));
}

void
sm_learned_map_remember (GimpLayer *map, const SmRaster *pixels, gboolean mirror)
{
  g_autoptr (JsonObject) object = json_object_new ();
  g_autofree gchar      *text = NULL;

  json_object_set_int_member (object, "version", VERSION);
  json_object_set_boolean_member (object, "mirror", mirror);
  json_object_set_int_member (object, "crc32", checksum (pixels));
  text = sm_json_to_string (object, FALSE);
  sm_item_store_text (GIMP_ITEM (map), PARASITE, text);
}

static JsonObject *
recall (GimpDrawable *map)
{
  g_autofree gchar      *text = sm_item_stored_text (GIMP_ITEM (map), PARASITE);
  g_autoptr (JsonObject) object = text ? sm_json_parse (text, strlen (text), PARASITE, NULL) : NULL;

  return sm_json_int (object, "version", 0) == VERSION ? g_steal_pointer (&object) : NULL;
}

gboolean
sm_learned_map_mirrors (GimpDrawable *map)
{
  g_autoptr (JsonObject) object = recall (map);

  return sm_json_boolean (object, "mirror", TRUE);
}

gboolean
sm_learned_map_is_edited (GimpDrawable *map)
{
  g_autoptr (JsonObject) object = recall (map);
  g_autoptr (SmRaster)   pixels = object ? sm_pixels_read_stored (map, NULL, NULL) : NULL;

  return pixels && checksum (pixels) != sm_json_number (object, "crc32", -1);
}

SmRecord *
sm_learned_map_merge_record (GimpDrawable *old_map, SmRecord *learned, SmReport *report)
{
  g_autoptr (SmRecord) old = sm_drawable_peek_record (old_map);
  SmRecord            *record;

  /* Clips count cells, and the pivot lies in one. */
  if (old->sheet.frame_width != learned->sheet.frame_width ||
      old->sheet.frame_height != learned->sheet.frame_height ||
      old->sheet.width != learned->sheet.width ||
      ! sm_record_clips_fit (old, sm_grid_count_cells (&learned->sheet)))
    {
      if (old->clips->len > 0)
        sm_report_warn (report, _ ("The frames have changed, so the map’s clips no longer fit. "
                                   "Name them again in Export for Game Engine."));
      record = sm_record_copy (learned);
      record->sheet.fps = old->sheet.fps;

      return record;
    }

  record = sm_record_copy (old);
  record->sheet = learned->sheet;
  record->sheet.fps = old->sheet.fps;
  record->addressing = learned->addressing;
  g_array_set_size (record->key_frames, 0);
  g_array_append_vals (record->key_frames, learned->key_frames->data, learned->key_frames->len);
  for (guint i = 0; i < old->clips->len; i++)
    record->sheet.frame_count =
        MAX (record->sheet.frame_count, sm_clip_last_cell (old->clips->pdata[i], 0) + 1);

  return record;
}

void
sm_learned_map_take_over (GimpLayer *map, GimpDrawable *old_map)
{
  GimpItem      *item = GIMP_ITEM (map), *old = GIMP_ITEM (old_map);
  g_auto (GStrv) names = gimp_item_get_parasite_list (old);
  SmRect         bounds = sm_drawable_bounds (old_map);

  for (gint i = 0; names && names[i]; i++)
    {
      GimpParasite *parasite = gimp_item_get_parasite (old, names[i]);

      gimp_item_attach_parasite (item, parasite);
      gimp_parasite_free (parasite);
    }

  gimp_layer_set_offsets (map, bounds.x, bounds.y);
  gimp_item_set_color_tag (item, gimp_item_get_color_tag (old));
  gimp_item_set_lock_content (item, gimp_item_get_lock_content (old));
  gimp_item_set_lock_position (item, gimp_item_get_lock_position (old));
}
