/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where Assimp's reading of FBX needs mending, or a warning. */

#include "core/model/load/assimp/loader.h"

#include <assimp/version.h>
#include <glib/gi18n-lib.h>

/* A node with pivots or a pre-rotation arrives as a chain of helpers, NAME_$AssimpFbx$_ROLE, above
 * an identity node NAME. */
#define HELPER_MARK "_$AssimpFbx$_"

#define INHERIT_WITHOUT_SCALE 2
#define METERS_PER_UNIT       0.01

static gdouble
read_number (const struct aiMetadata *metadata, const gchar *key, gdouble fallback)
{
  for (guint i = 0; metadata && i < metadata->mNumProperties; i++)
    if (g_str_equal (metadata->mKeys[i].data, key))
      switch (metadata->mValues[i].mType)
        {
        case AI_INT32:
          return *(const gint32 *) metadata->mValues[i].mData;
        case AI_FLOAT:
          return *(const gfloat *) metadata->mValues[i].mData;
        case AI_DOUBLE:
          return *(const gdouble *) metadata->mValues[i].mData;
        default:
          break;
        }

  return fallback;
}

static const struct aiNode *
scene_node (const SmLoader *loader, gint index)
{
  return loader->scene_nodes->pdata[index];
}

/* The role of @helper in the chain of @node, or NULL if it is no part of that. */
static const gchar *
helper_role (const struct aiNode *helper, const struct aiNode *node)
{
  const gchar *rest;

  if (! helper->mParent || ! g_str_has_prefix (helper->mName.data, node->mName.data))
    return NULL;

  rest = helper->mName.data + strlen (node->mName.data);

  return g_str_has_prefix (rest, HELPER_MARK) ? rest + strlen (HELPER_MARK) : NULL;
}

/* A chain with no pivots gets one track for the whole of it, on its last node. Left in place, the
 * helpers would apply a second time. Returns whether the node now stands alone. */
static gboolean
fold_chain (SmLoader *loader, gint index, const gboolean *has_track)
{
  static const gchar *const plain[] = { "Translation",  "PreRotation", "Rotation",
                                        "PostRotation", "Scaling",     NULL };
  SmRig                    *rig = loader->model->rig;
  SmNode                    folded = *sm_rig_node (rig, index);
  const gchar              *role;

  while ((role = helper_role (scene_node (loader, folded.parent), scene_node (loader, index))))
    {
      const SmNode *helper = sm_rig_node (rig, folded.parent);

      if (has_track[folded.parent] || ! g_strv_contains (plain, role))
        return FALSE;

      folded.rest = sm_matrix_multiply (&helper->rest, &folded.rest);
      folded.parent = helper->parent;
    }

  *sm_rig_node (rig, index) = folded;

  return TRUE;
}

/* Assimp's root turns the file's axes into ours; whether it also scales differs by version. */
static void
scale_to_meters (SmLoader *loader)
{
  gdouble (*m)[4] = sm_rig_node (loader->model->rig, 0)->rest.m;
  gdouble unit = read_number (loader->scene->mMetaData, "UnitScaleFactor", 1);
  gdouble factor = METERS_PER_UNIT * unit / hypot (hypot (m[0][0], m[1][0]), m[2][0]);

  for (gint row = 0; row < 3 && isnormal (factor); row++)
    for (gint column = 0; column < 3; column++)
      m[row][column] *= factor;
}

void
sm_fbx_mend_nodes (SmLoader *loader)
{
  SmRig               *rig = loader->model->rig;
  g_autofree gboolean *has_track = g_new0 (gboolean, rig->nodes->len);

  for (guint i = 0; i < loader->scene->mNumAnimations; i++)
    for (guint j = 0; j < loader->scene->mAnimations[i]->mNumChannels; j++)
      {
        gint node = sm_loader_find_node (
            loader, loader->scene->mAnimations[i]->mChannels[j]->mNodeName.data);

        if (node >= 0)
          has_track[node] = TRUE;
      }

  scale_to_meters (loader);

  for (guint i = 1; i < rig->nodes->len; i++)
    {
      gboolean alone = fold_chain (loader, i, has_track);
      SmNode  *node = sm_rig_node (rig, i);

      if (read_number (scene_node (loader, i)->mMetaData, "InheritType", 0) !=
          INHERIT_WITHOUT_SCALE)
        continue;

      node->undoes_parent_scale = alone && node->parent > 0;
      if (! alone)
        sm_report_warn (loader->report, _ ("Scale compensation is ignored on nodes with pivots."));
    }
}

SmMatrix
sm_fbx_bind_correction (const SmLoader *loader, gint node)
{
  const struct aiNode *mesh_node = scene_node (loader, node);
  const struct aiNode *parent = mesh_node->mParent;
  SmMatrix             correction, stray;

  if (aiGetVersionMajor () >= 6 || ! parent)
    return SM_MATRIX_IDENTITY;

  /* An offset should end in the mesh's place in the file's world. Assimp 5 ends it in the local
   * transform of the mesh's parent instead. */
  correction = sm_matrix_invert (&g_array_index (loader->builder->worlds, SmMatrix, 0));
  correction =
      sm_matrix_multiply (&correction, &g_array_index (loader->builder->worlds, SmMatrix, node));

  while (helper_role (parent, mesh_node))
    parent = parent->mParent;
  if (! parent->mParent)
    return correction;

  stray = sm_matrix_from_assimp (&parent->mTransformation);
  stray = sm_matrix_invert (&stray);

  return sm_matrix_multiply (&stray, &correction);
}

gboolean
sm_fbx_was_renamed (const SmLoader *loader, const struct aiNode *node)
{
  const gchar      *name = node->mName.data;
  g_autofree gchar *stem = NULL;

  if (! g_str_has_suffix (name, "001"))
    return FALSE;

  stem = g_strndup (name, strlen (name) - strlen ("001"));

  return sm_loader_find_node (loader, stem) >= 0 && ! sm_input_mentions (loader->input, name);
}

/* Assimp makes each shape a target named CHANNEL.SHAPE, but numbers tracks by channel. It gives
 * a weight of 1 to exactly those that are alone in their channel. */
static gboolean
has_in_betweens (SmAssimpScene *scene)
{
  for (guint i = 0; i < scene->mNumMeshes; i++)
    for (guint j = 0; j < scene->mMeshes[i]->mNumAnimMeshes; j++)
      if (scene->mMeshes[i]->mAnimMeshes[j]->mWeight != 1)
        return TRUE;

  return FALSE;
}

/* An object's name is "CLASS::NAME" in a text file, and NAME, 0, 1, CLASS in a binary one. */
static gsize
count_objects (const SmLoader *loader, const gchar *class)
{
  g_autofree gchar *as_text = g_strconcat ("\"", class, "::", NULL);
  g_autofree gchar *as_binary = g_strconcat ("\1", class, NULL);

  return sm_input_mentions (loader->input, as_text) + sm_input_mentions (loader->input, as_binary);
}

/* Assimp drops the property, which is its type's name, a label, flags and a number. "A+" marks one
 * that is animated. In a binary file, a text is S, a length and its bytes, and a number is D. */
static gboolean
has_hidden_objects (const SmInput *input)
{
  static const gchar still[] = "VisibilityS\0\0\0\0S\1\0\0\0AD\0\0\0\0\0\0\0\0";
  static const gchar keyed[] = "VisibilityS\0\0\0\0S\2\0\0\0A+D\0\0\0\0\0\0\0\0";

  return sm_input_count_bytes (input, still, sizeof still - 1) ||
         sm_input_count_bytes (input, keyed, sizeof keyed - 1) ||
         sm_input_mentions (input, "\"Visibility\", \"\", \"A\",0") ||
         sm_input_mentions (input, "\"Visibility\", \"\", \"A+\",0");
}

void
sm_fbx_warn (const SmLoader *loader)
{
  if (count_objects (loader, "AnimLayer") > count_objects (loader, "AnimStack"))
    sm_report_warn (loader->report,
                    _ ("Animation layers are not blended. Bake the animation on export."));
  if (has_in_betweens (loader->scene))
    sm_report_warn (loader->report, _ ("In-between blend shapes are not evaluated rightly. "
                                       "Export as glTF or as numbered OBJ files."));
  if (sm_input_mentions (loader->input, "VertexCacheDeformer"))
    sm_report_warn (loader->report,
                    _ ("A point cache is ignored. Export it as numbered OBJ files."));
  if (sm_input_mentions (loader->input, "DualQuaternion") ||
      sm_input_mentions (loader->input, "BlendWeights"))
    sm_report_warn (loader->report,
                    _ ("Dual quaternion skinning is evaluated as linear skinning."));
  if (sm_input_mentions (loader->input, "CullingOnC"))
    sm_report_warn (loader->report,
                    _ ("Both sides of single-sided faces are drawn. Export as glTF."));
  if (has_hidden_objects (loader->input))
    sm_report_warn (loader->report,
                    _ ("Hidden objects are drawn too. Turn them off under Parts, or leave them "
                       "out of the file."));
  else if (sm_input_mentions (loader->input, "d|Visibility"))
    sm_report_note (loader->report, _ ("Keys that show and hide objects are ignored."));
  if (count_objects (loader, "Constraint") > 0)
    sm_report_warn (loader->report, _ ("Constraints are ignored. Bake the animation on export."));
}
