/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/model/load/fbx.h"
#include "core/model/load/gltf.h"
#include "core/model/load/obj.h"

static gboolean
convert (SmLoader *loader, const SmGltf *gltf, GError **error)
{
  SmFormat format = loader->input->format;

  sm_load_nodes (loader);
  if (! (loader->input->flags & SM_LOAD_CLIPS_ONLY) && ! sm_load_meshes (loader, error))
    return FALSE;

  sm_load_materials (loader);
  if (gltf)
    return sm_gltf_load_clips (gltf, loader, error);

  sm_load_clips (loader);
  if (format == SM_FORMAT_FBX)
    sm_fbx_warn (loader);
  if (format == SM_FORMAT_COLLADA && loader->model->rig->weights->len > 0)
    sm_report_warn (loader->report, _ ("Morph targets in Collada files may be evaluated wrongly. "
                                       "Export as glTF or FBX."));

  return TRUE;
}

static SmModel *
build_model (SmInput       *input,
             SmAssimpScene *scene,
             const SmGltf  *gltf,
             SmReport      *report,
             GError       **error)
{
  g_autoptr (SmModel)    model = g_atomic_rc_box_new0 (SmModel);
  g_autoptr (GPtrArray)  scene_nodes = g_ptr_array_new ();
  g_autoptr (GArray)     worlds = g_array_new (FALSE, FALSE, sizeof (SmMatrix));
  g_autoptr (GHashTable) node_names = g_hash_table_new (g_str_hash, g_str_equal);
  SmLoader               loader = { input, scene, model, report, scene_nodes, worlds, node_names };

  model->name = g_strdup (input->name);
  model->rig = sm_rig_new ();

  return convert (&loader, gltf, error) ? g_steal_pointer (&model) : NULL;
}

static SmModel *
load_input (SmInput *input, SmReport *report, GError **error)
{
  g_autoptr (SmGltf)        gltf = NULL;
  g_autoptr (SmAssimpScene) scene = NULL;
  gint64                    n_vertices;

  if (input->format == SM_FORMAT_OBJ && ! sm_obj_check (input, &n_vertices, report, error))
    return NULL;

  if (input->format == SM_FORMAT_GLTF)
    {
      gltf = sm_gltf_open (input, error);
      if (! gltf)
        return NULL;
    }

  scene = sm_input_import (input, error);

  return scene ? build_model (input, scene, gltf, report, error) : NULL;
}

static SmModel *
load_sequence (const GPtrArray *files, SmReport *report, const SmProgress *progress, GError **error)
{
  g_autoptr (SmModel) model = NULL;

  if (! sm_obj_check_sequence (files, progress, error))
    return NULL;

  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (SmInput) input = sm_input_open (files->pdata[i], error);
      g_autoptr (SmModel) frame = input ? load_input (input, i ? NULL : report, error) : NULL;

      if (! frame)
        return NULL;
      if (! model)
        model = sm_model_ref (frame);
      if (! sm_obj_add_frame (model, frame, files->len, report, error) ||
          ! sm_progress_step (progress, (i + 1.0) / files->len, error))
        return NULL;
    }

  sm_obj_add_clip (model);

  return g_steal_pointer (&model);
}

SmModel *
sm_model_load_full (GFile            *file,
                    SmLoadFlags       flags,
                    SmReport         *report,
                    const SmProgress *progress,
                    GError          **error)
{
  g_autoptr (SmInput)   input = sm_input_open (file, error);
  g_autoptr (GPtrArray) files = NULL;

  if (! input || ! sm_progress_step (progress, 0, error))
    return NULL;

  input->flags = flags;
  if (input->format != SM_FORMAT_OBJ || flags & SM_LOAD_ALONE)
    return load_input (input, report, error);

  files = sm_obj_list_sequence (file, report, error);
  if (! files)
    return NULL;

  return files->len > 1 ? load_sequence (files, report, progress, error)
                        : load_input (input, report, error);
}

SmModel *
sm_model_load (GFile *file, SmReport *report, const SmProgress *progress, GError **error)
{
  return sm_model_load_full (file, 0, report, progress, error);
}
