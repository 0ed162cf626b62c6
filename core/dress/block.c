/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The unit of work is a block and not a clip, because a PNG is written from the top down, and
 * clips that a user names may share a row. A block never cuts a run that the style follows, so
 * no pixel of pixel art depends on where the blocks are cut. */

#include "core/dress/block.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/dress/dresser.h"

static gboolean
compose (SmBlock *block, gint piece, GError **error)
{
  SmPasses *passes = block->passes;
  guint     worn = 0;

  for (guint i = 0; i < passes->pieces->len; i++)
    worn += ! sm_passes_piece (passes, i)->hidden;

  if (piece == SM_ALL_WORN && worn == 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("Every piece of “%s” is hidden. Turn one on with its eye icon."),
                    passes->name);

  if (piece == SM_ALL_WORN && worn == 1 && ! sm_passes_piece (passes, 0)->hidden)
    {
      block->surfaces = &sm_passes_piece (passes, 0)->surface;
      block->n_surfaces = 1;
      return TRUE;
    }

  block->composition = sm_composition_new (passes, piece, error);
  if (! block->composition)
    return FALSE;

  block->surfaces = block->composition->surfaces;
  block->n_surfaces = block->composition->ranks->len;

  return TRUE;
}

SmBlock *
sm_block_new (SmPasses      *passes,
              gint           piece,
              const SmCells *cells,
              const SmRect  *area,
              const SmLook  *look,
              GError       **error)
{
  SmBlock block = { .look = look, .passes = passes, .area = *area };

  if (! compose (&block, piece, error))
    return NULL;

  sm_cells_init_part (&block.cells, cells, area);
  block.rect = sm_cells_shrink_area (cells, area);
  block.dressers = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_dresser_unref);

  return g_memdup2 (&block, sizeof block);
}

void
sm_block_free (SmBlock *block)
{
  if (! block)
    return;

  g_ptr_array_unref (block->dressers);
  g_clear_pointer (&block->touch_ups, sm_touch_ups_unref);
  g_clear_pointer (&block->composition, sm_composition_free);
  sm_cells_clear (&block->cells);
  g_free (block);
}
