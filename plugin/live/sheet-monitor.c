/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/sheet-monitor.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"

SmSheetMonitor *
sm_sheet_monitor_new (void)
{
  SmSheetMonitor *monitor = g_new0 (SmSheetMonitor, 1);

  monitor->report = sm_report_new ();
  monitor->names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  monitor->monitors = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_layer_monitor_free);
  monitor->missing = g_ptr_array_new ();
  monitor->copies = g_ptr_array_new ();
  monitor->workspaces = g_hash_table_new (NULL, NULL);

  return monitor;
}

void
sm_sheet_monitor_free (SmSheetMonitor *monitor)
{
  g_clear_pointer (&monitor->character, sm_character_monitor_free);
  g_clear_pointer (&monitor->layers, sm_sheet_layers_free);
  g_clear_error (&monitor->error);
  sm_report_free (monitor->report);
  g_hash_table_unref (monitor->names);
  g_ptr_array_unref (monitor->monitors);
  g_ptr_array_unref (monitor->missing);
  g_ptr_array_unref (monitor->copies);
  g_hash_table_unref (monitor->workspaces);
  g_free (monitor);
}

/* Of all the passes in the frames from @first to @last, each once. The first piece counts even if
 * it is not worn, since the record is tied to it. */
static GHashTable *
list_worn (const SmSheetLayers *layers, guint first, guint last)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < layers->pieces->len; i++)
    {
      const SmPieceLayers *piece = sm_sheet_layers_piece (layers, i);

      for (SmPass pass = 0; pass < SM_N_PASSES && (i == 0 || ! piece->hidden); pass++)
        for (guint frame = first; piece->passes[pass] && frame <= last; frame++)
          g_hash_table_add (set, piece->passes[pass]->pdata[frame]);
    }

  return set;
}

void
sm_sheet_monitor_watch (SmSheetMonitor *monitor, const SmInputs *inputs)
{
  GimpDrawable *map = inputs->picked.map;
  GimpItem     *first;

  /* A deleted map stays under watch, since undo brings it back. */
  if (monitor->layers && monitor->layers->map == map && ! sm_drawable_exists (map))
    return;
  if (monitor->character && sm_character_monitor_get_group (monitor->character) == map)
    return;

  g_clear_pointer (&monitor->character, sm_character_monitor_free);
  g_clear_pointer (&monitor->layers, sm_sheet_layers_free);
  g_clear_error (&monitor->error);
  sm_report_free (monitor->report);
  monitor->report = sm_report_new ();

  if (sm_drawable_find_character (map))
    monitor->character = sm_character_monitor_new (sm_drawable_find_character (map));
  else if (map && sm_drawable_exists (map))
    monitor->layers = sm_sheet_layers_find (&inputs->picked, monitor->report, &monitor->error);
  else
    sm_fail (&monitor->error, SM_ERROR_INPUT, _ ("Choose a placement map."));

  first = monitor->layers ? monitor->layers->frames->pdata[0] : NULL;
  monitor->place = first
                       ? (SmMapPlace) { gimp_item_get_image (first), gimp_item_get_tattoo (first) }
                       : (SmMapPlace) { 0 };
}

/* GIMP's copy shares its tiles with the layer, so making one reads no pixel. */
static GimpDrawable *
copy_layer (SmSheetMonitor *monitor, GimpDrawable *layer, gboolean filtered)
{
  GimpImage *image = sm_drawable_exists (layer) ? gimp_item_get_image (GIMP_ITEM (layer)) : NULL;
  GimpImage *workspace = g_hash_table_lookup (monitor->workspaces, image);
  GimpLayer *copy = image ? sm_snapshot_take (&workspace, image, layer,
                                              filtered ? SM_SHOWING_LAYER : SM_SHOWING_STORED)
                          : NULL;

  g_hash_table_insert (monitor->workspaces, image, workspace);
  if (copy)
    g_ptr_array_add (monitor->copies, copy);

  return GIMP_DRAWABLE (copy);
}

static SmSource *
open_copy (GimpDrawable *layer, SmPass pass, SmRect *bounds, gpointer data, GError **error)
{
  SmSheetMonitor *monitor = data;
  GimpDrawable   *copy = copy_layer (monitor, layer, sm_pass_is_color (pass));
  const gchar    *name = g_hash_table_lookup (monitor->names, layer);
  SmRect          own;

  if (! copy)
    {
      g_ptr_array_add (monitor->missing, layer);
      sm_fail_as_gone (monitor->place.image,
                       name ? name : sm_sheet_layers_piece (monitor->layers, 0)->name, error);
      return NULL;
    }

  if (! name)
    g_hash_table_insert (monitor->names, layer, gimp_item_get_name (GIMP_ITEM (layer)));
  *bounds = sm_drawable_bounds (layer);
  own = sm_drawable_bounds (copy);
  if (layer == monitor->layers->frames->pdata[0])
    monitor->place.bounds = *bounds;

  /* A filter may have grown the copy. */
  return sm_pass_is_color (pass)
             ? sm_pixels_open_color (copy,
                                     &(SmRect) { bounds->x - own.x, bounds->y - own.y,
                                                 MAX (bounds->width, 1), MAX (bounds->height, 1) },
                                     NULL)
             : sm_pixels_open_stored (copy);
}

SmCharacter *
sm_sheet_monitor_open (SmSheetMonitor *monitor, gint downscale, SmReport *report, GError **error)
{
  SmLayerReader    reader = { .open = open_copy, .data = monitor };
  const GPtrArray *maps;

  monitor->doubted = FALSE;
  g_ptr_array_set_size (monitor->monitors, 0);
  g_ptr_array_set_size (monitor->missing, 0);
  if (monitor->character)
    return sm_character_monitor_open (monitor->character, report, error);
  if (! monitor->layers)
    {
      g_propagate_error (error, g_error_copy (monitor->error));
      return NULL;
    }

  sm_report_merge (report, monitor->report, NULL);
  monitor->present = sm_sheet_layers_copy (monitor->layers);
  maps = monitor->present->frames;
  for (guint i = maps->len; i-- > 0 && maps->len > 1;)
    if (! sm_drawable_exists (maps->pdata[i]))
      {
        g_ptr_array_add (monitor->missing, maps->pdata[i]);
        sm_sheet_layers_remove_frame (monitor->present, i);
      }

  return sm_sheet_layers_read (monitor->present, SM_JOIN_COLUMN, downscale, &reader, report, error);
}

static void
follow (SmSheetMonitor *monitor, guint first, guint last, gdouble top, gdouble bottom)
{
  g_autoptr (GHashTable) worn = list_worn (monitor->present, first, last);
  GHashTableIter         iter;
  gpointer               layer;

  g_hash_table_iter_init (&iter, worn);
  while (g_hash_table_iter_next (&iter, &layer, NULL))
    g_ptr_array_add (monitor->monitors, sm_layer_monitor_new_for_pass (layer, top, bottom));
}

gboolean
sm_sheet_monitor_focus (SmSheetMonitor *monitor,
                        SmCharacter    *character,
                        const SmRect   *area,
                        SmReport       *report,
                        GError        **error)
{
  gdouble height = character->bounds.height;
  gint    frame = character->bounds.height / sm_character_count_pictures (character);

  if (monitor->character)
    return sm_character_monitor_focus (monitor->character, character, area, report, error);

  if (character->pictures)
    follow (monitor, area->y / frame, (area->y + area->height) / frame - 1, 0, 1);
  else
    follow (monitor, 0, 0, area->y / height, (area->y + area->height) / height);

  return TRUE;
}

static gboolean
delete_workspace (gpointer image, gpointer workspace, gpointer data)
{
  if (workspace)
    sm_image_discard (workspace);

  return TRUE;
}

void
sm_sheet_monitor_close (SmSheetMonitor *monitor)
{
  /* A character that could not be opened waits for any change that may mend it. */
  if (monitor->present && monitor->monitors->len == 0 && monitor->missing->len == 0)
    follow (monitor, 0, 0, 0, 1);

  for (guint i = 0; i < monitor->copies->len; i++)
    gimp_item_delete (monitor->copies->pdata[i]);
  g_ptr_array_set_size (monitor->copies, 0);
  g_hash_table_foreach_remove (monitor->workspaces, delete_workspace, NULL);
  g_clear_pointer (&monitor->present, sm_sheet_layers_free);
}

gboolean
sm_sheet_monitor_poll (SmSheetMonitor *monitor)
{
  const GPtrArray *watched = monitor->monitors, *missing = monitor->missing;
  guint            turn = monitor->turn++;

  if (monitor->character)
    return monitor->doubted || sm_character_monitor_poll (monitor->character);

  /* Layers take turns, so that the cost of a poll does not grow with their number. */
  return (monitor->layers && sm_sheet_layers_update_outfit (monitor->layers)) || monitor->doubted ||
         (watched->len > 0 && sm_layer_monitor_poll (watched->pdata[turn % watched->len])) ||
         (missing->len > 0 && sm_drawable_exists (missing->pdata[turn % missing->len]));
}
