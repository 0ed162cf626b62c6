/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Apply Skin */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/detect/advice.h"
#include "core/plan/plan.h"
#include "plugin/gimp/destination.h"
#include "plugin/gimp/inputs.h"
#include "plugin/gimp/layers.h"
#include "plugin/gimp/pixels.h"
#include "ui/sprite-preview.h"

/* The share of the progress bar that inspection takes. */
#define INSPECTION_SHARE 0.2

/* Of a larger map, the dialog shows the top left corner. */
#define MAX_PREVIEW_SIDE 4096

typedef struct
{
  GimpDrawable   *map;
  GimpDrawable   *skin;
  GimpDrawable   *shading;
  SmLookupOptions lookup;
  SmDestination   destination;
  gboolean        hide_inputs;
  gboolean        each_layer;
} Arguments;

static const SmOption input_options[] = {
  { "map", N_ ("_Map"),
    N_ ("The placement map: red and green say which texel goes where, and blue is coverage"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, map) },
  { "skin", N_ ("S_kin"), N_ ("The layer or layer group that dresses the map"), SM_OPTION_DRAWABLE,
    offsetof (Arguments, skin) },
  { "shading", N_ ("Shading"),
    N_ ("A lit pass of the size of the map or of the result, multiplied in linear light"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, shading), .optional = TRUE },
  { NULL },
};

static const SmOption output_options[] = {
  SM_DESTINATION_OPTION (offsetof (Arguments, destination)),
  { "hide-inputs", N_ ("Hide the input layers"),
    N_ ("Hide the inputs that share the result’s image, since a map is opaque around the sprite"),
    SM_OPTION_BOOLEAN, offsetof (Arguments, hide_inputs), .initial = TRUE },
  { "each-layer", N_ ("Each layer is a frame"),
    N_ ("Skin the map and all layers beside it, or all layers in it if it is a group"),
    SM_OPTION_BOOLEAN, offsetof (Arguments, each_layer) },
  { NULL },
};

static SmRaster *
read_preview_shading (const Arguments *arguments,
                      const SmRaster  *map,
                      gint             downscale,
                      GError         **error)
{
  g_autoptr (SmSource) whole =
      sm_inputs_open_shading (arguments->shading, arguments->map, downscale, error);
  gint factor = whole && whole->width == gimp_drawable_get_width (arguments->map) ? 1 : downscale;

  return whole ? sm_pixels_read_color (arguments->shading,
                                       &(SmRect) { 0, 0, sm_result_size (map->width, factor),
                                                   sm_result_size (map->height, factor) },
                                       NULL, error)
               : NULL;
}

static gboolean
load_preview (SmPreviewInputs *inputs, gpointer data, GError **error)
{
  SmCall              *call = data;
  const Arguments     *arguments = call->arguments;
  g_auto (SmSkinInput) skin = { 0 };
  SmRect               shown;

  sm_call_read_arguments (call);
  inputs->options = arguments->lookup;
  if (! sm_call_check_arguments (call, error) ||
      ! sm_inputs_accept_map (arguments->map, &inputs->options, error) ||
      ! sm_inputs_read_skin_bounds (arguments->skin, arguments->map, &inputs->options, &skin,
                                    inputs->report, error))
    return FALSE;

  shown = (SmRect) { 0, 0, MIN (gimp_drawable_get_width (arguments->map), MAX_PREVIEW_SIDE),
                     MIN (gimp_drawable_get_height (arguments->map), MAX_PREVIEW_SIDE) };
  inputs->maybe_grown = skin.maybe_grown;
  inputs->maybe_converted = sm_inputs_maybe_converted (arguments->map);
  inputs->skin = sm_pixels_to_srgb (skin.pixels, skin.space, SM_DEPTH_U8, error);
  inputs->map = inputs->skin ? sm_pixels_read_stored (arguments->map, &shown, error) : NULL;
  if (! inputs->map || ! arguments->shading)
    return inputs->map != NULL;

  inputs->shading = read_preview_shading (arguments, inputs->map, inputs->options.downscale, error);

  return inputs->shading != NULL;
}

static gboolean
ask (SmCall *call, SmDialog *dialog)
{
  GtkWidget *more = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);

  sm_dialog_add (dialog, sm_dialog_form (dialog, "map", "skin", NULL));
  sm_dialog_add (dialog, sm_sprite_preview_new (dialog, load_preview, call));

  g_clear_object (&dialog->labels);
  gtk_container_add (GTK_CONTAINER (more), sm_dialog_form (dialog, "shading", "destination",
                                                           "each-layer", "hide-inputs", NULL));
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
  GPtrArray       *frames;
  GPtrArray       *results;
  SmSource        *inspected; /* a lone frame's pixels, so that they cross the wire once */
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
  g_clear_pointer (&job->inspected, sm_source_free);
  sm_skin_input_clear (&job->skin);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

static gboolean
check_selection (const Job *job, GError **error)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (job->arguments->map));
  SmRect            overlap;

  for (guint i = 0; i < job->frames->len; i++)
    if (gimp_drawable_mask_intersect (job->frames->pdata[i], &overlap.x, &overlap.y, &overlap.width,
                                      &overlap.height))
      return TRUE;

  return sm_fail (
      error, SM_ERROR_INPUT,
      _ ("The selection misses the map “%s”. Select a part of it, or choose Select > None."), name);
}

static gboolean
inspect (Job *job, const SmLookupOptions *options, SmInspection *inspection, GError **error)
{
  GimpDrawable    **frames = (GimpDrawable **) job->frames->pdata;
  SmProgressPart    part;
  const SmProgress *progress = sm_progress_part (&part, &job->call->progress, 0, INSPECTION_SHARE);

  if (job->frames->len > 1)
    return sm_inputs_inspect (frames, job->frames->len, options, inspection, job->call->report,
                              progress, error);

  job->inspected =
      sm_inputs_open_inspected (frames[0], options, inspection, job->call->report, progress, error);

  return job->inspected != NULL;
}

static gboolean
settle_lookup (Job *job, GError **error)
{
  const Arguments *arguments = job->arguments;
  SmReport        *report = job->call->report;
  SmLookupOptions  options = arguments->lookup;
  SmInspection     inspection;

  if (! sm_inputs_accept_map (job->frames->pdata[0], &options, error) ||
      ! check_selection (job, error) || ! inspect (job, &options, &inspection, error) ||
      ! sm_inputs_read_skin (arguments->skin, arguments->map, &inspection, &options, &job->skin,
                             report, error))
    return FALSE;

  sm_lookup_resolve (&job->lookup, &inspection, &options, job->skin.pixels, report, NULL);

  return TRUE;
}

static GimpImage *
choose_target (const Job *job)
{
  const SmRaster *skin = job->skin.pixels;
  GimpDrawable   *map = job->arguments->map;
  gint            factor = job->lookup.downscale;
  gboolean        same_colors = job->skin.space || sm_pixels_space (map) == babl_space ("sRGB") ||
                         sm_pixels_depth (map) == SM_DEPTH_FLOAT;
  gboolean lossless = same_colors && sm_image_holds (job->home, skin->depth, skin->linear);
  g_autoptr (GimpColorProfile) profile =
      job->skin.space ? gimp_image_get_color_profile (job->home) : NULL;
  GimpImage *image;

  /* Frames go to an image of their own because names are unique within one. */
  if (job->arguments->destination == SM_DESTINATION_AUTO && lossless && factor == 1 &&
      ! job->arguments->each_layer)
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

/* A group with a layer for each frame shades them one by one. */
static GimpDrawable *
shading_for (const Job *job, guint frame)
{
  GimpDrawable         *shading = job->arguments->shading;
  g_autofree GimpItem **children = job->arguments->each_layer && GIMP_IS_GROUP_LAYER (shading)
                                       ? gimp_item_get_children (GIMP_ITEM (shading))
                                       : NULL;

  if (children && gimp_core_object_array_get_length ((GObject **) children) == job->frames->len)
    return GIMP_DRAWABLE (children[job->frames->len - 1 - frame]);

  return shading;
}

static gchar *
name_result (const Job *job, GimpDrawable *frame)
{
  g_autofree gchar *map = sm_drawable_stem (frame);
  g_autofree gchar *skin = sm_drawable_stem (job->arguments->skin);

  return job->arguments->each_layer ? gimp_item_get_name (GIMP_ITEM (frame))
                                    : g_strconcat (map, " + ", skin, NULL);
}

static gboolean
dress_frame (Job *job, guint index, GError **error)
{
  GimpDrawable        *frame = job->frames->pdata[index];
  GimpDrawable        *shading_layer = shading_for (job, index);
  gint                 factor = job->lookup.downscale;
  gint                 offset_factor = job->target == job->home ? 1 : factor;
  gdouble              share = (1 - INSPECTION_SHARE) / job->frames->len;
  SmRect               bounds = sm_drawable_bounds (frame);
  g_autofree gchar    *name = name_result (job, frame);
  g_autoptr (SmSource) map =
      job->inspected ? g_steal_pointer (&job->inspected) : sm_pixels_open_stored (frame);
  g_autoptr (SmSource)      shading = NULL;
  g_autoptr (SmPixelWriter) writer = NULL;
  g_autoptr (SmReport)      report = sm_report_new ();
  GimpLayer                *layer;
  SmProgressPart            part;

  if (shading_layer)
    {
      shading = sm_inputs_open_shading (shading_layer, frame, factor, error);
      if (! shading)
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
  if (! sm_plan_stream (
          &job->lookup, map, shading, job->skin.pixels, sm_pixel_writer_write, writer, report,
          sm_progress_part (&part, &job->call->progress, INSPECTION_SHARE + index * share, share),
          error))
    return FALSE;

  sm_report_merge (job->call->report, report, job->frames->len > 1 ? name : NULL);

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
  GimpDrawable    *below = GIMP_IS_GROUP_LAYER (arguments->map)
                               ? arguments->map
                               : job->frames->pdata[job->frames->len - 1];

  gimp_image_undo_group_start (job->target);

  for (guint i = 0; i < job->results->len; i++)
    {
      sm_image_insert_above (job->target, job->results->pdata[i], below);
      below = job->results->pdata[i];
    }

  if (arguments->hide_inputs)
    {
      for (guint i = 0; i < job->frames->len; i++)
        hide_input (job, job->frames->pdata[i]);
      hide_input (job, arguments->skin);
      hide_input (job, arguments->shading);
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
                           .home = gimp_item_get_image (GIMP_ITEM (arguments->map)) };
  guint            picked = 0;

  job.frames = arguments->each_layer ? sm_list_frames (arguments->map, arguments->skin,
                                                       arguments->shading, call->report)
                                     : g_ptr_array_new ();
  if (! arguments->each_layer)
    g_ptr_array_add (job.frames, arguments->map);

  if (! settle_lookup (&job, error))
    return FALSE;

  job.target = choose_target (&job);
  for (guint i = 0; i < job.frames->len; i++)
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

  g_ptr_array_find (job.frames, arguments->map, &picked);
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
              { sm_lookup_options, offsetof (Arguments, lookup) },
              { output_options } },
  .choose = sm_inputs_choose,
  .ask = ask,
  .run = run,
};
