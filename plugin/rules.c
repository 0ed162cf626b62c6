/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/rules.h"

#include <glib/gi18n-lib.h>

#include "core/dress/rules.h"
#include "plugin/arguments.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/documents/character-layers.h"

void
sm_call_check_rules (SmCall *call, const SmRule *rules)
{
  g_autofree gpointer arguments = g_malloc0 (call->description->arguments_size);
  SmCall              given = { .description = call->description,
                                .config = call->config,
                                .arguments = arguments };

  sm_call_read_arguments (&given);
  sm_rules_check (rules, call->description->groups, arguments, call->report);
  sm_call_clear_arguments (&given);
}

/* The rendered shading is taken without being asked for, and a dialog puts it in its picker. */
static gboolean
is_shading_chosen (const SmCall *call, GimpDrawable *map)
{
  g_autoptr (GObject) shading = NULL;

  if (sm_call_find_argument (call, "shading"))
    g_object_get (call->config, "shading", &shading, NULL);

  return shading &&
         (sm_call_is_scripted (call) || GIMP_DRAWABLE (shading) != sm_map_find_shading (map));
}

void
sm_call_check_inputs (SmCall           *call,
                      const SmInputs   *inputs,
                      const SmPipeline *pipeline,
                      gboolean          keeps_normals)
{
  const SmPicked      *picked = &inputs->picked;
  GimpDrawable        *group = sm_drawable_find_gear_group (picked->map);
  g_autoptr (SmRecord) record = group ? sm_drawable_peek_record (group) : NULL;
  gboolean             whole_skin =
      ! picked->skin || sm_follows_image (inputs->follow, picked->skin, picked->map);
  const SmRule rules[] = {
    { whole_skin && inputs->options.lookup.skin_bounds == SM_SKIN_BOUNDS_LAYER, "skin-bounds",
      _ ("The skin is a whole image, and not a layer.") },
    { ! picked->skin && sm_call_is_scripted (call), "follow",
      _ ("The skin is a whole image, and not a layer.") },
    { record && record->sheet.frame_count > 1, "each-layer",
      _ ("The layers of this character are its gear.") },
    { pipeline->character->maker != NULL, "each-layer shading normals",
      _ ("A character makes its own frames and its own light.") },
    { sm_character_owns_skin (picked->skin, picked->skin), "skin-bounds follow",
      _ ("A character’s skin has its place in the image.") },
    { 0 },
  };

  sm_pipeline_check_inputs (pipeline, &inputs->options,
                            (SmChosenPasses) { .shading = is_shading_chosen (call, picked->map),
                                               .normals = picked->normals && ! keeps_normals },
                            call->report);
  sm_call_check_rules (call, rules);
}
