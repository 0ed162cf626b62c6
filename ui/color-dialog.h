/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Colors that the user chooses. */

#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#include "core/style/color.h"

/* Lets the user change a @color. Returns FALSE if that was canceled. */
gboolean sm_ask_for_color (GtkWindow *parent, const gchar *title, SmRgb *color);

/* GIMP's foreground color, in sRGB. */
SmRgb sm_get_foreground (void);
void  sm_set_foreground (SmRgb rgb);
