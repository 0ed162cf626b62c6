/* SPDX-License-Identifier: GPL-3.0-or-later */

/* After its heading and its source, the list has a line for each file: the CRC-32, the size and
 * the name. The note itself comes last. Carriage returns do not count, since Git may add them. A
 * list of version 1 has no source. */

#include "core/io/manifest.h"

#include "core/io/deflate.h"
#include "core/io/file.h"

/* Not translated: it is read back. */
#define HEADING(version)                                                                           \
  "\nSkinmap file list, version " version                                                          \
  ". Skinmap replaces these files only while they are unchanged.\n"
#define SOURCE "\nSource: "
#define LINE   "^([0-9a-f]{8}) +([0-9]+)  ([^/\\\\\n]+)$"

/* Room for the list of a hundred thousand files. */
#define MAX_NOTE_SIZE (32 << 20)
#define BLOCK_SIZE    (256 << 10)

typedef struct
{
  gchar   *name;
  SmDigest digest;
} Entry;

struct _SmManifest
{
  GFile   *folder;
  GTree   *entries; /* by sm_file_name_key() */
  gchar   *note_key;
  gchar   *source;
  gboolean note_is_intact;
};

/* Git on Windows puts a carriage return in each line of a text file. */
static gsize
drop_returns (guint8 *bytes, gsize size)
{
  gsize kept = 0;

  for (gsize i = 0; i < size; i++)
    if (bytes[i] != '\r')
      bytes[kept++] = bytes[i];

  return kept;
}

gboolean
sm_digest_file (GFile *file, gboolean without_returns, SmDigest *digest, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autofree guint8           *block = g_malloc (BLOCK_SIZE);
  gssize                       count = -1;

  *digest = (SmDigest) { 0 };
  while (stream && (count = g_input_stream_read (G_INPUT_STREAM (stream), block, BLOCK_SIZE, NULL,
                                                 error)) > 0)
    {
      gsize size = without_returns ? drop_returns (block, count) : (gsize) count;

      digest->crc = sm_crc32 (digest->crc, block, size);
      digest->size += size;
    }

  return count == 0;
}

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  g_free (entry->name);
  g_free (entry);
}

static gint
compare_keys (gconstpointer a, gconstpointer b, gpointer data)
{
  return strcmp (a, b);
}

void
sm_manifest_set (SmManifest *manifest, const gchar *name, const SmDigest *digest)
{
  g_autofree gchar *key = sm_file_name_key (name);

  if (digest)
    g_tree_replace (
        manifest->entries, g_steal_pointer (&key),
        g_memdup2 (&(Entry) { .name = g_strdup (name), .digest = *digest }, sizeof (Entry)));
  else
    g_tree_remove (manifest->entries, key);
}

static void
append_line (GString *note, const gchar *name, const SmDigest *digest)
{
  g_string_append_printf (note, "%08x %10" G_GUINT64_FORMAT "  %s\n", digest->crc, digest->size,
                          name);
}

/* The last line of a note vouches for the text above it. */
static void
seal (GString *note)
{
  append_line (note, "(this note)",
               &(SmDigest) { .size = note->len, .crc = sm_crc32 (0, note->str, note->len) });
}

static void
read_list (SmManifest *manifest, const gchar *text, const gchar *list)
{
  g_autoptr (GRegex)     pattern = g_regex_new (LINE, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  const gchar           *last_line = g_strrstr_len (list, (gssize) strlen (list) - 1, "\n") + 1;
  g_autoptr (GString)    sealed = g_string_new_len (text, last_line - text);
  const gchar           *source = strstr (list, SOURCE);

  if (source)
    manifest->source =
        g_strndup (source + strlen (SOURCE), strcspn (source + strlen (SOURCE), "\n"));

  seal (sealed);
  manifest->note_is_intact = g_str_equal (sealed->str, text);

  for (g_regex_match_full (pattern, list, last_line - list, 0, 0, &match, NULL);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_auto (GStrv) words = g_match_info_fetch_all (match);

      sm_manifest_set (manifest, words[3],
                       &(SmDigest) { .size = g_ascii_strtoull (words[2], NULL, 10),
                                     .crc = g_ascii_strtoull (words[1], NULL, 16) });
    }
}

static SmManifest *
create (GFile *folder, const gchar *note_name)
{
  SmManifest *manifest = g_new0 (SmManifest, 1);

  manifest->folder = g_object_ref (folder);
  manifest->entries = g_tree_new_full (compare_keys, NULL, g_free, free_entry);
  manifest->note_key = sm_file_name_key (note_name);

  return manifest;
}

SmManifest *
sm_manifest_copy (const SmManifest *manifest)
{
  SmManifest *copy = create (manifest->folder, manifest->note_key);

  copy->note_is_intact = manifest->note_is_intact;
  copy->source = g_strdup (manifest->source);
  for (GTreeNode *node = g_tree_node_first (manifest->entries); node;
       node = g_tree_node_next (node))
    {
      const Entry *entry = g_tree_node_value (node);

      sm_manifest_set (copy, entry->name, &entry->digest);
    }

  return copy;
}

SmManifest *
sm_manifest_load (GFile *note)
{
  g_autofree gchar  *name = sm_file_display_name (note);
  g_autoptr (GBytes) bytes = sm_file_read_start (note, MAX_NOTE_SIZE);
  g_autofree gchar  *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autoptr (GFile)  folder = g_file_get_parent (note);
  SmManifest        *manifest = create (folder, name);
  const gchar       *list;

  if (! text)
    return manifest;

  text[drop_returns ((guint8 *) text, strlen (text))] = '\0';
  if (! g_utf8_validate (text, -1, NULL))
    return manifest;

  list = g_strrstr (text, HEADING ("2"));
  if (! list)
    list = g_strrstr (text, HEADING ("1"));
  if (list)
    read_list (manifest, text, list);

  return manifest;
}

void
sm_manifest_free (SmManifest *manifest)
{
  g_object_unref (manifest->folder);
  g_tree_unref (manifest->entries);
  g_free (manifest->note_key);
  g_free (manifest->source);
  g_free (manifest);
}

static gboolean
matches (GFile *file, gboolean without_returns, const SmDigest *listed)
{
  SmDigest found;

  return sm_digest_file (file, without_returns, &found, NULL) && found.size == listed->size &&
         found.crc == listed->crc;
}

gboolean
sm_manifest_vouches (const SmManifest *manifest, const gchar *name)
{
  g_autofree gchar *key = sm_file_name_key (name);
  const Entry      *entry = g_tree_lookup (manifest->entries, key);
  g_autoptr (GFile) file = sm_file_get_child (manifest->folder, name);

  if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL) !=
      G_FILE_TYPE_REGULAR)
    return FALSE;
  if (g_str_equal (key, manifest->note_key))
    return manifest->note_is_intact;

  return entry && (matches (file, FALSE, &entry->digest) || matches (file, TRUE, &entry->digest));
}

GPtrArray *
sm_manifest_list (const SmManifest *manifest)
{
  GPtrArray *names = g_ptr_array_new ();

  for (GTreeNode *node = g_tree_node_first (manifest->entries); node;
       node = g_tree_node_next (node))
    g_ptr_array_add (names, ((Entry *) g_tree_node_value (node))->name);

  return names;
}

const gchar *
sm_manifest_get_source (const SmManifest *manifest)
{
  return manifest->source;
}

gchar *
sm_manifest_to_note (const SmManifest *manifest, const gchar *text, const gchar *source)
{
  GString *note = g_string_new (text);

  g_string_truncate (note, drop_returns ((guint8 *) note->str, note->len));
  g_string_append (note, HEADING ("2"));
  if (source)
    g_string_append_printf (note, "%s%s\n", &SOURCE[1], source);
  for (GTreeNode *node = g_tree_node_first (manifest->entries); node;
       node = g_tree_node_next (node))
    {
      const Entry *entry = g_tree_node_value (node);

      append_line (note, entry->name, &entry->digest);
    }
  seal (note);

  return g_string_free (note, FALSE);
}
