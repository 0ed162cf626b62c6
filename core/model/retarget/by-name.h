/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Matches the nodes of two files by their names, and copies keys from one to the other. This serves
 * any creature, so long as both files have the same skeleton. */

#pragma once

#include "core/model/retarget/skeleton.h"

typedef struct
{
  const SmModel *from;
  const SmModel *to;
  SmMatrix      *from_worlds; /* at rest */
  SmMatrix      *to_worlds;

  /* For each of the source's nodes. */
  gint     *nodes;   /* the model's, or SM_NO_NODE */
  gboolean *moved;   /* any motion has a track for it */
  gboolean *travels; /* any motion takes it from its place on its parent */

  gint    n_moved;
  gint    n_missing; /* of those, the ones that the model lacks */
  gdouble growth;    /* the ratio of the model's bones to the source's, in their own units */

  gboolean same_names; /* enough of the bones are in both, and hang on the same parents */
  gboolean same_axes;  /* and they point along the same ones of their own axes */
  gboolean same_build; /* and they have the same proportions */
} SmNameMatch;

SmNameMatch *sm_name_match_new (const SmModel *from, const SmModel *to);
void         sm_name_match_free (SmNameMatch *match);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmNameMatch, sm_name_match_free)

/* The first few of the bones that the model lacks, as a message lists them. */
gchar *sm_name_match_list_missing (const SmNameMatch *match);

/* by-name-keys.c: appends to @tracks a copy of the source's @track for the model's node. */
void sm_name_match_copy_track (const SmNameMatch *match, const SmTrack *track, GArray *tracks);

/* by-name-weights.c: likewise for a @track of a weight, which may move several of the model's or
 * none. A node of the model gets a weight that shows it, if it needs one. */
void sm_name_match_copy_weight (const SmNameMatch *match, const SmTrack *track, GArray *tracks);

/* Whether the source's @node hangs on a bone that both have, so that its tracks mean the same. */
static inline gboolean
sm_name_match_keeps_parent (const SmNameMatch *match, gint node)
{
  gint parent = sm_rig_node (match->from->rig, node)->parent;

  return parent != SM_NO_NODE && match->moved[parent] && match->nodes[parent] != SM_NO_NODE;
}

/* Where a node is on its parent, at rest. */
static inline SmVector
sm_model_get_offset (const SmModel *model, gint node)
{
  return sm_matrix_column (&sm_rig_node (model->rig, node)->rest, 3);
}
