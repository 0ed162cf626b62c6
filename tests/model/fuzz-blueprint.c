/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for the text that a character's image stores. Each file that it names is the
 * source of a small character. What opens is dressed, and then revised. */

#include "core/stage/follow.h"
#include "tests/model/puppet.h"

#define MAX_SKIN_SIZE 128 /* more would only slow the search */

static void
revise (SmStage *stage, const SmTouchUps *touch_ups)
{
  const SmBlueprint  *base = stage->maker.blueprint;
  g_autoptr (SmStage) next =
      sm_stage_revise (&(SmRevision) { base->recipe, base, touch_ups }, NULL, NULL, NULL);
  g_autoptr (SmTouchUps) set_aside = sm_touch_ups_new (NULL);
  g_autoptr (SmTouchUps) followed =
      next ? sm_stage_follow_touch_ups (stage, next, touch_ups, set_aside, NULL) : NULL;

  g_assert (! followed || followed->pixels->len + set_aside->pixels->len == touch_ups->pixels->len);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const SmBlueprint      *puppet = puppet_get ()->maker.blueprint;
  g_autofree gchar       *text = puppet_read_json (data, size);
  g_autoptr (GError)      error = NULL;
  g_autoptr (SmBlueprint) blueprint = sm_blueprint_parse (text, &error);
  g_autoptr (SmStage)     stage = NULL;
  g_autoptr (SmTouchUps)  painted = sm_touch_ups_new (NULL);
  g_autoptr (SmTouchUps)  settled = NULL;

  g_assert (! blueprint != ! error);
  if (! blueprint || sm_json_int (blueprint->recipe, "skin-size", 0) > MAX_SKIN_SIZE)
    return 0;

  blueprint->layout = g_bytes_ref (puppet->layout);
  for (guint i = 0; i < blueprint->files->len; i++)
    sm_blueprint_file (blueprint, i)->bundle =
        sm_bundle_ref (sm_blueprint_file (puppet, 0)->bundle);

  stage = sm_stage_open (blueprint, NULL, &error);
  g_assert (! stage != ! error);

  g_array_append_vals (painted->pixels,
                       &(SmTouchUp) { blueprint->measures.cell[0] / 2,
                                      blueprint->measures.cell[1] / 2,
                                      { 255, 0, 0, 255 },
                                      TRUE,
                                      .shade = SM_UNKNOWN_SHADE },
                       1);
  settled = stage ? puppet_dress (stage, painted) : NULL;
  if (settled)
    revise (stage, settled);

  return 0;
}
