/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/motion-files.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/file.h"
#include "core/model/rig.h"

#define MAX_FILES 1000

static gboolean
add_file (SmModel *model, GFile *file, SmReport *report, GError **error)
{
  g_autoptr (SmReport) own = sm_report_new ();
  g_autoptr (SmModel)  source =
      sm_model_load (file, SM_LOAD_MOTIONS_ONLY | SM_LOAD_ALONE, own, NULL, error);
  g_autofree gchar *stem = sm_file_display_stem (file);

  if (! source || ! sm_model_adopt_motions (model, source, stem, report, error))
    return FALSE;

  sm_report_merge (report, own, source->name);

  return TRUE;
}

static gboolean
may_hold_motions (GFileInfo *info)
{
  static const gchar *const extensions[] = { "fbx", "glb", "gltf", "dae", "zae", "bvh" };
  const gchar              *name = g_file_info_get_name (info);

  for (gsize i = 0; i < G_N_ELEMENTS (extensions) && name[0] != '.'; i++)
    if (sm_has_extension (name, extensions[i]))
      return g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR;

  return FALSE;
}

static gint
compare_files (gconstpointer a, gconstpointer b)
{
  g_autofree gchar *first = sm_file_display_name ((GFile *) a);
  g_autofree gchar *second = sm_file_display_name ((GFile *) b);

  return strcmp (first, second);
}

static gboolean
add_folder (SmModel          *model,
            GFile            *own_file,
            GFile            *folder,
            SmReport         *report,
            const SmProgress *progress,
            GError          **error)
{
  g_autoptr (GPtrArray) entries = sm_file_list (folder, error);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree gchar     *name = sm_file_display_name (folder);
  gint                  own_motions = model->n_motions;

  if (! entries)
    return FALSE;

  for (guint i = 0; i < entries->len; i++)
    {
      g_autoptr (GFile) file = g_file_get_child (folder, g_file_info_get_name (entries->pdata[i]));

      if (may_hold_motions (entries->pdata[i]) && ! g_file_equal (file, own_file))
        g_ptr_array_add (files, g_steal_pointer (&file));
    }
  g_ptr_array_sort_values (files, compare_files);

  if (files->len == 0)
    return sm_fail (
        error, SM_ERROR_INPUT,
        _ ("The folder “%s” has no clips. Put FBX, glTF, GLB, Collada or BVH files in it."), name);
  if (files->len > MAX_FILES)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The folder “%s” has more than %d files of clips. Choose one with fewer."),
                    name, MAX_FILES);

  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GError) refusal = NULL;

      if (! sm_progress_step (progress, (gdouble) i / files->len, error))
        return FALSE;
      if (add_file (model, files->pdata[i], report, &refusal))
        continue;

      if (i + 1 == files->len && model->n_motions == own_motions)
        {
          g_propagate_error (error, g_steal_pointer (&refusal));
          return FALSE;
        }

      sm_report_warn (report, "%s", refusal->message);
    }

  return TRUE;
}

SmModel *
sm_model_load_with_motions (GFile            *file,
                            GFile            *animations,
                            SmLoadFlags       flags,
                            SmReport         *report,
                            const SmProgress *progress,
                            GError          **error)
{
  g_autoptr (SmModel) model = sm_model_load (file, flags, report, progress, error);
  gboolean            added;

  if (! model || ! animations)
    return g_steal_pointer (&model);

  if (g_file_query_file_type (animations, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY)
    added = add_folder (model, file, animations, report, progress, error);
  else
    added = add_file (model, animations, report, error);

  return added ? g_steal_pointer (&model) : NULL;
}
