/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <libgimp/gimp.h>

#include "core/base/option.h"

typedef gboolean (*SmLayerFilter) (GimpDrawable *layer, const gchar *argument);

/* Which layers the pickers of @config list, besides the one that is chosen. */
void sm_layer_picker_set_filter (GObject *config, SmLayerFilter filter);

/* A list of the layers of all open images, with thumbnails, bound to a drawable property. That of
 * "skin" also lists whole images, and sets "follow" to tell which is meant. */
GtkWidget *sm_layer_picker_new (GObject *config, const SmOption *option);
