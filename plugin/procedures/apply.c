/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Apply Skin */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/detect/advice.h"
#include "plugin/gimp/destination.h"
#include "plugin/gimp/inputs.h"
#include "plugin/gimp/layers.h"
#include "plugin/gimp/pixels.h"
#include "plugin/gimp/sheet-layers.h"
#include "ui/sprite-preview.h"

/* The share of the progress bar that inspection takes. */
#define INSPECTION_SHARE 0.2

/* Of a larger map, the dialog shows the top left corner. */
#define MAX_PREVIEW_SIDE 4096

typedef struct
{
  SmInputs      inputs;
  SmDestination destination;
  gboolean      hide_inputs;
} Arguments;

static const SmOption input_options[] = {
  { "map", N_ ("_Map"),
    N_ ("The placement map: red and green say which texel goes where, and blue is coverage"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, inputs.map) },
  { "skin", N_ ("S_kin"), N_ ("The layer or layer group that dresses the map"), SM_OPTION_DRAWABLE,
    offsetof (Arguments, inputs.skin) },
  { "shading", N_ ("Shading"),
    N_ ("A lit pass of the size of the map or of the result, multiplied in linear light"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, inputs.shading), .optional = TRUE },
  { NULL },
};

static const SmOption output_options[] = {
  SM_DESTINATION_OPTION (offsetof (Arguments, destination)),
  { "hide-inputs", N_ ("Hide the input layers"),
    N_ ("Hide the inputs that share the result’s image, since a map is opaque around the sprite"),
    SM_OPTION_BOOLEAN, offsetof (Arguments, hide_inputs), .initial = TRUE },
  { "each-layer", N_ ("Each layer is a frame"),
    N_ ("Skin the map and all layers beside it, or all layers in it if it is a group"),
    SM_OPTION_BOOLEAN, offsetof (Arguments, inputs.each_layer) },
  SM_FOLLOW_OPTION (offsetof (Arguments, inputs.follow)),
  { NULL },
};

/* Of frames that are layers, the dialog shows the one that was picked. */
static SmPasses *
open_picked_frame (const SmInputs *inputs, SmReport *report, GError **error)
{
  g_autoptr (SmSheetLayers) layers = sm_sheet_layers_find (
      inputs->map, inputs->skin, inputs->shading, inputs->each_layer, NULL, error);
  guint picked = 0;

  if (! layers)
    return NULL;

  g_ptr_array_find (layers->frames, inputs->map, &picked);
  for (guint i = layers->frames->len; i-- > 0;)
    if (i != picked)
      sm_sheet_layers_remove_frame (layers, i);

  return sm_sheet_layers_open_joined (layers, inputs->options.lookup.downscale, NULL, report,
                                      error);
}

static gboolean
load_preview (SmPreviewInputs *preview, gpointer data, GError **error)
{
  SmCall              *call = data;
  const SmInputs      *inputs = &((const Arguments *) call->arguments)->inputs;
  g_auto (SmSkinInput) skin = { 0 };

  sm_call_read_arguments (call);
  if (! sm_call_check_arguments (call, error))
    return FALSE;

  preview->passes = open_picked_frame (inputs, preview->report, error);
  if (! preview->passes || ! sm_inputs_read_skin (inputs, NULL, &skin, preview->report, error))
    return FALSE;

  preview->options = inputs->options;
  sm_lookup_options_adopt_record (&preview->options.lookup, preview->passes->record);
  sm_passes_crop (preview->passes, &(SmRect) { 0, 0, MAX_PREVIEW_SIDE, MAX_PREVIEW_SIDE },
                  preview->options.lookup.downscale);
  preview->maybe_grown = skin.maybe_grown;
  preview->skin = sm_pixels_to_srgb (skin.pixels, skin.space, SM_DEPTH_U8, error);

  return preview->skin && sm_passes_hold (preview->passes, error);
}

static gboolean
ask (SmCall *call, SmDialog *dialog)
{
  GtkWidget *more = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  GtkWidget *columns = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 3 * SM_DIALOG_SPACING);

  sm_dialog_add (dialog, sm_dialog_form (dialog, "map", "skin", "style", NULL));
  sm_dialog_add (dialog, sm_sprite_preview_new (dialog, load_preview, call));

  g_clear_object (&dialog->labels);
  gtk_container_add (GTK_CONTAINER (columns), sm_dialog_style_form (dialog));
  g_clear_object (&dialog->labels);
  gtk_container_add (GTK_CONTAINER (columns), sm_dialog_form (dialog, "shading", "destination",
                                                              "each-layer", "hide-inputs", NULL));
  gtk_container_add (GTK_CONTAINER (more), columns);
  gtk_container_add (GTK_CONTAINER (more), sm_dialog_lookup_form (dialog));
  sm_dialog_add_side_fold (dialog, more);

  call->warnings_seen = TRUE;

  return sm_dialog_run (dialog);
}

/* One run, from the frames to the layers made of them. */
typedef struct
{
  SmCall          *call;
  const Arguments *arguments;
  SmSheetLayers   *layers;
  GPtrArray       *frames; /* of SmPasses: those that have no pipeline yet */
  GPtrArray       *results;
  SmPipeline      *first; /* the first frame's */
  SmSkinInput      skin;
  SmLookup         lookup;
  GimpImage       *home;   /* the map's image */
  GimpImage       *target; /* that, or a new one */
} Job;

static void
job_clear (Job *job)
{
  g_clear_pointer (&job->frames, g_ptr_array_unref);
  g_clear_pointer (&job->results, g_ptr_array_unref);
  g_clear_pointer (&job->first, sm_pipeline_free);
  g_clear_pointer (&job->layers, sm_sheet_layers_free);
  sm_skin_input_clear (&job->skin);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

static gboolean
check_selection (const Job *job, GError **error)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (job->arguments->inputs.map));
  SmRect            overlap;

  for (guint i = 0; i < job->layers->frames->len; i++)
    if (gimp_drawable_mask_intersect (job->layers->frames->pdata[i], &overlap.x, &overlap.y,
                                      &overlap.width, &overlap.height))
      return TRUE;

  return sm_fail (
      error, SM_ERROR_INPUT,
      _ ("The selection misses the map “%s”. Select a part of it, or choose Select > None."), name);
}

/* The frames of an animation are inspected as one. */
static gboolean
inspect (Job *job, GError **error)
{
  guint                count = job->frames->len;
  g_autoptr (SmSurvey) survey = count > 1 ? sm_survey_new () : NULL;
  SmProgressPart       part;

  for (guint i = 0; survey && i < count; i++)
    if (! sm_passes_survey (job->frames->pdata[i], survey,
                            sm_progress_part (&part, &job->call->progress,
                                              INSPECTION_SHARE * i / count,
                                              INSPECTION_SHARE / count),
                            error))
      return FALSE;

  job->first =
      sm_pipeline_new (g_ptr_array_steal_index (job->frames, 0), &job->arguments->inputs.options,
                       survey, job->call->report,
                       sm_progress_part (&part, &job->call->progress, 0, INSPECTION_SHARE), error);

  return job->first != NULL;
}

static gboolean
settle_lookup (Job *job, GError **error)
{
  const SmInputs *inputs = &job->arguments->inputs;
  SmReport       *report = job->call->report;

  job->layers = sm_sheet_layers_find (inputs->map, inputs->skin, inputs->shading,
                                      inputs->each_layer, report, error);
  if (! job->layers || ! check_selection (job, error))
    return FALSE;

  job->frames =
      sm_sheet_layers_open (job->layers, inputs->options.lookup.downscale, NULL, report, error);
  if (! job->frames || ! inspect (job, error) ||
      ! sm_inputs_read_skin (inputs, job->first, &job->skin, report, error))
    return FALSE;

  sm_pipeline_resolve (job->first, job->skin.pixels, &job->lookup, report, NULL);

  return TRUE;
}

static GimpImage *
choose_target (const Job *job)
{
  const SmRaster *skin = job->skin.pixels;
  GimpDrawable   *map = job->arguments->inputs.map;
  gint            factor = job->lookup.downscale;
  gboolean        same_colors = job->skin.space || sm_pixels_space (map) == babl_space ("sRGB") ||
                         sm_pixels_depth (map) == SM_DEPTH_FLOAT;
  gboolean lossless = same_colors && sm_image_holds (job->home, skin->depth, skin->linear);
  g_autoptr (GimpColorProfile) profile =
      job->skin.space ? gimp_image_get_color_profile (job->home) : NULL;
  GimpImage *image;

  /* Frames go to an image of their own because names are unique within one. */
  if (job->arguments->destination == SM_DESTINATION_AUTO && lossless && factor == 1 &&
      ! job->arguments->inputs.each_layer)
    return job->home;

  if (job->arguments->destination == SM_DESTINATION_NEW_LAYER)
    {
      job->call->warnings_seen &= lossless;
      if (! lossless)
        sm_report_warn (
            job->call->report,
            _ ("The map’s image cannot hold the skin’s colors exactly. A new image can."));
      return job->home;
    }

  image = sm_image_new (sm_result_size (gimp_image_get_width (job->home), factor),
                        sm_result_size (gimp_image_get_height (job->home), factor), skin->depth,
                        skin->linear);
  if (profile)
    gimp_image_set_color_profile (image, profile);

  return image;
}

static gchar *
name_result (const Job *job, GimpDrawable *frame)
{
  g_autofree gchar *map = sm_drawable_stem (frame);
  g_autofree gchar *skin = sm_drawable_stem (job->arguments->inputs.skin);

  return job->arguments->inputs.each_layer ? gimp_item_get_name (GIMP_ITEM (frame))
                                           : g_strconcat (map, " + ", skin, NULL);
}

static gboolean
dress_frame (Job *job, guint index, GError **error)
{
  GimpDrawable             *frame = job->layers->frames->pdata[index];
  gint                      factor = job->lookup.downscale;
  gint                      offset_factor = job->target == job->home ? 1 : factor;
  gdouble                   share = (1 - INSPECTION_SHARE) / job->layers->frames->len;
  SmRect                    bounds = sm_drawable_bounds (frame);
  g_autofree gchar         *name = name_result (job, frame);
  g_autoptr (SmPipeline)    own = NULL;
  g_autoptr (SmPixelWriter) writer = NULL;
  g_autoptr (SmReport)      report = sm_report_new ();
  GimpLayer                *layer;
  SmProgressPart            part;

  if (index > 0)
    {
      own = sm_pipeline_new_like (g_ptr_array_steal_index (job->frames, 0), job->first, error);
      if (! own)
        return FALSE;
    }

  layer = sm_layer_new (job->target, name,
                        &(SmRect) { bounds.x / offset_factor, bounds.y / offset_factor,
                                    sm_result_size (bounds.width, factor),
                                    sm_result_size (bounds.height, factor) });
  sm_layer_mark_result (layer);
  g_ptr_array_add (job->results, layer);

  writer = sm_pixel_writer_new_color (GIMP_DRAWABLE (layer), job->skin.space);
  sm_pixel_writer_limit_to_selection (writer, job->home, bounds.x, bounds.y, factor);
  if (! sm_pipeline_stream (
          own ? own : job->first, &job->lookup, job->skin.pixels, sm_pixel_writer_write, writer,
          report,
          sm_progress_part (&part, &job->call->progress, INSPECTION_SHARE + index * share, share),
          error))
    return FALSE;

  sm_report_merge (job->call->report, report, job->layers->frames->len > 1 ? name : NULL);

  return TRUE;
}

static void
hide_input (const Job *job, GimpDrawable *input)
{
  if (GIMP_IS_LAYER (input) && gimp_item_get_image (GIMP_ITEM (input)) == job->target)
    gimp_item_set_visible (GIMP_ITEM (input), FALSE);
}

static void
insert_results (const Job *job)
{
  const Arguments *arguments = job->arguments;
  GimpDrawable    *below = GIMP_IS_GROUP_LAYER (arguments->inputs.map)
                               ? arguments->inputs.map
                               : job->layers->frames->pdata[job->layers->frames->len - 1];

  gimp_image_undo_group_start (job->target);

  for (guint i = 0; i < job->results->len; i++)
    {
      sm_image_insert_above (job->target, job->results->pdata[i], below);
      below = job->results->pdata[i];
    }

  if (arguments->hide_inputs)
    {
      for (guint i = 0; i < job->layers->frames->len; i++)
        hide_input (job, job->layers->frames->pdata[i]);
      hide_input (job, arguments->inputs.skin);
      hide_input (job, arguments->inputs.shading);
    }

  gimp_image_undo_group_end (job->target);
}

/* Open as Layers leaves a sheet hanging over the small canvas of the skin's image. */
static void
note_overhang (const Job *job)
{
  SmRect bounds = sm_drawable_bounds (job->results->pdata[0]);

  if (bounds.width > gimp_image_get_width (job->target) ||
      bounds.height > gimp_image_get_height (job->target))
    {
      sm_report_warn (job->call->report, _ ("The result is larger than the canvas. Choose Image > "
                                            "Fit Canvas to Layers to see all of it."));
      job->call->warnings_seen = FALSE;
    }
}

static gboolean
run (SmCall *call, GError **error)
{
  const Arguments *arguments = call->arguments;
  g_auto (Job)     job = { call, arguments, .results = g_ptr_array_new (),
                           .home = gimp_item_get_image (GIMP_ITEM (arguments->inputs.map)) };
  guint            picked = 0;

  if (! settle_lookup (&job, error))
    return FALSE;

  job.target = choose_target (&job);
  for (guint i = 0; i < job.layers->frames->len; i++)
    if (! dress_frame (&job, i, error))
      {
        if (job.target != job.home)
          gimp_image_delete (job.target);
        return FALSE;
      }

  insert_results (&job);
  note_overhang (&job);
  if (job.target != job.home)
    sm_image_commit (call, job.target);

  g_ptr_array_find (job.layers->frames, arguments->inputs.map, &picked);
  call->layer = job.results->pdata[picked];

  return TRUE;
}

const SmProcedure sm_apply_procedure = {
  .name = "plug-in-skinmap-apply",
  .label = N_ ("_Apply Skin…"),
  .blurb = N_ ("Dress a placement map in a skin"),
  .help = N_ ("Each pixel of the map takes the skin’s texel that its red and green name, at the "
              "opacity that its blue gives. Anti-aliased renders are mended and filtered. Pick the "
              "two layers and press OK; the result is a new layer, limited by the selection."),
  .activity = N_ ("Applying the skin"),
  .image_use = SM_NEEDS_IMAGE,
  .returns = SM_RETURNS_LAYER,
  .arguments_size = sizeof (Arguments),
  .groups = { { input_options },
              { sm_lookup_options, offsetof (Arguments, inputs.options.lookup) },
              { output_options },
              { sm_style_options, offsetof (Arguments, inputs.options.style) } },
  .choose = sm_inputs_choose,
  .ask = ask,
  .run = run,
};
