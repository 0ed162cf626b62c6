/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/procedures/rules.h"

#include <glib/gi18n-lib.h>

#include "core/dress/rules.h"
#include "core/export/batch/batch.h"
#include "plugin/rules.h"
#include "core/document/maker.h"

void
sm_batch_check_rules (SmCall *call)
{
  const SmBatchOptions *options = call->arguments;
  const SmRule          rules[] = {
    { options->pipeline.lookup.skin_bounds == SM_SKIN_BOUNDS_LAYER, "skin-bounds",
               _ ("The skin is a whole image, and not a layer.") },
    { 0 },
  };

  sm_call_check_rules (call, rules);
}

/* A shader multiplies the skin by the light, which gives colors that the skin does not have. */
static gboolean
has_light (const SmPipeline *pipeline)
{
  const SmLook *look = &pipeline->look;

  return look->lit || look->outline != SM_OUTLINE_NONE ||
         (pipeline->has_shading && look->bands != 1);
}

void
sm_export_check_rules (SmCall *call, const SmPipeline *pipeline, guint n_skins)
{
  const SmExportArguments *arguments = call->arguments;
  const SmCharacter       *character = pipeline->character;
  SmContents               contents = arguments->export.contents;
  gboolean                 sprites = contents != SM_CONTENTS_SHADERS;
  gboolean                 scripted = sm_call_is_scripted (call);
  const gchar *only_sprites = _ ("It is for finished sprites. Choose them under “Write”.");
  const gchar *whole_layers = _ ("Each layer is one frame.");
  gint         width, height;

  g_object_get (call->config, "frame-width", &width, "frame-height", &height, NULL);
  sm_call_check_inputs (call, &arguments->inputs, pipeline, sprites);
  sm_call_check_rules (
      call,
      (const SmRule[]) {
          { ! sprites, "page-size", only_sprites },
          { scripted && (! sprites || contents == SM_CONTENTS_SHEET), "sockets", only_sprites },
          { scripted && sprites && contents != SM_CONTENTS_SHEET && character->maker, "sockets",
            _ ("A character has its own. Edit them in Character….") },
          { scripted && contents == SM_CONTENTS_SHEET, "page-size engine gear", only_sprites },
          { ! sprites && ! pipeline->look.pixel_art &&
                pipeline->options.sampling == SM_SAMPLING_ANISOTROPIC,
            "sampling", _ ("A shader reads the skin only once for each pixel."), .partly = TRUE },
          { scripted && ! sprites, "gear", only_sprites },
          { scripted && sprites && character->pieces->len == 1 &&
                ! (character->maker && character->maker->complete_outfit),
            "gear", _ ("The map has no gear.") },
          { ! sprites && n_skins > 1, "skins",
            _ ("Shaders need only one skin. The game can load the others as they are."),
            .partly = ! arguments->inputs.picked.skin },
          { (! sprites || contents == SM_CONTENTS_BOTH) && has_light (pipeline), "palette colors",
            _ ("The exported skin uses only these colors, but the shader’s light and outline add "
               "others."),
            .partly = TRUE },
          { character->pictures && width != pipeline->options.frame_width, "frame-width",
            whole_layers },
          { character->pictures && height != pipeline->options.frame_height, "frame-height",
            whole_layers },
          { 0 },
      });
}

void
sm_learn_check_rules (SmCall *call, GimpDrawable *sheets, const SmRecord *learned)
{
  g_autofree gchar *named = NULL;
  gint              count;

  g_object_get (call->config, "key-frames", &named, "key-count", &count, NULL);
  sm_call_check_rules (
      call, (const SmRule[]) {
                { named && *g_strstrip (named) && count != (gint) learned->key_frames->len,
                  "key-count", _ ("The key frames are named. Clear them to have others chosen.") },
                { sm_call_is_scripted (call) && GIMP_IS_GROUP_LAYER (sheets), "all-layers",
                  _ ("The sheets are the layers in the group.") },
                { 0 },
            });
}

void
sm_paint_back_check_rules (SmCall           *call,
                           const SmInputs   *inputs,
                           const SmPipeline *plain,
                           gboolean          recorded)
{
  gboolean     compares;
  gint         downscale;
  const gchar *reason = _ ("It is only used to find the changes, and “Changes only” is off.");

  g_object_get (call->config, "changes-only", &compares, "downscale", &downscale, NULL);
  if (compares && ! recorded)
    sm_pipeline_check_options (plain, &inputs->options, inputs->picked.shading != NULL,
                               call->report);

  sm_call_check_inputs (call, inputs, plain, FALSE);
  sm_call_check_rules (
      call, (const SmRule[]) {
                { ! compares, "outline bands light-angle light-height palette colors", reason },
                { ! compares && sm_call_is_scripted (call), "shading", reason },
                { compares && recorded && sm_call_is_scripted (call),
                  "outline bands light-angle light-height palette colors",
                  _ ("The sprite records how it looked.") },
                { downscale != plain->options.downscale, "downscale",
                  _ ("The painting has the size of the map.") },
                { 0 },
            });
}
