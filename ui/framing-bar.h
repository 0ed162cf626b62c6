/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The row under a model's preview: where the pivot lands and at what scale, a lock that fixes both
 * in the arguments, and the switch that shows all directions. */

#pragma once

#include "ui/model-view.h"

#define SM_TYPE_FRAMING_BAR (sm_framing_bar_get_type ())
G_DECLARE_FINAL_TYPE (SmFramingBar, sm_framing_bar, SM, FRAMING_BAR, GtkBox)

/* @config and @view must outlive it. */
SmFramingBar *sm_framing_bar_new (GObject *config, SmModelView *view);

/* With no @framing, there is nothing to tell and @settings are not read. */
void
sm_framing_bar_show (SmFramingBar *bar, const SmFraming *framing, const SmRenderSettings *settings);
