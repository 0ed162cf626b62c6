/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Assimp passes over in an OBJ file's material library. */

#include <assimp/material.h>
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

/* The lines of all libraries that Assimp has read, with no spaces around them. */
static GStrv
list_lines (const SmInput *input)
{
  g_autoptr (GString) text = g_string_new (NULL);
  GHashTableIter      iter;
  gpointer            bytes;
  GStrv               lines;

  g_hash_table_iter_init (&iter, input->served);
  while (g_hash_table_iter_next (&iter, NULL, &bytes))
    if (bytes != input->contents)
      g_string_append_printf (text, "%.*s\n", (gint) g_bytes_get_size (bytes),
                              (const gchar *) g_bytes_get_data (bytes, NULL));

  lines = g_strsplit_set (text->str, "\r\n", -1);
  for (gchar **line = lines; *line; line++)
    g_strstrip (*line);

  return lines;
}

/* The name of the material that @line begins, or NULL. */
static gchar *
read_name (gchar *line)
{
  return g_str_has_prefix (line, "newmtl") ? g_strchug (line + strlen ("newmtl")) : NULL;
}

void
sm_obj_read_placement (const SmInput *input,
                       const gchar   *material,
                       gdouble        offset[2],
                       gdouble        scale[2])
{
  g_auto (GStrv) lines = list_lines (input);
  gboolean       is_wanted = FALSE;

  for (gchar **line = lines; *line; line++)
    if (read_name (*line))
      {
        is_wanted = g_str_equal (read_name (*line), material);
      }
    else if (is_wanted && g_str_has_prefix (*line, "map_Kd"))
      {
        read_option (*line, "-o", offset);
        read_option (*line, "-s", scale);
      }
}

static void
report_undefined (const SmLoader *loader)
{
  g_auto (GStrv)         lines = list_lines (loader->input);
  g_autoptr (GHashTable) defined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_hash_table_add (defined, g_strdup (AI_DEFAULT_MATERIAL_NAME));
  for (gchar **line = lines; *line; line++)
    if (read_name (*line))
      g_hash_table_add (defined, g_utf8_make_valid (read_name (*line), -1));

  for (gint i = 0; i < loader->model->n_materials; i++)
    if (! g_hash_table_contains (defined, loader->model->materials[i].name))
      {
        sm_report_note (loader->report,
                        _ ("The .mtl file of “%s” lacks the material “%s”, which is drawn gray. "
                           "Check that name, and that the file is saved as UTF-8."),
                        loader->input->name, loader->model->materials[i].name);
        return;
      }
}

void
sm_obj_check_library (const SmLoader *loader)
{
  const SmInput *input = loader->input;

  if (g_hash_table_size (input->served) > 1)
    report_undefined (loader);
  else if (sm_input_mentions (input, "mtllib "))
    sm_report_note (loader->report,
                    _ ("The .mtl file of “%s” is not beside it, so it has no colors or textures."),
                    input->name);
}
