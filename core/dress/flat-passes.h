/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The passes that go to a game as they are, brought to the size of a block's sprites, in 8 bits. */

#pragma once

#include "core/dress/block.h"
#include "core/lookup/plan/lookup.h"

/* Unit normals as (n + 1) / 2, with the figure's coverage in alpha. Clear pixels face the viewer.
 * The block must have normals. Pixel art takes those of the samples that it picks with @lookup. */
SmRaster *sm_block_draw_normals (SmBlock *block, const SmLookup *lookup, GError **error);

/* Black, with the alpha of the shadow that the worn pieces cast together. One must have a shadow.
 */
SmRaster *sm_block_draw_shadow (const SmBlock *block, GError **error);

/* Puts such a @shadow under 8-bit @sprites of its size. */
void sm_put_shadow_under (SmRaster *sprites, const SmRaster *shadow);
