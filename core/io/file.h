/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Files that appear whole or not at all. Any thread may call these. */

#pragma once

#include <gio/gio.h>

/* A local file being written under a hidden name beside its final one. The hidden name follows
 * from the final one, so the next run clears away what a killed one left. */
typedef struct _SmDraft SmDraft;

/* Makes the file's folder if need be. */
SmDraft *sm_draft_new (GFile *file, GError **error);
gboolean sm_draft_write (SmDraft *draft, gconstpointer data, gsize size, GError **error);

/* The hidden file, which has the final one's extension, for a writer that opens it by itself. */
GFile *sm_draft_get_file (SmDraft *draft);

/* Gives the draft its final name. */
gboolean sm_draft_commit (SmDraft *draft, GError **error);

/* Deletes the draft unless it was committed. */
void sm_draft_free (SmDraft *draft);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmDraft, sm_draft_free)

/* Writes and commits a draft in one call. */
gboolean sm_file_replace (GFile *file, gconstpointer data, gsize size, GError **error);

/* Makes @folder and its parents, unless it is there. */
gboolean sm_file_make_folder (GFile *folder, GError **error);

/* The file's name without its folder, in UTF-8, for messages. */
gchar *sm_file_display_name (GFile *file);

/* The same without its extension, for naming what is made from the file. */
gchar *sm_file_display_stem (GFile *file);

/* Text that is equal for two names of one file, through links and letter case. NULL for a file
 * that is not there. */
gchar *sm_file_identity (GFile *file);

/* In any letter case. @extension has no dot. */
gboolean sm_has_extension (const gchar *name, const gchar *extension);
