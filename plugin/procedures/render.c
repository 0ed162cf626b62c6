/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Render Model */

#include "plugin/procedures/render.h"

#include <glib/gi18n-lib.h>

#include "core/io/file.h"
#include "core/model/motion-files.h"
#include "core/model/paintable/paintable.h"
#include "plugin/gimp/documents/map-image.h"
#include "plugin/gimp/documents/pairing.h"
#include "plugin/gimp/documents/skin-image.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/procedures/render-rules.h"

#define FIELD(name) G_STRUCT_OFFSET (SmRenderArguments, name)

static const SmChoice skin_layouts[] = {
  { "model", N_ ("The model’s own UVs") },
  { "paintable", N_ ("Paintable") },
  { NULL },
};

static const SmOption options[] = {
  { "open-skin", N_ ("Open its texture as a s_kin"),
    N_ ("Also make an image of the model’s own textures or colors, to paint over"),
    SM_OPTION_BOOLEAN, FIELD (open_skin) },
  { "skin-layout", N_ ("Skin layout"),
    N_ ("Paintable shows the character from the front, the sides and the back, so that every "
        "surface can be painted on its own"),
    SM_OPTION_CHOICE, FIELD (skin_layout), skin_layouts },
  { "skin-size", N_ ("Skin size"),
    N_ ("The side of a paintable skin; 0 for 1024, or 256 with an 8-bit map"), SM_OPTION_INT,
    FIELD (skin_size), .maximum = SM_PAINTABLE_MAX_SIDE, .unset = N_ ("Automatic") },
  { "sequence", N_ ("Play numbered files as frames"),
    N_ ("Take the OBJ files that are numbered like this one as its animation"), SM_OPTION_BOOLEAN,
    FIELD (sequence), .initial = TRUE },
  { NULL },
};

gint
sm_render_get_skin_side (const SmRenderArguments *arguments)
{
  SmRenderSettings settings = sm_render_settings_settle (&arguments->settings);

  if (arguments->skin_layout == SM_SKIN_LAYOUT_MODEL)
    return 0;

  return arguments->skin_size > 0 ? arguments->skin_size
                                  : sm_paintable_choose_side (settings.depth == SM_RENDER_DEPTH_8);
}

SmRenderJob *
sm_render_job_new (const SmRenderArguments *arguments,
                   SmModel                 *model,
                   SmReport                *report,
                   GError                 **error)
{
  g_autoptr (SmRenderJob) job = g_new0 (SmRenderJob, 1);

  job->settings = sm_render_settings_settle (&arguments->settings);
  job->outfit = sm_outfit_new (model, &arguments->outfit, error);
  job->timeline = job->outfit ? sm_timeline_new (model, job->outfit, &arguments->timeline,
                                                 arguments->fit, report, error)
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
      subject->n_clips == 1 && model->n_motions > 0 && ! model->motions[0].untimed;

  return g_strjoin (" ", stem, one_named_clip ? subject->clips[0].name : NULL, NULL);
}

static SmModel *
obtain_model (SmCall *call, GError **error)
{
  SmRenderArguments  *arguments = call->arguments;
  g_autoptr (SmModel) model = g_steal_pointer (&arguments->model);
  gint                side = sm_render_get_skin_side (arguments);

  if (! model)
    model = sm_model_load_with_motions (arguments->timeline.model, arguments->timeline.animations,
                                        arguments->sequence ? 0 : SM_LOAD_ALONE, call->report,
                                        &call->progress, error);
  if (! model || side == 0 || model->paintable)
    return g_steal_pointer (&model);

  return sm_model_make_paintable (model, side, call->report, &call->progress, error);
}

/* GIMP refuses to paint on a group, and other parts would cover a stroke on a part's layer. */
static void
add_paint_layer (GimpLayer *skin)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (skin));
  SmRect     bounds = sm_drawable_bounds (GIMP_DRAWABLE (skin));
  GimpLayer *paint = sm_layer_new (image, _ ("Paint here"), &bounds);

  gimp_image_insert_layer (image, paint, skin, 0);
  gimp_image_set_selected_layers (image, (const GimpLayer *[]) { paint, NULL });
}

static gboolean
run (SmCall *call, GError **error)
{
  const SmRenderArguments *arguments = call->arguments;
  g_autoptr (SmModel)      model = obtain_model (call, error);
  g_autoptr (SmRenderJob)  job =
      model ? sm_render_job_new (arguments, model, call->report, error) : NULL;
  g_autofree gchar *stem = sm_file_display_stem (arguments->timeline.model);
  g_autofree gchar *name = job ? name_map (stem, job->subject) : NULL;
  g_autofree gchar *skin_name = g_strdup_printf (_ ("%s skin"), stem);
  GimpLayer        *skin;

  call->layer = job ? sm_map_image_render (job->subject, &job->settings, name, call->report,
                                           &call->progress, error)
                    : NULL;
  if (! call->layer)
    return FALSE;

  sm_render_check_rules (call, job);
  sm_call_commit_image (call, gimp_item_get_image (GIMP_ITEM (call->layer)));
  if (! arguments->open_skin)
    return TRUE;

  skin = sm_skin_image_new (model, job->settings.materials, skin_name, call->report, error);
  if (! skin)
    return FALSE;

  if (GIMP_IS_GROUP_LAYER (skin))
    add_paint_layer (skin);

  sm_pairing_store (&(SmPairing) { .map = GIMP_DRAWABLE (call->layer),
                                   .skin = GIMP_DRAWABLE (skin),
                                   .whole_image = TRUE },
                    NULL);
  sm_call_commit_image (call, gimp_item_get_image (GIMP_ITEM (skin)));

  return TRUE;
}

const SmProcedure sm_render_procedure = {
  .name = "plug-in-skinmap-render",
  .label = N_ ("_Render Model…"),
  .blurb = N_ ("Render a placement map from an animated 3D model"),
  .help =
      N_ ("Choose a model, or press Sample. Tick its clips, say which parts are worn and which "
          "are gear, and drag the preview to turn the camera. The new image is a placement map: "
          "dress it with Apply Skin or Live Preview, which need no settings for it. Each piece of "
          "gear is a layer, and its eye icon puts it on or takes it off. For sprites that can be "
          "changed later, use Character instead."),
  .activity = N_ ("Rendering the model"),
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
