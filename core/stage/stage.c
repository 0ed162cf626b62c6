/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/stage.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/paintable/kept.h"
#include "core/render/layout.h"
#include "core/stage/measure.h"
#include "core/stage/shoot.h"
#include "core/stage/follow.h"
#include "core/stage/game.h"

static void
clear_stage (gpointer data)
{
  SmStage *stage = data;

  g_clear_pointer (&stage->reel, sm_reel_free);
  g_clear_pointer (&stage->outfit, sm_outfit_free);
  g_clear_pointer (&stage->maker.record, sm_record_unref);
  sm_assembly_unref (stage->assembly);
  sm_blueprint_unref (stage->maker.blueprint);
  g_hash_table_unref (stage->places);
  g_hash_table_unref (stage->renames);
}

static GStrv
read_parts (JsonObject *recipe, const gchar *key, const GPtrArray *known, GError **error)
{
  g_auto (GStrv) names = sm_recipe_get_names (recipe, key);

  for (gint i = 0; names[i]; i++)
    if (! g_ptr_array_find_with_equal_func ((GPtrArray *) known, names[i], g_str_equal, NULL))
      {
        sm_recipe_fail_name (key, names[i], known, error);
        return NULL;
      }

  return g_steal_pointer (&names);
}

static SmOutfit *
make_outfit (JsonObject *recipe, const SmModel *model, GError **error)
{
  g_autoptr (GPtrArray) meshes = sm_model_list_mesh_nodes (model);
  g_autoptr (GPtrArray) pieces = g_ptr_array_new ();
  g_auto (GStrv)        parts = read_parts (recipe, "parts", meshes, error);
  g_auto (GStrv)        gear = parts ? read_parts (recipe, "gear", meshes, error) : NULL;
  g_auto (GStrv)        off = NULL;

  for (gint i = 0; gear && gear[i]; i++)
    g_ptr_array_add (pieces, gear[i]);
  off = gear ? read_parts (recipe, "gear-off", pieces, error) : NULL;

  return off ? sm_outfit_new (model, &(SmOutfitOptions) { parts, gear, off }, error) : NULL;
}

static SmRaster *
complete_skin (SmMaker *maker, const SmRaster *skin, GError **error)
{
  return sm_paintable_complete (((SmStage *) maker)->assembly->model->paintable, skin, error);
}

static SmTouchUps *
follow_touch_ups (const SmMaker    *from,
                  const SmMaker    *to,
                  const SmTouchUps *touch_ups,
                  SmTouchUps       *set_aside,
                  GError          **error)
{
  return sm_stage_follow_touch_ups ((const SmStage *) from, (const SmStage *) to, touch_ups,
                                    set_aside, error);
}

static const SmRaster *
get_own_skin (SmMaker *maker)
{
  return sm_paintable_get_skin (((SmStage *) maker)->assembly->model->paintable);
}

static gint32 *
find_meshes (SmMaker *maker, GError **error)
{
  return sm_paintable_find_meshes (((SmStage *) maker)->assembly->model->paintable, error);
}

static gint32 *
find_mirrors (SmMaker *maker, GError **error)
{
  return sm_paintable_find_mirrors (((SmStage *) maker)->assembly->model->paintable, error);
}

SmStage *
sm_stage_begin (SmBlueprint *blueprint, SmAssembly *assembly, GError **error)
{
  g_autoptr (SmStage) stage = g_atomic_rc_box_new (SmStage);

  *stage = (SmStage) {
    .maker = { .blueprint = sm_blueprint_ref (blueprint),
               .new_character = sm_stage_new_character,
               .new_specimen = sm_stage_new_specimen,
               .complete_skin = complete_skin,
               .follow_touch_ups = follow_touch_ups,
               .get_own_skin = get_own_skin,
               .find_meshes = find_meshes,
               .find_mirrors = find_mirrors,
               .new_game_data = sm_stage_new_game_data,
               .clear = clear_stage },
    .assembly = sm_assembly_ref (assembly),
    .outfit = make_outfit (blueprint->recipe, assembly->model, error),
    .places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref),
    .renames = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
  };

  return stage->outfit ? g_steal_pointer (&stage) : NULL;
}

gboolean
sm_stage_finish (SmStage *stage, GError **error)
{
  const SmBlueprint *blueprint = stage->maker.blueprint;
  SmRecord *record = sm_subject_lay_out (sm_reel_get_subject (stage->reel), &blueprint->measures,
                                         blueprint->recipe, error);

  if (! record)
    return FALSE;

  g_free (record->source);
  record->source = sm_blueprint_mark_source (blueprint);
  stage->maker.record = record;

  return TRUE;
}

static gboolean
check_measures (const SmStage *stage, GError **error)
{
  const SmMeasures *measures = &stage->maker.blueprint->measures;
  const SmSheet    *sheet = &stage->maker.record->sheet;
  gint              skin[2];

  sm_paintable_get_size (stage->assembly->model->paintable, skin);
  if (memcmp (skin, measures->skin, sizeof skin) != 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The skin’s stored layout is missing or does not suit the model. Run "
                       "Character… to bring it up to date."));

  return (sheet->width == measures->sheet[0] * sheet->supersample &&
          sheet->height == measures->sheet[1] * sheet->supersample) ||
         sm_fail (error, SM_ERROR_INPUT,
                  _ ("The character’s stored “%s” is damaged. Open an earlier copy of the image."),
                  "sheet");
}

SmStage *
sm_stage_open (SmBlueprint *blueprint, const SmProgress *progress, GError **error)
{
  g_autoptr (SmAssembly) assembly = sm_assembly_new (blueprint, FALSE, NULL, progress, error);
  g_autoptr (SmStage)    stage = assembly ? sm_stage_begin (blueprint, assembly, error) : NULL;

  if (! stage)
    return NULL;

  stage->reel = sm_reel_new (blueprint, assembly, stage->outfit, error);

  return stage->reel && sm_stage_finish (stage, error) && check_measures (stage, error)
             ? g_steal_pointer (&stage)
             : NULL;
}
