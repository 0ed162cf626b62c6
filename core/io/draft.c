/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/draft.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/base/error.h"
#include "core/io/truncation.h"

/* A draft's name is this prefix, a random ID, and the final file's extension. */
#define PREFIX     ".skinmap-"
#define DRAFT_NAME "^\\" PREFIX "[0-9a-f]{8}[-0-9a-f]+(?:\\.|$)"

/* A younger draft may belong to a run that is still at work. The longest runs take minutes. */
#define ABANDONED_AFTER G_TIME_SPAN_DAY

/* A few blocks of any file system. */
#define PROBE_SIZE (16 << 10)

struct _SmDraft
{
  GFile *final;
  GFile *hidden;
  FILE  *stream;
};

/* Once for each folder, or a batch would list it again for every file. */
static void
sweep_once (GFile *folder)
{
  static GMutex      mutex;
  static GHashTable *swept;
  g_autoptr (GDir)   entries = NULL;
  const gchar       *name;
  gboolean           first;

  g_mutex_lock (&mutex);
  if (! swept)
    swept = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  first = g_hash_table_add (swept, g_file_get_path (folder));
  g_mutex_unlock (&mutex);

  entries = first ? g_dir_open (g_file_peek_path (folder), 0, NULL) : NULL;
  while (entries && (name = g_dir_read_name (entries)))
    {
      g_autoptr (GFile) file = g_file_get_child (folder, name);
      gboolean          is_draft = g_str_has_prefix (name, PREFIX) &&
                          g_regex_match_simple (DRAFT_NAME, name, G_REGEX_RAW, 0);
      gint64 modified = is_draft ? sm_file_modified (file) : 0;

      if (modified > 0 && g_get_real_time () - modified > ABANDONED_AFTER)
        g_unlink (g_file_peek_path (file));
    }
}

/* GIMP picks an exporter by the extension, and by both of a compressed XCF's. */
static const gchar *
extension_of (const gchar *name)
{
  const gchar *last = strrchr (name, '.');

  if (last && last - name >= 4 && g_ascii_strncasecmp (last - 4, ".xcf", 4) == 0)
    return last - 4;

  return last ? last : "";
}

SmDraft *
sm_draft_new (GFile *file, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree gchar *name = g_file_get_basename (file);
  g_autofree gchar *id = g_uuid_string_random ();
  g_autofree gchar *hidden = g_strconcat (PREFIX, id, extension_of (name), NULL);
  SmDraft          *draft;

  if (! sm_file_make_folder (folder ? folder : file, error))
    return NULL;

  sweep_once (folder ? folder : file);

  draft = g_new0 (SmDraft, 1);
  draft->final = g_object_ref (file);
  draft->hidden = g_file_get_child (folder ? folder : file, hidden);

  return draft;
}

static gboolean
fail (const SmDraft *draft, const gchar *cause, GError **error)
{
  g_autofree gchar *name = sm_file_display_name (draft->final);

  return sm_fail (
      error, SM_ERROR_OUTPUT,
      _ ("“%s” cannot be written: %s. Check the disk’s free space and the folder’s permissions."),
      name, cause);
}

gboolean
sm_draft_write (SmDraft *draft, gconstpointer data, gsize size, GError **error)
{
  if (! draft->stream)
    draft->stream = g_fopen (g_file_peek_path (draft->hidden), "wb");

  if (! draft->stream || (size > 0 && fwrite (data, 1, size, draft->stream) != size))
    return fail (draft, g_strerror (errno), error);

  return TRUE;
}

GFile *
sm_draft_get_file (SmDraft *draft)
{
  return draft->hidden;
}

GFile *
sm_draft_get_final (SmDraft *draft)
{
  return draft->final;
}

gboolean
sm_draft_check_image (SmDraft *draft, GError **error)
{
  g_autofree gchar         *probe = g_malloc0 (PROBE_SIZE);
  g_autoptr (GError)        cause = NULL;
  g_autoptr (GFileIOStream) stream = NULL;
  GSeekable                *seekable;

  if (sm_image_file_is_truncated (draft->hidden))
    return fail (draft, _ ("it ends too early"), error);

  stream = g_file_open_readwrite (draft->hidden, NULL, &cause);
  seekable = (GSeekable *) stream;

  return (stream && g_seekable_seek (seekable, 0, G_SEEK_END, NULL, &cause) &&
          g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)), probe,
                                     PROBE_SIZE, NULL, NULL, &cause) &&
          g_seekable_truncate (seekable, g_seekable_tell (seekable) - PROBE_SIZE, NULL, &cause) &&
          g_io_stream_close (G_IO_STREAM (stream), NULL, &cause)) ||
         fail (draft, cause->message, error);
}

gboolean
sm_draft_close (SmDraft *draft, GError **error)
{
  FILE *stream = g_steal_pointer (&draft->stream);

  return ! stream || fclose (stream) == 0 || fail (draft, g_strerror (errno), error);
}

gboolean
sm_draft_commit (SmDraft *draft, GError **error)
{
  /* Unlike the C library's, GLib's rename replaces a file on Windows too. */
  return sm_draft_close (draft, error) &&
         (g_rename (g_file_peek_path (draft->hidden), g_file_peek_path (draft->final)) == 0 ||
          fail (draft, g_strerror (errno), error));
}

void
sm_draft_free (SmDraft *draft)
{
  g_clear_pointer (&draft->stream, fclose);
  g_unlink (g_file_peek_path (draft->hidden)); /* once committed, nothing has this name */
  g_object_unref (draft->hidden);
  g_object_unref (draft->final);
  g_free (draft);
}

gboolean
sm_file_replace (GFile *file, gconstpointer data, gsize size, GError **error)
{
  g_autoptr (SmDraft) draft = sm_draft_new (file, error);

  return draft && sm_draft_write (draft, data, size, error) && sm_draft_commit (draft, error);
}
