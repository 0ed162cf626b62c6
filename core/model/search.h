/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the files to which a model refers. Exporters write the path that a file had on the artist's
 * machine, in that machine's letter case, and packs ship a PNG in place of the artist's PSD. */

#pragma once

#include <gio/gio.h>

typedef struct SmSearch SmSearch;

SmSearch *sm_search_new (GFile *model);
void      sm_search_free (SmSearch *search);

/* The file that the model calls @path, with slashes of either kind. If there is none, the file that
 * @path would be. A texture may be found under another extension. */
GFile *sm_search_find (SmSearch *search, const gchar *path, gboolean is_texture);

/* The last part of such a @path, as valid text. */
gchar *sm_path_get_name (const gchar *path);
