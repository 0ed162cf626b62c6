/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/learn-sheets.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/strokes.h"
#include "plugin/gimp/documents/keys.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/parasites.h"
#include "plugin/gimp/pixels/pixels.h"

/* The role is "map", "examples", "correction", "unsure", "keys" or "body". */
#define ROLE_PARASITE "skinmap-learn"
#define ROLE_PREFIX   "skinmap-learn version=1 role="

void
sm_layer_set_learn_role (GimpLayer *layer, const gchar *role)
{
  g_autofree gchar *text = g_strconcat (ROLE_PREFIX, role, NULL);

  sm_item_store_text (GIMP_ITEM (layer), ROLE_PARASITE, text);
}

gboolean
sm_drawable_has_learn_role (GimpDrawable *drawable, const gchar *role)
{
  g_autofree gchar *text = sm_item_stored_text (GIMP_ITEM (drawable), ROLE_PARASITE);
  g_autofree gchar *wanted = g_strconcat (ROLE_PREFIX, role, NULL);

  return g_strcmp0 (text, wanted) == 0;
}

GimpLayer *
sm_image_find_learn_role (GimpImage *image, const gchar *role)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (image);

  for (guint i = 0; i < layers->len; i++)
    if (sm_drawable_has_learn_role (layers->pdata[i], role))
      return layers->pdata[i];

  return NULL;
}

static gchar *
correction_name (const gchar *layer_name)
{
  return g_strdup_printf (_ ("%s, corrected"), layer_name);
}

/* Skinmap's maps, passes and guides are no drawings; the sprites that it made are. */
static gboolean
is_drawing (GimpDrawable *layer)
{
  g_autoptr (SmRecord) record = sm_drawable_peek_record (layer);

  return ! GIMP_IS_GROUP_LAYER (layer) && ! GIMP_IS_TEXT_LAYER (layer) &&
         record->addressing.encoding == SM_ENCODING_UNKNOWN &&
         ! sm_drawable_get_pass (layer, NULL, NULL) &&
         ! (sm_drawable_is_result (layer) && gimp_item_get_lock_content (GIMP_ITEM (layer)));
}

static GPtrArray *
list_layers (GimpDrawable *sheets, gboolean all_layers, GimpDrawable *correction)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (gimp_item_get_image (GIMP_ITEM (sheets)));
  g_autofree gchar     *newest = correction ? gimp_item_get_name (GIMP_ITEM (correction)) : NULL;
  g_autofree gchar     *stale = correction ? correction_name (newest) : NULL;
  gboolean              is_group = GIMP_IS_GROUP_LAYER (sheets);
  gboolean              kept = sm_drawable_has_learn_role (sheets, SM_LEARN_EXAMPLES);
  GimpItem  *group = is_group ? GIMP_ITEM (sheets) : gimp_item_get_parent (GIMP_ITEM (sheets));
  GPtrArray *listed = g_ptr_array_new ();

  for (guint i = layers->len; i > 0 && (is_group || all_layers); i--)
    {
      GimpDrawable     *layer = layers->pdata[i - 1];
      g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (layer));

      if (layer == correction || (group && ! sm_item_holds (group, layer)) ||
          (g_strcmp0 (name, stale) == 0 && sm_drawable_has_learn_role (layer, SM_LEARN_CORRECTION)))
        continue;
      if (kept ? ! GIMP_IS_GROUP_LAYER (layer) : is_drawing (layer))
        g_ptr_array_add (listed, layer);
    }
  if (! is_group && ! g_ptr_array_find (listed, sheets, NULL))
    g_ptr_array_insert (listed, 0, sheets);

  return listed;
}

static void
clear_sheet (gpointer data)
{
  SmDrawnSheet *sheet = data;

  g_free (sheet->name);
  g_clear_pointer (&sheet->pixels, sm_raster_unref);
}

static gboolean
read_sheet (GArray *sheets, GimpDrawable *layer, gboolean is_new_correction, GError **error)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (layer));
  SmDrawnSheet      sheet = {
         .name = is_new_correction ? correction_name (name) : g_strdup (name),
         .pixels = sm_key_read (layer, NULL, error),
         .bounds = sm_drawable_bounds (layer),
         .corrected = is_new_correction || sm_drawable_has_learn_role (layer, SM_LEARN_CORRECTION),
  };

  g_array_append_val (sheets, sheet);

  return sheet.pixels || sm_drawable_prefix_error (layer, error);
}

static gboolean
is_drawn_on_keys (const SmDrawnSheet *sheet, const SmRecord *record)
{
  for (guint i = 0;
       record->sheet.frame_width && record->sheet.frame_height && i < record->key_frames->len; i++)
    {
      SmRect cell = sm_grid_frame (&record->sheet, g_array_index (record->key_frames, gint, i), 1);
      g_autoptr (SmRaster) key = sm_raster_crop (
          sheet->pixels,
          &(SmRect) { cell.x - sheet->bounds.x, cell.y - sheet->bounds.y, cell.width, cell.height },
          NULL);

      if (! key || ! sm_strokes_are_clear (key))
        return TRUE;
    }

  return record->key_frames->len == 0;
}

/* A correction with nothing on the keys is strokes on a layer of their own, and teaches nothing
 * without the outfit under it. */
static gboolean
add_outfit_below (SmDrawnSheet *sheet, GimpDrawable *correction, GimpDrawable *map, GError **error)
{
  g_autoptr (SmRecord)  record = sm_drawable_peek_record (map);
  g_autoptr (GPtrArray) layers =
      sm_image_list_layers (gimp_item_get_image (GIMP_ITEM (correction)));
  g_autoptr (SmRaster) outfit = NULL;
  SmRect               own = sm_drawable_bounds (correction), below;
  guint                i = layers->len;

  if (is_drawn_on_keys (sheet, record) || ! g_ptr_array_find (layers, correction, &i) ||
      sm_drawable_is_result (correction))
    return TRUE;

  while (i < layers->len && ! (sm_drawable_is_result (layers->pdata[i]) &&
                               ! gimp_item_get_lock_content (layers->pdata[i]) &&
                               gimp_item_get_visible (layers->pdata[i])))
    i++;
  if (i == layers->len)
    return TRUE;

  below = sm_drawable_bounds (layers->pdata[i]);
  outfit = sm_key_read (layers->pdata[i], NULL, error);
  g_clear_pointer (&sheet->pixels, sm_raster_unref);
  if (outfit)
    sheet->pixels = sm_key_read (
        correction, &(SmRect) { below.x - own.x, below.y - own.y, below.width, below.height },
        error);
  if (! sheet->pixels)
    return FALSE;

  sm_strokes_put_under (sheet->pixels, outfit);
  sheet->bounds = (SmRect) { sheet->bounds.x + below.x - own.x, sheet->bounds.y + below.y - own.y,
                             below.width, below.height };

  return TRUE;
}

GArray *
sm_drawn_sheets_read (GimpDrawable *sheets,
                      gboolean      all_layers,
                      GimpDrawable *correction,
                      GError      **error)
{
  g_autoptr (GPtrArray) layers = list_layers (sheets, all_layers, correction);
  g_autoptr (GArray)    read = g_array_new (FALSE, FALSE, sizeof (SmDrawnSheet));
  gint                  left = G_MAXINT, top = G_MAXINT;

  g_array_set_clear_func (read, clear_sheet);
  if (layers->len == 0)
    sm_fail (error, SM_ERROR_INPUT,
             _ ("It holds no drawn sheet. Put the character’s sheet in it."));
  if (layers->len == 0 ||
      ! sm_examples_check_count ((gint) layers->len + (correction != NULL), error))
    {
      sm_drawable_prefix_error (sheets, error);
      return NULL;
    }

  for (guint i = 0; i < layers->len; i++)
    {
      if (! read_sheet (read, layers->pdata[i], FALSE, error))
        return NULL;
      left = MIN (left, g_array_index (read, SmDrawnSheet, i).bounds.x);
      top = MIN (top, g_array_index (read, SmDrawnSheet, i).bounds.y);
    }
  if (correction && ! read_sheet (read, correction, TRUE, error))
    return NULL;

  for (guint i = 0; i < read->len; i++)
    {
      SmRect  *bounds = &g_array_index (read, SmDrawnSheet, i).bounds;
      gboolean elsewhere = i == layers->len && gimp_item_get_image (GIMP_ITEM (correction)) !=
                                                   gimp_item_get_image (GIMP_ITEM (sheets));

      bounds->x -= elsewhere ? 0 : left;
      bounds->y -= elsewhere ? 0 : top;
    }

  if (correction && sm_learned_map_of (sheets) &&
      ! add_outfit_below (&g_array_index (read, SmDrawnSheet, layers->len), correction,
                          sm_learned_map_of (sheets), error))
    return NULL;

  return g_steal_pointer (&read);
}

GimpDrawable *
sm_learned_map_of (GimpDrawable *sheets)
{
  if (! sm_drawable_has_learn_role (sheets, SM_LEARN_EXAMPLES))
    return NULL;

  return GIMP_DRAWABLE (
      sm_image_find_learn_role (gimp_item_get_image (GIMP_ITEM (sheets)), SM_LEARN_MAP));
}

SmRaster *
sm_learned_body_read (GimpDrawable *map, GimpDrawable *skin)
{
  GimpLayer           *body;
  g_autoptr (SmRaster) pixels = NULL;

  if (! map || ! skin || ! sm_drawable_exists (map) || ! sm_drawable_exists (skin) ||
      ! sm_drawable_has_learn_role (map, SM_LEARN_MAP))
    return NULL;

  body = sm_image_find_learn_role (gimp_item_get_image (GIMP_ITEM (skin)), SM_LEARN_BODY);
  pixels = body ? sm_pixels_read_color (GIMP_DRAWABLE (body), NULL, NULL, NULL) : NULL;

  return pixels ? sm_pixels_to_srgb (pixels, NULL, SM_DEPTH_U8, NULL) : NULL;
}
