/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An island is a region of a skin that is one connected surface on the sprite. A map seldom touches
 * every texel of an island, so the texels between those of neighboring pixels belong to it too. */

#pragma once

#include "core/paint/trace.h"

typedef struct
{
  gint    width; /* of the skin */
  gint    height;
  gfloat *usage; /* for each texel, how many of the map's pixels it fills */
  gint    step; /* the typical distance in texels between neighboring pixels; 0 until one is seen */

  /* Once they are closed */
  gint *labels; /* for each texel, its island counted from 1, or 0 */
  gint  count;

  /* Private: disjoint sets of texels. An entry is 0 outside every set, minus the size at a set's
   * root, and otherwise the parent's number plus one. */
  gint *sets;
} SmIslands;

/* Add the trace of each block, and then close them. */
SmIslands *sm_islands_new (gint width, gint height, GError **error);
void       sm_islands_add (SmIslands *islands, const SmTrace *trace);
void       sm_islands_close (SmIslands *islands);
void       sm_islands_free (SmIslands *islands);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmIslands, sm_islands_free)
