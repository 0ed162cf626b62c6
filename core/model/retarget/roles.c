/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the roles are called, and how bones are asked for. */

#include <glib/gi18n-lib.h>

#include "core/model/retarget/skeleton.h"

static const struct
{
  const gchar *name;
  const gchar *label;
} roles[SM_N_BONE_ROLES] = {
  { "hips", N_ ("Hips") },
  { "spine", N_ ("Spine") },
  { "chest", N_ ("Chest") },
  { "neck", N_ ("Neck") },
  { "head", N_ ("Head") },
  { "left-shoulder", N_ ("Left shoulder") },
  { "left-upper-arm", N_ ("Left upper arm") },
  { "left-lower-arm", N_ ("Left lower arm") },
  { "left-hand", N_ ("Left hand") },
  { "left-grip", N_ ("Left grip") },
  { "left-upper-leg", N_ ("Left upper leg") },
  { "left-lower-leg", N_ ("Left lower leg") },
  { "left-foot", N_ ("Left foot") },
  { "left-toes", N_ ("Left toes") },
  { "right-shoulder", N_ ("Right shoulder") },
  { "right-upper-arm", N_ ("Right upper arm") },
  { "right-lower-arm", N_ ("Right lower arm") },
  { "right-hand", N_ ("Right hand") },
  { "right-grip", N_ ("Right grip") },
  { "right-upper-leg", N_ ("Right upper leg") },
  { "right-lower-leg", N_ ("Right lower leg") },
  { "right-foot", N_ ("Right foot") },
  { "right-toes", N_ ("Right toes") },
};

const gchar *
sm_bone_role_name (SmBoneRole role)
{
  return roles[role].name;
}

const gchar *
sm_bone_role_label (SmBoneRole role)
{
  return _ (roles[role].label);
}

gint
sm_bone_role_parse (const gchar *name)
{
  for (gint role = 0; role < SM_N_BONE_ROLES; role++)
    if (g_str_equal (name, roles[role].name))
      return role;

  return -1;
}

/* The role that @role is attached to. For the hips, it is the hips. */
static SmBoneRole
get_parent_role (SmBoneRole role)
{
  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    {
      if (role == sm_bone_on_side (SM_BONE_SHOULDER, side))
        return SM_BONE_CHEST;
      if (role == sm_bone_on_side (SM_BONE_UPPER_LEG, side))
        return SM_BONE_HIPS;
    }

  return role == SM_BONE_HIPS ? role : role - 1;
}

gint
sm_model_find_node (const SmModel *model, const gchar *name)
{
  for (guint node = 0; node < model->rig->nodes->len && *name; node++)
    if (g_str_equal (name, sm_rig_node (model->rig, node)->name))
      return node;

  return SM_NO_NODE;
}

void
sm_model_choose_bone (SmModel *model, SmBoneRole role, gint node)
{
  g_array_append_vals (model->rig->choices, &(SmBoneChoice) { role, node }, 1);
}

gint
sm_skeleton_find_bone (const SmSkeleton *skeleton, const gchar *name)
{
  gint role = sm_bone_role_parse (name);
  gint named = sm_model_find_node (skeleton->model, name);

  /* The model may have gained props since. */
  if (named >= skeleton->n_nodes)
    named = SM_NO_NODE;
  if (role < 0 || (skeleton->bones[role] == SM_NO_NODE && named != SM_NO_NODE))
    return named;

  while (role != SM_BONE_HIPS && skeleton->bones[role] == SM_NO_NODE)
    role = get_parent_role (role);

  return skeleton->bones[role];
}

GPtrArray *
sm_skeleton_list_bones (const SmSkeleton *skeleton)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray             *names = g_ptr_array_new ();

  for (gint role = 0; role < SM_N_BONE_ROLES; role++)
    if (sm_skeleton_find_bone (skeleton, roles[role].name) != SM_NO_NODE)
      {
        g_ptr_array_add (names, (gpointer) roles[role].name);
        g_hash_table_add (seen, (gpointer) roles[role].name);
      }

  for (gint node = 0; node < skeleton->n_nodes; node++)
    {
      gchar *name = sm_rig_node (skeleton->model->rig, node)->name;

      if (*name && g_hash_table_add (seen, name))
        g_ptr_array_add (names, name);
    }

  return names;
}

GPtrArray *
sm_skeleton_list_missing (const SmSkeleton *skeleton)
{
  const SmBoneRole needed[] = { SM_BONE_HIPS, SM_BONE_UPPER_ARM,
                                sm_bone_on_side (SM_BONE_UPPER_ARM, SM_BODY_RIGHT),
                                SM_BONE_UPPER_LEG,
                                sm_bone_on_side (SM_BONE_UPPER_LEG, SM_BODY_RIGHT) };
  GPtrArray       *missing = g_ptr_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (needed); i++)
    if (skeleton->bones[needed[i]] == SM_NO_NODE)
      g_ptr_array_add (missing, (gpointer) roles[needed[i]].name);

  return missing;
}
