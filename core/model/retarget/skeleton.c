/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/base/error.h"
#include "core/model/retarget/search.h"
#include "core/model/retarget/kinds.h"

/* No body has more nodes, or a longer chain of them. The searches take more than linear time. */
#define MAX_NODES 20000
#define MAX_DEPTH 256

gboolean
sm_skeleton_is_below (const SmSkeleton *skeleton, gint node, gint top)
{
  while (top != SM_NO_NODE && node > top)
    node = sm_skeleton_parent (skeleton, node);

  return top != SM_NO_NODE && node == top;
}

static gint
find_holder (SmSkeleton *skeleton, const SmBinding *binding, gint vertex)
{
  gint   holder = binding->node;
  gfloat most = 0;

  if (binding->n_bones == 0)
    return holder;

  for (gsize i = binding->starts[vertex]; i < binding->starts[vertex + 1]; i++)
    {
      gint node = binding->bones[binding->influences[i].bone].node;

      skeleton->facts[node].weighted = TRUE;
      if (binding->influences[i].weight > most)
        {
          most = binding->influences[i].weight;
          holder = node;
        }
    }

  return holder;
}

/* A shield or a cape says nothing of the body's shape, and may not be worn at all. */
static gboolean
is_gear (const SmPart *part)
{
  return part->is_prop || sm_item_kind_read (part->name) != SM_KIND_UNKNOWN;
}

static void
survey_meshes (SmSkeleton *skeleton)
{
  const SmModel *model = skeleton->model;
  gint           n_gear = 0;

  for (gint i = 0; i < model->n_parts; i++)
    n_gear += is_gear (&model->parts[i]);

  sm_pose_evaluate_placed (skeleton->rest, model, NULL, 0, skeleton->worlds);
  for (gint i = 0; i < model->n_parts; i++)
    {
      const SmPart    *part = &model->parts[i];
      const SmBinding *binding = &g_array_index (model->rig->bindings, SmBinding, i);
      gboolean         left_out =
          part->is_prop ||
          (is_gear (part) && 2 * part->n_vertices < model->n_vertices && n_gear < model->n_parts);

      skeleton->facts[part->node].is_mesh = skeleton->facts[part->node].first_child == SM_NO_NODE;
      for (gint v = part->first_vertex; v < part->first_vertex + part->n_vertices; v++)
        {
          gint         holder = find_holder (skeleton, binding, v - part->first_vertex);
          SmNodeFacts *facts = &skeleton->facts[holder];

          facts->matters |= ! part->is_prop;
          skeleton->holders[v] = left_out ? SM_NO_NODE : holder;
          if (! left_out)
            facts->center = sm_vector_mix (facts->center, skeleton->rest->positions[v],
                                           1.0f / ++facts->n_vertices);
        }
    }

  for (gint node = 0; node < skeleton->n_nodes; node++)
    skeleton->facts[node].matters |= skeleton->facts[node].weighted;
}

void
sm_skeleton_set_pose (SmSkeleton *skeleton, const SmMatrix *worlds)
{
  memcpy (skeleton->worlds, worlds, skeleton->n_nodes * sizeof *worlds);
  for (gint node = 0; node < skeleton->n_nodes; node++)
    skeleton->facts[node].n_vertices = 0;
  survey_meshes (skeleton);
}

static void
survey_motions (SmSkeleton *skeleton)
{
  for (gint i = 0; i < skeleton->model->n_motions; i++)
    {
      const GArray *tracks = skeleton->model->motions[i].tracks;

      for (guint j = 0; j < tracks->len; j++)
        if (sm_track_moves_node (&g_array_index (tracks, SmTrack, j)))
          skeleton->facts[g_array_index (tracks, SmTrack, j).subject].matters = TRUE;
    }

  for (gint node = 0; node < skeleton->n_nodes; node++)
    if (sm_skeleton_parent (skeleton, node) != SM_NO_NODE)
      skeleton->facts[node].matters |= skeleton->facts[sm_skeleton_parent (skeleton, node)].matters;
}

static void
survey (SmSkeleton *skeleton)
{
  SmNodeFacts *facts = skeleton->facts;

  sm_pose_place_nodes (skeleton->model, NULL, 0, skeleton->worlds);
  for (gint node = 0; node < skeleton->n_nodes; node++)
    facts[node].first_child = facts[node].next_sibling = SM_NO_NODE;

  for (gint node = skeleton->n_nodes - 1; node >= 0; node--)
    if (sm_skeleton_parent (skeleton, node) != SM_NO_NODE)
      {
        facts[node].next_sibling = facts[sm_skeleton_parent (skeleton, node)].first_child;
        facts[sm_skeleton_parent (skeleton, node)].first_child = node;
      }

  if (skeleton->rest)
    survey_meshes (skeleton);
  else
    survey_motions (skeleton);

  for (gint node = skeleton->n_nodes - 1; node >= 0; node--)
    if (sm_skeleton_parent (skeleton, node) != SM_NO_NODE)
      facts[sm_skeleton_parent (skeleton, node)].matters |= facts[node].matters;
}

static gboolean
is_searchable (const SmSkeleton *skeleton)
{
  g_autofree gint *depths = g_new0 (gint, skeleton->n_nodes);

  for (gint node = 0; node < skeleton->n_nodes; node++)
    {
      gint parent = sm_skeleton_parent (skeleton, node);

      depths[node] = parent == SM_NO_NODE ? 0 : depths[parent] + 1;
      if (depths[node] > MAX_DEPTH)
        return FALSE;
    }

  return skeleton->n_nodes <= MAX_NODES;
}

gint
sm_bone_search_offer (SmBoneSearch *search, SmBoneRole role, gint node)
{
  gint *bones = search->skeleton->bones;

  for (gint other = 0; other < SM_N_BONE_ROLES; other++)
    if (bones[other] == node)
      return bones[role];

  if (! search->settled[role] && node != SM_NO_NODE)
    {
      search->settled[role] = TRUE;
      bones[role] = node;
    }

  return bones[role];
}

/* VRM's names are ours, as "leftUpperArm" is "left-upper-arm". Its upper chest is our chest. */
static void
read_table (SmBoneSearch *search)
{
  for (gint node = search->skeleton->n_nodes - 1; node >= 0; node--)
    {
      const gchar          *given = sm_rig_node (search->skeleton->model->rig, node)->role;
      g_autoptr (GPtrArray) words = sm_name_split (given ? given : "");
      g_autofree gchar     *name = NULL;
      gint                  role;

      g_ptr_array_add (words, NULL);
      name = g_strjoinv ("-", (gchar **) words->pdata);
      role = sm_bone_role_parse (g_str_equal (name, "upper-chest") ? "chest" : name);
      if (role >= 0)
        sm_bone_search_offer (search, role, node);
    }
}

/* The one mesh on the bone @node, if its name tells which bone that is; or else SM_NO_NODE. A name
 * without a side tells only of a last bone. */
static gint
find_telling_mesh (const SmSkeleton *skeleton, const SmBoneName *names, gint node)
{
  const SmNodeFacts *facts = skeleton->facts;
  gint               mesh = SM_NO_NODE, n_meshes = 0, n_children = 0;

  for (gint child = facts[node].first_child; child != SM_NO_NODE; child = facts[child].next_sibling)
    {
      n_children += facts[child].matters;
      if (facts[child].is_mesh && facts[child].n_vertices > 0)
        {
          mesh = child;
          n_meshes++;
        }
    }

  return n_meshes == 1 && names[mesh].word > SM_WORD_HELPER && names[mesh].word != SM_WORD_GRIP &&
                 (names[mesh].side != SM_NO_SIDE || n_children == 1)
             ? mesh
             : SM_NO_NODE;
}

/* A mesh "Arm.L" on a bone "Bone.004" is no joint: turning it would leave the forearm behind. */
static void
name_bones_after_meshes (const SmSkeleton *skeleton, SmBoneName *names)
{
  for (gint node = 0; node < skeleton->n_nodes; node++)
    {
      gint mesh = find_telling_mesh (skeleton, names, node);

      if (mesh != SM_NO_NODE && names[node].word == SM_WORD_NONE &&
          skeleton->facts[node].n_vertices == 0)
        {
          names[node] = names[mesh];
          names[mesh].word = SM_WORD_NONE;
        }
    }
}

static void
find_roles (SmSkeleton *skeleton)
{
  const SmRig           *rig = skeleton->model->rig;
  g_autofree SmBoneName *names = g_new0 (SmBoneName, skeleton->n_nodes);
  SmBoneSearch           search = { .skeleton = skeleton, .names = names };

  for (gint role = 0; role < SM_N_BONE_ROLES; role++)
    skeleton->bones[role] = SM_NO_NODE;

  for (guint i = 0; i < rig->choices->len; i++)
    {
      const SmBoneChoice *choice = &g_array_index (rig->choices, SmBoneChoice, i);

      skeleton->bones[choice->role] = choice->node;
      search.settled[choice->role] = TRUE;
    }

  if (! is_searchable (skeleton))
    return;

  for (gint node = 0; node < skeleton->n_nodes; node++)
    {
      const SmNode *its = sm_rig_node (rig, node);

      names[node] = sm_bone_name_read (its->role ? its->role : its->name);
    }

  name_bones_after_meshes (skeleton, names);
  read_table (&search);
  sm_bone_search_names (&search);
  sm_bone_search_shape (&search);
  sm_bone_search_trunk (&search);
}

SmSkeleton *
sm_skeleton_new (const SmModel *model, GError **error)
{
  g_autoptr (SmSkeleton) skeleton = g_new0 (SmSkeleton, 1);

  skeleton->model = model;
  skeleton->n_nodes = model->rig->nodes->len;
  skeleton->worlds = g_new (SmMatrix, skeleton->n_nodes);
  skeleton->facts = g_new0 (SmNodeFacts, skeleton->n_nodes);
  if (model->n_vertices > 0)
    {
      skeleton->rest = sm_pose_new (model, error);
      skeleton->holders =
          skeleton->rest ? sm_try_alloc (model->n_vertices, sizeof (gint), error) : NULL;
      if (! skeleton->holders)
        return NULL;
    }

  survey (skeleton);
  find_roles (skeleton);

  return g_steal_pointer (&skeleton);
}

void
sm_skeleton_free (SmSkeleton *skeleton)
{
  g_clear_pointer (&skeleton->rest, sm_pose_free);
  g_free (skeleton->worlds);
  g_free (skeleton->facts);
  g_free (skeleton->holders);
  g_free (skeleton);
}
