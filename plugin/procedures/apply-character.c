/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Apply Skin on a character. In its own skin and look, its sheet is refreshed in place. */

#include "plugin/procedures/apply.h"

#include <glib/gi18n-lib.h>

#include "core/dress/dress.h"
#include "core/dress/flat-passes.h"
#include "plugin/arguments.h"
#include "plugin/gimp/documents/character-sheet.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/rules.h"

typedef struct
{
  GimpLayer     *sprites;
  GimpLayer     *shadow; /* or NULL */
  SmPixelWriter *sprites_writer;
  SmPixelWriter *shadow_writer;
} Results;

static gboolean
write_sprites (gpointer   data,
               SmCostume *costume,
               gint       piece,
               gint       y,
               SmRaster  *rows,
               GError   **error)
{
  return sm_pixel_writer_write (((Results *) data)->sprites_writer, y, rows, error);
}

static gboolean
write_shadow (gpointer data, SmBlock *block, gint piece, GError **error)
{
  g_autoptr (SmRaster) shadow = sm_block_draw_shadow (block, error);

  return shadow &&
         sm_pixel_writer_write (((Results *) data)->shadow_writer, block->rect.y, shadow, error);
}

static gboolean
dress (SmCall            *call,
       SmPipeline        *pipeline,
       const SmSkinInput *skin,
       Results           *results,
       GError           **error)
{
  g_autoptr (SmCostume) costume = sm_pipeline_fit (pipeline, skin->pixels, NULL);
  SmSink   sink = { write_sprites, results->shadow ? write_shadow : NULL, .data = results };
  gboolean done;

  results->sprites_writer =
      sm_pixel_writer_new_color (GIMP_DRAWABLE (results->sprites), skin->space);
  if (results->shadow)
    results->shadow_writer = sm_pixel_writer_new_color (GIMP_DRAWABLE (results->shadow), NULL);

  done = sm_dress_one (pipeline, costume, &sink, &call->progress, error);
  g_clear_pointer (&results->sprites_writer, sm_pixel_writer_free);
  g_clear_pointer (&results->shadow_writer, sm_pixel_writer_free);
  sm_report_merge (call->report, costume->report, NULL);

  return done;
}

static Results
make_layers (GimpImage *target, const SmRect *place, const SmPipeline *pipeline, GimpDrawable *skin)
{
  GimpDrawable     *character = sm_drawable_find_character (skin);
  g_autofree gchar *stem = sm_drawable_stem (
      character && skin == sm_character_get_skins (character) ? sm_skins_get_shown (skin) : skin);
  g_autofree gchar *name = g_strconcat (pipeline->character->name, " + ", stem, NULL);
  g_autofree gchar *shadow = g_strdup_printf (_ ("Shadow of %s"), name);
  Results           results = { sm_layer_new (target, name, place),
                      pipeline->has_shadow ? sm_layer_new (target, shadow, place) : NULL };

  sm_layer_mark_result (results.sprites);
  if (results.shadow)
    sm_layer_mark_result (results.shadow);

  return results;
}

static gboolean
make_sheet (SmCall *call, const SmCharacterImage *home, SmPipeline *pipeline, GError **error)
{
  const SmApplyArguments *arguments = call->arguments;
  gboolean                at_home = arguments->destination == SM_DESTINATION_NEW_LAYER;
  SmRect place = at_home ? home->sheet : (SmRect) { 0, 0, home->sheet.width, home->sheet.height };
  g_auto (SmSkinInput) skin = { 0 };
  GimpImage           *target;
  Results              results;

  if (! sm_inputs_read_skin (&arguments->inputs, pipeline, &skin, call->report, error))
    return FALSE;

  target = at_home
               ? home->image
               : sm_image_new (place.width, place.height, skin.pixels->depth, skin.pixels->linear);
  results = make_layers (target, &place, pipeline, arguments->inputs.picked.skin);
  if (! dress (call, pipeline, &skin, &results, error))
    {
      if (! at_home)
        gimp_image_delete (target);
      return FALSE;
    }

  gimp_image_undo_group_start (target);
  if (results.shadow)
    sm_image_insert_above (target, results.shadow, NULL);
  sm_image_insert_above (target, call->layer = results.sprites, NULL);
  gimp_image_undo_group_end (target);
  if (! at_home)
    sm_call_commit_image (call, target);

  return TRUE;
}

gboolean
sm_apply_to_character (SmCall *call, GimpDrawable *group, GError **error)
{
  const SmApplyArguments      *arguments = call->arguments;
  const SmInputs              *inputs = &arguments->inputs;
  g_autoptr (SmCharacterImage) home = sm_character_image_open (group, call->report, error);
  SmCharacter                 *character =
      home ? sm_character_image_read (home, FALSE, call->report, NULL, error) : NULL;
  g_autoptr (SmPipeline) pipeline =
      character ? sm_pipeline_new (character, &inputs->options, NULL, call->report, NULL, error)
                : NULL;

  if (! pipeline)
    return FALSE;

  sm_call_check_inputs (call, inputs, pipeline, FALSE);
  if (arguments->destination != SM_DESTINATION_AUTO ||
      ! sm_character_owns_skin (group, inputs->picked.skin) || ! sm_call_has_default_look (call))
    return make_sheet (call, home, pipeline, error);

  if (! sm_character_image_refresh (home, pipeline, inputs->picked.skin, call->report,
                                    &call->progress, error))
    return FALSE;

  sm_character_image_warn_of_strays (home, call->report);
  call->layer = home->layers[SM_LAYER_SPRITES];

  return TRUE;
}
