/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Measures how well each frame explains each other frame, judging by the body alone. That tells
 * which frames face the same way, and which few would make the best keys. Time and memory grow in
 * proportion to the number of frames. */

#pragma once

#include "core/base/parallel.h"
#include "core/paint/learn/extras.h"
#include "core/paint/learn/figure.h"

/* The most keys that one frame draws on. */
#define SM_MAX_KIN 8

typedef struct _SmKinship SmKinship;

typedef struct
{
  SmView view;
  gfloat
      strangeness; /* from 0 to about 1: how much more than the nearest key it seems to face away */
} SmKin;

/* @keys is an array of gint. If it is empty, @count keys are chosen, or as many as are worth
 * drawing if @count is 0. With @mirror, a key is also used flipped. */
SmKinship *sm_kinship_new (const SmExamples *examples,
                           const SmExtras   *extras,
                           const GArray     *keys,
                           gint              count,
                           gboolean          mirror,
                           const SmProgress *progress,
                           GError          **error);
void       sm_kinship_free (SmKinship *kinship);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmKinship, sm_kinship_free)

/* The keys' cells, of gint, in rising order. The caller owns them. */
GArray *sm_kinship_list_keys (const SmKinship *kinship);

/* The cell that would help most as a further key, or -1 if none would. */
gint sm_kinship_next_key (const SmKinship *kinship);

/* The keys for @cell, which is not one itself, the likeliest first. Returns how many: at least 1.
 */
gint sm_kinship_find_kin (const SmKinship *kinship, gint cell, SmKin kin[SM_MAX_KIN]);
