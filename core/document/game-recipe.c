/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/game-recipe.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/document/game-data.h"

/* Each section, and its key for a place on the skin. */
static const gchar *const sections[][2] = { { "sockets", "texel" }, { "boxes", "region" } };

gdouble
sm_clip_get_moment (const SmClip *clip, JsonObject *wanted, gint frame)
{
  JsonNode *pose = sm_json_element (sm_json_array (wanted, "poses"), frame);

  return pose ? sm_json_as_number (pose)
              : (gdouble) frame / (clip->loop ? clip->frame_count : MAX (clip->frame_count - 1, 1));
}

gint
sm_clip_find_frame (const SmClip *clip, JsonObject *wanted, gdouble moment)
{
  gdouble least = INFINITY;
  gint    nearest = 0;

  for (gint frame = 0; frame < clip->frame_count; frame++)
    {
      gdouble gap = fabs (sm_clip_get_moment (clip, wanted, frame) - moment);

      if (clip->loop && gap < 1)
        gap = fmin (gap, 1 - gap);
      if (gap < least)
        {
          least = gap;
          nearest = frame;
        }
    }

  return nearest;
}

gboolean
sm_clip_settle_events (const SmClip *clip, JsonObject *wanted, GError **error)
{
  JsonObject           *events = sm_json_object (wanted, "events");
  JsonObject           *moments = sm_json_ensure_object (wanted, "moments");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (events);

  for (guint i = 0; i < names->len; i++)
    {
      const gchar *name = names->pdata[i];
      JsonArray   *frames = sm_json_array (events, name);
      JsonArray   *list = sm_json_add_array (moments, name);

      for (guint j = 0; j < sm_json_length (frames); j++)
        {
          gint frame = sm_json_int_at (frames, j, 0);

          if (frame >= clip->frame_count)
            return sm_fail (error, SM_ERROR_INPUT,
                            _ ("The event “%s” is on frame %d, which the clip “%s” lacks. Give "
                               "frames from 0 to %d."),
                            name, frame, clip->name, clip->frame_count - 1);

          json_array_add_double_element (list, sm_clip_get_moment (clip, wanted, frame));
        }
      if (sm_json_length (frames) == 0)
        json_object_remove_member (moments, name);
    }
  json_object_remove_member (wanted, "events");

  return TRUE;
}

static gboolean
has_name (GPtrArray *names, const gchar *name)
{
  return g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL);
}

GPtrArray *
sm_recipe_list_events (JsonObject *recipe)
{
  JsonObject           *clips = sm_json_object (recipe, "clips");
  g_autoptr (GPtrArray) clip_names = sm_recipe_list_members (clips);
  GPtrArray            *events = g_ptr_array_new_with_free_func (g_free);

  /* One past the limit is enough to refuse them. */
  for (guint i = 0; i < clip_names->len && events->len <= SM_MAX_GAME_NAMES; i++)
    {
      g_autoptr (GPtrArray) names = sm_recipe_list_members (
          sm_json_object (sm_json_object (clips, clip_names->pdata[i]), "moments"));

      for (guint j = 0; j < names->len; j++)
        if (! has_name (events, names->pdata[j]))
          g_ptr_array_add (events, g_strdup (names->pdata[j]));
    }

  return events;
}

gboolean
sm_check_event_count (const GPtrArray *events, GError **error)
{
  return events->len <= SM_MAX_GAME_NAMES ||
         sm_fail (error, SM_ERROR_LIMIT,
                  _ ("A character’s events can have at most %d names. Let clips share them."),
                  SM_MAX_GAME_NAMES);
}

SmRect
sm_fitting_get_texels (JsonObject *fitting)
{
  JsonArray *region = sm_json_array (fitting, "region");
  JsonArray *list = region ? region : sm_json_array (fitting, "texel");

  return (SmRect) { sm_json_int_at (list, 0, 0), sm_json_int_at (list, 1, 0),
                    sm_json_int_at (list, 2, list != NULL),
                    sm_json_int_at (list, 3, list != NULL) };
}

static gboolean
check_places (JsonObject *recipe, const gchar *section, const gchar *skin_key, GError **error)
{
  JsonObject           *members = sm_json_object (recipe, section);
  g_autoptr (GPtrArray) names = sm_recipe_list_members (members);

  for (guint i = 0; i < names->len; i++)
    {
      JsonObject *member = sm_json_object (members, names->pdata[i]);
      SmRect      texels = sm_fitting_get_texels (member);

      if (! sm_json_member (member, "on") == ! sm_json_member (member, skin_key))
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("The recipe’s “%s/%s” needs one place. Give either “on” or “%s”."),
                        section, (const gchar *) names->pdata[i], skin_key);
      if (sm_json_member (member, skin_key) && MIN (texels.width, texels.height) == 0)
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("The region of the box “%s” is empty. Give its left, top, width and "
                           "height."),
                        (const gchar *) names->pdata[i]);
    }

  return TRUE;
}

gboolean
sm_recipe_check_game_data (JsonObject *recipe, JsonObject *before, GError **error)
{
  JsonObject           *boxes = sm_json_object (recipe, "boxes");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (boxes);
  g_autoptr (GPtrArray) events = sm_recipe_list_events (recipe);

  if (! sm_check_event_count (events, error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (sections); i++)
    if (! check_places (recipe, sections[i][0], sections[i][1], error))
      return FALSE;

  if (! has_name (events, SM_HIT_EVENT))
    g_ptr_array_add (events, g_strdup (SM_HIT_EVENT));

  /* A box outlasts the last clip that had its event. */
  for (guint i = 0; i < names->len; i++)
    {
      const gchar *name = names->pdata[i];
      const gchar *during = sm_json_string (sm_json_object (boxes, name), "during");
      JsonObject  *old = sm_json_object (sm_json_object (before, "boxes"), name);

      if (*during && ! has_name (events, during) &&
          ! g_str_equal (sm_json_string (old, "during"), during))
        {
          g_autofree gchar *key = g_strdup_printf ("boxes/%s/during", name);

          return sm_recipe_fail_name (key, during, events, error);
        }
    }

  return TRUE;
}

static gboolean
removes (JsonObject *patch, const gchar *name)
{
  return sm_json_member (patch, name) && JSON_NODE_HOLDS_NULL (sm_json_member (patch, name));
}

static void
apply_events (JsonObject *clip, JsonObject *patch)
{
  JsonObject           *events = sm_json_object (patch, "events");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (events);

  if (removes (patch, "events"))
    sm_json_add_object (clip, "moments");
  for (guint i = 0; i < names->len; i++)
    if (removes (events, names->pdata[i]))
      json_object_remove_member (sm_json_ensure_object (clip, "moments"), names->pdata[i]);
}

static void
apply_places (JsonObject *members, JsonObject *patch, const gchar *skin_key)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (patch);

  for (guint i = 0; i < names->len; i++)
    {
      JsonObject *member = sm_json_object (members, names->pdata[i]);
      JsonObject *given = sm_json_object (patch, names->pdata[i]);
      gboolean    on_bone = *sm_json_string (given, "on") != '\0';

      if (member && on_bone != (sm_json_array (given, skin_key) != NULL))
        json_object_remove_member (member, on_bone ? skin_key : "on");
    }
}

void
sm_recipe_apply_game_data (JsonObject *recipe, JsonObject *patch)
{
  JsonObject           *clips = sm_json_object (patch, "clips");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);

  for (guint i = 0; i < names->len; i++)
    {
      JsonObject *clip = sm_json_object (sm_json_object (recipe, "clips"), names->pdata[i]);

      if (clip)
        apply_events (clip, sm_json_object (clips, names->pdata[i]));
    }

  for (gsize i = 0; i < G_N_ELEMENTS (sections); i++)
    if (removes (patch, sections[i][0]))
      sm_json_add_object (recipe, sections[i][0]);
    else
      apply_places (sm_json_object (recipe, sections[i][0]), sm_json_object (patch, sections[i][0]),
                    sections[i][1]);
}
