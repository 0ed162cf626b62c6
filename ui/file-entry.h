/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/base/option.h"

/* A path that can be typed or browsed for, bound to a GFile property. GIMP's own chooser cannot
 * offer both files and folders. */
GtkWidget *sm_file_entry_new (GObject *config, const SmOption *option);
