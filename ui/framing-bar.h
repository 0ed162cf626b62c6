/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The row under a model's preview: where the pivot lands and at what scale, a lock that fixes both
 * in the arguments, and the switch that shows all directions. */

#pragma once

#include "ui/model-view.h"

typedef struct
{
  GObject         *config;
  SmModelView     *view;
  GtkWidget       *box;
  GtkLabel        *label;
  GtkToggleButton *lock;
  GtkToggleButton *all;
  SmFraming        framing;
  gboolean         feet;
} SmFramingBar;

/* Adds the row to @view. @bar must last while the dialog runs. */
void sm_framing_bar_init (SmFramingBar *bar, GObject *config, SmModelView *view);

/* If @framing is NULL, the bar has nothing to show and @settings are not read. */
void
sm_framing_bar_show (SmFramingBar *bar, const SmFraming *framing, const SmRenderSettings *settings);
