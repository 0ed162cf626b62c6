/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Identifies what something was made from, without naming it. Here a source is a string of short
 * digests, called marks, with spaces between them. Each mark stands for a trait that nothing else
 * would have. Some traits survive an edit, and others survive a move. Two sources count as the same
 * if they share a mark. */

#pragma once

#include <glib.h>

/* Adds the mark of the trait that the text describes. The text cannot be read back from it. */
void sm_marks_add (GString *source, const gchar *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds the marks of @other, which may be NULL. Each is combined with @name, so that it matches only
 * a mark that was added under the same name. */
void sm_marks_add_named (GString *source, const gchar *other, const gchar *name);

/* Whether the two sources share a mark. Either may be NULL. */
gboolean sm_marks_overlap (const gchar *source, const gchar *other);
