/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The controls of the camera and the frame, which every dialog that renders has. */

#pragma once

#include "ui/dialog.h"

/* Size, directions, camera with its presets, supersampling, layout and shading. */
GtkWidget *sm_render_form_new (SmDialog *dialog);

/* The presets alone, as @row of @form. */
void sm_render_form_insert_views (SmDialog *dialog, GtkWidget *form, gint row);
