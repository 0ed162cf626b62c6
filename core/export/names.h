/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps apart names that would collide. */

#pragma once

#include <glib.h>

typedef struct _SmNames SmNames;

/* @for_files counts names as equal wherever some file system would. */
SmNames *sm_names_new (gboolean for_files);
void     sm_names_free (SmNames *names);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmNames, sm_names_free)

/* @wanted, or @wanted and a number: the first that is free, both as it is and with each of
 * @endings, which may be NULL. All of those are then taken. */
gchar *sm_names_claim (SmNames *names, const gchar *wanted, const gchar *const *endings);
