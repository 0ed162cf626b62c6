/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The ways in which skeleton.c fills the roles. Each leaves alone a role that is settled. */

#pragma once

#include "core/model/retarget/skeleton.h"
#include "core/model/retarget/words.h"

typedef struct
{
  SmSkeleton *skeleton;
  SmBoneName *names;                    /* of each node */
  gboolean    settled[SM_N_BONE_ROLES]; /* filled, or emptied by the user */
} SmBoneSearch;

/* Does nothing for SM_NO_NODE, or for a node that has a role. Returns the node in @role. */
gint sm_bone_search_offer (SmBoneSearch *search, SmBoneRole role, gint node);

/* search-names.c: arms and legs. */
void sm_bone_search_names (SmBoneSearch *search);

/* The node on @side whose name best matches @word. It must be strictly below @top, unless that is
 * SM_NO_NODE. */
gint sm_bone_search_word (const SmBoneSearch *search, SmBoneWord word, gint side, gint top);

/* search-shape.c: arms and legs of a body that stands upright. */
void sm_bone_search_shape (SmBoneSearch *search);

/* search-trunk.c: from hips to head, between limbs that have been found. */
void sm_bone_search_trunk (SmBoneSearch *search);
