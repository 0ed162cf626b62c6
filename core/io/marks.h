/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells what something was made from, without naming it. A source is text: short digests with
 * spaces between them, called marks. Each stands for a trait that nothing else would have, and some
 * outlast an edit while others outlast a move. Two sources are the same if they share a mark. */

#pragma once

#include <glib.h>

/* Adds the mark of the trait that the text describes. The text cannot be read back from it. */
void sm_marks_add (GString *source, const gchar *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds the marks of @other, which may be NULL, changed so that they hold only under one @name. */
void sm_marks_add_named (GString *source, const gchar *other, const gchar *name);

/* Either may be NULL. */
gboolean sm_marks_overlap (const gchar *source, const gchar *other);
