/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Assimp passes over in an OBJ file's material library. */

#include <glib/gi18n-lib.h>

#include "core/model/load/assimp/loader.h"

#define NUMBER "([-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?)"

/* Reads the U and V of a texture's @option, where they are given. */
static void
read_option (const gchar *line, const gchar *option, gdouble values[2])
{
  g_autofree gchar *pattern =
      g_strconcat ("\\s", option, "\\s+" NUMBER "(?:\\s+" NUMBER "(?=\\s))?", NULL);
  g_auto (GStrv) pieces = g_regex_split_simple (pattern, line, G_REGEX_RAW, 0);

  /* Before the match, its groups, and after it. */
  for (guint i = 0; i < 2 && i + 2 < g_strv_length (pieces); i++)
    values[i] = g_ascii_strtod (pieces[i + 1], NULL);
}

static void
read_library (GBytes *library, const gchar *material, gdouble offset[2], gdouble scale[2])
{
  g_autofree gchar *text = g_strndup (g_bytes_get_data (library, NULL), g_bytes_get_size (library));
  g_auto (GStrv)    lines = g_strsplit_set (text ? text : "", "\r\n", -1);
  gboolean          is_wanted = FALSE;

  for (gchar **line = lines; *line; line++)
    if (g_str_has_prefix (g_strstrip (*line), "newmtl"))
      {
        is_wanted = g_str_equal (g_strchug (*line + strlen ("newmtl")), material);
      }
    else if (is_wanted && g_str_has_prefix (*line, "map_Kd"))
      {
        read_option (*line, "-o", offset);
        read_option (*line, "-s", scale);
      }
}

void
sm_obj_read_placement (const SmInput *input,
                       const gchar   *material,
                       gdouble        offset[2],
                       gdouble        scale[2])
{
  GHashTableIter iter;
  gpointer       bytes;

  g_hash_table_iter_init (&iter, input->served);
  while (g_hash_table_iter_next (&iter, NULL, &bytes))
    if (bytes != input->contents)
      read_library (bytes, material, offset, scale);
}

void
sm_obj_check_library (const SmInput *input, SmReport *report)
{
  if (g_hash_table_size (input->served) == 1 && sm_input_mentions (input, "mtllib "))
    sm_report_note (report,
                    _ ("The .mtl file of “%s” is not beside it, so it has no colors or textures."),
                    input->name);
}
