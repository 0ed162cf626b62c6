/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Writes a local file under a temporary name and renames it, making its folder if need be, so
 * that no partial file ever stands under the final name. Any thread may call this. */
gboolean sm_file_replace (GFile *file, gconstpointer data, gsize size, GError **error);

/* Makes @folder and its parents, unless it is there. */
gboolean sm_file_make_folder (GFile *folder, GError **error);

/* The file's name without its folder, in UTF-8, for messages. */
gchar *sm_file_display_name (GFile *file);

/* The same without its extension, for naming what is made from the file. */
gchar *sm_file_display_stem (GFile *file);
