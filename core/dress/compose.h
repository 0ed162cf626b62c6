/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sorts the samples of several pieces by depth, before any skin is known. The first surface is then
 * what one render of all the pieces would be, so it is filtered and shrunk as that is and has no
 * halo. Each further surface lies behind the last, and shows only where the skin is clear. */

#pragma once

#include "core/document/passes.h"

/* In place of a piece's position: all the pieces that are worn. */
#define SM_ALL_WORN (-1)

typedef struct
{
  SmSurface *surfaces; /* one for each rank, the nearest first */
  GPtrArray *ranks;    /* at least one; each is a GArray of runs of pixels, in reading order */
  SmPasses  *passes;
  GArray    *pieces; /* of gint: the positions of those that take part */
} SmComposition;

/* Reads the maps and depths of the worn pieces, of which there must be at least one. @passes must
 * outlive the composition, whose sources read from them. A piece with no depth lies in front. Of
 * two pieces that are equally near, the earlier shows.
 *
 * Unless @only is SM_ALL_WORN, there is just one surface: the piece with that index, worn or not,
 * minus what the body hides of it. A game can draw such a sprite over the body's. */
SmComposition *sm_composition_new (SmPasses *passes, gint only, GError **error);
void           sm_composition_free (SmComposition *composition);
