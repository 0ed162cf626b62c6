/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a run found, and its warnings: the "report" that every procedure returns. */

#pragma once

#include <glib.h>

typedef struct
{
  GPtrArray *notes;    /* of strings */
  GPtrArray *warnings; /* of strings */

  /* These map each line to its kind, which is the address of the format string that made it. */
  GHashTable *note_kinds;
  GHashTable *warning_kinds;
} SmReport;

SmReport *sm_report_new (void);
void      sm_report_free (SmReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmReport, sm_report_free)

/* Each adds one line, unless the report is NULL or has it already. Not thread-safe. */
void sm_report_note (SmReport *report, const gchar *format, ...) G_GNUC_PRINTF (2, 3);
void sm_report_warn (SmReport *report, const gchar *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds the lines of @other. If @subject is given, each line is prefixed with "@subject: ". */
void sm_report_merge (SmReport *report, const SmReport *other, const gchar *subject);

/* The same with one subject for the notes and another for the warnings. */
void sm_report_merge_apart (SmReport       *report,
                            const SmReport *other,
                            const gchar    *of_notes,
                            const gchar    *of_warnings);

/* Returns the notes and then the warnings, one per line. Where there are very many lines of one
 * kind, most of them are only counted. */
gchar *sm_report_to_string (const SmReport *report);
