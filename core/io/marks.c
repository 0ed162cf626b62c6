/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/marks.h"

/* Hexadecimal digits. Two sources of 16 marks share one by chance once in 17 million times. */
#define MARK_LENGTH 8

void
sm_marks_add (GString *source, const gchar *format, ...)
{
  g_autofree gchar *trait = NULL;
  g_autofree gchar *digest = NULL;
  va_list           arguments;

  va_start (arguments, format);
  trait = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, trait, -1);
  g_string_append_printf (source, "%s%.*s", source->len > 0 ? " " : "", MARK_LENGTH, digest);
}

void
sm_marks_add_named (GString *source, const gchar *other, const gchar *name)
{
  g_auto (GStrv) marks = g_strsplit (other ? other : "", " ", -1);

  for (gint i = 0; marks[i]; i++)
    sm_marks_add (source, "%s %s", marks[i], name);
}

gboolean
sm_marks_overlap (const gchar *source, const gchar *other)
{
  g_auto (GStrv) marks = g_strsplit (source ? source : "", " ", -1);

  for (gint i = 0; other && marks[i]; i++)
    if (strlen (marks[i]) == MARK_LENGTH && strstr (other, marks[i]))
      return TRUE;

  return FALSE;
}
