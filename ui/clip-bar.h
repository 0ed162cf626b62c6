/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Picks a clip and a direction of a sheet by name. It shows only what there is a choice of.
 *
 * Signals:
 *   chosen (bar, const gchar *clip, const gchar *direction)  as sm_playlist_of_clip() takes them
 */

#pragma once

#include <gtk/gtk.h>

#include "core/document/playlist.h"

#define SM_TYPE_CLIP_BAR (sm_clip_bar_get_type ())
G_DECLARE_FINAL_TYPE (SmClipBar, sm_clip_bar, SM, CLIP_BAR, GtkBox)

GtkWidget *sm_clip_bar_new (void);

/* @playlist is of @record. With no clip playing, the bar hides. */
void sm_clip_bar_show (SmClipBar *bar, const SmRecord *record, const SmPlaylist *playlist);
