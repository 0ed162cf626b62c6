/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Paint Back has carried back already. The painting's image keeps the painting as each run saw
 * it. The skin's image lists the runs that it has received, and forgets one that is undone. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/raster.h"

typedef struct
{
  GimpDrawable *painting;
  GimpDrawable *sprite; /* the sprite that @painting is or lies over, or NULL */
  GimpDrawable *skin;
  gboolean      whole_image; /* the skin is all that its image shows */
  SmRaster     *texels;      /* of the skin, before this run */
} SmPaintRun;

/* Fills @seen, which starts transparent, with the painting as it was at the earlier runs whose
 * strokes are in the skin. Returns whether there is such a run. */
gboolean sm_paint_history_recall (const SmPaintRun *run, SmRaster *seen);

/* Notes that @seen has become the @strokes on @layer. Call it within the undo group that inserts
 * that layer. */
void sm_paint_history_add (const SmPaintRun *run,
                           const SmRaster   *seen,
                           const SmRaster   *strokes,
                           GimpLayer        *layer);

/* Whether it is the layer of a recent run. */
gboolean sm_paint_history_has_layer (GimpItem *layer);
