/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Version 1.0 kept no list of what it wrote, so its files are known by its writers' habits. */

#pragma once

#include <gio/gio.h>

/* If @text is a @note of that version, the files of the set called @name that bear its marks.
 * Otherwise NULL. */
GPtrArray *sm_unlisted_find (GFile *note, const gchar *text, const gchar *name);
