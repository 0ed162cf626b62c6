/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Paint Back */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/strokes.h"
#include "plugin/choose.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/inputs/inputs.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/snapshot.h"

typedef struct
{
  SmInputs      inputs;
  GimpDrawable *painting;
  gboolean      fill_gaps;
  gboolean      changes_only;
} Arguments;

static const SmOption inputs[] = {
  { "map", N_ ("_Map"), N_ ("The placement map"), SM_OPTION_DRAWABLE,
    offsetof (Arguments, inputs.picked.map) },
  { "painting", N_ ("P_ainting"),
    N_ ("Strokes on a layer over the sprite, or the sprite itself with strokes on it"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, painting) },
  { "skin", N_ ("S_kin"), N_ ("The skin that the sprite wears; the strokes go on a layer over it"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, inputs.picked.skin) },
  { NULL },
};

static const SmOption options[] = {
  { "fill-gaps", N_ ("Fill gaps between te_xels"),
    N_ ("Also paint the texels in between, which only other frames show"), SM_OPTION_BOOLEAN,
    offsetof (Arguments, fill_gaps), .initial = TRUE },
  { "changes-only", N_ ("Chan_ges only"),
    N_ ("Leave out pixels that already look as the skin makes them"), SM_OPTION_BOOLEAN,
    offsetof (Arguments, changes_only), .initial = TRUE },
  SM_SHADING_OPTION (offsetof (Arguments, inputs)),
  SM_FOLLOW_OPTION (offsetof (Arguments, inputs.follow)),
  { NULL },
};

static void
choose (SmCall *call)
{
  const Arguments *arguments = call->arguments;

  if (! arguments->painting ||
      (call->run_mode != GIMP_RUN_NONINTERACTIVE && GIMP_IS_LAYER (call->selected)))
    g_object_set (call->config, "painting", call->selected, NULL);
  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    sm_inputs_choose (call);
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

/* Where the sprite lies, relative to the painting's layer. A painting at the size of a
 * supersampled map turns downscaling off. */
static gboolean
locate_sprite (Arguments *arguments, const SmCharacter *character, SmRect *rect, GError **error)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (arguments->painting));
  gboolean   with_map = image == gimp_item_get_image (GIMP_ITEM (arguments->inputs.picked.map));
  SmRect     map = character->bounds;
  SmRect     layer = sm_drawable_bounds (arguments->painting);
  gint       width = with_map ? layer.width : gimp_image_get_width (image);
  gint       height = with_map ? layer.height : gimp_image_get_height (image);

  *rect = (SmRect) { (with_map ? map.x : 0) - layer.x, (with_map ? map.y : 0) - layer.y,
                     sm_result_size (map.width, arguments->inputs.options.lookup.downscale),
                     sm_result_size (map.height, arguments->inputs.options.lookup.downscale) };
  if (width == rect->width && height == rect->height)
    return TRUE;

  if (! with_map && (width != map.width || height != map.height))
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("Its image is %d × %d, but the sprite is %d × %d. Paint over the result of Apply "
                  "Skin."),
               width, height, rect->width, rect->height);
      return sm_drawable_prefix_error (arguments->painting, error);
    }

  rect->width = map.width;
  rect->height = map.height;
  arguments->inputs.options.lookup.downscale = 1;

  return TRUE;
}

static void
describe (SmCall *call, const SmPaintCounts *counts, gint downscale)
{
  gint missed = counts->missed / (downscale * downscale);

  sm_report_note (call->report, _ ("Texels painted: %d. Gaps filled: %d."), counts->texels,
                  counts->filled);
  if (counts->conflicts)
    sm_report_note (call->report, _ ("Pixels that share a texel with another color: %d."),
                    counts->conflicts);
  if (counts->doubled)
    sm_report_warn (call->report,
                    _ ("The strokes also land on other parts of the character, because its UVs "
                       "overlap. To paint each part on its own, render the model with the "
                       "paintable skin layout."));
  if (missed)
    sm_report_note (call->report, _ ("Painted pixels beside the sprite, left out: %d."), missed);
}

/* Of a character whose frames are layers, the one that the painting is or lies over. */
static guint
find_painted_frame (GimpDrawable *painting)
{
  g_autofree GimpLayer **layers =
      gimp_image_get_layers (gimp_item_get_image (GIMP_ITEM (painting)));
  gboolean reached = FALSE;
  guint    sprites = 0;

  for (gint i = 0; layers[i]; i++)
    {
      reached |= sm_item_holds (layers[i], painting);
      sprites += reached && ! GIMP_IS_GROUP_LAYER (layers[i]) &&
                 sm_drawable_is_result (GIMP_DRAWABLE (layers[i]));
    }

  return MAX (sprites, 1) - 1;
}

static SmCharacter *
read_character (const Arguments *arguments, GimpDrawable *shading, SmReport *report, GError **error)
{
  const SmInputs           *chosen = &arguments->inputs;
  g_autoptr (SmSheetLayers) layers = sm_sheet_layers_find (
      &(SmPicked) { chosen->picked.map, chosen->picked.skin, shading }, report, error);

  if (! layers)
    return NULL;

  sm_sheet_layers_keep_frame (
      layers, MIN (find_painted_frame (arguments->painting), layers->frames->len - 1));

  return sm_sheet_layers_read (layers, SM_JOIN_COLUMN, chosen->options.lookup.downscale, NULL,
                               report, error);
}

/* Clears what looks like the plain sprite, or like the one that Apply Skin makes. */
static gboolean
keep_changes (const SmCall *call,
              SmPipeline   *plain,
              SmRaster     *skin,
              SmRaster     *painting,
              GError      **error)
{
  const Arguments *arguments = call->arguments;
  const SmInputs  *chosen = &arguments->inputs;
  SmLook           look = sm_style_settle (&chosen->options.style, plain->character->record);

  if (! sm_look_is_plain (&look) || chosen->picked.shading)
    {
      SmCharacter *character = read_character (arguments, chosen->picked.shading, NULL, error);
      g_autoptr (SmPipeline) styled =
          character ? sm_pipeline_new (character, &chosen->options, NULL, NULL, NULL, error) : NULL;

      if (! styled || ! sm_strokes_keep_changes (painting, styled, skin, &call->progress, error))
        return FALSE;
    }

  return sm_strokes_keep_changes (painting, plain, skin, NULL, error);
}

static gboolean
add_strokes (const SmCall  *call,
             SmPaintedSkin *painted,
             SmPipeline    *pipeline,
             SmCostume     *costume,
             const Babl    *space,
             const SmRect  *rect,
             gboolean       changes_only,
             GError       **error)
{
  const Arguments     *arguments = call->arguments;
  g_autoptr (SmRaster) painting = sm_snapshot_read (arguments->painting, FALSE, rect, space, error);

  return painting &&
         (! changes_only || keep_changes (call, pipeline, costume->skin, painting, error)) &&
         sm_strokes_carry_back (painted, painting, arguments->fill_gaps, pipeline, costume,
                                &call->progress, error);
}

static SmRaster *
carry_back (SmCall            *call,
            SmPipeline        *pipeline,
            const SmSkinInput *skin,
            const SmRect      *rect,
            GError           **error)
{
  const Arguments       *arguments = call->arguments;
  g_autoptr (SmCostume)  costume = sm_pipeline_fit (pipeline, skin->pixels, NULL);
  g_auto (SmPaintedSkin) painted = { 0 };

  if (! add_strokes (call, &painted, pipeline, costume, skin->space, rect, arguments->changes_only,
                     error))
    return NULL;

  if (painted.counts.pixels == 0 && arguments->changes_only)
    {
      painted.counts = (SmPaintCounts) { 0 };
      if (! add_strokes (call, &painted, pipeline, costume, skin->space, rect, FALSE, error))
        return NULL;

      if (painted.counts.pixels)
        sm_report_warn (call->report, _ ("The painting differs nowhere from the skinned sprite, so "
                                         "all of it was carried back."));
    }

  if (painted.counts.pixels == 0)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("Nothing on it lies over the sprite. Choose the layer that you painted on."));
      sm_drawable_prefix_error (arguments->painting, error);
      return NULL;
    }

  sm_tally_report (&costume->tally, call->report);
  describe (call, &painted.counts, costume->lookup.downscale);

  return g_steal_pointer (&painted.layer);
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

/* Inside a group the strokes are part of the skin. A skin in the map's image cannot be all that
 * the image shows, so a dialog gives it one. */
static void
insert_strokes (const SmCall *call, GimpImage *image)
{
  const SmInputs *given = &((const Arguments *) call->arguments)->inputs;
  GimpDrawable   *skin = given->picked.skin;

  gimp_image_undo_group_start (image);
  if (call->run_mode != GIMP_RUN_NONINTERACTIVE && GIMP_IS_LAYER (skin) &&
      ! GIMP_IS_GROUP_LAYER (skin) && image == gimp_item_get_image (GIMP_ITEM (given->picked.map)))
    {
      skin = wrap_in_group (image, skin);
      g_object_set (call->config, "skin", skin, NULL);
    }

  if (GIMP_IS_GROUP_LAYER (skin))
    gimp_image_insert_layer (image, call->layer, GIMP_LAYER (skin), 0);
  else
    sm_image_insert_above (image, call->layer, skin);
  gimp_image_undo_group_end (image);
}

static gboolean
run (SmCall *call, GError **error)
{
  Arguments              *arguments = call->arguments;
  GimpImage              *image = gimp_item_get_image (GIMP_ITEM (arguments->inputs.picked.skin));
  SmRect                  bounds = sm_drawable_bounds (arguments->inputs.picked.skin);
  g_auto (SmSkinInput)    skin = { 0 };
  g_autoptr (SmRaster)    strokes = NULL;
  g_autoptr (SmCharacter) character = NULL;
  g_autoptr (SmPipeline)  pipeline = NULL;
  SmPipelineOptions       plain = { .style.style = SM_STYLE_PLAIN };
  SmRect                  sprite;

  if (arguments->painting == arguments->inputs.picked.map ||
      arguments->painting == arguments->inputs.picked.skin)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("The painting cannot also be the map or the skin. Paint on a layer over the "
                  "sprite, and choose that."));
      return sm_drawable_prefix_error (arguments->painting, error);
    }

  character = read_character (arguments, NULL, call->report, error);
  if (! character)
    return FALSE;

  sm_lookup_options_complete (&arguments->inputs.options.lookup, character);
  if (! locate_sprite (arguments, character, &sprite, error))
    return FALSE;

  plain.lookup = arguments->inputs.options.lookup;
  pipeline =
      sm_pipeline_new (g_steal_pointer (&character), &plain, NULL, call->report, NULL, error);
  if (! pipeline ||
      ! sm_inputs_read_skin (&arguments->inputs, pipeline, &skin, call->report, error))
    return FALSE;

  strokes = carry_back (call, pipeline, &skin, &sprite, error);
  if (! strokes)
    return FALSE;

  if (gimp_image_get_base_type (image) != GIMP_RGB)
    sm_report_warn (call->report, _ ("The skin’s image is not RGB, so the strokes took the nearest "
                                     "colors that it has."));

  call->layer = sm_layer_new_color (image, _ ("Painted back"), bounds.x + skin.rect.x,
                                    bounds.y + skin.rect.y, strokes, skin.space);

  insert_strokes (call, image);

  return TRUE;
}

const SmProcedure sm_paint_back_procedure = {
  .name = "plug-in-skinmap-paint-back",
  .label = N_ ("_Paint Back…"),
  .blurb = N_ ("Carry strokes on the sprite back to the skin"),
  .help = N_ ("Paint on any frame of the result of Apply Skin, best on a new layer. The strokes go "
              "on a new layer over the skin, and so appear in every frame."),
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
