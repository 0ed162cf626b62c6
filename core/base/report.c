/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/base/report.h"

#include <glib/gi18n-lib.h>

/* Of more lines of one kind than anybody reads, a screenful is shown and the rest are counted. */
#define MAX_OF_A_KIND   100
#define SHOWN_OF_A_KIND 20

SmReport *
sm_report_new (void)
{
  SmReport *report = g_new (SmReport, 1);

  report->notes = g_ptr_array_new_with_free_func (g_free);
  report->warnings = g_ptr_array_new_with_free_func (g_free);
  report->note_kinds = g_hash_table_new (g_str_hash, g_str_equal);
  report->warning_kinds = g_hash_table_new (g_str_hash, g_str_equal);

  return report;
}

void
sm_report_free (SmReport *report)
{
  g_hash_table_unref (report->note_kinds);
  g_hash_table_unref (report->warning_kinds);
  g_ptr_array_unref (report->notes);
  g_ptr_array_unref (report->warnings);
  g_free (report);
}

static void
take_line (GPtrArray *lines, GHashTable *kinds, gchar *line, gconstpointer kind)
{
  if (g_hash_table_contains (kinds, line))
    {
      g_free (line);
      return;
    }

  g_ptr_array_add (lines, line);
  g_hash_table_insert (kinds, line, (gpointer) kind);
}

void
sm_report_note (SmReport *report, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (report)
    take_line (report->notes, report->note_kinds, g_strdup_vprintf (format, arguments), format);
  va_end (arguments);
}

void
sm_report_warn (SmReport *report, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (report)
    take_line (report->warnings, report->warning_kinds, g_strdup_vprintf (format, arguments),
               format);
  va_end (arguments);
}

static void
merge_lines (GPtrArray       *lines,
             GHashTable      *kinds,
             const GPtrArray *others,
             GHashTable      *other_kinds,
             const gchar     *subject)
{
  for (guint i = 0; i < others->len; i++)
    take_line (lines, kinds,
               subject ? g_strconcat (subject, ": ", others->pdata[i], NULL)
                       : g_strdup (others->pdata[i]),
               g_hash_table_lookup (other_kinds, others->pdata[i]));
}

void
sm_report_merge_apart (SmReport       *report,
                       const SmReport *other,
                       const gchar    *of_notes,
                       const gchar    *of_warnings)
{
  if (! report)
    return;

  merge_lines (report->notes, report->note_kinds, other->notes, other->note_kinds, of_notes);
  merge_lines (report->warnings, report->warning_kinds, other->warnings, other->warning_kinds,
               of_warnings);
}

void
sm_report_merge (SmReport *report, const SmReport *other, const gchar *subject)
{
  sm_report_merge_apart (report, other, subject, subject);
}

typedef struct
{
  guint total;
  guint seen;
} Tally;

static GHashTable *
tally_kinds (const GPtrArray *lines, GHashTable *kinds)
{
  GHashTable *tallies = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < lines->len; i++)
    {
      gpointer kind = g_hash_table_lookup (kinds, lines->pdata[i]);

      if (! g_hash_table_contains (tallies, kind))
        g_hash_table_insert (tallies, kind, g_new0 (Tally, 1));
      ((Tally *) g_hash_table_lookup (tallies, kind))->total++;
    }

  return tallies;
}

static void
append_lines (GString *text, const GPtrArray *lines, GHashTable *kinds, gboolean warnings)
{
  g_autoptr (GHashTable) tallies = tally_kinds (lines, kinds);

  for (guint i = 0; i < lines->len; i++)
    {
      const gchar *line = lines->pdata[i];
      Tally       *tally = g_hash_table_lookup (tallies, g_hash_table_lookup (kinds, line));
      guint        shown = tally->total > MAX_OF_A_KIND ? SHOWN_OF_A_KIND : tally->total;
      guint        rest = tally->total - shown;

      if (++tally->seen > shown)
        continue;

      if (warnings)
        g_string_append_printf (text, _ ("Warning: %s"), line);
      else
        g_string_append (text, line);
      g_string_append_c (text, '\n');

      if (tally->seen == shown && rest > 0)
        {
          g_string_append_printf (
              text, ngettext ("…and %u more like that.", "…and %u more like that.", rest), rest);
          g_string_append_c (text, '\n');
        }
    }
}

gchar *
sm_report_to_string (const SmReport *report)
{
  GString *text = g_string_new (NULL);

  append_lines (text, report->notes, report->note_kinds, FALSE);
  append_lines (text, report->warnings, report->warning_kinds, TRUE);

  return g_strchomp (g_string_free (text, FALSE));
}
