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

/* Text that is equal for names that Windows or macOS take for one: those that differ only in letter
 * case, or in how accents are spelled. */
gchar *sm_file_name_key (const gchar *name);

/* Whether Windows takes a file of this @name for a device, as it does "aux.png". */
gboolean sm_file_name_is_reserved (const gchar *name);

/* @name, or the nearest that every system allows a file or folder. */
gchar *sm_file_name_make_usable (const gchar *name);

/* In microseconds since 1970, or 0 if that cannot be told. */
gint64 sm_file_modified (GFile *file);

/* All of a local file, of which only what is looked at is read; or NULL. */
GBytes *sm_file_map (GFile *file);

/* At most @limit bytes from the start of a regular file; none if it cannot be read. */
GBytes *sm_file_read_start (GFile *file, gsize limit);

/* Text that is equal for two names of one file, through links and letter case. NULL for a file
 * that is not there. */
gchar *sm_file_identity (GFile *file);

/* In any letter case. @extension has no dot. */
gboolean sm_has_extension (const gchar *name, const gchar *extension);
