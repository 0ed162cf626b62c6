/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for recipes. An input is laid over that of a small character. */

#include "tests/model/puppet.h"

#define MAX_SKIN_SIZE 128 /* more would only slow the search */

/* A script's recipe may name files on disk, which are no business of this target. */
static gboolean
refuse_file (JsonNode *value, SmFileUse use, gpointer data, GError **error)
{
  return FALSE;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const SmBlueprint      *base = puppet_get ()->maker.blueprint;
  g_autofree gchar       *text = puppet_read_json (data, size);
  g_autoptr (JsonObject)  patch = sm_recipe_parse (text, NULL);
  g_autoptr (JsonObject)  recipe = patch ? sm_recipe_apply (base->recipe, patch) : NULL;
  g_autoptr (SmStage)     stage = NULL;
  g_autoptr (SmBlueprint) again = NULL;
  g_autoptr (SmTouchUps)  settled = NULL;
  g_autoptr (GError)      error = NULL;
  g_autofree gchar       *stored = NULL;

  if (! recipe || ! sm_recipe_check (recipe, NULL) ||
      ! sm_recipe_visit_files (recipe, refuse_file, NULL, NULL) ||
      sm_json_int (recipe, "skin-size", 0) > MAX_SKIN_SIZE)
    return 0;

  stage = sm_stage_revise (&(SmRevision) { recipe, base }, NULL, NULL, &error);
  g_assert (! stage != ! error);
  if (! stage)
    return 0;

  /* Whatever Character… accepts and stores must open again. */
  stored = sm_blueprint_to_string (stage->maker.blueprint);
  again = sm_blueprint_parse (stored, &error);
  g_assert_no_error (error);
  g_assert (again->lengths->len == stage->maker.blueprint->lengths->len);

  settled = puppet_dress (stage, NULL);
  g_assert (! settled || settled->pixels->len == 0);

  return 0;
}
