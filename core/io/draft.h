/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Files that appear whole or not at all. Any thread may call these. */

#pragma once

#include "core/io/file.h"

/* A local file being written beside its final place, under a hidden name that no other run uses. */
typedef struct _SmDraft SmDraft;

/* Makes the file's folder if need be, and deletes the drafts there that are over a day old. */
SmDraft *sm_draft_new (GFile *file, GError **error);
gboolean sm_draft_write (SmDraft *draft, gconstpointer data, gsize size, GError **error);

/* The hidden file, which has the final one's extension, for a writer that opens it by itself. */
GFile *sm_draft_get_file (SmDraft *draft);
GFile *sm_draft_get_final (SmDraft *draft);

/* Checks a file that another program wrote, perhaps without noticing errors. Fails if the file is
 * cut short, or if the disk is full, which is the only sign of that in formats that do not state
 * their length. */
gboolean sm_draft_check_image (SmDraft *draft, GError **error);

/* Ends the writing, for a draft that is committed later. */
gboolean sm_draft_close (SmDraft *draft, GError **error);

/* Gives the draft its final name, in place of any file that has it. */
gboolean sm_draft_commit (SmDraft *draft, GError **error);

/* Deletes the draft unless it was committed. */
void sm_draft_free (SmDraft *draft);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmDraft, sm_draft_free)

/* Writes and commits a draft in one call. */
gboolean sm_file_replace (GFile *file, gconstpointer data, gsize size, GError **error);
