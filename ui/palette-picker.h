/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* A list of GIMP's palettes, bound to a palette property. GIMP's own chooser has no "None". */
GtkWidget *sm_palette_picker_new (GObject *config, const gchar *name);
