/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What ordinary edits have done to a map and its passes, as far as reading can undo it. */

#pragma once

#include "core/document/passes.h"

typedef struct
{
  /* What a change of precision did to the values */
  gboolean linearized; /* they were taken for sRGB colors, and converted to linear light */
  SmDepth  depth;      /* that holds them exactly */

  /* The color that flattening put where the map was empty. Its alpha is 0 if there is none. */
  gfloat background[4];

  /* Whole cells that cover the map, relative to it. A crop or a new canvas may have cut them. */
  SmRect sheet;

  gboolean any; /* the map is not simply as it was made */
} SmEdits;

/* Returns the edits of a @map that has not been edited. */
static inline SmEdits
sm_edits_none (const SmSource *map)
{
  return (SmEdits) { .depth = map->depth, .sheet = { 0, 0, map->width, map->height } };
}

/* Takes ownership of the @source of a @pass, and returns a source of its original values. */
SmSource *sm_edits_restore_values (const SmEdits *edits, SmPass pass, SmSource *source);

/* The same for a map. The result also covers whole cells, even if a crop has cut them. */
SmSource *sm_edits_restore_map (const SmEdits *edits, SmSource *map);

/* Sets the background if two corners of @map have the same color, which no figure would. */
void sm_edits_find_background (SmEdits *edits, SmSource *map);

/* Puts the sheet of @passes on the whole cells of a map that has these @bounds in its image. */
void sm_passes_follow_edits (SmPasses *passes, const SmEdits *edits, const SmRect *bounds);
