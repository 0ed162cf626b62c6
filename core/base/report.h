/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a run found, and its warnings: the "report" that every procedure returns. */

#pragma once

#include <glib.h>

typedef struct
{
  GPtrArray *notes;    /* of strings */
  GPtrArray *warnings; /* of strings */

  /* From each line to its kind: the address of the format that it was made from. */
  GHashTable *note_kinds;
  GHashTable *warning_kinds;
} SmReport;

SmReport *sm_report_new (void);
void      sm_report_free (SmReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmReport, sm_report_free)

/* Each adds one line, unless the report is NULL or has it already. Not thread-safe. */
void sm_report_note (SmReport *report, const gchar *format, ...) G_GNUC_PRINTF (2, 3);
void sm_report_warn (SmReport *report, const gchar *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds the lines of @other, each behind "@subject: " if that is given. */
void sm_report_merge (SmReport *report, const SmReport *other, const gchar *subject);

/* The same with one subject for the notes and another for the warnings. */
void sm_report_merge_apart (SmReport       *report,
                            const SmReport *other,
                            const gchar    *of_notes,
                            const gchar    *of_warnings);

/* The notes, then the warnings, a line each. Of very many of one kind, most are only counted. */
gchar *sm_report_to_string (const SmReport *report);
