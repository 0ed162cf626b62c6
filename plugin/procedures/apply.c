/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Apply Skin */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/grid.h"
#include "core/lookup/plan/advice.h"
#include "plugin/choose.h"
#include "plugin/gimp/documents/sheet-reader.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/procedures/apply.h"

/* The share of the progress bar that inspection takes. */
#define INSPECTION_SHARE 0.2

typedef SmApplyArguments Arguments;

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
  SM_NORMALS_OPTION (offsetof (Arguments, inputs)),
  { NULL },
};

/* One run, from the frames to the layers made of them. */
typedef struct
{
  SmCall          *call;
  const Arguments *arguments;
  SmSheetLayers   *layers;
  GPtrArray       *frames; /* of SmPasses: those that have no pipeline yet */
  GPtrArray       *results;
  GPtrArray       *shadows;
  SmPipeline      *first; /* the first frame's, or that of all where they were joined */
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
  g_clear_pointer (&job->shadows, g_ptr_array_unref);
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

/* A look other than the plain one must see all frames at once, to keep its colors the same. */
static gboolean
join_if_styled (Job *job, GError **error)
{
  const SmPipelineOptions *options = &job->arguments->inputs.options;
  const SmPasses          *first = job->frames->pdata[0];
  SmLook                   look = sm_style_settle (&options->style, first->record);
  SmLookupOptions          lookup = options->lookup;
  SmPasses                *joined;

  if (job->frames->len == 1 || sm_look_is_plain (&look))
    return TRUE;

  sm_lookup_options_complete (&lookup, first->record);
  joined = sm_passes_join (job->frames, lookup.downscale, error);
  g_ptr_array_set_size (job->frames, 0);
  if (joined)
    g_ptr_array_add (job->frames, joined);

  return joined != NULL;
}

/* The frames of an animation are inspected as one. */
static gboolean
inspect (Job *job, GError **error)
{
  guint                count = job->frames->len;
  g_autoptr (SmSurvey) survey = count > 1 ? sm_survey_new () : NULL;
  SmProgressPart       part;

  for (guint i = 0; survey && i < count; i++)
    if (! sm_survey_add (survey, sm_passes_piece (job->frames->pdata[i], 0)->surface.map,
                         sm_progress_part (&part, &job->call->progress,
                                           INSPECTION_SHARE * i / count, INSPECTION_SHARE / count),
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

  job->layers = sm_inputs_find_layers (inputs, report, error);
  if (! job->layers || ! check_selection (job, error))
    return FALSE;

  job->frames =
      sm_sheet_layers_open (job->layers, inputs->options.lookup.downscale, NULL, report, error);
  if (! job->frames || ! join_if_styled (job, error) || ! inspect (job, error) ||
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
      ! job->layers->each_layer)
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
  g_autofree gchar *map = sm_drawable_stem (job->arguments->inputs.map);
  g_autofree gchar *skin = sm_drawable_stem (job->arguments->inputs.skin);

  return job->layers->each_layer ? gimp_item_get_name (GIMP_ITEM (frame))
                                 : g_strconcat (map, " + ", skin, NULL);
}

/* Adds a layer to @list for the part of the map's image in @bounds, and returns its writer. */
static SmPixelWriter *
begin_layer (const Job *job, GPtrArray *list, const gchar *name, const SmRect *bounds)
{
  gint           factor = job->lookup.downscale;
  gint           offset_factor = job->target == job->home ? 1 : factor;
  GimpLayer     *layer = sm_layer_new (job->target, name,
                                       &(SmRect) { bounds->x / offset_factor, bounds->y / offset_factor,
                                                   sm_result_size (bounds->width, factor),
                                                   sm_result_size (bounds->height, factor) });
  SmPixelWriter *writer = sm_pixel_writer_new_color (GIMP_DRAWABLE (layer), job->skin.space);

  sm_layer_mark_result (layer);
  g_ptr_array_add (list, layer);
  sm_pixel_writer_limit_to_selection (writer, job->home, bounds->x, bounds->y, factor);

  return writer;
}

/* Makes a layer of each frame in @sheet, which @pipeline drew. They are numbered from @first on. */
static gboolean
cut_up (const Job        *job,
        const SmPipeline *pipeline,
        SmRaster         *sheet,
        GPtrArray        *list,
        guint             first,
        GError          **error)
{
  const SmPasses *passes = sm_pipeline_get_passes (pipeline);
  SmRect          bounds = sm_passes_get_bounds (passes);
  SmSheet         grid = passes->record->sheet;

  if (passes->joined)
    bounds = (SmRect) { bounds.x, bounds.y, grid.frame_width, grid.frame_height };

  for (gint i = 0; i < (passes->joined ? grid.frame_count : 1); i++)
    {
      g_autofree gchar *sprite = name_result (job, job->layers->frames->pdata[first + i]);
      g_autofree gchar *name =
          list == job->shadows ? g_strdup_printf (_ ("Shadow of %s"), sprite) : g_strdup (sprite);
      SmRect               cell = passes->joined ? sm_grid_frame (&grid, i, job->lookup.downscale)
                                                 : sm_pipeline_get_bounds (pipeline);
      g_autoptr (SmRaster) pixels = sm_raster_crop (sheet, &cell, error);
      g_autoptr (SmPixelWriter) writer = pixels ? begin_layer (job, list, name, &bounds) : NULL;

      if (! writer)
        return FALSE;
      sm_pixel_writer_write (writer, 0, pixels, NULL);
    }

  return TRUE;
}

static gboolean
cast_shadow (const Job *job, SmPipeline *pipeline, guint first, GError **error)
{
  GError              *failure = NULL;
  g_autoptr (SmRaster) shadow = sm_pipeline_run_shadow (pipeline, &failure);

  if (failure)
    g_propagate_error (error, failure);

  return shadow ? cut_up (job, pipeline, shadow, job->shadows, first, error) : ! failure;
}

static gboolean
dress_frame (Job *job, guint index, GError **error)
{
  guint                  count = job->layers->frames->len;
  gdouble                share = (1 - INSPECTION_SHARE) / count;
  g_autofree gchar      *name = name_result (job, job->layers->frames->pdata[index]);
  g_autoptr (SmPipeline) own =
      index > 0 ? sm_pipeline_new_like (g_ptr_array_steal_index (job->frames, 0), job->first, error)
                : NULL;
  SmPipeline               *pipeline = index > 0 ? own : job->first;
  g_autoptr (SmPixelWriter) writer = NULL;
  g_autoptr (SmReport)      report = sm_report_new ();
  SmProgressPart            part;
  SmRect                    bounds;

  if (! pipeline)
    return FALSE;

  bounds = sm_passes_get_bounds (sm_pipeline_get_passes (pipeline));
  writer = begin_layer (job, job->results, name, &bounds);
  if (! sm_pipeline_stream (
          pipeline, &job->lookup, job->skin.pixels, sm_pixel_writer_write, writer, report,
          sm_progress_part (&part, &job->call->progress, INSPECTION_SHARE + index * share, share),
          error))
    return FALSE;

  sm_report_merge (job->call->report, report, count > 1 ? name : NULL);

  return cast_shadow (job, pipeline, index, error);
}

static gboolean
dress (Job *job, GError **error)
{
  g_autoptr (SmRaster) sheet = NULL;

  if (! sm_pipeline_get_passes (job->first)->joined)
    {
      for (guint i = 0; i < job->layers->frames->len; i++)
        if (! dress_frame (job, i, error))
          return FALSE;
      return TRUE;
    }

  sheet = sm_pipeline_run (job->first, &job->lookup, job->skin.pixels, job->call->report,
                           &job->call->progress, error);

  return sheet && cut_up (job, job->first, sheet, job->results, 0, error) &&
         cast_shadow (job, job->first, 0, error);
}

static void
hide_input (const Job *job, GimpDrawable *input)
{
  if (GIMP_IS_LAYER (input) && gimp_item_get_image (GIMP_ITEM (input)) == job->target)
    gimp_item_set_visible (GIMP_ITEM (input), FALSE);
}

/* Those of frames go in a hidden group at the bottom, out of the animation's way. */
static void
insert_shadows (const Job *job)
{
  GimpItem  *sprite = job->results->pdata[0];
  GimpLayer *parent = GIMP_LAYER (gimp_item_get_parent (sprite));
  gint       position = gimp_image_get_item_position (job->target, sprite) + 1;

  if (job->shadows->len > 1)
    {
      GimpLayer *group = GIMP_LAYER (gimp_group_layer_new (job->target, _ ("Shadow")));

      sm_layer_mark_result (group);
      gimp_item_set_visible (GIMP_ITEM (group), FALSE);
      gimp_image_insert_layer (job->target, group, parent, position);
      parent = group;
      position = 0;
    }

  for (guint i = 0; i < job->shadows->len; i++)
    gimp_image_insert_layer (job->target, job->shadows->pdata[i], parent, position);
  gimp_image_set_selected_layers (job->target, (const GimpLayer *[]) { GIMP_LAYER (sprite), NULL });
}

static void
insert_results (const Job *job)
{
  const SmInputs      *inputs = &job->arguments->inputs;
  const SmSheetLayers *layers = job->layers;
  GimpDrawable        *below = layers->character ? layers->character
                               : GIMP_IS_GROUP_LAYER (inputs->map)
                                   ? inputs->map
                                   : layers->frames->pdata[layers->frames->len - 1];

  gimp_image_undo_group_start (job->target);

  for (guint i = 0; i < job->results->len; i++)
    {
      sm_image_insert_above (job->target, job->results->pdata[i], below);
      below = job->results->pdata[i];
    }
  if (job->shadows->len > 0)
    insert_shadows (job);

  if (job->arguments->hide_inputs)
    {
      /* The eyes of a character's pieces are its outfit. */
      for (guint i = 0; ! layers->character && i < layers->frames->len; i++)
        hide_input (job, layers->frames->pdata[i]);
      hide_input (job, layers->character);
      hide_input (job, inputs->skin);
      hide_input (job, inputs->shading);
      hide_input (job, inputs->normals);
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
                           .shadows = g_ptr_array_new (),
                           .home = gimp_item_get_image (GIMP_ITEM (arguments->inputs.map)) };
  guint            picked = 0;

  if (! settle_lookup (&job, error))
    return FALSE;

  job.target = choose_target (&job);
  if (! dress (&job, error))
    {
      if (job.target != job.home)
        gimp_image_delete (job.target);
      return FALSE;
    }

  insert_results (&job);
  note_overhang (&job);
  if (job.target != job.home)
    sm_call_commit_image (call, job.target);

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
  .ask = sm_apply_ask,
  .run = run,
};
