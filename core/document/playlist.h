/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which cells of a sheet play: all in turn, or a clip in one direction or in all side by side. */

#pragma once

#include "core/document/clock.h"
#include "core/document/grid.h"

/* Can be given in place of a direction's name, to mean all directions. */
#define SM_ALL_DIRECTIONS "all"

/* Plain data, but it points into its record. */
typedef struct
{
  const SmClip *clip;      /* NULL for the whole sheet */
  gint          direction; /* the first direction that is shown */
  gint          n_views;   /* how many directions are shown */
  gint          columns;   /* of views */
  gint          frame_count;
  gdouble       fps;
  const gint   *durations; /* as the clip's */
} SmPlaylist;

SmPlaylist sm_playlist_of_sheet (const SmSheet *sheet);

/* An empty @clip or @direction means the first. A name that matches nothing gives an error that
 * lists the valid names, and @playlist then uses the first instead. The record must have a clip. */
gboolean sm_playlist_of_clip (SmPlaylist     *playlist,
                              const SmRecord *record,
                              const gchar    *clip,
                              const gchar    *direction,
                              GError        **error);

/* Returns a clock that loops the playlist at its own speed. */
SmClock sm_playlist_clock (const SmPlaylist *playlist);

gint sm_playlist_cell (const SmPlaylist *playlist, gint view, gint frame);

/* The whole rows of a completed @sheet that the playlist takes its cells from. */
SmRect sm_playlist_band (const SmPlaylist *playlist, const SmSheet *sheet);
