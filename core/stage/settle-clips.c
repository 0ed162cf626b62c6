/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/motion.h"
#include "core/render/suggest.h"
#include "core/stage/settle.h"
#include "core/stage/smear.h"
#include "core/document/recipe-clips.h"

/* A model with more clips than this is a library, of which a game's first few are suggested. */
#define FEW_CLIPS 8

/* Drawn characters show about ten frames a second, and four to eight a clip. */
#define DRAWN_FPS  10
#define MIN_FRAMES 4
#define MAX_FRAMES 8

/* What exporters call a clip that nobody has named. */
#define NAMELESS "^(mixamo_com|take_?[0-9]*|clip_[0-9]+|scene|animation|action|(base_)?layer_?0?|)$"

static gchar *
replace (gchar *taken, const gchar *pattern, const gchar *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autofree gchar  *text = taken;

  return g_regex_replace (regex, text, -1, 0, replacement, 0, NULL);
}

static gchar *
to_snake_case (const gchar *text)
{
  g_autofree gchar *name = replace (g_strdup (text), "(\\p{Ll})(\\p{Lu})", "\\1_\\2");

  name = replace (name, "[^\\pL\\pN\\pM]+", "_");
  name = replace (name, "^_|_$", "");

  return g_utf8_strdown (name, -1);
}

gchar *
sm_suggest_clip_name (const SmOffer *offer, JsonObject *clips)
{
  g_auto (GStrv)    steps = g_strsplit (offer->name, "|", -1);
  g_autofree gchar *stem = replace (g_strdup (offer->file), "^.*@|\\.[^.]*$", "");
  g_autofree gchar *base = to_snake_case (*stem ? stem : "default");
  gchar            *name;

  /* Exporters put the armature's name first, and may put that of a layer last. */
  for (gint i = steps[1] ? 1 : 0; steps[i]; i++)
    {
      g_autofree gchar *step = to_snake_case (steps[i]);

      if (! g_regex_match_simple (NAMELESS, step, 0, 0))
        {
          g_free (base);
          base = g_steal_pointer (&step);
        }
    }

  name = g_strdup (*base ? base : "default");
  for (gint number = 2; sm_json_member (clips, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s_%d", base, number);
    }

  return name;
}

static void
add_suggestion (JsonObject *clips, const gchar *name, const SmOffer *offer)
{
  JsonObject *clip = sm_json_add_object (clips, name);

  json_object_set_string_member (clip, "source", offer->name);
  if (*offer->file)
    json_object_set_string_member (clip, "file", offer->file);
}

static void
suggest_clips (JsonObject *clips, const SmAssembly *assembly)
{
  g_autoptr (GPtrArray) moving = g_ptr_array_new ();
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < assembly->offers->len; i++)
    {
      const SmOffer  *offer = sm_assembly_offer (assembly, i);
      const SmMotion *motion = sm_assembly_get_motion (assembly, offer);

      if (sm_motion_count_frames (motion, motion->fps) > 2 || assembly->offers->len == 1)
        {
          g_ptr_array_add (moving, (gpointer) offer);
          g_ptr_array_add (names, sm_suggest_clip_name (offer, NULL));
        }
    }

  for (gint i = 0; moving->len > FEW_CLIPS && sm_basic_clip_name (i); i++)
    {
      gint found = sm_suggest_basic_clip (i, names);

      if (found >= 0)
        add_suggestion (clips, sm_basic_clip_name (i), moving->pdata[found]);
    }
  if (json_object_get_size (clips) > 0)
    return;

  for (guint i = 0; i < MIN (moving->len, FEW_CLIPS); i++)
    {
      g_autofree gchar *name = sm_suggest_clip_name (moving->pdata[i], clips);

      add_suggestion (clips, name, moving->pdata[i]);
    }
  if (moving->len == 0 && assembly->offers->len > 0)
    add_suggestion (clips, "idle", sm_assembly_offer (assembly, 0));
  else if (moving->len == 0)
    sm_json_add_object (clips, "idle");
}

void
sm_recipe_suggest_clips (JsonObject *recipe, const SmAssembly *assembly)
{
  if (! sm_json_object (recipe, "clips"))
    suggest_clips (sm_json_add_object (recipe, "clips"), assembly);
}

/* Sets @length to the seconds of its motion that the clip spans. */
static gboolean
settle_clip (const SmStage *stage,
             const gchar   *name,
             JsonObject    *clip,
             gdouble       *length,
             GError       **error)
{
  const SmModel       *model = stage->assembly->model;
  const SmOffer       *offer;
  g_autoptr (SmMotion) motion = NULL;
  SmMotionEnding       ending = SM_ENDING_RETURNS;
  const SmMotion      *source;
  gboolean             found, loop;
  guint                listed;

  if (! sm_assembly_find_offer (stage->assembly, name, clip, &offer, error))
    return FALSE;

  source = sm_assembly_get_motion (stage->assembly, offer);
  if (source)
    motion =
        sm_recipe_make_motion (stage->maker.blueprint->recipe, model, stage->outfit, source, error);
  found = ! source || (motion && sm_motion_find_ending (motion, model, &ending, error));
  if (! found)
    return FALSE;

  loop = sm_json_boolean (clip, "loop", ! source || sm_suggest_loop (source->name, ending));
  *length = source ? source->duration + (loop && ending == SM_ENDING_LEADS_BACK) / source->fps : 0;

  if (offer)
    json_object_set_string_member (clip, "source", offer->name);
  listed = MAX (sm_json_length (sm_json_array (clip, "poses")),
                sm_json_length (sm_json_array (clip, "durations")));
  if (! sm_json_member (clip, "frames") && listed > 0)
    sm_json_set_number (clip, "frames", listed);
  if (! sm_json_member (clip, "frames"))
    sm_json_set_number (clip, "frames",
                        *length > 0 ? CLAMP (round (*length * DRAWN_FPS), MIN_FRAMES, MAX_FRAMES)
                                    : 1);
  json_object_set_boolean_member (clip, "loop", loop);

  return sm_clip_settle_timing (name, clip,
                                &(SmPlayed) { model, stage->outfit, motion, *length, loop }, error);
}

static gboolean
wears (JsonObject *recipe, const gchar *mesh)
{
  return (sm_recipe_lists (recipe, "parts", mesh) || sm_recipe_lists (recipe, "gear", mesh)) &&
         ! sm_recipe_lists (recipe, "gear-off", mesh);
}

/* A smear passes to the weapon that takes the place of its own. If there is none, it stays for as
 * long as the model has its mesh. One that is newly given is checked later. */
static void
follow_weapon (const SmStage *stage, const gchar *name, JsonObject *clip, const SmBlueprint *before)
{
  JsonObject           *recipe = stage->maker.blueprint->recipe;
  JsonObject           *old = sm_json_object (sm_json_object (before->recipe, "clips"), name);
  g_autofree gchar     *smeared = g_strdup (sm_json_string (clip, "smear"));
  g_autoptr (GPtrArray) meshes = sm_model_list_mesh_nodes (stage->assembly->model);

  if (! g_strv_contains ((const gchar *const *) before->meshes, smeared))
    return;

  if (! g_ptr_array_find_with_equal_func (meshes, smeared, g_str_equal, NULL))
    json_object_remove_member (clip, "smear");
  if (g_str_equal (smeared, sm_json_string (old, "smear")) && ! wears (recipe, smeared) &&
      ! sm_recipes_wear_the_same (recipe, before->recipe))
    sm_suggest_smear (stage, clip);
}

gboolean
sm_stage_settle_clips (SmStage *stage, const SmBlueprint *before, GError **error)
{
  SmBlueprint *blueprint = stage->maker.blueprint;
  JsonArray   *order;

  if (! sm_recipe_settle_order (blueprint->recipe, before ? before->recipe : NULL, error))
    return FALSE;

  order = sm_json_array (blueprint->recipe, "order");
  g_array_set_size (blueprint->lengths, sm_json_length (order));
  for (guint i = 0; i < sm_json_length (order); i++)
    {
      const gchar *name = sm_json_string_at (order, i);
      JsonObject  *clip = sm_json_object (sm_json_object (blueprint->recipe, "clips"), name);

      if (before)
        follow_weapon (stage, name, clip, before);
      if (! settle_clip (stage, name, clip, &g_array_index (blueprint->lengths, gdouble, i), error))
        return FALSE;
    }

  return TRUE;
}

void
sm_suggest_smear (const SmStage *stage, JsonObject *clip)
{
  const SmOffer *offer = NULL;
  SmPlayed       played = { stage->assembly->model, stage->outfit };
  const gchar   *weapon;

  if (! sm_assembly_find_offer (stage->assembly, "", clip, &offer, NULL) || ! offer ||
      ! (sm_suggest_swing (offer->name) || sm_suggest_swing (offer->file)))
    return;

  played.motion = sm_assembly_get_motion (stage->assembly, offer);
  played.length = played.motion->duration;
  weapon = sm_smear_find_weapon (&played);
  if (weapon)
    json_object_set_string_member (clip, "smear", weapon);
}

void
sm_stage_suggest_smears (SmStage *stage)
{
  JsonObject           *clips = sm_json_object (stage->maker.blueprint->recipe, "clips");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);

  for (guint i = 0; i < names->len; i++)
    sm_suggest_smear (stage, sm_json_object (clips, names->pdata[i]));
}
