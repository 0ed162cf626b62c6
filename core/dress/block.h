/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A block is the part of a character that is dressed at one time: some whole rows of cells, which
 * hold a clip or a few. Its passes are read only on the thread that opened it. */

#pragma once

#include "core/document/cells.h"
#include "core/dress/compose.h"
#include "core/document/touch-ups.h"
#include "core/style/material-guide.h"

typedef struct
{
  const SmLook *look;
  SmPasses     *passes;
  SmRect        area; /* on the sheet of the map */
  SmRect        rect; /* on the sheet of the sprites */
  SmCells       cells;

  /* The first surface is what one render of all the block's pieces would show. Each further surface
   * lies behind the one before it. */
  const SmSurface *surfaces;
  gint             n_surfaces;

  SmMaterialGuide *guide;     /* the pipeline's, or NULL */
  SmTouchUps      *touch_ups; /* see sm_block_find_touch_ups(); NULL if it has none */

  /* Private */
  SmComposition *composition; /* NULL for a body alone */
  GPtrArray     *dressers;    /* see dresser.h; the newest is last */
} SmBlock;

/* @piece is as for sm_composition_new(). @passes are those of @area among the
 * sheet's
 * @cells. They and @look must outlive the block. */
SmBlock *sm_block_new (SmPasses      *passes,
                       gint           piece,
                       const SmCells *cells,
                       const SmRect  *area,
                       const SmLook  *look,
                       GError       **error);
void     sm_block_free (SmBlock *block); /* accepts NULL */
