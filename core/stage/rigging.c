/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/rigging.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/recipe.h"
#include "core/model/retarget/stance.h"
#include "core/model/stored.h"

static gboolean
fail_role (const gchar *name, GError **error)
{
  g_autoptr (GPtrArray) roles = g_ptr_array_new ();

  for (gint role = 0; role < SM_N_BONE_ROLES; role++)
    g_ptr_array_add (roles, (gpointer) sm_bone_role_name (role));

  return sm_recipe_fail_name ("bones", name, roles, error);
}

static gboolean
fail_node (const SmModel *model, const gchar *role, const gchar *name, GError **error)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autofree gchar     *key = g_strconcat ("bones/", role, NULL);

  for (guint node = 0; node < model->rig->nodes->len; node++)
    if (*sm_rig_node (model->rig, node)->name)
      g_ptr_array_add (nodes, sm_rig_node (model->rig, node)->name);

  return sm_recipe_fail_name (key, name, nodes, error);
}

gboolean
sm_rigging_choose_bones (SmModel *model, JsonObject *recipe, GError **error)
{
  JsonObject           *bones = sm_json_object (recipe, "bones");
  g_autoptr (GPtrArray) roles = sm_recipe_list_members (bones);

  for (guint i = 0; i < roles->len; i++)
    {
      const gchar *role = roles->pdata[i], *name = sm_json_string (bones, role);
      gint         node = sm_model_find_node (model, name);

      if (sm_bone_role_parse (role) < 0)
        return fail_role (role, error);
      if (*name && node == SM_NO_NODE)
        return fail_node (model, role, name, error);

      for (guint j = 0; j < i && *name; j++)
        if (g_str_equal (name, sm_json_string (bones, roles->pdata[j])))
          return sm_fail (
              error, SM_ERROR_INPUT,
              _ ("The bone “%s” is chosen for both “%s” and “%s”. Choose another for one of them."),
              name, (const gchar *) roles->pdata[j], role);

      sm_model_choose_bone (model, sm_bone_role_parse (role), node);
    }

  return TRUE;
}

static SmModel *
load_prop (const SmBlueprint *blueprint,
           const gchar       *name,
           JsonObject        *entry,
           SmReport          *report,
           GError           **error)
{
  const SmStoredFile  *file = sm_blueprint_find_file (blueprint, sm_json_string (entry, "file"));
  g_autoptr (SmReport) own = sm_report_new ();
  SmModel             *prop;

  if (! file || ! *name)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("The prop “%s” needs a name and a “file”. Choose a model for it."), name);
      return NULL;
    }

  prop = sm_stored_file_check (file, error)
             ? sm_model_load_stored (file->bundle, SM_LOAD_ALONE, own, NULL, error)
             : NULL;
  sm_report_merge (report, own, file->name);

  return prop;
}

static gboolean
mount_prop (SmRigging     *rigging,
            const SmModel *prop,
            const gchar   *name,
            const gchar   *on,
            GError       **error)
{
  SmItemKind   kind = sm_prop_find_kind (prop, name);
  const gchar *suggested = sm_prop_suggest_bone (rigging->skeleton, kind);
  SmMount      mount;

  on = *on ? on : suggested;
  if (sm_skeleton_find_bone (rigging->skeleton, on) == SM_NO_NODE)
    {
      g_autoptr (GPtrArray) known = sm_skeleton_list_bones (rigging->skeleton);
      g_autofree gchar     *key = g_strdup_printf ("props/%s/on", name);

      return sm_recipe_fail_name (key, on, known, error);
    }

  if (! sm_mount_find (&mount, rigging->skeleton, prop, kind, on, error))
    return FALSE;

  g_ptr_array_add (rigging->bones, g_strdup (on));
  g_ptr_array_add (rigging->suggested, g_strdup (suggested));
  g_array_append_val (rigging->mounts, mount);

  return TRUE;
}

SmRigging *
sm_rigging_new (SmModel *model, const SmBlueprint *blueprint, SmReport *report, GError **error)
{
  JsonObject           *entries = sm_json_object (blueprint->recipe, "props");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (entries);
  g_autoptr (SmRigging) rigging = g_new0 (SmRigging, 1);

  rigging->bones = g_ptr_array_new_with_free_func (g_free);
  rigging->suggested = g_ptr_array_new_with_free_func (g_free);
  rigging->mounts = g_array_new (FALSE, FALSE, sizeof (SmMount));
  rigging->skeleton = sm_skeleton_new (model, error);
  if (! rigging->skeleton)
    return NULL;

  sm_skeleton_prefer_bind_pose (rigging->skeleton);
  for (guint i = 0; i < names->len; i++)
    {
      const gchar        *name = names->pdata[i];
      JsonObject         *entry = sm_json_object (entries, name);
      g_autoptr (SmModel) prop = load_prop (blueprint, name, entry, report, error);

      if (! prop || ! mount_prop (rigging, prop, name, sm_json_string (entry, "on"), error) ||
          ! sm_model_add_prop (model, prop, name, &g_array_index (rigging->mounts, SmMount, i),
                               error))
        return NULL;
    }

  return g_steal_pointer (&rigging);
}

void
sm_rigging_free (SmRigging *rigging)
{
  g_clear_pointer (&rigging->skeleton, sm_skeleton_free);
  g_ptr_array_unref (rigging->bones);
  g_ptr_array_unref (rigging->suggested);
  g_array_unref (rigging->mounts);
  g_free (rigging);
}

void
sm_rigging_describe (const SmBlueprint *blueprint, GString *key)
{
  JsonObject *bones = sm_json_object (blueprint->recipe, "bones"),
             *props = sm_json_object (blueprint->recipe, "props");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (props);
  g_autofree gchar     *chosen = bones ? sm_json_to_string (bones, FALSE) : NULL;

  g_string_append_printf (key, "/%s %u", chosen ? chosen : "{}", names->len);
  for (guint i = 0; i < names->len; i++)
    {
      const gchar        *name = names->pdata[i];
      const SmStoredFile *file =
          sm_blueprint_find_file (blueprint, sm_json_string (sm_json_object (props, name), "file"));

      g_string_append_printf (key, "/%s %s", file ? file->checksum : "", name);
    }
}

gboolean
sm_rigging_serves (const SmRigging *rigging, JsonObject *recipe)
{
  JsonObject           *props = sm_json_object (recipe, "props");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (props);

  for (guint i = 0; i < names->len; i++)
    {
      const gchar *on = sm_json_string (sm_json_object (props, names->pdata[i]), "on");

      if (! g_str_equal (*on ? on : rigging->suggested->pdata[i], rigging->bones->pdata[i]))
        return FALSE;
    }

  return TRUE;
}

SmModel *
sm_rigging_adjust (const SmRigging *rigging, SmModel *model, JsonObject *recipe)
{
  JsonObject              *props = sm_json_object (recipe, "props");
  g_autoptr (GPtrArray)    names = sm_recipe_list_members (props);
  g_autofree SmAdjustment *adjustments = g_new0 (SmAdjustment, names->len);

  for (guint i = 0; i < names->len; i++)
    {
      JsonObject *entry = sm_json_object (props, names->pdata[i]);

      sm_json_read_numbers (sm_json_array (entry, "offset"), 3, adjustments[i].offset);
      sm_json_read_numbers (sm_json_array (entry, "turn"), 3, adjustments[i].turn);
      adjustments[i].scale = sm_json_number (entry, "scale", 1);
    }

  return sm_model_adjust_props (model, (const SmMount *) rigging->mounts->data, adjustments,
                                names->len);
}

void
sm_rigging_settle (const SmRigging *rigging, JsonObject *recipe)
{
  JsonObject           *props = sm_json_object (recipe, "props");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (props);

  for (guint i = 0; i < names->len; i++)
    json_object_set_string_member (sm_json_object (props, names->pdata[i]), "on",
                                   rigging->bones->pdata[i]);
}
