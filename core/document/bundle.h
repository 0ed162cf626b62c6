/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A bundle holds the original bytes of a file that the user chose, and of the files that belong
 * with it. It knows only base names, and never a folder. It does not change, so any thread may read
 * it. docs/formats.md has the stored form. */

#pragma once

#include <glib.h>

/* In bytes, as packed. GIMP cannot load an XCF with a parasite of more than 256 MiB. */
#define SM_BUNDLE_MAX_SIZE ((gsize) 255 << 20)

#define SM_BUNDLE_DIGEST_SIZE 32 /* SHA-256 */

typedef struct SmBundle SmBundle;

/* These numbers are stored. */
typedef enum
{
  SM_BUNDLED_CHOSEN = 0,     /* the first file, and no other */
  SM_BUNDLED_FRAME = 1,      /* another file of its numbered sequence */
  SM_BUNDLED_REFERENCED = 2, /* a file to which one of those refers */
} SmBundledRole;

typedef struct
{
  SmBundledRole role;
  gchar        *name;  /* a base name, in UTF-8 */
  GBytes       *bytes; /* NULL where a reference led to nothing that could be used */

  /* A digest of the path by which the file is referred to, since that path may name folders. */
  guint8 key[SM_BUNDLE_DIGEST_SIZE];
} SmBundled;

void sm_bundled_clear (SmBundled *file);
void sm_bundled_set_key (SmBundled *file, const gchar *path);

/* Copies the @files. Those with equal bytes take room only once. */
SmBundle *sm_bundle_new (const SmBundled *files, guint n_files, GError **error);

SmBundle *sm_bundle_ref (SmBundle *bundle);
void      sm_bundle_unref (SmBundle *bundle);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmBundle, sm_bundle_unref)

/* The base name of the chosen file. */
const gchar *sm_bundle_get_name (const SmBundle *bundle);

/* Returns a checksum of the names and bytes of all files, in hexadecimal. */
const gchar *sm_bundle_get_checksum (const SmBundle *bundle);

const SmBundled *sm_bundle_get_files (const SmBundle *bundle, guint *n_files);

/* The stored form. This copies nothing. */
GBytes *sm_bundle_pack (const SmBundle *bundle);

/* Takes untrusted @bytes, and keeps a reference to them in place of a copy. Fails if they are
 * damaged, or of a later version. */
SmBundle *sm_bundle_unpack (GBytes *bytes, GError **error);

/* Fails if @size bytes are too many for the bundle of the file called @name. */
gboolean sm_bundle_check_size (const gchar *name, guint64 size, GError **error);
