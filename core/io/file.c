/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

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

GFile *
sm_file_get_child (GFile *folder, const gchar *name)
{
  g_autofree gchar *on_disk = g_filename_from_utf8 (name, -1, NULL, NULL, NULL);

  return g_file_get_child (folder, on_disk ? on_disk : name);
}

GPtrArray *
sm_file_list (GFile *folder, GError **error)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, "standard::name,standard::display-name,standard::type",
                                 G_FILE_QUERY_INFO_NONE, NULL, error);
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_object_unref);
  GFileInfo            *info;

  while (children && g_file_enumerator_iterate (children, &info, NULL, NULL, error))
    {
      if (! info)
        return g_steal_pointer (&entries);

      g_ptr_array_add (entries, g_object_ref (info));
    }

  return NULL;
}

gchar *
sm_file_name_key (const gchar *name)
{
  g_autofree gchar *folded = g_utf8_casefold (name, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_DEFAULT);
}

/* The list is from Microsoft's "Naming Files, Paths, and Namespaces". */
gboolean
sm_file_name_is_reserved (const gchar *name)
{
  static const gchar *const devices[] = { "con", "prn", "aux", "nul", "conin$", "conout$", NULL };
  static const gchar *const ports[] = { "¹", "²", "³", NULL };
  g_autofree gchar *stem = g_strchomp (g_ascii_strdown (name, (gssize) strcspn (name, ".")));

  if (g_str_has_prefix (stem, "com") || g_str_has_prefix (stem, "lpt"))
    return (g_ascii_isdigit (stem[3]) && ! stem[4]) || g_strv_contains (ports, stem + 3);

  return g_strv_contains (devices, stem);
}

gchar *
sm_file_name_make_usable (const gchar *name)
{
  GString *usable = g_string_new (name);

  /* Windows drops a dot or a space at the end. */
  for (gchar *at = usable->str; *at; at++)
    if (g_ascii_iscntrl (*at) || strchr ("/\\:*?\"<>|", *at) || (! at[1] && strchr (". ", *at)))
      *at = '_';

  if (sm_file_name_is_reserved (usable->str))
    g_string_insert_c (usable, (gssize) strcspn (usable->str, "."), '_');

  return g_string_free (usable, FALSE);
}

gint64
sm_file_modified (GFile *file)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "time::*", G_FILE_QUERY_INFO_NONE, NULL, NULL);
  g_autoptr (GDateTime) time = info ? g_file_info_get_modification_date_time (info) : NULL;

  return time ? g_date_time_to_unix (time) * G_USEC_PER_SEC + g_date_time_get_microsecond (time)
              : 0;
}

GBytes *
sm_file_map (GFile *file)
{
  gboolean regular =
      g_file_is_native (file) &&
      g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR;
  g_autoptr (GMappedFile) mapped =
      regular ? g_mapped_file_new (g_file_peek_path (file), FALSE, NULL) : NULL;

  return mapped ? g_mapped_file_get_bytes (mapped) : NULL;
}

GBytes *
sm_file_read_start (GFile *file, gsize limit)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "standard::type,standard::size", G_FILE_QUERY_INFO_NONE, NULL, NULL);
  gboolean regular = info && g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR;
  g_autoptr (GFileInputStream) stream = regular ? g_file_read (file, NULL, NULL) : NULL;
  gsize  size = stream ? MIN ((guint64) g_file_info_get_size (info), limit) : 0;
  gchar *data = g_try_malloc (size);
  gsize  received = 0;

  if (data)
    g_input_stream_read_all (G_INPUT_STREAM (stream), data, size, &received, NULL, NULL);

  return g_bytes_new_take (data, received);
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

gboolean
sm_file_is_xcf (GFile *file)
{
  g_autofree gchar *name = g_file_get_basename (file);

  return g_regex_match_simple ("\\.xcf(\\.?(gz|bz2|xz))?$", name, G_REGEX_CASELESS | G_REGEX_RAW,
                               0);
}
