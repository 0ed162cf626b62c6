/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The pieces of a skin that are each one surface on the sprite. A map seldom touches every texel
 * of one, so the texels between those of neighboring pixels belong to it too. */

#pragma once

#include "core/paint/trace.h"

typedef struct
{
  gint *labels; /* for each texel, its island counted from 1, or 0 */
  gint  count;
  gint  step; /* the typical distance in texels between neighboring pixels; at least 1 */
} SmIslands;

SmIslands *sm_islands_find (const SmTrace *trace, GError **error);
void       sm_islands_free (SmIslands *islands);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmIslands, sm_islands_free)
