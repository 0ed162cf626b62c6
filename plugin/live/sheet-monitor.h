/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads a character from private copies of its layers, and follows the part of them that plays. */

#pragma once

#include "plugin/gimp/inputs/inputs.h"
#include "plugin/live/layer-monitor.h"

typedef struct _SmSheetMonitor SmSheetMonitor;

/* Where the first frame's map was last seen. */
typedef struct
{
  GimpImage *image; /* NULL if there is no map */
  guint      tattoo;
  SmRect     bounds;
} SmMapPlace;

SmSheetMonitor *sm_sheet_monitor_new (void);
void            sm_sheet_monitor_free (SmSheetMonitor *monitor);

/* Finds the layers anew. This looks at the artist's pixels, which is not safe in a poll. */
void sm_sheet_monitor_watch (SmSheetMonitor *monitor, const SmInputs *inputs);

const SmMapPlace *sm_sheet_monitor_get_place (const SmSheetMonitor *monitor);

/* The whole character as it is now, of which no pixel has been read but to check its record. Frames
 * that have been deleted are left out. */
SmCharacter *
sm_sheet_monitor_open (SmSheetMonitor *monitor, gint downscale, SmReport *report, GError **error);

/* From now on, only the layers and rows in this @area of that @character are followed. */
void
sm_sheet_monitor_focus (SmSheetMonitor *monitor, const SmCharacter *character, const SmRect *area);

/* Deletes the copies. The character must have been freed. */
void sm_sheet_monitor_close (SmSheetMonitor *monitor);

/* Returns whether the character may have changed since it was opened. */
gboolean sm_sheet_monitor_poll (SmSheetMonitor *monitor);

/* Makes the next poll say that it may. */
void sm_sheet_monitor_doubt (SmSheetMonitor *monitor);
