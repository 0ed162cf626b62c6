/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps apart names that would collide. */

#pragma once

#include <glib.h>

typedef struct
{
  gboolean    for_files; /* counts names as equal wherever some file system would */
  GHashTable *taken;     /* starts as NULL */
} SmNames;

void sm_names_clear (SmNames *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmNames, sm_names_clear)

/* @text with an underscore for each character but ASCII letters and digits. */
gchar *sm_to_ascii_word (const gchar *text);

/* Returns @wanted, with a number added if needed, so that the name is free both by itself and with
 * each of @endings, which may be NULL. All of those names then count as taken. */
gchar *sm_names_claim (SmNames *names, const gchar *wanted, const gchar *const *endings);
