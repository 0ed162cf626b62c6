/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Render Model */

#include "plugin/procedures/render.h"

#include <glib/gi18n-lib.h>

#include "core/io/file.h"
#include "core/model/clip-files.h"
#include "plugin/gimp/destination.h"
#include "plugin/gimp/map-image.h"
#include "plugin/gimp/pairing.h"
#include "plugin/gimp/pixels.h"
#include "ui/model-skin.h"

static const SmOption options[] = {
  { "open-skin", N_ ("Open its texture as a s_kin"),
    N_ ("Also make an image of the model’s own textures or colors, to paint over"),
    SM_OPTION_BOOLEAN, offsetof (SmRenderArguments, open_skin) },
  { NULL },
};

static void
open_skin (const SmCall *call, SmRaster *skin, const gchar *stem)
{
  g_autofree gchar *name = g_strdup_printf (_ ("%s skin"), stem);
  GimpImage        *image = sm_image_new (skin->width, skin->height, skin->depth, FALSE);
  GimpLayer *layer = sm_layer_new (image, name, &(SmRect) { 0, 0, skin->width, skin->height });

  sm_pixels_write_color (GIMP_DRAWABLE (layer), skin, NULL);
  sm_image_insert_above (image, layer, NULL);
  sm_pairing_store (&(SmPairing) { .map = GIMP_DRAWABLE (call->layer),
                                   .skin = GIMP_DRAWABLE (layer),
                                   .whole_image = TRUE },
                    NULL);
  sm_image_commit (call, image);
}

SmRenderJob *
sm_render_job_new (const SmRenderArguments *arguments,
                   SmModel                 *model,
                   gboolean                 lenient,
                   SmReport                *report,
                   GError                 **error)
{
  g_autoptr (SmRenderJob) job = g_new0 (SmRenderJob, 1);
  SmTimelineOptions       chosen = arguments->timeline;

  if (model->n_clips == 0 && lenient)
    {
      chosen.frame_count = 1;
      chosen.clip_frames = 0;
    }

  job->settings = sm_render_settings_settle (&arguments->settings);
  job->outfit = sm_model_require_uvs (model, report, error)
                    ? sm_outfit_new (model, &arguments->outfit, error)
                    : NULL;
  job->timeline = job->outfit
                      ? sm_timeline_new (model, job->outfit, &chosen, arguments->fit, report, error)
                      : NULL;
  if (! job->timeline)
    return NULL;

  job->subject = sm_timeline_get_subject (job->timeline);

  return g_steal_pointer (&job);
}

void
sm_render_job_free (SmRenderJob *job)
{
  g_clear_pointer (&job->timeline, sm_timeline_free);
  g_clear_pointer (&job->outfit, sm_outfit_free);
  g_free (job);
}

/* A run of files is one clip, named as they are. */
static gchar *
name_map (const gchar *stem, const SmSubject *subject)
{
  const SmModel *model = subject->frames.model;
  gboolean       one_named_clip =
      subject->n_clips == 1 && model->n_clips > 0 && ! model->clips[0].untimed;

  return g_strjoin (" ", stem, one_named_clip ? subject->clips[0].name : NULL, NULL);
}

static gboolean
run (SmCall *call, GError **error)
{
  SmRenderArguments  *arguments = call->arguments;
  g_autoptr (SmModel) model =
      arguments->model
          ? g_steal_pointer (&arguments->model)
          : sm_model_load_with_clips (arguments->timeline.model, arguments->timeline.animations, 0,
                                      call->report, &call->progress, error);
  g_autoptr (SmRenderJob) job =
      model ? sm_render_job_new (arguments, model, call->run_mode != GIMP_RUN_NONINTERACTIVE,
                                 call->report, error)
            : NULL;
  g_autoptr (SmRaster) skin = NULL;
  g_autofree gchar    *stem = sm_file_display_stem (arguments->timeline.model);
  g_autofree gchar    *name = NULL;

  if (! job)
    return FALSE;

  if (arguments->open_skin)
    {
      skin = sm_model_skin_new (model, arguments->settings.materials, call->report, error);
      if (! skin)
        return FALSE;
    }

  name = name_map (stem, job->subject);
  if (! sm_map_image_render (call, job->subject, &job->settings, name, error))
    return FALSE;

  if (skin)
    open_skin (call, skin, stem);

  return TRUE;
}

const SmProcedure sm_render_procedure = {
  .name = "plug-in-skinmap-render",
  .label = N_ ("_Render Model…"),
  .blurb = N_ ("Render a placement map from an animated 3D model"),
  .help = N_ ("Choose a model that has UVs, or press Sample. Pick a clip, and drag the preview to "
              "turn the camera. The new image is a placement map: dress it with Apply Skin or Live "
              "Preview, which need no settings for it."),
  .activity = N_ ("Rendering the model"),
  .section = "Maps",
  .image_use = SM_NEEDS_NO_IMAGE,
  .creates_image = TRUE,
  .returns = SM_RETURNS_LAYER,
  .arguments_size = sizeof (SmRenderArguments),
  .groups = { { sm_timeline_options, offsetof (SmRenderArguments, timeline) },
              { sm_render_options, offsetof (SmRenderArguments, settings) },
              { sm_fit_option, offsetof (SmRenderArguments, fit) },
              { sm_outfit_options, offsetof (SmRenderArguments, outfit) },
              { sm_pivot_options, offsetof (SmRenderArguments, settings) },
              { options },
              { sm_pass_options, offsetof (SmRenderArguments, settings) } },
  .ask = sm_render_ask,
  .run = run,
};
