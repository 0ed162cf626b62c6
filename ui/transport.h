/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The controls of a player, and the clock that they drive. Paused, it does nothing at all.
 *
 * Signals:
 *   moved (transport)    another position is to be shown
 *   changed (transport)  a setting of the clock changed
 */

#pragma once

#include <gtk/gtk.h>

#include "core/document/clock.h"

#define SM_TYPE_TRANSPORT (sm_transport_get_type ())
G_DECLARE_FINAL_TYPE (SmTransport, sm_transport, SM, TRANSPORT, GtkBox)

/* The transport starts paused, looping one frame. With @blends, it also moves between frames, on
 * every refresh of the screen. Its mnemonics are M, D, F and T. */
GtkWidget *sm_transport_new (gboolean blends);

/* The clock's end is 0 while the range reaches the last frame. */
const SmClock *sm_transport_get_clock (SmTransport *transport);
void           sm_transport_set_clock (SmTransport *transport, const SmClock *clock);

/* Keeps the other settings. It copies the @durations, which may be NULL. */
void sm_transport_set_animation (SmTransport *transport,
                                 gint         frame_count,
                                 gdouble      fps,
                                 const gint  *durations);

/* Leaves only the play button and the slider. */
void sm_transport_hide_settings (SmTransport *transport);

/* Moves the settings to another part of the same window, in two narrow rows. */
void sm_transport_move_settings (SmTransport *transport, GtkContainer *parent);

void     sm_transport_set_playing (SmTransport *transport, gboolean playing);
gboolean sm_transport_is_playing (SmTransport *transport);

/* Pauses on @frame, or on the nearest frame of the range. */
void sm_transport_seek (SmTransport *transport, gdouble frame);

gint         sm_transport_get_frame (SmTransport *transport);
SmFrameBlend sm_transport_get_blend (SmTransport *transport);

/* Takes the keys of @window that its focused widget has no use for: Space plays and pauses, Left
 * and Right step, Home and End go to the ends of the range. */
void sm_transport_bind_keys (SmTransport *transport, GtkWindow *window);
