/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/load/assimp/loader.h"
#include "core/model/load/bvh.h"
#include "core/model/load/gltf/reader.h"
#include "core/model/load/identity.h"

static SmModel *
load_input (SmInput *input, SmReport *report, GError **error)
{
  SmReaderFunc reader = input->format == SM_FORMAT_GLTF  ? sm_gltf_read
                        : input->format == SM_FORMAT_FBX ? sm_assimp_read_fbx
                        : input->format == SM_FORMAT_BVH ? sm_bvh_read
                                                         : sm_assimp_read;
  gint64       n_vertices;

  if (input->format == SM_FORMAT_OBJ && ! sm_obj_check (input, &n_vertices, report, error))
    return NULL;

  return sm_model_build (input, reader, report, error);
}

static SmModel *
load_sequence (SmShelf          *shelf,
               const GPtrArray  *files,
               SmReport         *report,
               const SmProgress *progress,
               GError          **error)
{
  g_autoptr (SmModel) model = NULL;

  if (! sm_obj_check_sequence (shelf, files, progress, error))
    return NULL;

  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (SmInput) input = sm_input_open (shelf, files->pdata[i], 0, error);
      g_autoptr (SmModel) frame = NULL;

      if (! input)
        return NULL;

      input->is_later_frame = i > 0;
      frame = load_input (input, i > 0 ? NULL : report, error);
      if (! frame)
        return NULL;
      if (! model)
        model = sm_model_ref (frame);
      if (! sm_obj_add_frame (model, frame, files->len, report, error) ||
          ! sm_progress_step (progress, (i + 1.0) / files->len, error))
        return NULL;
    }

  sm_obj_add_motion (model);

  return g_steal_pointer (&model);
}

/* Numbered files whose meshes differ are variants or levels of detail, or else a sequence that was
 * exported wrongly. The chosen file serves alone, and says so if it is asked for a motion. */
static SmModel *
load_numbered (SmInput          *input,
               const GPtrArray  *files,
               SmReport         *report,
               const SmProgress *progress,
               GError          **error)
{
  g_autoptr (SmReport) findings = sm_report_new ();
  g_autoptr (GError)   cause = NULL;
  SmModel             *model = load_sequence (input->shelf, files, findings, progress, &cause);

  if (model)
    {
      sm_obj_report_sequence (files, input, report);
      sm_report_merge (report, findings, NULL);
      return model;
    }

  if (! g_error_matches (cause, SM_ERROR, SM_ERROR_INPUT))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }

  sm_shelf_forget (input->shelf);
  model = load_input (input, report, error);
  if (model)
    {
      model->why_still = g_strdup (cause->message);
      sm_report_note (
          report, _ ("“%s” is used alone, since the files numbered like it are not its frames. %s"),
          input->name, cause->message);
    }

  return model;
}

static SmModel *
load_shelf (SmShelf          *shelf,
            SmLoadFlags       flags,
            SmReport         *report,
            const SmProgress *progress,
            GError          **error)
{
  g_autoptr (SmInput)   input = sm_input_open (shelf, sm_shelf_get_name (shelf), flags, error);
  g_autoptr (GPtrArray) files = NULL;

  if (! input || ! sm_progress_step (progress, 0, error))
    return NULL;

  if (input->format != SM_FORMAT_OBJ || flags & (SM_LOAD_ALONE | SM_LOAD_MOTIONS_ONLY))
    return load_input (input, report, error);

  files = sm_obj_list_sequence (shelf, error);
  if (! files)
    return NULL;

  return files->len > 1 ? load_numbered (input, files, report, progress, error)
                        : load_input (input, report, error);
}

SmModel *
sm_model_load (GFile            *file,
               SmLoadFlags       flags,
               SmReport         *report,
               const SmProgress *progress,
               GError          **error)
{
  g_autoptr (SmShelf) shelf = sm_shelf_new (file, FALSE);
  SmModel            *model = load_shelf (shelf, flags, report, progress, error);

  if (model && ! (flags & SM_LOAD_MOTIONS_ONLY))
    model->source = sm_model_identify (model, sm_shelf_get_chosen (shelf), file);

  return model;
}

SmModel *
sm_model_load_to_store (GFile            *file,
                        SmLoadFlags       flags,
                        SmBundle        **bundle,
                        SmReport         *report,
                        const SmProgress *progress,
                        GError          **error)
{
  g_autoptr (SmShelf) shelf = sm_shelf_new (file, TRUE);
  g_autoptr (SmModel) model = load_shelf (shelf, flags, report, progress, error);

  *bundle = model ? sm_shelf_make_bundle (shelf, error) : NULL;
  if (! *bundle)
    return NULL;

  if (! (flags & SM_LOAD_MOTIONS_ONLY))
    model->source = sm_model_identify_stored (model, *bundle);

  return g_steal_pointer (&model);
}

SmModel *
sm_model_load_stored (const SmBundle   *bundle,
                      SmLoadFlags       flags,
                      SmReport         *report,
                      const SmProgress *progress,
                      GError          **error)
{
  g_autoptr (SmShelf) shelf = sm_shelf_new_stored (bundle);
  SmModel            *model = load_shelf (shelf, flags, report, progress, error);

  if (model && ! (flags & SM_LOAD_MOTIONS_ONLY))
    model->source = sm_model_identify_stored (model, bundle);

  return model;
}
