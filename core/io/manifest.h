/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The proof that Skinmap wrote a file: its size and checksum, listed at the end of a set's note.
 * docs/formats.md has the stored form. */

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

/* What @note can vouch for, itself included: nothing if it is missing or has no list. */
SmManifest *sm_manifest_load (GFile *note);
SmManifest *sm_manifest_copy (const SmManifest *manifest);
void        sm_manifest_free (SmManifest *manifest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmManifest, sm_manifest_free)

/* Whether the file called @name is listed, and still is as it was written. */
gboolean sm_manifest_vouches (const SmManifest *manifest, const gchar *name);

/* The names listed, in order. They are the manifest's; the array is the caller's. */
GPtrArray *sm_manifest_list (const SmManifest *manifest);

/* A NULL @digest takes @name off the list. */
void sm_manifest_set (SmManifest *manifest, const gchar *name, const SmDigest *digest);

/* What the files were made from, as marks.h has it. NULL if the list does not say. */
const gchar *sm_manifest_get_source (const SmManifest *manifest);

/* The note: @text, and then the list with its @source, which may be NULL. */
gchar *sm_manifest_to_note (const SmManifest *manifest, const gchar *text, const gchar *source);
