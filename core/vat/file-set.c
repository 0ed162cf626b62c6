/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/vat/file-set.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/file.h"
#include "core/io/manifest.h"

#define CLASSIC_ENDING "_vat_scale([0-9]+(?:\\.[0-9]+)?)\\.png"

/* The endings of the names in a set. The last stands for the shaders and their notes. */
static const gchar *const endings[SM_VAT_N_FILES + 1] = {
  [SM_VAT_FILE_MESH] = "(?:_vat)?\\.(?:glb|gltf|fbx)",
  [SM_VAT_FILE_POSITIONS] = ("_vat\\.(?:exr|png)|" CLASSIC_ENDING),
  [SM_VAT_FILE_NORMALS] = "_vnrm\\.(?:exr|png)",
  [SM_VAT_FILE_SIDECAR] = "-remap_info\\.json",
  [SM_VAT_N_FILES] = "_vat(?:_[a-z0-9]+)?\\.(?:shader|gdshader|vert|frag|txt)",
};

/* What the first group of @pattern matches in the file's name, or NULL. Case is ignored, as it is
 * on most artists' disks. */
static gchar *
match (GFile *file, const gchar *pattern)
{
  g_autofree gchar      *name = sm_file_display_name (file);
  g_autoptr (GRegex)     regex = g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
  g_autoptr (GMatchInfo) info = NULL;

  return g_regex_match (regex, name, 0, &info) ? g_match_info_fetch (info, 1) : NULL;
}

/* The role of @file in the set whose name fits @name_pattern, or -1. */
static gint
classify (GFile *file, const gchar *name_pattern, gchar **name)
{
  for (gint role = 0; role <= SM_VAT_N_FILES; role++)
    {
      g_autofree gchar *pattern = g_strdup_printf ("^(%s)(?:%s)$", name_pattern, endings[role]);

      *name = match (file, pattern);
      if (*name)
        return role;
    }

  return -1;
}

gdouble
sm_vat_name_scale (GFile *texture)
{
  g_autofree gchar *digits = match (texture, CLASSIC_ENDING "$");

  return digits ? g_ascii_strtod (digits, NULL) : -1;
}

/* Of several files for one role, one that the bake's note lists wins, and then the newest. */
static gint64
merit (GFile *file, const gchar *name, GPtrArray *listed)
{
  gboolean ours = g_ptr_array_find_with_equal_func (listed, name, g_str_equal, NULL);

  return sm_file_modified (file) + (ours ? G_MAXINT64 / 2 : 0);
}

SmVatFileSet *
sm_vat_file_set_list (GFile *folder, const gchar *name)
{
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      folder, "standard::name,standard::type", G_FILE_QUERY_INFO_NONE, NULL, NULL);
  g_autofree gchar      *pattern = g_regex_escape_string (name, -1);
  g_autofree gchar      *prefix = g_utf8_casefold (name, -1);
  SmVatFileSet          *set = g_new0 (SmVatFileSet, 1);
  g_autofree gchar      *note_name = g_strconcat (name, SM_VAT_NOTE, NULL);
  g_autoptr (GFile)      note = sm_file_get_child (folder, note_name);
  g_autoptr (SmManifest) manifest = sm_manifest_load (note);
  g_autoptr (GPtrArray)  listed = sm_manifest_list (manifest);
  gint64                 best[SM_VAT_N_FILES] = { 0 };
  GFileInfo             *info;
  GFile                 *child;

  set->name = g_strdup (name);
  set->members = g_ptr_array_new_with_free_func (g_object_unref);

  while (children && g_file_enumerator_iterate (children, &info, &child, NULL, NULL) && info)
    {
      g_autofree gchar *shown = sm_file_display_name (child);
      g_autofree gchar *folded = g_utf8_casefold (shown, -1);
      g_autofree gchar *found = NULL;
      gint role = g_str_has_prefix (folded, prefix) ? classify (child, pattern, &found) : -1;

      if (role < 0 || role == SM_VAT_N_FILES ||
          g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
        continue;

      g_ptr_array_add (set->members, g_object_ref (child));
      if (! set->files[role] || merit (child, shown, listed) > best[role])
        {
          g_set_object (&set->files[role], child);
          best[role] = merit (child, shown, listed);
        }
    }

  return set;
}

SmVatFileSet *
sm_vat_file_set_find (GFile *file, GError **error)
{
  g_autoptr (GFile)        folder = g_file_get_parent (file);
  g_autofree gchar        *shown = sm_file_display_name (file);
  g_autofree gchar        *name = NULL;
  g_autoptr (SmVatFileSet) set = NULL;
  gint                     role = classify (file, ".+?", &name);

  if (! folder ||
      g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("“%s” is missing, or is not a file. Choose any file of a baked set."), shown);
      return NULL;
    }

  if (role < 0)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("“%s” is not named like a file of a baked set: NAME.glb, NAME.fbx, NAME_vat.exr, "
                  "NAME_vat.png or NAME-remap_info.json."),
               shown);
      return NULL;
    }

  set = sm_vat_file_set_list (folder, name);

  /* A model that was itself called NAME_vat. */
  if (role == SM_VAT_FILE_MESH && ! set->files[SM_VAT_FILE_POSITIONS])
    {
      g_autofree gchar *stem = sm_file_display_stem (file);

      sm_vat_file_set_free (set);
      set = sm_vat_file_set_list (folder, stem);
    }

  if (role < SM_VAT_N_FILES)
    g_set_object (&set->files[role], file);

  if (! set->files[SM_VAT_FILE_POSITIONS])
    sm_fail (error, SM_ERROR_INPUT,
             _ ("The texture “%1$s_vat.exr” or “%1$s_vat.png” is missing. Put it beside “%2$s”, or "
                "bake the model first."),
             name, shown);
  else if (! set->files[SM_VAT_FILE_MESH])
    sm_fail (error, SM_ERROR_INPUT,
             _ ("The mesh “%1$s.glb” or “%1$s.fbx” is missing. Put it beside “%2$s”."), name,
             shown);
  else
    return g_steal_pointer (&set);

  return NULL;
}

void
sm_vat_file_set_free (SmVatFileSet *set)
{
  for (gint role = 0; role < SM_VAT_N_FILES; role++)
    g_clear_object (&set->files[role]);

  g_ptr_array_unref (set->members);
  g_free (set->name);
  g_free (set);
}
