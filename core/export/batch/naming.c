/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/batch/batch-private.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/file.h"
#include "core/io/listing.h"

/* "." and ".." are steps, and not names. */
static gchar *
make_usable (const gchar *path, SmReport *report, GError **error)
{
  g_auto (GStrv)    names = g_strsplit_set (path, "/" G_DIR_SEPARATOR_S, -1);
  g_autofree gchar *usable = NULL;

  for (gint i = 0; names[i]; i++)
    if (! g_str_equal (names[i], ".") && ! g_str_equal (names[i], ".."))
      {
        g_autofree gchar *wanted = names[i];

        names[i] = sm_file_name_make_usable (wanted);
        if (! g_str_equal (names[i], wanted))
          sm_report_note (report, _ ("Windows does not allow the name “%s”, so “%s” is used."),
                          wanted, names[i]);
      }
  usable = g_strjoinv ("/", names);

  return g_filename_from_utf8 (usable, -1, NULL, NULL, error);
}

/* One pass, so that braces in a file's own name stay text. */
static gchar *
expand (const gchar *pattern, GFile *map, GFile *skin, SmReport *report, GError **error)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (const gchar *at = pattern; *at; at++)
    {
      GFile            *input = g_str_has_prefix (at, "{map}")    ? map
                                : g_str_has_prefix (at, "{skin}") ? skin
                                                                  : NULL;
      g_autofree gchar *stem = input ? sm_file_display_stem (input) : NULL;

      if (! stem && *at == '{')
        {
          sm_fail (error, SM_ERROR_INPUT,
                   _ ("The name pattern “%s” has an unknown field. Use {map} and {skin}."),
                   pattern);
          return NULL;
        }

      g_string_append_len (name, stem ? stem : at, stem ? -1 : 1);
      if (stem)
        at += strcspn (at, "}");
    }

  return make_usable (name->str, report, error);
}

static gboolean
claim (GFile *output, GFile *folder, GHashTable *inputs, GHashTable *claimed, GError **error)
{
  g_autofree gchar *name = g_file_get_parse_name (output);
  g_autofree gchar *identity = sm_file_identity (output);

  if (! g_file_has_prefix (output, folder))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” lies outside the output folder. Change the name pattern."), name);
  if (identity && g_hash_table_contains (inputs, identity))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” is an input, and would be replaced. Choose another output folder or "
                       "name pattern."),
                    name);
  if (! g_hash_table_add (claimed, sm_file_name_key (name)))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("Two results would both be named “%s”. Put {map} and {skin} in the name "
                       "pattern, and rename inputs that differ only in extension or letter case."),
                    name);

  return TRUE;
}

GPtrArray *
sm_name_outputs (GFile       *folder,
                 const gchar *pattern,
                 GPtrArray   *maps,
                 GPtrArray   *skins,
                 GPtrArray   *all_inputs,
                 SmReport    *report,
                 GError     **error)
{
  g_autoptr (GPtrArray)  outputs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) claimed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if ((guint64) maps->len * skins->len > SM_MAX_BATCH_OUTPUTS)
    {
      sm_fail (error, SM_ERROR_LIMIT,
               _ ("These maps and skins would make more than %d files. Split the job."),
               SM_MAX_BATCH_OUTPUTS);
      return NULL;
    }

  if (! sm_has_image_extension (pattern))
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("The name pattern “%s” must end in an image format’s extension, such as .png."),
               pattern);
      return NULL;
    }

  for (guint i = 0; i < all_inputs->len; i++)
    {
      gchar *identity = sm_file_identity (all_inputs->pdata[i]);

      if (identity)
        g_hash_table_add (inputs, identity);
    }

  for (guint i = 0; i < maps->len * skins->len; i++)
    {
      g_autofree gchar *name = expand (pattern, maps->pdata[i / skins->len],
                                       skins->pdata[i % skins->len], report, error);

      if (! name)
        return NULL;

      g_ptr_array_add (outputs, g_file_resolve_relative_path (folder, name));
      if (! claim (outputs->pdata[i], folder, inputs, claimed, error))
        return NULL;
    }

  return g_steal_pointer (&outputs);
}
