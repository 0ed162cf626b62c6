/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A manifest proves that Skinmap wrote a file, by listing its size and checksum. The list is at the
 * end of the note, which is the text file of an output set. docs/formats.md has the stored form. */

#pragma once

#include <gio/gio.h>

typedef struct
{
  guint64 size;
  guint32 crc;
} SmDigest;

gboolean sm_digest_file (GFile *file, gboolean without_returns, SmDigest *digest, GError **error);

/* The files of one folder, by their names in UTF-8, in any letter case. */
typedef struct _SmManifest SmManifest;

/* Loads the list of files in @note, which covers the note itself too. The manifest is empty if the
 * note is missing or has no list. */
SmManifest *sm_manifest_load (GFile *note);
SmManifest *sm_manifest_copy (const SmManifest *manifest);
void        sm_manifest_free (SmManifest *manifest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmManifest, sm_manifest_free)

/* Whether the file called @name is listed, and still is as it was written. */
gboolean sm_manifest_vouches (const SmManifest *manifest, const gchar *name);

/* Returns the listed names in order. The manifest owns the strings, and the caller owns the
 * array. */
GPtrArray *sm_manifest_list (const SmManifest *manifest);

/* A NULL @digest takes @name off the list. */
void sm_manifest_set (SmManifest *manifest, const gchar *name, const SmDigest *digest);

/* Returns the marks (see marks.h) of what the files were made from, or NULL if the list has
 * none. */
const gchar *sm_manifest_get_source (const SmManifest *manifest);

/* Returns the contents of the note: @text, followed by the list and its @source, which may be
 * NULL. */
gchar *sm_manifest_to_note (const SmManifest *manifest, const gchar *text, const gchar *source);
