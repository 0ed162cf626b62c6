/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads a character from private copies of its layers, and follows the part of them that plays. */

#pragma once

#include "plugin/gimp/inputs/inputs.h"
#include "plugin/live/layer-monitor.h"
#include "plugin/live/character-monitor.h"

/* Where the first frame's map was last seen. */
typedef struct
{
  GimpImage *image; /* NULL if there is no map */
  guint      tattoo;
  SmRect     bounds;
} SmMapPlace;

typedef struct
{
  SmMapPlace place;
  gboolean   doubted; /* set it to make the next poll report a change */

  SmCharacterMonitor *character; /* takes over where the map is a character; else NULL */

  /* Private */
  SmSheetLayers *layers; /* or NULL, and @error is set */
  GError        *error;
  SmReport      *report; /* of finding them */
  GHashTable    *names;  /* of the layers, for when they are gone */

  GPtrArray *monitors; /* of SmLayerMonitor */
  GPtrArray *missing;  /* the layers that were gone when the character was opened */
  guint      turn;     /* counts polls */

  /* While the character is open */
  SmSheetLayers *present;
  GPtrArray     *copies;
  GHashTable    *workspaces; /* for each image that they come from */
} SmSheetMonitor;

SmSheetMonitor *sm_sheet_monitor_new (void);
void            sm_sheet_monitor_free (SmSheetMonitor *monitor);

/* Finds the layers anew. This looks at the artist's pixels, which is not safe in a poll. */
void sm_sheet_monitor_watch (SmSheetMonitor *monitor, const SmInputs *inputs);

/* Returns the whole character as it is now. No pixels have been read yet, except to check its
 * record. Frames that have been deleted are left out. */
SmCharacter *
sm_sheet_monitor_open (SmSheetMonitor *monitor, gint downscale, SmReport *report, GError **error);

/* From now on, only the layers and rows in this @area of that @character are followed. */
gboolean sm_sheet_monitor_focus (SmSheetMonitor *monitor,
                                 SmCharacter    *character,
                                 const SmRect   *area,
                                 SmReport       *report,
                                 GError        **error);

/* Deletes the copies. The character must have been freed. */
void sm_sheet_monitor_close (SmSheetMonitor *monitor);

/* Returns whether the character may have changed since it was opened. */
gboolean sm_sheet_monitor_poll (SmSheetMonitor *monitor);
