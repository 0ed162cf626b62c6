/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keys of blend shapes, and keys that show and hide objects, from one file to another. */

#include "core/model/retarget/by-name.h"

/* The model's namesake of a source's @node. A nameless node that only holds the meshes of its
 * parent goes by that parent. */
static gint
find_namesake (const SmNameMatch *match, gint node)
{
  const SmNode *own = sm_rig_node (match->from->rig, node);

  return match->nodes[*own->name || own->parent == SM_NO_NODE ? node : own->parent];
}

static gboolean
is_or_holds_meshes_of (const SmRig *rig, gint node, gint owner)
{
  return owner != SM_NO_NODE && (node == owner || (! *sm_rig_node (rig, node)->name &&
                                                   sm_rig_node (rig, node)->parent == owner));
}

/* The place among the shapes of @to of the one at @index in @from, or -1. */
static gint
find_shape (const SmNode *from, gint index, const SmNode *to, gboolean are_namesakes)
{
  guint found;

  if (! from->shape_names || ! to->shape_names)
    return are_namesakes && from->n_weights == to->n_weights ? index : -1;

  return g_ptr_array_find_with_equal_func (to->shape_names, from->shape_names->pdata[index],
                                           g_str_equal, &found)
             ? (gint) found
             : -1;
}

/* Where the model has no mesh of that name, each mesh with a shape of that name takes the keys. */
static void
copy_shape (const SmNameMatch *match, gint node, const SmTrack *track, GArray *tracks)
{
  const SmRig  *rig = match->to->rig;
  const SmNode *from = sm_rig_node (match->from->rig, node);
  gint          namesake = find_namesake (match, node);

  for (guint i = 0; i < rig->nodes->len; i++)
    {
      gboolean are_namesakes = is_or_holds_meshes_of (rig, i, namesake);
      gint     shape = -1;

      if (are_namesakes || namesake == SM_NO_NODE)
        shape = find_shape (from, track->subject - from->first_weight, sm_rig_node (rig, i),
                            are_namesakes);
      if (shape >= 0)
        sm_tracks_add_copy (tracks, track)->subject = sm_rig_node (rig, i)->first_weight + shape;
    }
}

static gboolean
changes (const SmTrack *track)
{
  for (guint i = 1; i < track->values->len; i++)
    if (g_array_index (track->values, gfloat, i) != g_array_index (track->values, gfloat, 0))
      return TRUE;

  return FALSE;
}

void
sm_name_match_copy_weight (const SmNameMatch *match, const SmTrack *track, GArray *tracks)
{
  for (guint i = 0; i < match->from->rig->nodes->len; i++)
    {
      const SmNode *node = sm_rig_node (match->from->rig, i);

      if (track->subject >= node->first_weight &&
          track->subject < node->first_weight + node->n_weights)
        copy_shape (match, i, track, tracks);

      /* Exporters key the visibility of everything, which must not undo the model's own choice. */
      if (track->subject == node->visibility - 1 && match->nodes[i] != SM_NO_NODE &&
          changes (track))
        sm_tracks_add_copy (tracks, track)->subject =
            sm_rig_add_visibility (match->to->rig, match->nodes[i], TRUE);
    }
}
