/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/sheet-monitor.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/trace.h"
#include "plugin/gimp/documents/sheet-reader.h"
#include "plugin/gimp/pixels/layers.h"

struct _SmSheetMonitor
{
  SmSheetLayers *layers; /* or NULL, and @error is set */
  GError        *error;
  SmReport      *report;   /* of finding them */
  GPtrArray     *monitors; /* of SmLayerMonitor, the first frame's map first */
  guint          turn;     /* counts polls */
};

static GPtrArray *
new_monitor_list (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) sm_layer_monitor_free);
}

SmSheetMonitor *
sm_sheet_monitor_new (void)
{
  SmSheetMonitor *monitor = g_new0 (SmSheetMonitor, 1);

  monitor->monitors = new_monitor_list ();
  monitor->report = sm_report_new ();

  return monitor;
}

void
sm_sheet_monitor_free (SmSheetMonitor *monitor)
{
  g_clear_pointer (&monitor->layers, sm_sheet_layers_free);
  g_clear_error (&monitor->error);
  sm_report_free (monitor->report);
  g_ptr_array_unref (monitor->monitors);
  g_free (monitor);
}

static SmLayerMonitorKind
kind_for (SmPass pass)
{
  return sm_pass_is_color (pass) ? SM_MONITOR_LIGHT : SM_MONITOR_STORED;
}

static SmLayerMonitor *
find (const GPtrArray *monitors, GimpDrawable *layer, SmPass pass, guint *index)
{
  for (guint i = 0; i < monitors->len; i++)
    {
      SmLayerMonitor *candidate = monitors->pdata[i];

      if (candidate->drawable != layer || candidate->kind != kind_for (pass))
        continue;
      if (index)
        *index = i;
      return candidate;
    }

  return NULL;
}

static void
watch_layer (SmSheetMonitor *monitor, GPtrArray *old, GimpDrawable *layer, SmPass pass)
{
  guint index;

  if (! find (monitor->monitors, layer, pass, NULL))
    g_ptr_array_add (monitor->monitors, old && find (old, layer, pass, &index)
                                            ? g_ptr_array_steal_index (old, index)
                                            : sm_layer_monitor_new (layer, kind_for (pass)));
}

/* The first piece is watched in any case: the record is tied to it. */
static void
watch_worn (SmSheetMonitor *monitor, GPtrArray *old)
{
  for (guint i = 0; i < monitor->layers->pieces->len; i++)
    {
      const SmPieceLayers *piece = sm_sheet_layers_piece (monitor->layers, i);

      for (SmPass pass = 0; pass < SM_N_PASSES && (i == 0 || ! piece->hidden); pass++)
        for (guint frame = 0; piece->passes[pass] && frame < piece->passes[pass]->len; frame++)
          watch_layer (monitor, old, piece->passes[pass]->pdata[frame], pass);
    }
}

void
sm_sheet_monitor_watch (SmSheetMonitor *monitor, const SmInputs *inputs)
{
  g_autoptr (GPtrArray) old = NULL;

  /* A deleted map stays under watch, since undo brings it back. */
  if (monitor->layers && monitor->layers->map == inputs->map && ! sm_drawable_exists (inputs->map))
    return;

  old = g_steal_pointer (&monitor->monitors);
  monitor->monitors = new_monitor_list ();
  g_clear_pointer (&monitor->layers, sm_sheet_layers_free);
  g_clear_error (&monitor->error);
  sm_report_free (monitor->report);
  monitor->report = sm_report_new ();

  if (inputs->map && sm_drawable_exists (inputs->map))
    monitor->layers = sm_inputs_find_layers (inputs, monitor->report, &monitor->error);
  else
    sm_fail (&monitor->error, SM_ERROR_INPUT, _ ("Choose a placement map."));

  if (monitor->layers)
    watch_worn (monitor, old);
}

gboolean
sm_sheet_monitor_poll (SmSheetMonitor *monitor)
{
  const GPtrArray *all = monitor->monitors;

  /* Layers take turns, so that the cost of a poll does not grow with their number. When one has
   * changed, others may have too. */
  gboolean changed = all->len > 0 && sm_layer_monitor_poll (all->pdata[monitor->turn++ % all->len]);

  for (guint i = 0; changed && i < all->len; i++)
    sm_layer_monitor_poll (all->pdata[i]);

  /* What is taken off stays under watch, so that it goes on again at once. */
  if (monitor->layers && sm_sheet_layers_update_outfit (monitor->layers))
    {
      watch_worn (monitor, NULL);
      changed = TRUE;
    }

  return changed;
}

/* Only maps: nobody touches up the other passes, and reading them all would stall playback. */
void
sm_sheet_monitor_doubt (SmSheetMonitor *monitor)
{
  for (guint i = 0; monitor->layers && i < monitor->layers->pieces->len; i++)
    {
      const SmPieceLayers *piece = sm_sheet_layers_piece (monitor->layers, i);
      const GPtrArray     *maps = piece->passes[SM_PASS_MAP];

      for (guint frame = 0; ! piece->hidden && frame < maps->len; frame++)
        sm_layer_monitor_doubt (find (monitor->monitors, maps->pdata[frame], SM_PASS_MAP, NULL));
    }
}

const SmLayerMonitor *
sm_sheet_monitor_get_first (const SmSheetMonitor *monitor)
{
  return monitor->monitors->len > 0 ? monitor->monitors->pdata[0] : NULL;
}

static SmSource *
open_copy (GimpDrawable *layer, SmPass pass, SmRect *bounds, gpointer monitors, GError **error)
{
  const SmLayerMonitor *seen = find (monitors, layer, pass, NULL);

  if (! seen->packed)
    {
      g_propagate_error (error, g_error_copy (seen->error));
      return NULL;
    }

  *bounds = seen->bounds;

  return sm_packed_open (seen->packed);
}

SmPasses *
sm_sheet_monitor_open (SmSheetMonitor *monitor, gint downscale, SmReport *report, GError **error)
{
  SmLayerReader             reader = { .open = open_copy, .data = monitor->monitors };
  g_autoptr (SmSheetLayers) present = NULL;
  g_autoptr (SmPasses)      passes = NULL;
  const GPtrArray          *maps;
  SmRect                    bounds;

  if (! monitor->layers)
    {
      g_propagate_error (error, g_error_copy (monitor->error));
      return NULL;
    }

  sm_report_merge (report, monitor->report, NULL);
  present = sm_sheet_layers_copy (monitor->layers);
  maps = sm_sheet_layers_piece (present, 0)->passes[SM_PASS_MAP];
  for (guint i = maps->len; i-- > 0 && maps->len > 1;)
    if (! find (monitor->monitors, maps->pdata[i], SM_PASS_MAP, NULL)->packed)
      sm_sheet_layers_remove_frame (present, i);

  passes = sm_sheet_layers_open_joined (present, downscale, &reader, report, error);
  if (! passes)
    return NULL;

  bounds = sm_passes_get_bounds (passes);

  return sm_trace_check_size (bounds.width, bounds.height, error) ? g_steal_pointer (&passes)
                                                                  : NULL;
}
