/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Paint Back */

#include "plugin/procedures/paint-back.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/strokes.h"
#include "plugin/choose.h"
#include "plugin/gimp/inputs/painting.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/snapshot.h"
#include "plugin/procedures/rules.h"
#include "plugin/gimp/documents/character-layers.h"
#include "plugin/gimp/documents/roles.h"

typedef SmPaintBackArguments Arguments;

static const SmOption inputs[] = {
  { "map", N_ ("_Map or character"), N_ ("The placement map, or the group of a character"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, inputs.picked.map) },
  { "painting", N_ ("P_ainting"),
    N_ ("Strokes on a layer over the sprite, or the sprite itself with strokes on it"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, painting) },
  { "skin", N_ ("S_kin"), N_ ("The skin that the sprite wears; the strokes go on a layer over it"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, inputs.picked.skin) },
  { NULL },
};

static const SmOption options[] = {
  { "fill-gaps", N_ ("Fill gaps between skin pi_xels"),
    N_ ("Also paint the skin’s pixels in between, which only other frames show"), SM_OPTION_BOOLEAN,
    offsetof (Arguments, fill_gaps), .initial = TRUE },
  { "changes-only", N_ ("Chan_ges only"),
    N_ ("Leave out the sprite’s own pixels, and strokes that were painted back before"),
    SM_OPTION_BOOLEAN, offsetof (Arguments, changes_only), .initial = TRUE },
  SM_SHADING_OPTION (offsetof (Arguments, inputs)),
  SM_FOLLOW_OPTION (offsetof (Arguments, inputs.follow)),
  { NULL },
};

static void
choose (SmCall *call)
{
  const Arguments *arguments = call->arguments;
  GimpDrawable    *map = arguments->inputs.picked.map;

  if (! arguments->painting ||
      (call->run_mode != GIMP_RUN_NONINTERACTIVE && GIMP_IS_LAYER (call->selected)))
    g_object_set (call->config, "painting", call->selected, NULL);
  if (call->run_mode != GIMP_RUN_NONINTERACTIVE || sm_drawable_find_character (map) ||
      (! map && sm_image_find_character (call->image)))
    sm_inputs_choose (call);

  /* Where no layer that can hold strokes is selected, a character's own sprites are meant. */
  sm_call_read_arguments (call);
  map = arguments->inputs.picked.map;
  if (sm_drawable_find_character (map) &&
      (! arguments->painting || (sm_drawable_find_character (arguments->painting) &&
                                 ! sm_layer_suits_argument (arguments->painting, "painting"))))
    {
      GimpLayer *sprites = sm_character_find_layer (map, SM_LAYER_SPRITES);

      g_object_set (call->config, "painting", sprites ? GIMP_DRAWABLE (sprites) : map, NULL);
    }
}

static gboolean
ask (SmCall *call, SmDialog *dialog)
{
  GtkWidget *more = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2 * SM_DIALOG_SPACING);

  sm_dialog_add (dialog, sm_dialog_form (dialog, "map", "painting", "skin", "fill-gaps",
                                         "changes-only", NULL));
  gtk_container_add (GTK_CONTAINER (more), sm_dialog_form (dialog, "shading", "style", NULL));
  gtk_container_add (GTK_CONTAINER (more), sm_dialog_style_form (dialog));
  gtk_container_add (GTK_CONTAINER (more), sm_dialog_lookup_form (dialog));
  sm_dialog_add_side_fold (dialog, more);

  return sm_dialog_run (dialog);
}

void
sm_paint_back_describe (SmCall *call, const SmPaintCounts *counts, gint downscale)
{
  gint missed = counts->missed / (downscale * downscale);

  sm_report_note (call->report, _ ("Skin pixels painted: %d. Gaps filled: %d."), counts->texels,
                  counts->filled);
  if (counts->conflicts)
    sm_report_note (call->report,
                    _ ("Painted pixels that lost to another color on the same skin pixel: %d."),
                    counts->conflicts);
  if (counts->doubled)
    sm_report_warn (call->report,
                    _ ("The strokes also land on other parts of the character, because its UVs "
                       "overlap. To paint each part on its own, render the model with the "
                       "paintable skin layout."));
  if (missed)
    sm_report_note (call->report, _ ("Painted pixels beside the sprite, left out: %d."), missed);
}

/* One run, from the painting to the strokes on the skin. */
typedef struct
{
  SmPainting    painting;
  SmPipeline   *pipeline;
  SmSkinInput   skin;
  SmPaintRun    run;
  SmRaster     *seen; /* what the next run will not take for new */
  SmPaintedSkin painted;
} Job;

static void
job_clear (Job *job)
{
  sm_painting_clear (&job->painting);
  g_clear_pointer (&job->pipeline, sm_pipeline_free);
  sm_skin_input_clear (&job->skin);
  g_clear_pointer (&job->seen, sm_raster_unref);
  sm_painted_skin_clear (&job->painted);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

static gboolean
read_inputs (SmCall *call, Job *job, GError **error)
{
  Arguments   *arguments = call->arguments;
  SmInputs    *chosen = &arguments->inputs;
  SmCharacter *character =
      sm_painting_open (&job->painting, arguments->painting, chosen, call->report, error);

  if (character)
    job->pipeline = sm_pipeline_new (
        character, &(SmPipelineOptions) { chosen->options.lookup, { SM_STYLE_PLAIN } }, NULL,
        call->report, NULL, error);
  if (! job->pipeline ||
      ! sm_inputs_read_skin (chosen, job->pipeline, &job->skin, call->report, error))
    return FALSE;

  sm_paint_back_check_rules (call, chosen, job->pipeline, job->painting.record != NULL);
  job->run =
      (SmPaintRun) { arguments->painting, job->painting.sprite, chosen->picked.skin,
                     sm_follows_image (chosen->follow, chosen->picked.skin, chosen->picked.map),
                     job->skin.pixels };

  return TRUE;
}

static gboolean
carry_back (SmCall *call, Job *job, GError **error)
{
  const Arguments      *arguments = call->arguments;
  g_autoptr (SmCostume) costume = sm_pipeline_fit (job->pipeline, job->skin.pixels, NULL);
  g_autoptr (SmRaster)  strokes = sm_snapshot_read (arguments->painting, SM_SHOWING_LAYER,
                                                    &job->painting.rect, job->skin.space, error);
  gboolean              empty;

  if (! strokes)
    return FALSE;

  /* Pixel art picks among texels, and does not blend them. */
  if (! sm_painting_is_pixel_art (&job->painting, &arguments->inputs, job->pipeline->character))
    job->painted.under = job->skin.pixels;

  empty = sm_strokes_are_clear (strokes);
  job->seen = arguments->changes_only
                  ? sm_painting_keep_new (&job->painting, strokes, &arguments->inputs, &job->run,
                                          job->pipeline, call->report, &call->progress, error)
                  : sm_raster_ref (strokes);
  if (! job->seen || ! sm_strokes_carry_back (&job->painted, strokes, arguments->fill_gaps,
                                              job->pipeline, costume, &call->progress, error))
    return FALSE;

  if (job->painted.counts.pixels == 0)
    {
      if (empty || job->painted.counts.missed)
        sm_fail (error, SM_ERROR_INPUT,
                 _ ("Nothing on it lies over the sprite. Choose the layer that you painted on."));
      else
        sm_fail (error, SM_ERROR_INPUT,
                 _ ("It has no new strokes. Choose the layer that you painted on, or turn off "
                    "“Changes only” to carry back all of it."));
      return sm_drawable_prefix_error (arguments->painting, error);
    }

  sm_tally_report (&costume->tally, call->report);
  sm_paint_back_describe (call, &job->painted.counts, costume->lookup.downscale);

  return TRUE;
}

/* Puts a group in @layer's place, with @layer in it. */
static GimpDrawable *
wrap_in_group (GimpImage *image, GimpDrawable *layer)
{
  g_autofree gchar *name = sm_drawable_stem (layer);
  GimpItem         *group = GIMP_ITEM (gimp_group_layer_new (image, name));

  gimp_item_set_visible (group, gimp_item_get_visible (GIMP_ITEM (layer)));
  sm_image_insert_above (image, GIMP_LAYER (group), layer);
  gimp_image_reorder_item (image, GIMP_ITEM (layer), group, 0);
  gimp_item_set_visible (GIMP_ITEM (layer), TRUE);

  return GIMP_DRAWABLE (group);
}

/* New strokes go over all that is part of the skin, and over the strokes of earlier runs. */
static GimpDrawable *
find_top (const SmPaintRun *run)
{
  GimpItem             *top = GIMP_ITEM (run->skin);
  g_autofree GimpItem **layers =
      run->whole_image ? (GimpItem **) gimp_image_get_layers (gimp_item_get_image (top))
                       : sm_item_list_siblings (top);
  gint i = 0;

  if (run->whole_image)
    {
      while (layers[i] && (sm_drawable_is_result (GIMP_DRAWABLE (layers[i])) ||
                           ! gimp_item_get_visible (layers[i])))
        i++;
      return layers[i] ? GIMP_DRAWABLE (layers[i]) : run->skin;
    }

  while (layers[i] && layers[i] != top)
    i++;
  while (layers[i] && i > 0 && ! GIMP_IS_GROUP_LAYER (run->skin) &&
         sm_paint_history_has_layer (layers[i - 1]))
    top = layers[--i];

  return GIMP_DRAWABLE (top);
}

/* Inside a group the strokes are part of the skin. A skin in the map's image cannot be all that
 * the image shows, so a dialog gives it one. */
static void
insert_strokes (const SmCall *call, Job *job, GimpImage *image)
{
  const SmInputs *given = &((const Arguments *) call->arguments)->inputs;
  GimpDrawable   *skin = given->picked.skin, *top;

  gimp_image_undo_group_start (image);
  if (call->run_mode != GIMP_RUN_NONINTERACTIVE && GIMP_IS_LAYER (skin) &&
      ! GIMP_IS_GROUP_LAYER (skin) && image == gimp_item_get_image (GIMP_ITEM (given->picked.map)))
    {
      job->run.skin = skin = wrap_in_group (image, skin);
      g_object_set (call->config, "skin", skin, NULL);
    }

  top = find_top (&job->run);
  if (top == skin && GIMP_IS_GROUP_LAYER (skin))
    gimp_image_insert_layer (image, call->layer, GIMP_LAYER (skin), 0);
  else
    sm_image_insert_above (image, call->layer, top);
  sm_paint_history_add (&job->run, job->seen, job->painted.layer, call->layer);
  gimp_image_undo_group_end (image);
}

static gboolean
run (SmCall *call, GError **error)
{
  Arguments   *arguments = call->arguments;
  GimpImage   *image = gimp_item_get_image (GIMP_ITEM (arguments->inputs.picked.skin));
  SmRect       bounds = sm_drawable_bounds (arguments->inputs.picked.skin);
  g_auto (Job) job = { 0 };

  if (sm_character_owns_skin (arguments->inputs.picked.map, arguments->inputs.picked.skin))
    return sm_paint_back_on_character (call, arguments->inputs.picked.map, error);
  if (sm_drawable_find_character (arguments->inputs.picked.map) &&
      gimp_item_get_image (GIMP_ITEM (arguments->painting)) ==
          gimp_item_get_image (GIMP_ITEM (arguments->inputs.picked.map)))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("Strokes on a character go into one of its own skins. Choose “Skins”, or "
                       "apply the other skin and paint on that result."));

  if (arguments->painting == arguments->inputs.picked.map ||
      arguments->painting == arguments->inputs.picked.skin)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("The painting cannot also be the map or the skin. Paint on a layer over the "
                  "sprite, and choose that."));
      return sm_drawable_prefix_error (arguments->painting, error);
    }

  if (! read_inputs (call, &job, error) || ! carry_back (call, &job, error))
    return FALSE;

  if (gimp_image_get_base_type (image) != GIMP_RGB)
    sm_report_warn (call->report, _ ("The skin’s image is not RGB, so the strokes took the nearest "
                                     "colors that it has."));

  call->layer = sm_layer_new_color (image, _ ("Painted back"), bounds.x + job.skin.rect.x,
                                    bounds.y + job.skin.rect.y, job.painted.layer, job.skin.space);
  insert_strokes (call, &job, image);

  return TRUE;
}

const SmProcedure sm_paint_back_procedure = {
  .name = "plug-in-skinmap-paint-back",
  .label = N_ ("_Paint Back…"),
  .blurb = N_ ("Carry strokes on the sprite back to the skin"),
  .help = N_ ("Paint on any frame of the result of Apply Skin, best on a new layer. The strokes go "
              "on a new layer over the skin, and so appear in every frame. On a character, it "
              "moves the touch-ups in the selection, or else the newest, into the skin."),
  .activity = N_ ("Tracing the map"),
  .image_use = SM_NEEDS_IMAGE,
  .returns = SM_RETURNS_LAYER,
  .arguments_size = sizeof (Arguments),
  .groups = { { inputs },
              { sm_lookup_options, offsetof (Arguments, inputs.options.lookup) },
              { options },
              { sm_style_options, offsetof (Arguments, inputs.options.style) } },
  .choose = choose,
  .ask = ask,
  .run = run,
};
