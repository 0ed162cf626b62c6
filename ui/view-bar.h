/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/canvas.h"

/* A row with zoom buttons and a choice of background for @canvas. The keys +, - and 0 zoom while
 * the canvas has the focus. */
GtkWidget *sm_view_bar_new (SmCanvas *canvas);
