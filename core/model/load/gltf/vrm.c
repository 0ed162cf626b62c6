/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What VRM, a glTF file of an avatar, adds to the nodes. */

#include "core/model/load/gltf/reader.h"

static void
set_role (SmGltfReader *reader, JsonObject *bone, const gchar *role)
{
  gint    index = sm_gltf_find_node (reader, sm_json_int (bone, "node", -1));
  SmNode *node = index > 0 ? sm_rig_node (reader->builder->model->rig, index) : NULL;

  if (node && ! node->role && *role)
    node->role = g_strdup (role);
}

static void
read_version_0 (SmGltfReader *reader, JsonObject *humanoid)
{
  JsonArray *bones = sm_json_array (humanoid, "humanBones");
  SmNode    *root = sm_rig_node (reader->builder->model->rig, 0);
  gdouble   *rotation = root->defaults[SM_PROPERTY_ROTATION];

  for (guint i = 0; i < sm_json_length (bones); i++)
    set_role (reader, sm_json_object_at (bones, i),
              sm_json_string (sm_json_object_at (bones, i), "bone"));

  /* These avatars face -Z, so they get half a turn about Y. */
  rotation[1] = 1;
  rotation[3] = 0;
  root->rest = sm_matrix_compose (root->defaults[SM_PROPERTY_TRANSLATION], rotation,
                                  root->defaults[SM_PROPERTY_SCALE]);
}

static void
read_version_1 (SmGltfReader *reader, JsonObject *humanoid)
{
  JsonObject       *bones = sm_json_object (humanoid, "humanBones");
  g_autoptr (GList) roles = bones ? json_object_get_members (bones) : NULL;

  for (const GList *role = roles; role; role = role->next)
    set_role (reader, sm_json_object (bones, role->data), role->data);
}

void
sm_gltf_read_avatar (SmGltfReader *reader)
{
  JsonObject *version_0 = sm_gltf_extension (reader->gltf->root, "VRM");
  JsonObject *version_1 = sm_gltf_extension (reader->gltf->root, "VRMC_vrm");

  if (version_1)
    read_version_1 (reader, sm_json_object (version_1, "humanoid"));
  else if (version_0)
    read_version_0 (reader, sm_json_object (version_0, "humanoid"));
}
