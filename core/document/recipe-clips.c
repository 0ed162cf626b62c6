/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/recipe-clips.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

gboolean
sm_recipe_take_renames (JsonObject *recipe,
                        JsonObject *before,
                        GHashTable *earlier,
                        GHashTable *renames,
                        GError    **error)
{
  JsonObject *clips = sm_json_object (recipe, "clips"), *old = sm_json_object (before, "clips");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);
  g_autoptr (GPtrArray) old_names = sm_recipe_list_members (old);

  for (guint i = 0; i < names->len; i++)
    {
      JsonObject  *clip = sm_json_object (clips, names->pdata[i]);
      const gchar *given = sm_json_string (clip, "was"), *was = *given ? given : names->pdata[i];
      const gchar *first = earlier ? g_hash_table_lookup (earlier, was) : NULL;

      if (*given && ! sm_json_member (old, was))
        {
          g_autofree gchar *key = g_strdup_printf ("clips/%s/was", (const gchar *) names->pdata[i]);

          return sm_recipe_fail_name (key, was, old_names, error);
        }

      g_hash_table_insert (renames, g_strdup (names->pdata[i]), g_strdup (first ? first : was));
      json_object_remove_member (clip, "was");
    }

  return TRUE;
}

gboolean
sm_recipe_settle_order (JsonObject *recipe, JsonObject *before, GError **error)
{
  JsonObject           *clips = sm_json_object (recipe, "clips");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);
  g_auto (GStrv)        given = sm_recipe_get_names (recipe, "order");
  g_autoptr (GPtrArray) order = g_ptr_array_new ();

  for (gint i = 0; given[i]; i++)
    if (! sm_json_member (clips, given[i]) &&
        ! (before && sm_recipe_lists (before, "order", given[i])))
      return sm_recipe_fail_name ("order", given[i], names, error);

  /* Those that the order leaves out follow. */
  for (guint i = 0, count = g_strv_length (given); i < count + names->len; i++)
    {
      gchar *name = i < count ? given[i] : names->pdata[i - count];

      if (sm_json_member (clips, name) &&
          ! g_ptr_array_find_with_equal_func (order, name, g_str_equal, NULL))
        g_ptr_array_add (order, name);
    }
  sm_recipe_set_names (recipe, "order", order);

  return order->len > 0 || sm_fail (error, SM_ERROR_INPUT,
                                    _ ("The recipe’s “clips” is empty. Choose at least one clip."));
}

/* A clip that says what it was comes before a new one of that name. */
gint
sm_record_find_renamed (const SmRecord *record, GHashTable *renames, const gchar *old_name)
{
  gint found = -1;

  for (guint i = 0; i < record->clips->len; i++)
    {
      const gchar *name = ((const SmClip *) record->clips->pdata[i])->name;
      const gchar *was = g_hash_table_lookup (renames, name);

      if (g_str_equal (was ? was : name, old_name) && (found < 0 || ! g_str_equal (name, old_name)))
        found = i;
    }

  return found;
}
