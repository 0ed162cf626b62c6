/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The camera's presets, which every dialog that renders has. */

#pragma once

#include "ui/dialog.h"

/* Inserts the list of presets as @row of @form. */
void sm_render_form_insert_views (SmDialog *dialog, GtkWidget *form, gint row);
