/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Dresses one character in a batch's skins, and writes each picture of it to a file. */

#pragma once

#include "core/dress/wardrobe.h"

/* What holds for a whole batch. */
typedef struct
{
  SmWardrobe *wardrobe;
  gint        written;
  SmReport   *report;
  SmReport   *failures; /* a note for each */
} SmBatch;

/* @outputs has, for each of the character's pictures, an array of GFile: one for each skin, or NULL
 * where that is not wanted. A skin or a file that fails is noted, and does not stop the others. */
gboolean sm_batch_write_sheets (SmBatch             *batch,
                                SmPipeline          *pipeline,
                                GFile *const *const *outputs,
                                const SmProgress    *progress,
                                GError             **error);
