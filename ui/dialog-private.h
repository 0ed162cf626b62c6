/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What only the dialog's own files use. */

#pragma once

#include "ui/dialog.h"

/* Turns OK on or off, and ends any hold on it. */
void sm_dialog_set_ready (SmDialog *dialog, gboolean ready);

/* A list of the layers of all open images, with thumbnails, bound to a drawable property. The list
 * for "skin" also offers whole images, and sets "follow" to say whether a layer or an image was
 * picked. */
GtkWidget *sm_layer_picker_new (GObject *config, const SmOption *option, SmLayerFilter filter);

/* A path that can be typed or browsed for, bound to a GFile property. GIMP's own chooser cannot
 * offer both files and folders. */
GtkWidget *sm_file_entry_new (GObject *config, const SmOption *option);

/* A list of GIMP's palettes, bound to a palette property. GIMP's own chooser has no "None". */
GtkWidget *sm_palette_picker_new (GObject *config, const gchar *name);
