/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Dresses a character block by block, and hands the sprites to a sink. Every command goes this way,
 * so its memory depends on the size of a clip, and not on how many there are. */

#pragma once

#include "core/dress/dresser.h"
#include "core/dress/pipeline.h"

/* Takes dressed clips: for a layer, a file, an atlas or a preview. Any function may be NULL. */
typedef struct
{
  /* Takes the sprites of a @piece in a @costume from the top down, and may change @rows. It is
   * called on any thread, unless there is only one costume. Its error is that costume's alone. */
  gboolean (*write) (gpointer   data,
                     SmCostume *costume,
                     gint       piece,
                     gint       y,
                     SmRaster  *rows,
                     GError   **error);

  /* Is called on the calling thread with each block once it has been dressed, for work that does
   * not depend on the skin. */
  gboolean (*visit) (gpointer data, SmBlock *block, gint piece, GError **error);

  /* Returns whether the block that covers @rect of the sprites can be skipped without reading
   * it. */
  gboolean (*skips) (gpointer data, const SmRect *rect);

  gpointer data;

  /* Each piece is dressed by itself. Otherwise the functions get SM_ALL_WORN as their @piece. */
  gboolean apart;
} SmSink;

/* A costume that fails keeps its error, and does not stop the others. Returns FALSE only if the
 * character cannot be read, a visit fails or the work is canceled. */
gboolean sm_dress (SmPipeline       *pipeline,
                   SmCostume *const *costumes,
                   guint             count,
                   const SmSink     *sink,
                   const SmProgress *progress,
                   GError          **error);

/* The same for one costume, whose error is returned. */
gboolean sm_dress_one (SmPipeline       *pipeline,
                       SmCostume        *costume,
                       const SmSink     *sink,
                       const SmProgress *progress,
                       GError          **error);

/* All the sprites in memory, with the depth and curve of the skin. With @on_shadow, which needs an
 * 8-bit skin, any ground shadow lies under them. */
SmRaster *sm_dress_in_memory (SmPipeline       *pipeline,
                              SmCostume        *costume,
                              gboolean          on_shadow,
                              const SmProgress *progress,
                              GError          **error);
