/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/base/option.h"

/* A list of the layers of all open images, with thumbnails, bound to a drawable property. */
GtkWidget *sm_layer_picker_new (GObject *config, const SmOption *option);
