/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Says whether all is well, and what to do if not. Its Details button opens the whole report. */

#pragma once

#include <gtk/gtk.h>

#include "core/base/report.h"

#define SM_TYPE_STATUS_LINE (sm_status_line_get_type ())
G_DECLARE_FINAL_TYPE (SmStatusLine, sm_status_line, SM, STATUS_LINE, GtkBox)

GtkWidget *sm_status_line_new (void);

/* Shows @summary and the first warning of @report. Either may be NULL. With no summary and no
 * warning, it says that all is well. */
void sm_status_line_show_report (SmStatusLine *line, const gchar *summary, const SmReport *report);

/* What keeps the command from running. */
void sm_status_line_show_error (SmStatusLine *line, const gchar *message);

/* Neither good nor bad: what to do next, or "" for nothing. */
void sm_status_line_show_hint (SmStatusLine *line, const gchar *hint);
