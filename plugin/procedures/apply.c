/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Apply Skin */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/dress/dress.h"
#include "core/dress/flat-passes.h"
#include "core/dress/splitter.h"
#include "plugin/choose.h"
#include "plugin/gimp/documents/sprite-record.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/procedures/apply.h"
#include "plugin/rules.h"
#include "plugin/gimp/documents/character-layers.h"

/* The share of the progress bar that inspection takes. */
#define INSPECTION_SHARE 0.2

typedef SmApplyArguments Arguments;

static const SmOption input_options[] = {
  { "map", N_ ("_Map or character"),
    N_ ("The placement map. Its red and green say which pixel of the skin goes where, and its blue "
        "is the opacity"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, inputs.picked.map) },
  { "skin", N_ ("S_kin"),
    N_ ("The layer or layer group that dresses the map. A character has its own"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, inputs.picked.skin) },
  SM_SHADING_OPTION (offsetof (Arguments, inputs)),
  { NULL },
};

static const SmOption output_options[] = {
  SM_DESTINATION_OPTION (offsetof (Arguments, destination)),
  { "hide-inputs", N_ ("Hide the input layers"),
    N_ ("Hide the map and the skin if they are in the result’s image, so that the result can be "
        "seen"),
    SM_OPTION_BOOLEAN, offsetof (Arguments, hide_inputs), .initial = TRUE },
  { "each-layer", N_ ("Each layer is a frame"),
    N_ ("Apply the skin to the map and to all layers beside it, or to all layers in it if it is a "
        "group"),
    SM_OPTION_BOOLEAN, offsetof (Arguments, inputs.picked.each_layer) },
  SM_FOLLOW_OPTION (offsetof (Arguments, inputs.follow)),
  SM_NORMALS_OPTION (offsetof (Arguments, inputs)),
  { NULL },
};

/* The layers that one kind of picture goes to: a layer for each frame, or one for the sheet. */
typedef struct
{
  const struct Job *job;
  GPtrArray        *layers;
  SmPixelWriter    *writer; /* of the last, until that is full */
} Results;

/* One run, from the character to the layers made of it. */
typedef struct Job
{
  SmCall          *call;
  const Arguments *arguments;

  SmSheetLayers *layers;
  SmPipeline    *pipeline;
  SmSkinInput    skin;
  SmCostume     *costume;

  GimpImage *home;   /* the map's image */
  GimpImage *target; /* that, or a new one */
  Results    sprites;
  Results    shadows;
} Job;

static void
job_clear (Job *job)
{
  g_ptr_array_unref (job->sprites.layers);
  g_ptr_array_unref (job->shadows.layers);
  g_clear_pointer (&job->costume, sm_costume_free);
  g_clear_pointer (&job->pipeline, sm_pipeline_free);
  g_clear_pointer (&job->layers, sm_sheet_layers_free);
  sm_skin_input_clear (&job->skin);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

static gboolean
check_selection (const Job *job, GError **error)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (job->arguments->inputs.picked.map));
  SmRect            overlap;

  for (guint i = 0; i < job->layers->frames->len; i++)
    if (gimp_drawable_mask_intersect (job->layers->frames->pdata[i], &overlap.x, &overlap.y,
                                      &overlap.width, &overlap.height))
      return TRUE;

  return sm_fail (
      error, SM_ERROR_INPUT,
      _ ("The selection misses the map “%s”. Select a part of it, or choose Select > None."), name);
}

static gboolean
read_inputs (Job *job, GError **error)
{
  const SmInputs *inputs = &job->arguments->inputs;
  SmReport       *report = job->call->report;
  SmCharacter    *character;
  SmProgressPart  part;

  job->layers = sm_sheet_layers_find (&inputs->picked, report, error);
  if (! job->layers || ! check_selection (job, error))
    return FALSE;

  character = sm_sheet_layers_read (job->layers, SM_JOIN_COLUMN, inputs->options.lookup.downscale,
                                    NULL, report, error);
  if (character)
    job->pipeline = sm_pipeline_new (
        character, &inputs->options, NULL, report,
        sm_progress_part (&part, &job->call->progress, 0, INSPECTION_SHARE), error);
  if (! job->pipeline || ! sm_inputs_read_skin (inputs, job->pipeline, &job->skin, report, error))
    return FALSE;

  sm_call_check_inputs (job->call, inputs, job->pipeline, FALSE);
  job->costume = sm_pipeline_fit (job->pipeline, job->skin.pixels, NULL);
  sm_report_merge (report, job->costume->report, NULL);

  return TRUE;
}

static GimpImage *
choose_target (const Job *job)
{
  const SmRaster *skin = job->skin.pixels;
  GimpDrawable   *map = job->arguments->inputs.picked.map;
  gint            factor = job->pipeline->cells.downscale;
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
  g_autofree gchar *map = sm_drawable_stem (job->arguments->inputs.picked.map);
  g_autofree gchar *skin = sm_drawable_stem (job->arguments->inputs.picked.skin);

  return job->layers->each_layer ? gimp_item_get_name (GIMP_ITEM (frame))
                                 : g_strconcat (map, " + ", skin, NULL);
}

/* Adds a layer for a @picture that lies at @place in the map's image, and opens its writer. */
static void
begin_layer (Results *results, guint picture, const SmRect *place, const SmRect *size)
{
  const Job        *job = results->job;
  gint              factor = job->pipeline->cells.downscale;
  gint              offset_factor = job->target == job->home ? 1 : factor;
  g_autofree gchar *sprite = name_result (job, job->layers->frames->pdata[picture]);
  g_autofree gchar *name =
      results == &job->shadows ? g_strdup_printf (_ ("Shadow of %s"), sprite) : g_strdup (sprite);
  GimpLayer *layer = sm_layer_new (
      job->target, name,
      &(SmRect) { place->x / offset_factor, place->y / offset_factor, size->width, size->height });

  sm_layer_mark_result (layer);
  g_ptr_array_add (results->layers, layer);
  results->writer = sm_pixel_writer_new_color (GIMP_DRAWABLE (layer), job->skin.space);
  sm_pixel_writer_limit_to_selection (results->writer, job->home, place->x, place->y, factor);
}

static gboolean
write_picture (gpointer data, guint picture, gint y, SmRaster *rows, GError **error)
{
  Results *results = data;
  SmRect   place, rect = sm_pipeline_get_picture (results->job->pipeline, picture, TRUE, &place);

  if (y == 0)
    begin_layer (results, picture, &place, &rect);
  sm_pixel_writer_write (results->writer, y, rows, NULL);
  if (results == &results->job->sprites)
    sm_sprite_record_rows (results->layers->pdata[results->layers->len - 1],
                           &(SmSpriteMaking) { results->job->layers, results->job->pipeline,
                                               results->job->skin.pixels, picture },
                           y, rows);
  if (y + rows->height == rect.height)
    g_clear_pointer (&results->writer, sm_pixel_writer_free);

  return TRUE;
}

static gboolean
write_sprites (gpointer   data,
               SmCostume *costume,
               gint       piece,
               gint       y,
               SmRaster  *rows,
               GError   **error)
{
  Job *job = data;

  return sm_pipeline_split_rows (job->pipeline, TRUE, y, rows, write_picture, &job->sprites, error);
}

static gboolean
write_shadow (gpointer data, SmBlock *block, gint piece, GError **error)
{
  Job                 *job = data;
  g_autoptr (SmRaster) shadow = sm_block_draw_shadow (block, error);

  return shadow && sm_pipeline_split_rows (job->pipeline, TRUE, block->rect.y, shadow,
                                           write_picture, &job->shadows, error);
}

static gboolean
dress (Job *job, GError **error)
{
  SmSink         sink = { .write = write_sprites,
                          .visit = job->pipeline->has_shadow ? write_shadow : NULL,
                          .data = job };
  SmProgressPart part;
  gboolean       done = sm_dress_one (
      job->pipeline, job->costume, &sink,
      sm_progress_part (&part, &job->call->progress, INSPECTION_SHARE, 1 - INSPECTION_SHARE),
      error);

  g_clear_pointer (&job->sprites.writer, sm_pixel_writer_free);
  g_clear_pointer (&job->shadows.writer, sm_pixel_writer_free);
  sm_report_merge (job->call->report, job->costume->report, NULL);

  return done;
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
  GimpItem  *sprite = job->sprites.layers->pdata[0];
  GimpLayer *parent = GIMP_LAYER (gimp_item_get_parent (sprite));
  gint       position = gimp_image_get_item_position (job->target, sprite) + 1;

  if (job->shadows.layers->len > 1)
    {
      GimpLayer *group = GIMP_LAYER (gimp_group_layer_new (job->target, _ ("Shadow")));

      sm_layer_mark_result (group);
      gimp_item_set_visible (GIMP_ITEM (group), FALSE);
      gimp_image_insert_layer (job->target, group, parent, position);
      parent = group;
      position = 0;
    }

  for (guint i = 0; i < job->shadows.layers->len; i++)
    gimp_image_insert_layer (job->target, job->shadows.layers->pdata[i], parent, position);
  gimp_image_set_selected_layers (job->target, (const GimpLayer *[]) { GIMP_LAYER (sprite), NULL });
}

static void
insert_results (const Job *job)
{
  const SmInputs      *inputs = &job->arguments->inputs;
  const SmSheetLayers *layers = job->layers;
  GimpDrawable        *below = layers->gear_group ? layers->gear_group
                               : GIMP_IS_GROUP_LAYER (inputs->picked.map)
                                   ? inputs->picked.map
                                   : layers->frames->pdata[layers->frames->len - 1];

  gimp_image_undo_group_start (job->target);

  for (guint i = 0; i < job->sprites.layers->len; i++)
    {
      sm_image_insert_above (job->target, job->sprites.layers->pdata[i], below);
      below = job->sprites.layers->pdata[i];
    }
  if (job->shadows.layers->len > 0)
    insert_shadows (job);

  if (job->arguments->hide_inputs)
    {
      /* The eyes of a character's pieces are its outfit. */
      for (guint i = 0; ! layers->gear_group && i < layers->frames->len; i++)
        hide_input (job, layers->frames->pdata[i]);
      hide_input (job, layers->gear_group);
      hide_input (job, inputs->picked.skin);
      hide_input (job, inputs->picked.shading);
      hide_input (job, inputs->picked.normals);
    }

  gimp_image_undo_group_end (job->target);
}

/* Open as Layers leaves a sheet hanging over the small canvas of the skin's image. */
static void
note_overhang (const Job *job)
{
  SmRect bounds = sm_drawable_bounds (job->sprites.layers->pdata[0]);

  if (bounds.width > gimp_image_get_width (job->target) ||
      bounds.height > gimp_image_get_height (job->target))
    sm_report_warn (job->call->report, _ ("The result is larger than the canvas. Choose Image > "
                                          "Fit Canvas to Layers to see all of it."));
}

static gboolean
run (SmCall *call, GError **error)
{
  const Arguments *arguments = call->arguments;
  g_auto (Job)     job = { call, arguments, .sprites = { &job, g_ptr_array_new () },
                           .shadows = { &job, g_ptr_array_new () },
                           .home = gimp_item_get_image (GIMP_ITEM (arguments->inputs.picked.map)) };
  GimpDrawable    *character = sm_drawable_find_character (arguments->inputs.picked.map);
  guint            picked = 0;

  if (character)
    return sm_apply_to_character (call, character, error);
  if (! read_inputs (&job, error))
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

  g_ptr_array_find (job.layers->frames, arguments->inputs.picked.map, &picked);
  call->layer = job.sprites.layers->pdata[picked];

  return TRUE;
}

const SmProcedure sm_apply_procedure = {
  .name = "plug-in-skinmap-apply",
  .label = N_ ("_Apply Skin…"),
  .blurb = N_ ("Dress a placement map in a skin"),
  .help = N_ ("Pick a map and a skin, and press OK. The red and green of each pixel in the map "
              "choose one pixel of the skin, and its blue gives the opacity. The "
              "result is a new layer, limited by the selection. In a character’s image, the "
              "sprites are brought up to date with the skin."),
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
