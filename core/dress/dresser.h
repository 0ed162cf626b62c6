/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A dresser is a block compiled for one lookup: a plan or, for pixel art, samples. It is immutable
 * and reference-counted, so any thread may run it, in any skin of that lookup.
 *
 * The stages, in linear light, are look up, light, shrink, outline, palette, encode and touch up. A
 * stage that is not needed costs nothing. */

#pragma once

#include "core/dress/block.h"
#include "core/dress/costume.h"
#include "core/style/pixel-art.h"

typedef struct
{
  SmLook   look;
  SmLookup lookup;
  SmCells  cells;
  SmTally  tally;

  SmTouchUps *touch_ups; /* the block's, or NULL */

  SmMaterialGuide *guide; /* likewise */

  SmArtSamples *samples; /* for pixel art */
  SmPlan       *plan;    /* for the plain style */
  SmRaster     *lines;   /* for that too, if it has lines between parts */
} SmDresser;

/* Returns a new reference. The block keeps its last few dressers, so asking again costs nothing. */
SmDresser *sm_block_compile (SmBlock          *block,
                             const SmLookup   *lookup,
                             const SmProgress *progress,
                             GError          **error);
SmDresser *sm_dresser_ref (SmDresser *dresser);
void       sm_dresser_unref (SmDresser *dresser);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmDresser, sm_dresser_unref)

/* The block's sprites, with the depth and curve of the costume's skin. */
SmRaster *sm_dresser_run (const SmDresser *dresser, SmCostume *costume, GError **error);

/* The same into a @result of the right size and depth, every pixel of which is overwritten. */
gboolean sm_dresser_run_into (const SmDresser *dresser,
                              SmCostume       *costume,
                              SmRaster        *result,
                              GError         **error);

/* Sprites that need no more than the lookup can go to @write in strips, on the calling thread. */
gboolean sm_dresser_can_stream (const SmDresser *dresser);
gboolean sm_dresser_stream (const SmDresser *dresser,
                            SmCostume       *costume,
                            SmWriteFunc      write,
                            gpointer         data,
                            GError         **error);

/* Draws pixel art in the costume as separate @parts, for a game that swaps skins. */
gboolean sm_dresser_take_apart (const SmDresser *dresser,
                                SmCostume       *costume,
                                SmSpriteParts   *parts,
                                GError         **error);

/* Compiles and runs the plain style strip by strip, so that memory does not grow with the block.
 * The result is lit, but has no outline or palette. @write gets rows that count from the block's
 * top. */
gboolean sm_block_stream (const SmBlock    *block,
                          SmCostume        *costume,
                          SmWriteFunc       write,
                          gpointer          data,
                          const SmProgress *progress,
                          GError          **error);
