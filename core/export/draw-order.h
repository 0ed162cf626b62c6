/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the order in which a game must stack pieces of gear, from which the parts hidden by the
 * body have already been cut. */

#pragma once

#include "core/dress/block.h"
#include "core/export/puppet.h"

/* Counts how often each piece hides each other one, in each animation. g_free() frees it. */
typedef struct _SmOverlaps SmOverlaps;

/* Piece i of @n_pieces is track i of @puppet, and @grid is the map's. Both must outlive the count.
 */
SmOverlaps *sm_overlaps_new (SmPuppet *puppet, gint n_pieces, const SmSheet *grid);

gboolean sm_overlaps_add (SmOverlaps *overlaps, const SmBlock *block, GError **error);

/* Orders the gear of each of the puppet's animations so that the fewest samples lie over nearer
 * ones. */
void sm_overlaps_order_gear (const SmOverlaps *overlaps);
