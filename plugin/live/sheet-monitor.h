/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Follows all the layers of a sheet: its frames and their passes. */

#pragma once

#include "plugin/gimp/inputs/inputs.h"
#include "plugin/live/layer-monitor.h"

typedef struct _SmSheetMonitor SmSheetMonitor;

SmSheetMonitor *sm_sheet_monitor_new (void);
void            sm_sheet_monitor_free (SmSheetMonitor *monitor);

/* Finds the layers anew. Those that it knew are not read again. This looks at the artist's pixels,
 * which is not safe in a poll. */
void sm_sheet_monitor_watch (SmSheetMonitor *monitor, const SmInputs *inputs);

/* As for a layer's monitor. */
gboolean sm_sheet_monitor_poll (SmSheetMonitor *monitor);
void     sm_sheet_monitor_doubt (SmSheetMonitor *monitor);

/* The monitor of the first frame's map, or NULL if there is no map. */
const SmLayerMonitor *sm_sheet_monitor_get_first (const SmSheetMonitor *monitor);

/* The sheet as it was last seen. Frames that have been deleted are left out. */
SmPasses *
sm_sheet_monitor_open (SmSheetMonitor *monitor, gint downscale, SmReport *report, GError **error);
