/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/procedures/learn-images.h"

#include <glib/gi18n-lib.h>

#include "core/paint/learn/guide.h"
#include "plugin/gimp/documents/learn-sheets.h"
#include "plugin/gimp/documents/learned-map.h"
#include "plugin/gimp/documents/pairing.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"

/* In percent. */
#define BODY_OPACITY   40
#define UNSURE_OPACITY 60

typedef struct
{
  SmRaster *body;
  SmRaster *keys;
  SmRaster *unsure;
} Guides;

/* No command takes a locked result for a skin, a frame or a sprite. */
static GimpLayer *
new_picture (GimpImage *image, const gchar *name, gint x, gint y, SmRaster *pixels)
{
  GimpLayer *layer = sm_layer_new_color (image, name, x, y, pixels, NULL);

  sm_layer_mark_result (layer);
  gimp_item_set_lock_content (GIMP_ITEM (layer), TRUE);

  return layer;
}

/* Puts @layer in the place of the one of its @role; if there is none, at the top. It takes that
 * one's tattoo too, by which Live Preview's grid and other settings are kept. */
static void
place (GimpImage *image, GimpLayer *layer, const gchar *role)
{
  GimpLayer        *old = sm_image_find_learn_role (image, role);
  g_autofree gchar *name = old ? gimp_item_get_name (GIMP_ITEM (old)) : NULL;
  guint             tattoo = old ? gimp_item_get_tattoo (GIMP_ITEM (old)) : 0;

  sm_layer_set_learn_role (layer, role);
  sm_image_insert_above (image, layer, GIMP_DRAWABLE (old));
  if (! old)
    return;

  gimp_item_set_visible (GIMP_ITEM (layer), gimp_item_get_visible (GIMP_ITEM (old)));
  gimp_layer_set_opacity (layer, gimp_layer_get_opacity (old));
  gimp_image_remove_layer (image, old);
  gimp_item_set_name (GIMP_ITEM (layer), name);
  gimp_item_set_tattoo (GIMP_ITEM (layer), tattoo);
}

static void
place_guide (GimpImage   *image,
             const gchar *role,
             const gchar *name,
             SmRaster    *pixels,
             gdouble      opacity)
{
  GimpLayer *layer = new_picture (image, name, 0, 0, pixels);

  gimp_layer_set_opacity (layer, opacity);
  place (image, layer, role);
}

static void
keep_sheet (GimpImage *image, GimpLayer *group, const SmDrawnSheet *sheet)
{
  GimpLayer *layer =
      new_picture (image, sheet->name, sheet->bounds.x, sheet->bounds.y, sheet->pixels);
  GimpLayer *stale = sheet->corrected ? gimp_image_get_layer_by_name (image, sheet->name) : NULL;

  if (stale && sm_drawable_has_learn_role (GIMP_DRAWABLE (stale), SM_LEARN_CORRECTION))
    gimp_image_remove_layer (image, stale);
  if (sheet->corrected)
    sm_layer_set_learn_role (layer, SM_LEARN_CORRECTION);
  gimp_image_insert_layer (image, layer, group, 0);
}

static GimpImage *
new_map_image (const SmLearnResult *result)
{
  const SmRaster *map = result->learned->map;
  GimpImage      *image = sm_image_new (map->width, map->height, map->depth, FALSE);
  GimpLayer      *group = GIMP_LAYER (gimp_group_layer_new (image, _ ("Examples")));

  gimp_item_set_visible (GIMP_ITEM (group), FALSE);
  sm_layer_mark_result (group);
  place (image, group, SM_LEARN_EXAMPLES);
  for (guint i = 0; i < result->sheets->len; i++)
    keep_sheet (image, group, &g_array_index (result->sheets, SmDrawnSheet, i));
  gimp_item_set_lock_content (GIMP_ITEM (group), TRUE);
  gimp_item_set_expanded (GIMP_ITEM (group), FALSE);

  return image;
}

/* Nothing can be learned from pixels of the map that were changed by hand, but they are work. */
static void
keep_edited_map (GimpImage *image, GimpDrawable *map, SmReport *report)
{
  SmRect               bounds = sm_drawable_bounds (map);
  g_autoptr (SmRaster) pixels = sm_pixels_read_stored (map, NULL, NULL);
  GimpLayer           *copy =
      pixels ? sm_layer_new_stored (image, _ ("Edited map"), bounds.x, bounds.y, pixels) : NULL;
  g_autofree gchar *name = NULL;

  if (! copy)
    return;

  sm_layer_mark_result (copy);
  gimp_item_set_lock_content (GIMP_ITEM (copy), TRUE);
  gimp_item_set_visible (GIMP_ITEM (copy), FALSE);
  sm_image_insert_above (image, copy, map);
  name = gimp_item_get_name (GIMP_ITEM (copy));
  sm_report_warn (report,
                  _ ("The map had been edited by hand, and the new one lacks those edits. Copy "
                     "them from the hidden layer “%s”."),
                  name);
}

static GimpLayer *
add_map (GimpImage *image, const SmLearnResult *result, SmReport *report)
{
  const SmLearned     *learned = result->learned;
  g_autofree gchar    *stem = sm_name_stem (result->examples->items[0].name);
  g_autofree gchar    *name = g_strdup_printf (_ ("%s map"), stem);
  GimpLayer           *map = sm_layer_new_stored (image, name, 0, 0, learned->map);
  gboolean             first = ! sm_image_find_learn_role (image, SM_LEARN_UNSURE);
  g_autoptr (SmRecord) record =
      result->old_map ? sm_learned_map_merge_record (result->old_map, learned->record, report)
                      : sm_record_ref (learned->record);

  if (result->old_map && sm_learned_map_is_edited (result->old_map))
    keep_edited_map (image, result->old_map, report);
  if (result->old_map)
    sm_learned_map_take_over (map, result->old_map);
  sm_learned_map_remember (map, learned->map, result->mirror);
  sm_drawable_attach_record (GIMP_DRAWABLE (map), record);
  place (image, map, SM_LEARN_MAP);
  sm_drawable_set_record (GIMP_DRAWABLE (map), record);

  /* Hidden at first, or it would be exported as part of the map. */
  place_guide (image, SM_LEARN_UNSURE, _ ("Unsure"), learned->unsure, UNSURE_OPACITY);
  if (first)
    gimp_item_set_visible (GIMP_ITEM (sm_image_find_learn_role (image, SM_LEARN_UNSURE)), FALSE);
  gimp_image_set_selected_layers (image, (const GimpLayer *[]) { map, NULL });

  return map;
}

static void
place_upper_guides (GimpImage *image, const Guides *guides)
{
  g_autofree GimpLayer **selected = gimp_image_get_selected_layers (image);

  gimp_image_undo_group_start (image);
  place_guide (image, SM_LEARN_KEYS, _ ("Key frames"), guides->keys, 100);
  place_guide (image, SM_LEARN_UNSURE, _ ("Unsure"), guides->unsure, UNSURE_OPACITY);
  if (selected[0] && sm_drawable_exists (GIMP_DRAWABLE (selected[0])))
    gimp_image_set_selected_layers (image, (const GimpLayer *[]) { selected[0], NULL });
  gimp_image_undo_group_end (image);
}

static void
open_skin (SmCall *call, const Guides *guides)
{
  SmRect     bounds = { 0, 0, guides->body->width, guides->body->height };
  GimpImage *image = sm_image_new (bounds.width, bounds.height, SM_DEPTH_U8, FALSE);
  GimpLayer *skin = sm_layer_new (image, _ ("Skin"), &bounds);

  place_guide (image, SM_LEARN_BODY, _ ("Body"), guides->body, BODY_OPACITY);
  sm_image_insert_above (image, skin, NULL);
  gimp_image_set_selected_layers (image, (const GimpLayer *[]) { skin, NULL });
  place_upper_guides (image, guides);
  sm_pairing_store (&(SmPairing) { .map = GIMP_DRAWABLE (call->layer),
                                   .skin = GIMP_DRAWABLE (skin),
                                   .whole_image = TRUE },
                    NULL);
  sm_call_commit_image (call, image);
  call->front = image;
}

/* Hands the old map's skins to the new one. Returns whether it had any. */
static gboolean
keep_skins (GArray *pairings, GimpDrawable *old_map, GimpDrawable *map, const Guides *guides)
{
  gboolean found = FALSE;

  for (guint i = pairings->len; i > 0; i--)
    {
      SmPairing *pairing = &g_array_index (pairings, SmPairing, i - 1);
      GimpImage *image = pairing->skin ? gimp_item_get_image (GIMP_ITEM (pairing->skin)) : NULL;

      if (pairing->map != old_map || ! image)
        continue;

      found = TRUE;
      pairing->map = map;
      pairing->selected = NULL;
      sm_pairing_store (pairing, NULL);
      if (sm_image_find_learn_role (image, SM_LEARN_KEYS))
        place_upper_guides (image, guides);
    }

  return found;
}

gboolean
sm_learn_result_deliver (const SmLearnResult *result, SmCall *call, GError **error)
{
  const SmRecord      *record = result->learned->record;
  g_autoptr (SmRaster) body = sm_guide_draw_body (result->examples, error);
  g_autoptr (SmRaster) keys =
      body ? sm_guide_draw_keys (&record->sheet, record->key_frames, error) : NULL;
  g_autoptr (GArray) pairings = NULL;
  Guides             guides = { .body = body, .keys = keys, .unsure = result->learned->unsure };
  GimpImage         *image;

  if (! keys)
    return FALSE;

  image =
      result->old_map ? gimp_item_get_image (GIMP_ITEM (result->old_map)) : new_map_image (result);
  pairings = sm_image_list_pairings (image);

  gimp_image_undo_group_start (image);
  if (result->old_map && result->new_correction)
    keep_sheet (image, sm_image_find_learn_role (image, SM_LEARN_EXAMPLES),
                &g_array_index (result->sheets, SmDrawnSheet, result->sheets->len - 1));
  call->layer = add_map (image, result, call->report);
  gimp_image_undo_group_end (image);
  if (! result->old_map)
    sm_call_commit_image (call, image);

  if (! keep_skins (pairings, result->old_map, GIMP_DRAWABLE (call->layer), &guides) &&
      result->open_skin)
    open_skin (call, &guides);

  return TRUE;
}
