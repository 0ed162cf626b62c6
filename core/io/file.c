/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/base/error.h"

struct _SmDraft
{
  GFile *final;
  GFile *hidden;
  FILE  *stream;
};

gboolean
sm_file_make_folder (GFile *folder, GError **error)
{
  const gchar *path = g_file_peek_path (folder);

  if (! path || g_mkdir_with_parents (path, 0777) != 0)
    {
      const gchar      *cause = g_strerror (path ? errno : ENOENT);
      g_autofree gchar *name = g_file_get_parse_name (folder);

      return sm_fail (
          error, SM_ERROR_OUTPUT,
          _ ("The folder “%s” cannot be made: %s. Choose a local folder that you can write to."),
          name, cause);
    }

  return TRUE;
}

static gboolean
fail_to_write (const SmDraft *draft, const gchar *cause, GError **error)
{
  g_autofree gchar *name = sm_file_display_name (draft->final);

  return sm_fail (
      error, SM_ERROR_OUTPUT,
      _ ("“%s” cannot be written: %s. Check the disk’s free space and the folder’s permissions."),
      name, cause);
}

SmDraft *
sm_draft_new (GFile *file, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree gchar *name = g_file_get_basename (file);
  g_autofree gchar *digest = g_compute_checksum_for_string (G_CHECKSUM_MD5, name, -1);
  g_autofree gchar *hidden = g_strconcat (".skinmap-", digest, strrchr (name, '.'), NULL);
  SmDraft          *draft;

  if (! sm_file_make_folder (folder, error))
    return NULL;

  draft = g_new0 (SmDraft, 1);
  draft->final = g_object_ref (file);
  draft->hidden = g_file_get_child (folder, hidden);
  g_remove (g_file_peek_path (draft->hidden));

  return draft;
}

gboolean
sm_draft_write (SmDraft *draft, gconstpointer data, gsize size, GError **error)
{
  if (! draft->stream)
    draft->stream = g_fopen (g_file_peek_path (draft->hidden), "wb");

  if (! draft->stream || (size > 0 && fwrite (data, 1, size, draft->stream) != size))
    return fail_to_write (draft, g_strerror (errno), error);

  return TRUE;
}

GFile *
sm_draft_get_file (SmDraft *draft)
{
  return draft->hidden;
}

gboolean
sm_draft_commit (SmDraft *draft, GError **error)
{
  FILE *stream = g_steal_pointer (&draft->stream);

  if ((stream && fclose (stream) != 0) ||
      g_rename (g_file_peek_path (draft->hidden), g_file_peek_path (draft->final)) != 0)
    return fail_to_write (draft, g_strerror (errno), error);

  return TRUE;
}

void
sm_draft_free (SmDraft *draft)
{
  g_clear_pointer (&draft->stream, fclose);
  g_remove (g_file_peek_path (draft->hidden));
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

gchar *
sm_file_display_name (GFile *file)
{
  g_autofree gchar *name = g_file_get_basename (file);

  return g_filename_display_name (name);
}

gchar *
sm_file_display_stem (GFile *file)
{
  gchar *name = sm_file_display_name (file);
  gchar *dot = strrchr (name, '.');

  if (dot && dot != name)
    *dot = '\0';

  return name;
}

gchar *
sm_file_identity (GFile *file)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

gboolean
sm_has_extension (const gchar *name, const gchar *extension)
{
  gssize dot = (gssize) strlen (name) - (gssize) strlen (extension) - 1;

  return dot >= 0 && name[dot] == '.' && g_ascii_strcasecmp (name + dot + 1, extension) == 0;
}
