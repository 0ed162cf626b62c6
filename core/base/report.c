/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/base/report.h"

#include <glib/gi18n-lib.h>

SmReport *
sm_report_new (void)
{
  SmReport *report = g_new (SmReport, 1);

  report->notes = g_ptr_array_new_with_free_func (g_free);
  report->warnings = g_ptr_array_new_with_free_func (g_free);

  return report;
}

void
sm_report_free (SmReport *report)
{
  g_ptr_array_unref (report->notes);
  g_ptr_array_unref (report->warnings);
  g_free (report);
}

static void
take_line (GPtrArray *lines, gchar *line)
{
  if (g_ptr_array_find_with_equal_func (lines, line, g_str_equal, NULL))
    g_free (line);
  else
    g_ptr_array_add (lines, line);
}

void
sm_report_note (SmReport *report, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (report)
    take_line (report->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

void
sm_report_warn (SmReport *report, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (report)
    take_line (report->warnings, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

static void
merge_lines (GPtrArray *lines, const GPtrArray *others, const gchar *subject)
{
  for (guint i = 0; i < others->len; i++)
    take_line (lines, subject ? g_strconcat (subject, ": ", others->pdata[i], NULL)
                              : g_strdup (others->pdata[i]));
}

void
sm_report_merge (SmReport *report, const SmReport *other, const gchar *subject)
{
  if (! report)
    return;

  merge_lines (report->notes, other->notes, subject);
  merge_lines (report->warnings, other->warnings, subject);
}

gchar *
sm_report_to_string (const SmReport *report)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < report->notes->len; i++)
    g_string_append_printf (text, "%s\n", (const gchar *) report->notes->pdata[i]);

  for (guint i = 0; i < report->warnings->len; i++)
    {
      g_string_append_printf (text, _ ("Warning: %s"), (const gchar *) report->warnings->pdata[i]);
      g_string_append_c (text, '\n');
    }

  return g_strchomp (g_string_free (text, FALSE));
}
