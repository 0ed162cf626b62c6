/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stored form of a bundle. Numbers are little-endian words of 32 bits.
 *
 *   head       MAGIC, the version and the number of files
 *   each file  its role; its size; its name's size; its key and the SHA-256 of its bytes, 32 bytes
 *              each; its name in UTF-8
 *   check      the CRC-32 of all before it
 *   data       the files' bytes, in order
 *
 * The key of a file that a model refers to is the SHA-256 of "KIND PATH". The path is as the
 * model spells it, and the kind is 0 for a texture, 1 for an MTL file or 2 for a buffer. */

#include "core/document/bundle.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/io/deflate.h"

#define MAGIC      "SMSOURCE"
#define MAGIC_SIZE 8
#define VERSION    1

#define MAX_FILES     65536 /* four times the frames of the longest sequence */
#define MAX_NAME_SIZE 1024  /* bytes; file systems allow 255 characters */

/* In place of a size: the file has no bytes, or those of an earlier one with the same digest. */
#define ABSENT   G_MAXUINT32
#define REPEATED (G_MAXUINT32 - 1)

typedef guint8 Digest[SM_BUNDLE_DIGEST_SIZE];

struct SmBundle
{
  GBytes *packed;
  GArray *files; /* of SmBundled, whose bytes lie in the packed ones */
  gchar  *checksum;
};

/* What the table says of a file besides its role, name and key. */
typedef struct
{
  guint32       size;
  const guint8 *digest;
} Row;

typedef struct
{
  const guint8 *data;
  gsize         size;
  gsize         position;
} Cursor;

static void
compute_digest (gconstpointer data, gsize size, Digest digest)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  if (size > 0)
    g_checksum_update (checksum, data, size);
  g_checksum_get_digest (checksum, digest, &(gsize) { sizeof (Digest) });
}

static void
digest_bytes (GBytes *bytes, Digest digest)
{
  compute_digest (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), digest);
}

/* A table whose keys are digests. */
static GHashTable *
new_digest_table (void)
{
  return g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
}

void
sm_bundled_clear (SmBundled *file)
{
  g_clear_pointer (&file->name, g_free);
  g_clear_pointer (&file->bytes, g_bytes_unref);
}

void
sm_bundled_set_key (SmBundled *file, const gchar *path)
{
  compute_digest (path, strlen (path), file->key);
}

gboolean
sm_bundle_check_size (const gchar *name, guint64 size, GError **error)
{
  return size <= SM_BUNDLE_MAX_SIZE ||
         sm_fail (error, SM_ERROR_LIMIT,
                  _ ("“%s” is too large to keep in the image: with the files that it needs, it is "
                     "past the limit of %d MiB. Export it with smaller textures, or with fewer "
                     "meshes, clips or frames."),
                  name, (gint) (SM_BUNDLE_MAX_SIZE >> 20));
}

/* NULL if fewer than @size bytes are left. */
static const guint8 *
take (Cursor *cursor, gsize size)
{
  if (size > cursor->size - cursor->position)
    return NULL;

  cursor->position += size;

  return cursor->data + cursor->position - size;
}

static gboolean
take_number (Cursor *cursor, guint32 *number)
{
  const guint8 *bytes = take (cursor, sizeof *number);

  if (! bytes)
    return FALSE;

  memcpy (number, bytes, sizeof *number);
  *number = GUINT32_FROM_LE (*number);

  return TRUE;
}

static gboolean
take_row (Cursor *cursor, GArray *files, Row *row)
{
  SmBundled     file = { 0 };
  guint32       role, name_size;
  const gchar  *name;
  const guint8 *key;

  if (! take_number (cursor, &role) || ! take_number (cursor, &row->size) ||
      ! take_number (cursor, &name_size))
    return FALSE;

  key = take (cursor, sizeof (Digest));
  row->digest = take (cursor, sizeof (Digest));
  name = (const gchar *) take (cursor, name_size);
  if (! key || ! row->digest || ! name || name_size > MAX_NAME_SIZE ||
      ! g_utf8_validate_len (name, name_size, NULL) || memchr (name, '/', name_size))
    return FALSE;

  if (role > SM_BUNDLED_REFERENCED || (role == SM_BUNDLED_CHOSEN) != (files->len == 0) ||
      (role != SM_BUNDLED_REFERENCED && (row->size == ABSENT || name_size == 0)))
    return FALSE;

  file.role = role;
  file.name = g_strndup (name, name_size);
  memcpy (file.key, key, sizeof file.key);
  g_array_append_val (files, file);

  return TRUE;
}

/* Returns a row for each file that it adds to @files, or NULL. */
static Row *
take_table (Cursor *cursor, GArray *files)
{
  g_autofree Row *rows = NULL;
  guint32         n_files, expected, crc;

  if (! take_number (cursor, &n_files) || n_files == 0 || n_files > MAX_FILES)
    return NULL;

  rows = g_new (Row, n_files);
  for (guint i = 0; i < n_files; i++)
    if (! take_row (cursor, files, &rows[i]))
      return NULL;

  crc = sm_crc32 (0, cursor->data, cursor->position);

  return take_number (cursor, &expected) && crc == expected ? g_steal_pointer (&rows) : NULL;
}

/* @seen leads from a digest to the bytes of an earlier file. */
static GBytes *
take_bytes (Cursor *cursor, GBytes *packed, const Row *row, GHashTable *seen, gboolean verify)
{
  g_autoptr (GBytes) stated = g_bytes_new_static (row->digest, sizeof (Digest));
  const guint8      *data;
  GBytes            *bytes;
  Digest             digest;

  if (row->size == REPEATED)
    {
      bytes = g_hash_table_lookup (seen, stated);
      return bytes ? g_bytes_ref (bytes) : NULL;
    }

  data = take (cursor, row->size);
  if (! data)
    return NULL;

  if (verify)
    {
      compute_digest (data, row->size, digest);
      if (memcmp (digest, row->digest, sizeof digest) != 0)
        return NULL;
    }

  bytes = g_bytes_new_from_bytes (packed, data - cursor->data, row->size);
  g_hash_table_insert (seen, g_steal_pointer (&stated), bytes);

  return bytes;
}

static gboolean
take_files (Cursor *cursor, SmBundle *bundle, const Row *rows, gboolean verify, GError **error)
{
  g_autoptr (GChecksum)  checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (GHashTable) seen = new_digest_table ();

  for (guint i = 0; i < bundle->files->len; i++)
    {
      SmBundled *file = &g_array_index (bundle->files, SmBundled, i);

      if (rows[i].size == ABSENT)
        continue;

      file->bytes = take_bytes (cursor, bundle->packed, &rows[i], seen, verify);
      if (! file->bytes)
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("The copy of “%s” that the image holds is damaged. Choose “%s” again, "
                           "or open a backup of the image."),
                        file->name, sm_bundle_get_name (bundle));

      g_checksum_update (checksum, (const guchar *) file->name, strlen (file->name) + 1);
      g_checksum_update (checksum, rows[i].digest, sizeof (Digest));
    }

  bundle->checksum = g_strdup (g_checksum_get_string (checksum));

  return TRUE;
}

static SmBundle *
unpack (GBytes *bytes, gboolean verify, GError **error)
{
  g_autoptr (SmBundle) bundle = g_atomic_rc_box_new0 (SmBundle);
  Cursor               cursor = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
  const guint8        *magic = take (&cursor, MAGIC_SIZE);
  g_autofree Row      *rows = NULL;
  guint32              version = 0;

  bundle->packed = g_bytes_ref (bytes);
  bundle->files = g_array_new (FALSE, FALSE, sizeof (SmBundled));
  g_array_set_clear_func (bundle->files, (GDestroyNotify) sm_bundled_clear);

  if (magic && memcmp (magic, MAGIC, MAGIC_SIZE) == 0 && take_number (&cursor, &version) &&
      version > VERSION)
    {
      sm_fail (error, SM_ERROR_VERSION,
               _ ("The model in this image was stored by a later version of Skinmap. "
                  "Update Skinmap."));
      return NULL;
    }

  rows = version == VERSION ? take_table (&cursor, bundle->files) : NULL;
  if (! rows)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("The copy of a model that the image holds is damaged. Choose its file again, "
                  "or open a backup of the image."));
      return NULL;
    }

  return take_files (&cursor, bundle, rows, verify, error) ? g_steal_pointer (&bundle) : NULL;
}

SmBundle *
sm_bundle_unpack (GBytes *bytes, GError **error)
{
  return unpack (bytes, TRUE, error);
}

/* Returns whether the file's bytes must follow the table. */
static gboolean
append_row (GByteArray *table, const SmBundled *file, GHashTable *seen)
{
  Digest  digest = { 0 };
  guint32 size = ABSENT;

  if (file->bytes)
    {
      digest_bytes (file->bytes, digest);
      size = g_hash_table_add (seen, g_bytes_new (digest, sizeof digest))
                 ? MIN (g_bytes_get_size (file->bytes), SM_BUNDLE_MAX_SIZE)
                 : REPEATED;
    }

  sm_append_le32 (table, file->role);
  sm_append_le32 (table, size);
  sm_append_le32 (table, strlen (file->name));
  g_byte_array_append (table, file->key, sizeof file->key);
  g_byte_array_append (table, digest, sizeof digest);
  g_byte_array_append (table, (const guint8 *) file->name, strlen (file->name));

  return size < REPEATED;
}

static GBytes *
join_pieces (const gchar *name, const GPtrArray *pieces, GError **error)
{
  guint64 size = 0;
  guint8 *joined;

  for (guint i = 0; i < pieces->len; i++)
    size += g_bytes_get_size (pieces->pdata[i]);

  joined = sm_bundle_check_size (name, size, error) ? sm_try_alloc (size, 1, error) : NULL;
  if (! joined)
    return NULL;

  for (gsize i = 0, at = 0; i < pieces->len; at += g_bytes_get_size (pieces->pdata[i++]))
    if (g_bytes_get_size (pieces->pdata[i]) > 0)
      memcpy (joined + at, g_bytes_get_data (pieces->pdata[i], NULL),
              g_bytes_get_size (pieces->pdata[i]));

  return g_bytes_new_take (joined, size);
}

SmBundle *
sm_bundle_new (const SmBundled *files, guint n_files, GError **error)
{
  g_autoptr (GPtrArray)  pieces = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GHashTable) seen = new_digest_table ();
  g_autoptr (GBytes)     packed = NULL;
  GByteArray            *table;

  g_return_val_if_fail (n_files > 0, NULL);

  if (n_files > MAX_FILES)
    {
      sm_fail (error, SM_ERROR_LIMIT,
               _ ("“%s” needs more files than the limit of %d. Export it as one GLB file."),
               files[0].name, MAX_FILES);
      return NULL;
    }

  table = g_byte_array_append (g_byte_array_new (), (const guint8 *) MAGIC, MAGIC_SIZE);
  sm_append_le32 (table, VERSION);
  sm_append_le32 (table, n_files);
  for (guint i = 0; i < n_files; i++)
    if (append_row (table, &files[i], seen))
      g_ptr_array_add (pieces, g_bytes_ref (files[i].bytes));
  sm_append_le32 (table, sm_crc32 (0, table->data, table->len));
  g_ptr_array_insert (pieces, 0, g_byte_array_free_to_bytes (table));

  packed = join_pieces (files[0].name, pieces, error);

  return packed ? unpack (packed, FALSE, error) : NULL;
}

SmBundle *
sm_bundle_ref (SmBundle *bundle)
{
  return g_atomic_rc_box_acquire (bundle);
}

static void
clear_bundle (gpointer data)
{
  SmBundle *bundle = data;

  g_array_unref (bundle->files);
  g_bytes_unref (bundle->packed);
  g_free (bundle->checksum);
}

void
sm_bundle_unref (SmBundle *bundle)
{
  g_atomic_rc_box_release_full (bundle, clear_bundle);
}

const gchar *
sm_bundle_get_name (const SmBundle *bundle)
{
  return g_array_index (bundle->files, SmBundled, 0).name;
}

const gchar *
sm_bundle_get_checksum (const SmBundle *bundle)
{
  return bundle->checksum;
}

const SmBundled *
sm_bundle_get_files (const SmBundle *bundle, guint *n_files)
{
  *n_files = bundle->files->len;

  return &g_array_index (bundle->files, SmBundled, 0);
}

GBytes *
sm_bundle_pack (const SmBundle *bundle)
{
  return g_bytes_ref (bundle->packed);
}
