/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/document/game-recipe.h"
#include "core/model/paintable/kept.h"
#include "core/stage/anchor.h"
#include "core/stage/game.h"
#include "core/stage/hands.h"
#include "core/stage/settle.h"

typedef struct
{
  const gchar *name;
  gboolean     is_worn;
  gboolean     strikes; /* it is worn and can strike, in a hand that swings */
  gint         merit;
} Weapon;

static gint
compare_weapons (gconstpointer a, gconstpointer b)
{
  const Weapon *first = a, *second = b;

  if (first->is_worn != second->is_worn)
    return second->is_worn - first->is_worn;

  return second->merit - first->merit;
}

/* The main weapon comes first. */
static GArray *
list_weapons (const SmStage *stage)
{
  const SmModel *model = stage->assembly->model;
  SmHands        hands = sm_hands_study (stage->assembly, stage->maker.blueprint->recipe);
  GArray        *weapons = g_array_new (FALSE, FALSE, sizeof (Weapon));

  for (gint i = 0; i < model->n_parts; i++)
    if (stage->outfit->pieces[i] != SM_PIECE_OFF && model->parts[i].n_vertices > 0 &&
        (i == 0 || model->parts[i].node != model->parts[i - 1].node) &&
        sm_is_weapon (model->parts[i].name))
      {
        Weapon weapon = { model->parts[i].name, ! stage->outfit->hidden[stage->outfit->pieces[i]] };

        weapon.strikes = weapon.is_worn && sm_can_strike (weapon.name) &&
                         ! sm_hands_keep_still (&hands, weapon.name);
        weapon.merit = sm_hands_rate_weapon (&hands, weapon.name);
        g_array_append_val (weapons, weapon);
      }
  g_array_sort (weapons, compare_weapons);

  return weapons;
}

static gboolean
was_drawn (const SmBlueprint *before, const gchar *mesh)
{
  return ! before || sm_recipe_lists (before->recipe, "parts", mesh) ||
         sm_recipe_lists (before->recipe, "gear", mesh);
}

/* What a suggested entry @on a place is called if it is not the first of its @kind. */
static gchar *
name_further (const gchar *kind, const gchar *on)
{
  g_autofree gchar *lower = g_utf8_strdown (on, -1);

  return g_strjoin ("_", lower, kind, NULL);
}

/* Adds an entry @on a place, unless there is one. The first of its @kind is called just that. */
static JsonObject *
add_entry (JsonObject *section, const gchar *kind, const gchar *on)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (section);
  g_autofree gchar     *name =
      sm_json_member (section, kind) ? name_further (kind, on) : g_strdup (kind);
  JsonObject *entry;

  for (guint i = 0; i < names->len; i++)
    if (g_str_equal (sm_json_string (sm_json_object (section, names->pdata[i]), "on"), on))
      return NULL;
  if (sm_json_member (section, name) || names->len >= SM_MAX_GAME_NAMES)
    return NULL;

  entry = sm_json_add_object (section, name);
  json_object_set_string_member (entry, "on", on);

  return entry;
}

static void
suggest_entry (JsonObject  *section,
               const gchar *kind,
               const gchar *on,
               const gchar *key,
               const gchar *value)
{
  JsonObject *entry = add_entry (section, kind, on);

  if (entry)
    json_object_set_string_member (entry, key, value);
}

static gboolean
find_place (const SmStage *stage,
            gboolean       is_box,
            JsonObject    *wanted,
            const gchar   *key,
            GError       **error)
{
  g_autoptr (GArray) points = NULL;
  SmAnchor           anchor;
  gint               piece;

  if (! is_box)
    return sm_anchor_find (&anchor, stage, wanted, key, error);

  points = sm_box_find_points (stage, wanted, key, &piece, error);

  return points != NULL;
}

static gboolean
has_kick (JsonObject *recipe)
{
  JsonObject           *clips = sm_json_object (recipe, "clips");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);

  for (guint i = 0; i < names->len; i++)
    if (sm_clip_read_attack (names->pdata[i], sm_json_object (clips, names->pdata[i])) ==
        SM_ATTACK_KICK)
      return TRUE;

  return FALSE;
}

/* Gives the @limb of each side a box that is named after its @part. */
static void
suggest_limbs (const SmStage *stage,
               JsonObject    *boxes,
               const gchar   *part,
               const gchar   *limb,
               const gchar   *during)
{
  static const gchar *const sides[] = { "right", "left" };

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    {
      g_autofree gchar *name = g_strjoin ("_", sides[i], part, NULL);
      g_autofree gchar *bone = g_strjoin ("-", sides[i], limb, NULL);

      if (sm_json_member (boxes, name))
        continue;

      suggest_entry (boxes, name, bone, "during", during);
      if (! find_place (stage, TRUE, sm_json_object (boxes, name), "", NULL))
        json_object_remove_member (boxes, name);
    }
}

static gboolean
has_event (JsonObject *recipe, const gchar *name)
{
  g_autoptr (GPtrArray) events = sm_recipe_list_events (recipe);

  return g_ptr_array_find_with_equal_func (events, name, g_str_equal, NULL);
}

/* A game asks for "blade" whichever weapon is held. So when that entry's gear has been taken off or
 * removed, its name goes to the entry that was suggested for the @weapon that is worn. */
static void
hand_over (JsonObject *recipe, JsonObject *section, const gchar *kind, const Weapon *weapon)
{
  JsonObject       *old = sm_json_object (section, kind);
  g_autofree gchar *retired = name_further (kind, sm_json_string (old, "on"));
  g_autofree gchar *heir = name_further (kind, weapon->name);
  gboolean is_kept = old && (! sm_recipe_lists (recipe, "gear-off", sm_json_string (old, "on")) ||
                             sm_json_member (section, retired));

  if (! weapon->is_worn || is_kept ||
      ! g_str_equal (sm_json_string (sm_json_object (section, heir), "on"), weapon->name))
    return;

  if (old)
    json_object_set_object_member (section, retired, json_object_ref (old));
  json_object_set_object_member (section, kind, json_object_ref (sm_json_object (section, heir)));
  json_object_remove_member (section, heir);
}

/* A section that is there gains only what is new since @before. */
static void
suggest_fittings (const SmStage *stage, const SmBlueprint *before, const GArray *weapons)
{
  JsonObject *recipe = stage->maker.blueprint->recipe;
  gboolean    no_sockets = ! sm_json_object (recipe, "sockets");
  gboolean    no_boxes = ! sm_json_object (recipe, "boxes"), is_armed = FALSE;
  JsonObject *sockets = (no_sockets ? sm_json_add_object : sm_json_object) (recipe, "sockets");
  JsonObject *boxes = (no_boxes ? sm_json_add_object : sm_json_object) (recipe, "boxes");

  if (no_boxes)
    add_entry (boxes, "hurt", SM_BODY_PIECE);

  for (guint i = 0; i < weapons->len; i++)
    {
      const Weapon *weapon = &g_array_index (weapons, Weapon, i);
      gboolean      is_new = ! was_drawn (before, weapon->name);

      if (no_sockets || is_new)
        suggest_entry (sockets, "tip", weapon->name, "at", "tip");
      if ((no_boxes || is_new) && sm_can_strike (weapon->name))
        suggest_entry (boxes, "blade", weapon->name, "during", SM_HIT_EVENT);
      if (before && ! sm_recipes_wear_the_same (recipe, before->recipe))
        {
          hand_over (recipe, sockets, "tip", weapon);
          hand_over (recipe, boxes, "blade", weapon);
        }
      is_armed |= weapon->strikes;
    }

  /* A character that strikes with no weapon does so with its hands. */
  if (! is_armed && has_event (recipe, SM_HIT_EVENT) &&
      (no_boxes ||
       (before && ! has_event (before->recipe, SM_HIT_EVENT) && json_object_get_size (boxes) == 1)))
    suggest_limbs (stage, boxes, "fist", "hand", SM_HIT_EVENT);
  if (has_kick (recipe) && (no_boxes || (before && ! has_kick (before->recipe))))
    suggest_limbs (stage, boxes, "foot", "foot",
                   has_event (recipe, SM_KICK_EVENT) ? SM_KICK_EVENT : SM_HIT_EVENT);
}

static gboolean
settle_events (const SmStage *stage, const GArray *weapons, GError **error)
{
  const SmSubject      *subject = sm_reel_get_subject (stage->reel);
  JsonObject           *clips = sm_json_object (stage->maker.blueprint->recipe, "clips");
  g_autoptr (GPtrArray) strikers = g_ptr_array_new ();

  for (guint i = 0; i < weapons->len; i++)
    if (g_array_index (weapons, Weapon, i).strikes)
      g_ptr_array_add (strikers, (gpointer) g_array_index (weapons, Weapon, i).name);
  g_ptr_array_add (strikers, NULL);

  for (gint i = 0; i < subject->n_clips; i++)
    {
      JsonObject *wanted = sm_json_object (clips, subject->clips[i].name);

      if (! sm_json_member (wanted, "moments") && ! sm_json_member (wanted, "events"))
        sm_stage_suggest_events (stage, i, (const gchar *const *) strikers->pdata);
      if (! sm_clip_settle_events (&subject->clips[i], wanted, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
check_section (const SmStage     *stage,
               const gchar       *section,
               const SmBlueprint *before,
               SmReport          *report,
               GError           **error)
{
  JsonObject           *members = sm_json_object (stage->maker.blueprint->recipe, section);
  g_autoptr (GPtrArray) names = sm_recipe_list_members (members);

  for (guint i = 0; i < names->len; i++)
    {
      const gchar *name = names->pdata[i];
      JsonObject  *wanted = sm_json_object (members, name);
      JsonObject  *old =
          sm_json_object (sm_json_object (before ? before->recipe : NULL, section), name);
      gboolean          is_old = old && json_object_equal (old, wanted);
      g_autofree gchar *key = g_strjoin ("/", section, name, NULL);

      if (find_place (stage, g_str_equal (section, "boxes"), wanted, key, is_old ? NULL : error))
        {
          if (is_old && sm_fitting_get_texels (wanted).width > 0 &&
              sm_paintable_has_moved (stage->assembly->model->paintable))
            sm_report_warn (
                report, _ ("The skin has a new layout, so “%s” may have moved. Place it again."),
                name);
        }
      else if (is_old)
        {
          sm_report_note (report, _ ("“%s” was removed, since what it was on is gone."), name);
          json_object_remove_member (members, name);
        }
      else
        {
          return FALSE;
        }
    }

  return TRUE;
}

static void
fill_sockets (JsonObject *sockets)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (sockets);

  for (guint i = 0; i < names->len; i++)
    {
      JsonObject *socket = sm_json_object (sockets, names->pdata[i]);

      if (! sm_json_member (socket, "at"))
        json_object_set_string_member (socket, "at", "origin");
      if (! sm_json_member (socket, "offset"))
        sm_json_set_numbers (socket, "offset", (const gdouble[3]) { 0 }, 3);
    }
}

gboolean
sm_stage_settle_game (SmStage *stage, const SmBlueprint *before, SmReport *report, GError **error)
{
  SmBlueprint       *blueprint = stage->maker.blueprint;
  g_autoptr (GArray) weapons = list_weapons (stage);

  sm_paintable_get_size (stage->assembly->model->paintable, blueprint->measures.skin);
  if (! settle_events (stage, weapons, error) ||
      ! sm_recipe_check_game_data (blueprint->recipe, before ? before->recipe : NULL, error) ||
      ! check_section (stage, "sockets", before, report, error) ||
      ! check_section (stage, "boxes", before, report, error))
    return FALSE;

  suggest_fittings (stage, before, weapons);
  fill_sockets (sm_json_object (blueprint->recipe, "sockets"));

  return TRUE;
}
