/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/revise.h"

#include <glib/gi18n-lib.h>

#include "core/model/paintable/kept.h"
#include "core/stage/measure.h"
#include "core/stage/settle.h"
#include "core/style/recipe-style.h"
#include "core/document/recipe-clips.h"
#include "core/stage/game.h"

/* Scales that differ by less than this share differ by rounding alone. */
#define SAME_SCALE 1e-5

static void
settle_basics (SmBlueprint *blueprint)
{
  JsonObject *recipe = blueprint->recipe;

  sm_recipe_fill (recipe);
  sm_recipe_settle_style (recipe);
  if (! sm_json_member (recipe, "steady"))
    json_object_set_boolean_member (recipe, "steady",
                                    g_str_equal (sm_json_string (recipe, "style"), "pixel-art"));
  sm_blueprint_settle_name (blueprint);
  if (sm_json_int (recipe, "skin-size", 0) == 0)
    json_object_set_int_member (recipe, "skin-size",
                                sm_paintable_suggest_side (sm_json_int (recipe, "height", 0)));
}

static gboolean
asks_for_same_scale (const SmBlueprint *blueprint, const SmBlueprint *base)
{
  static const gchar *const keys[] = { "height", "pixels-per-unit", "pitch" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (sm_json_number (blueprint->recipe, keys[i], 0) != sm_json_number (base->recipe, keys[i], 0))
      return FALSE;

  return g_str_equal (sm_blueprint_file (blueprint, 0)->checksum,
                      sm_blueprint_file (base, 0)->checksum);
}

/* Around the pivot, what holds all touch-ups. */
static SmRect
find_room (const SmTouchUps *touch_ups, const SmMeasures *measures)
{
  gint left = 0, right = 0, top = 0, bottom = 0;

  for (guint i = 0; touch_ups && i < touch_ups->pixels->len; i++)
    {
      gint x = sm_touch_up_at (touch_ups, i)->x % measures->cell[0] - measures->pivot[0];
      gint y = sm_touch_up_at (touch_ups, i)->y % measures->cell[1] - measures->pivot[1];

      left = MIN (left, x);
      right = MAX (right, x + 1);
      top = MIN (top, y);
      bottom = MAX (bottom, y + 1);
    }

  return (SmRect) { left, top, right - left, bottom - top };
}

/* A character keeps its scale when it only puts on or takes off a part. */
static gboolean
measure (SmStage *stage, const SmRevision *revision, const SmProgress *progress, GError **error)
{
  SmBlueprint       *blueprint = stage->maker.blueprint;
  SmMeasures        *measures = &blueprint->measures;
  const SmBlueprint *base = revision->base;
  const SmSubject   *subject = sm_reel_get_subject (stage->reel);
  SmRect             room = { 0 };

  if (! sm_measure_body (measures, blueprint->recipe, subject, error))
    return FALSE;

  if (base && asks_for_same_scale (blueprint, base))
    *measures = base->measures;
  if (base && fabs (measures->scale / base->measures.scale - 1) < SAME_SCALE)
    {
      measures->scale = base->measures.scale;
      room = find_room (revision->touch_ups, &base->measures);
    }

  for (gint clip = 0; clip < subject->n_clips; clip++)
    if (! sm_reel_prepare (stage->reel, clip, error))
      return FALSE;

  return sm_measure_cell (measures, blueprint->recipe, subject, &room, progress, error);
}

static void
complete_blueprint (const SmStage *stage)
{
  SmBlueprint          *blueprint = stage->maker.blueprint;
  const SmModel        *model = stage->assembly->model;
  const SmSheet        *sheet = &stage->maker.record->sheet;
  g_autoptr (GPtrArray) meshes = sm_model_list_mesh_nodes (model);

  g_ptr_array_add (meshes, NULL);
  blueprint->meshes = g_strdupv ((GStrv) meshes->pdata);
  blueprint->measures.sheet[0] = sheet->width / sheet->supersample;
  blueprint->measures.sheet[1] = sheet->height / sheet->supersample;
  sm_paintable_get_size (model->paintable, blueprint->measures.skin);
  g_clear_pointer (&blueprint->layout, g_bytes_unref);
  blueprint->layout = sm_paintable_store (model->paintable);
}

static void
copy_place (gpointer name, gpointer file, gpointer places)
{
  g_hash_table_insert (places, g_strdup (name), g_object_ref (file));
}

SmStage *
sm_stage_revise (const SmRevision *revision,
                 SmReport         *report,
                 const SmProgress *progress,
                 GError          **error)
{
  const SmStage          *previous = revision->previous;
  const SmBlueprint      *before = previous ? previous->maker.blueprint : revision->base;
  g_autoptr (SmBlueprint) blueprint = sm_blueprint_new (before ? before->id : NULL);
  g_autoptr (GHashTable)  places =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  g_autoptr (SmAssembly) assembly = NULL;
  g_autoptr (SmStage)    stage = NULL;

  blueprint->recipe = sm_recipe_copy (revision->recipe);
  if (revision->base && sm_paintable_is_lost (revision->base->layout))
    sm_report_warn (
        report,
        _ ("The skin’s stored layout was missing or damaged, and has been made anew. If "
           "the model has gained or changed meshes, paint may now lie in the wrong places."));
  else if (revision->base)
    blueprint->layout = g_bytes_ref (revision->base->layout);
  if (! sm_recipe_check (blueprint->recipe, error) ||
      ! sm_recipe_check_source (blueprint->recipe, FALSE, error) ||
      ! sm_revision_store_files (revision, blueprint, places, progress, error))
    return NULL;

  settle_basics (blueprint);
  assembly =
      sm_assembly_new (blueprint, TRUE, previous ? previous->assembly : NULL, progress, error);
  if (! assembly)
    return NULL;

  sm_report_merge (report, assembly->report, NULL);
  sm_rigging_settle (assembly->rigging, blueprint->recipe);
  sm_recipe_suggest_clips (blueprint->recipe, assembly);
  sm_recipe_settle_parts (blueprint->recipe, assembly, before, report);
  stage = sm_stage_begin (blueprint, assembly, error);
  if (! stage ||
      ! sm_recipe_take_renames (blueprint->recipe, before ? before->recipe : NULL,
                                previous ? previous->renames : NULL, stage->renames, error) ||
      ! sm_stage_settle_clips (stage, before, error))
    return NULL;

  if (! sm_json_object (revision->recipe, "clips"))
    sm_stage_suggest_smears (stage);
  sm_recipe_fill (blueprint->recipe);
  stage->reel = sm_reel_new (blueprint, assembly, stage->outfit, error);
  if (! stage->reel || ! measure (stage, revision, progress, error) ||
      ! sm_stage_settle_game (stage, before, report, error) || ! sm_stage_finish (stage, error))
    return NULL;

  complete_blueprint (stage);
  if (previous)
    g_hash_table_foreach (previous->places, copy_place, stage->places);
  g_hash_table_foreach (places, copy_place, stage->places);

  return g_steal_pointer (&stage);
}
