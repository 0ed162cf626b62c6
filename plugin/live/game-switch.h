/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A button of Live Preview that draws a character's sockets, boxes and events over its frames. */

#pragma once

#include "plugin/live/studio-widgets.h"

GtkWidget *sm_game_switch_new (SmStudioHost *host);

/* Call the first after the studio has been updated, and the second when a @frame is shown. */
void sm_game_switch_update (GtkWidget *button);
void sm_game_switch_mark (GtkWidget *button, gint frame);
