/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Files and their names. Any thread may call these. */

#pragma once

#include <gio/gio.h>

/* Makes @folder and its parents, unless it is there. */
gboolean sm_file_make_folder (GFile *folder, GError **error);

/* The file's name without its folder, in UTF-8, for messages. */
gchar *sm_file_display_name (GFile *file);

/* The same without its extension, for naming what is made from the file. */
gchar *sm_file_display_stem (GFile *file);

/* Whether its name is that of an XCF, compressed or not. */
gboolean sm_file_is_xcf (GFile *file);

/* The file in @folder with a @name in UTF-8. */
GFile *sm_file_get_child (GFile *folder, const gchar *name);

/* A GFileInfo for each entry of @folder, with its name, display name and type. */
GPtrArray *sm_file_list (GFile *folder, GError **error);

/* Returns a key that is equal for names that Windows or macOS treat as the same: those that differ
 * only in letter case, or in how accents are encoded. */
gchar *sm_file_name_key (const gchar *name);

/* Whether Windows treats this @name as a device, as it does "aux.png". */
gboolean sm_file_name_is_reserved (const gchar *name);

/* Returns @name, changed as little as needed to be a valid file or folder name on every system. */
gchar *sm_file_name_make_usable (const gchar *name);

/* In microseconds since 1970, or 0 if that cannot be told. */
gint64 sm_file_modified (GFile *file);

/* Maps a local file into memory, so that only the parts that are used are read. Returns NULL on
 * failure. */
GBytes *sm_file_map (GFile *file);

/* At most @limit bytes from the start of a regular file; none if it cannot be read. */
GBytes *sm_file_read_start (GFile *file, gsize limit);

/* Returns a key that is equal for any two paths to the same file, whatever links and letter case
 * they use. Returns NULL if the file does not exist. */
gchar *sm_file_identity (GFile *file);

/* Whether @name ends in @extension, in any letter case. @extension has no dot. */
gboolean sm_has_extension (const gchar *name, const gchar *extension);
