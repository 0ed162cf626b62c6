/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <libgimp/gimp.h>

#include "core/base/option.h"

/* Which layers a picker lists, besides the one that is chosen. */
typedef gboolean (*SmLayerFilter) (GimpDrawable *layer, const gchar *argument);

/* A list of the layers of all open images, with thumbnails, bound to a drawable property. That of
 * "skin" also lists whole images, and sets "follow" to tell which is meant. */
GtkWidget *sm_layer_picker_new (GObject *config, const SmOption *option, SmLayerFilter filter);
