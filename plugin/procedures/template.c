/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Skin Template */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/template.h"
#include "plugin/choose.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/inputs/inputs.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/rules.h"
#include "plugin/gimp/documents/character-layers.h"
#include "plugin/gimp/inputs/skin-home.h"
#include "core/document/maker.h"

#define SMALLEST_GUESS 8

typedef struct
{
  SmInputs inputs;
  gint     width;
  gint     height;
} Arguments;

static const SmOption options[] = {
  { "map", N_ ("_Map"), N_ ("The placement map"), SM_OPTION_DRAWABLE,
    offsetof (Arguments, inputs.picked.map) },
  { "width", N_ ("Skin _width"),
    N_ ("0 takes this image’s width, or in the map’s own image a width that suits the map"),
    SM_OPTION_INT, offsetof (Arguments, width), .maximum = SM_MAX_SKIN_SIDE, .unset = N_ ("Auto") },
  { "height", N_ ("Skin h_eight"),
    N_ ("0 takes this image’s height, or in the map’s own image a height that suits the map"),
    SM_OPTION_INT, offsetof (Arguments, height), .maximum = SM_MAX_SKIN_SIDE,
    .unset = N_ ("Auto") },
  SM_EACH_LAYER_OPTION (offsetof (Arguments, inputs)),
  { NULL },
};

static gboolean
ask (SmCall *call, SmDialog *dialog)
{
  sm_dialog_add (dialog, sm_dialog_form (dialog, "map", "width", "height", "each-layer", NULL));
  sm_dialog_add (dialog, sm_dialog_fold (dialog, sm_dialog_lookup_form (dialog)));

  return sm_dialog_run (dialog);
}

/* The smallest power of two that has all the texels that an 8-bit map names. */
static gint
guess_side (const SmPipeline *pipeline, gint axis)
{
  const SmInspection *inspection = &pipeline->inspection;

  if (pipeline->character->maker)
    return pipeline->character->maker->blueprint->measures.skin[axis];
  if (inspection->addressing.skin_size[axis] > 0)
    return inspection->addressing.skin_size[axis];
  if (! inspection->reading.eight_bit || inspection->scaled)
    return SM_CODE_RANGE;

  return MAX (1 << g_bit_storage (MIN (inspection->highest[axis], SM_CODE_RANGE - 1)),
              SMALLEST_GUESS);
}

/* The guide is locked, and the layer to paint on stays selected. */
static void
add_guide (SmCall *call, GimpImage *image, SmRaster *guide, gint x, gint y)
{
  g_autofree GimpLayer **selected = gimp_image_get_selected_layers (image);

  call->layer = sm_layer_new_color (image, _ ("Skin Template"), x, y, guide, NULL);
  sm_layer_mark_result (call->layer);

  gimp_image_undo_group_start (image);
  sm_image_insert_above (image, call->layer, NULL);
  gimp_item_set_lock_content (GIMP_ITEM (call->layer), TRUE);
  gimp_image_set_selected_layers (image, (const GimpLayer **) selected);
  gimp_image_undo_group_end (image);
}

static void
add_guide_to_new_skin (SmCall *call, SmRaster *guide)
{
  SmRect     bounds = { 0, 0, guide->width, guide->height };
  GimpImage *image = sm_image_new (bounds.width, bounds.height, SM_DEPTH_U8, FALSE);

  sm_image_insert_above (image, sm_layer_new (image, _ ("Skin"), &bounds), NULL);
  add_guide (call, image, guide, 0, 0);
  sm_call_commit_image (call, image);
}

/* An image of sprites has the size of the sheet, and is no skin. */
static gboolean
is_skin_image (GimpImage *image, GimpDrawable *map)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (image);

  for (guint i = 0; i < layers->len; i++)
    if (sm_drawable_is_result (layers->pdata[i]) &&
        ! gimp_item_get_lock_content (layers->pdata[i]) && ! sm_image_find_skin (image))
      return FALSE;

  return gimp_item_get_image (GIMP_ITEM (map)) != image;
}

/* Returns whether @image holds a skin for @map, and sets where. */
static gboolean
find_skin (GimpImage *image, GimpDrawable *map, SmRect *place)
{
  GimpDrawable *character = sm_drawable_find_character (map);

  if (character && gimp_item_get_image (GIMP_ITEM (character)) == image)
    {
      *place = sm_skin_home_find (character, sm_character_get_skins (character)).sheet;
      return TRUE;
    }

  *place = (SmRect) { 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) };

  return is_skin_image (image, map);
}

static gboolean
run (SmCall *call, GError **error)
{
  Arguments             *arguments = call->arguments;
  SmRect                 canvas;
  gboolean               on_skin = find_skin (call->image, arguments->inputs.picked.map, &canvas);
  gint                   size[] = { arguments->width, arguments->height };
  g_autoptr (SmPipeline) pipeline = NULL;
  g_autoptr (SmIslands)  islands = NULL;
  g_autoptr (SmRaster)   guide = NULL;
  g_autofree gchar      *name = gimp_image_get_name (call->image);
  SmCharacter           *character;
  SmLookup               lookup;
  gint                   used;

  arguments->inputs.options.style.style = SM_STYLE_PLAIN;
  sm_picked_take_all_frames (&arguments->inputs.picked, call->report);
  character = sm_inputs_read_character (&arguments->inputs, SM_JOIN_COLUMN, call->report, error);
  if (character)
    pipeline =
        sm_pipeline_new (character, &arguments->inputs.options, NULL, call->report, NULL, error);
  if (! pipeline)
    return FALSE;

  sm_call_check_inputs (call, &arguments->inputs, pipeline, FALSE);
  for (gint axis = 0; axis < 2; axis++)
    if (size[axis] == 0)
      size[axis] =
          on_skin ? (axis == 0 ? canvas.width : canvas.height) : guess_side (pipeline, axis);

  if (! sm_check_skin_size (name, size[0], size[1], error))
    return FALSE;

  sm_lookup_resolve_for_size (&lookup, &pipeline->inspection, &pipeline->options, size[0], size[1]);
  islands = sm_template_find_islands (pipeline, &lookup, call->report, &call->progress, error);
  guide = islands ? sm_template_draw (islands, &used, error) : NULL;
  if (! guide)
    return FALSE;

  if (used == 0)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("It uses no pixel of a skin of %d × %d. Check the map and the size."), size[0],
               size[1]);
      return sm_drawable_prefix_error (arguments->inputs.picked.map, error);
    }

  if (on_skin && size[0] == canvas.width && size[1] == canvas.height &&
      gimp_image_get_base_type (call->image) == GIMP_RGB)
    add_guide (call, call->image, guide, canvas.x, canvas.y);
  else
    add_guide_to_new_skin (call, guide);

  sm_report_note (call->report, _ ("Skin: %d × %d. Pixels used: %d (%.1f%%). Islands: %d."),
                  size[0], size[1], used, 100.0 * used / size[0] / size[1], islands->count);

  return TRUE;
}

const SmProcedure sm_template_procedure = {
  .name = "plug-in-skinmap-template",
  .label = N_ ("Skin _Template…"),
  .blurb = N_ ("Show which parts of a skin the animation uses"),
  .help =
      N_ ("Red marks the parts of the skin that show large on the sprites, and blue those that "
          "show small. Each island has a dark outline. Run it on a skin to add the guide there, "
          "or on the map to start a new skin. Hide the guide before you export the skin."),
  .activity = N_ ("Tracing the map"),
  .image_use = SM_NEEDS_IMAGE,
  .returns = SM_RETURNS_LAYER,
  .arguments_size = sizeof (Arguments),
  .groups = { { options }, { sm_lookup_options, offsetof (Arguments, inputs.options.lookup) } },
  .choose = sm_inputs_choose,
  .ask = ask,
  .run = run,
};
