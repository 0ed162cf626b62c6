/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/recipe-style.h"

static const SmChoice *
list_choices (const gchar *key)
{
  return sm_option_find ((SmOptionGroup[]) { { sm_style_options }, { NULL } }, key)->choices;
}

static gint
read_choice (JsonObject *recipe, const gchar *key)
{
  const SmChoice *choices = list_choices (key);

  for (gint i = 0; choices[i].nick; i++)
    if (g_str_equal (choices[i].nick, sm_json_string (recipe, key)))
      return i;

  return 0;
}

static void
complete_angle (SmAngle *angle, JsonObject *recipe, const gchar *key)
{
  gdouble degrees = sm_json_number (recipe, key, -1);

  if (! angle->given)
    *angle = (SmAngle) { degrees >= 0, degrees };
}

static const gchar *
read_palette (JsonArray *colors)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < sm_json_length (colors); i++)
    g_string_append (text, sm_json_string_at (colors, i) + strlen ("#"));

  return colors ? g_intern_string (g_string_ascii_down (text)->str) : NULL;
}

void
sm_style_options_complete (SmStyleOptions *options, JsonObject *recipe)
{
  SmStyle style = read_choice (recipe, "style");

  if (! options->palette)
    options->palette = read_palette (sm_json_array (recipe, "palette"));
  if (options->colors == 0)
    options->colors = sm_json_int (recipe, "colors", 0);
  if (options->style != SM_STYLE_AUTO && options->style != style)
    return;

  options->style = style;
  if (options->outline == SM_OUTLINE_AUTO)
    options->outline = read_choice (recipe, "outline");
  if (options->bands == 0)
    options->bands = sm_json_int (recipe, "bands", 0);
  complete_angle (&options->light_angle, recipe, "light-angle");
  complete_angle (&options->light_height, recipe, "light-height");
}

void
sm_recipe_settle_style (JsonObject *recipe)
{
  SmStyleOptions options = { 0 };
  SmLook         look;

  sm_style_options_complete (&options, recipe);
  look = sm_style_settle (&options, NULL);
  json_object_set_string_member (recipe, "outline", list_choices ("outline")[look.outline].nick);
  json_object_set_int_member (recipe, "bands", look.bands);

  /* Aiming the light would turn it on. */
  if (look.lit && ! options.light_angle.given)
    sm_json_set_number (recipe, "light-angle", SM_LIGHT_ANGLE);
  if (look.lit && ! options.light_height.given)
    sm_json_set_number (recipe, "light-height", SM_LIGHT_HEIGHT);
}
