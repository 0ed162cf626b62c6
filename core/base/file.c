/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/base/file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#include "core/base/error.h"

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

gboolean
sm_file_replace (GFile *file, gconstpointer data, gsize size, GError **error)
{
  g_autoptr (GFile)  folder = g_file_get_parent (file);
  g_autoptr (GError) cause = NULL;

  if (! sm_file_make_folder (folder, error))
    return FALSE;

  if (! g_file_set_contents (g_file_peek_path (file), data, size, &cause))
    {
      g_autofree gchar *name = sm_file_display_name (file);

      return sm_fail (error, SM_ERROR_OUTPUT,
                      _ ("“%s” cannot be written: %s. Check the disk’s free space and the folder’s "
                         "permissions."),
                      name, cause->message);
    }

  return TRUE;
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
