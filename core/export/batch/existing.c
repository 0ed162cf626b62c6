/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Files that are where a batch would write.
 *
 * The output folder gets nothing but results: scripts count them, and several runs may share it. So
 * a PNG carries its own proof, and the checksums of other formats go into a ledger elsewhere. */

#include "core/export/batch/batch-private.h"

#include <glib/gi18n-lib.h>

#include "core/io/backup.h"
#include "core/io/deflate.h"
#include "core/io/manifest.h"
#include "core/io/png.h"

/* The older half is then dropped. At a second for each such result, that is a day's work. */
#define MAX_LEDGER_BYTES (4 << 20)

struct _SmLedger
{
  GFile      *file;
  gchar      *text;  /* a line for each result; NULL until it is needed */
  GHashTable *lines; /* of @text */
};

SmLedger *
sm_ledger_new (GFile *file)
{
  return g_memdup2 (&(SmLedger) { file }, sizeof (SmLedger));
}

void
sm_ledger_free (SmLedger *ledger)
{
  g_clear_pointer (&ledger->lines, g_hash_table_unref);
  g_free (ledger->text);
  g_free (ledger);
}

static void
load_ledger (SmLedger *ledger)
{
  gsize size = 0;

  ledger->lines = g_hash_table_new (g_str_hash, g_str_equal);
  if (! ledger->file ||
      ! g_file_load_contents (ledger->file, NULL, &ledger->text, &size, NULL, NULL))
    return;

  if (size > MAX_LEDGER_BYTES)
    sm_file_replace (ledger->file, ledger->text + size / 2, size - size / 2, NULL);

  for (gchar *line = ledger->text, *end; (end = strchr (line, '\n')); line = end + 1)
    {
      *end = '\0';
      g_hash_table_add (ledger->lines, line);
    }
}

static gchar *
describe (GBytes *bytes)
{
  gsize         size;
  gconstpointer data = g_bytes_get_data (bytes, &size);

  return g_strdup_printf ("%08x %" G_GSIZE_FORMAT, sm_crc32 (0, data, size), size);
}

/* Appending is safe beside other runs. A line that is lost costs only a needless backup. */
void
sm_ledger_add (SmLedger *ledger, GFile *result)
{
  g_autofree gchar  *name = g_file_get_basename (result);
  g_autoptr (GBytes) bytes =
      ledger->file && ! sm_has_extension (name, "png") ? sm_file_map (result) : NULL;
  g_autofree gchar             *entry = bytes ? describe (bytes) : NULL;
  g_autoptr (GFileOutputStream) stream =
      entry ? g_file_append_to (ledger->file, G_FILE_CREATE_NONE, NULL, NULL) : NULL;

  if (stream)
    g_output_stream_printf (G_OUTPUT_STREAM (stream), NULL, NULL, NULL, "%s\n", entry);
}

static gboolean
is_own (SmLedger *ledger, GFile *file)
{
  g_autoptr (GBytes) bytes = sm_file_map (file);
  g_autofree gchar  *entry = NULL;

  if (! bytes)
    return FALSE;
  if (g_bytes_get_size (bytes) == 0 || sm_png_is_sealed (bytes))
    return TRUE;

  if (! ledger->lines)
    load_ledger (ledger);
  entry = describe (bytes);

  return g_hash_table_contains (ledger->lines, entry);
}

gboolean
sm_ledger_make_way (SmLedger *ledger, GFile *output, SmReport *report, GError **error)
{
  g_autoptr (GFile) copy = NULL;
  g_autofree gchar *name = NULL;
  g_autofree gchar *place = NULL;

  if (! g_file_test (g_file_peek_path (output), G_FILE_TEST_IS_REGULAR) || is_own (ledger, output))
    return TRUE;

  copy = sm_file_back_up (output, error);
  if (! copy)
    return FALSE;

  name = sm_file_display_name (output);
  place = g_file_get_parse_name (copy);
  sm_report_warn (report,
                  _ ("“%s” is yours, or was changed since Skinmap wrote it. Its backup is “%s”."),
                  name, place);

  return TRUE;
}

/* The sm_file_name_key() of each file that a note in @folder lists. */
static GHashTable *
list_sets (GFile *folder)
{
  GHashTable      *listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GDir) entries =
      g_file_is_native (folder) ? g_dir_open (g_file_peek_path (folder), 0, NULL) : NULL;
  const gchar *name;

  while (entries && (name = g_dir_read_name (entries)))
    if (sm_has_extension (name, "txt"))
      {
        g_autoptr (GFile)      note = g_file_get_child (folder, name);
        g_autoptr (SmManifest) manifest = sm_manifest_load (note);
        g_autoptr (GPtrArray)  names = sm_manifest_list (manifest);

        for (guint i = 0; i < names->len; i++)
          g_hash_table_add (listed, sm_file_name_key (names->pdata[i]));
      }

  return listed;
}

/* Even a file that was edited or deleted is spared, since the rest of its set still refers to it.
 */
void
sm_spare_sets (GPtrArray *outputs, SmReport *report)
{
  g_autoptr (GHashTable) folders = g_hash_table_new_full (
      g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, (GDestroyNotify) g_hash_table_unref);

  for (guint i = 0; i < outputs->len; i++)
    {
      g_autoptr (GFile) folder = g_file_get_parent (outputs->pdata[i]);
      g_autofree gchar *name = sm_file_display_name (outputs->pdata[i]);
      g_autofree gchar *key = sm_file_name_key (name);

      if (! g_hash_table_contains (folders, folder))
        g_hash_table_insert (folders, g_object_ref (folder), list_sets (folder));
      if (! g_hash_table_contains (g_hash_table_lookup (folders, folder), key))
        continue;

      sm_report_warn (report,
                      _ ("“%s” belongs to an export or a bake, and is left alone. Choose another "
                         "output folder or name pattern."),
                      name);
      g_clear_object (&outputs->pdata[i]);
    }
}
