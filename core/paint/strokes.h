/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the strokes in a painting over a whole sheet of sprites, and carries them back to the skin.
 * Only the blocks that have been painted on are read. */

#pragma once

#include "core/paint/paint-back.h"

gboolean sm_strokes_are_clear (const SmRaster *strokes);

/* Clears every pixel of @painting that looks the same in @other, or is only fainter than there. */
void sm_strokes_clear_same (SmRaster *painting, const SmRaster *other);

/* Whether @painting has most of the pixels of @sprite. */
gboolean sm_strokes_are_on_copy (const SmRaster *painting, const SmRaster *sprite);

/* Fills the clear pixels of @strokes from @older ones of the same size. */
void sm_strokes_put_under (SmRaster *strokes, const SmRaster *older);

/* Replaces the pixels of @painting wherever @newer strokes of the same size are not clear. */
void sm_strokes_put_over (SmRaster *painting, const SmRaster *newer);

/* Clears every pixel of @painting that looks as @pipeline draws it in @skin. */
gboolean sm_strokes_keep_changes (SmRaster         *painting,
                                  SmPipeline       *pipeline,
                                  SmRaster         *skin,
                                  const SmProgress *progress,
                                  GError          **error);

/* Calls sm_paint_back() for each block. @into keeps no layer if @strokes are all clear. */
gboolean sm_strokes_carry_back (SmPaintedSkin    *into,
                                const SmRaster   *strokes,
                                gboolean          fills_gaps,
                                SmPipeline       *pipeline,
                                SmCostume        *costume,
                                const SmProgress *progress,
                                GError          **error);
