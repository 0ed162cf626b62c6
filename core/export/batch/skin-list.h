/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A batch's skins, and the dressing of one map in all of them. */

#pragma once

#include "core/dress/pictures.h"
#include "core/dress/pipeline.h"

typedef struct
{
  GFile    *file;
  SmRaster *pixels; /* kept for the next map, within a budget */
  gboolean  broken;
} SmBatchSkin;

typedef struct
{
  const SmCodec *codec;
  SmBatchSkin   *skins;
  gint           n_skins;
  gsize          budget; /* bytes of skins that may still be kept */
  gint           written;
  SmReport      *report;
  SmReport      *failures; /* a note for each */
} SmSkinList;

SmSkinList *
sm_skin_list_new (GPtrArray *files, const SmCodec *codec, gboolean keep_skins, SmReport *report);
void sm_skin_list_free (SmSkinList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmSkinList, sm_skin_list_free)

/* A part of a pipeline's sprites that makes a file of its own. */
typedef struct
{
  SmRect        rect;
  GFile *const *outputs; /* one for each skin; NULL where it is not wanted */
} SmBatchCut;

/* A lone cut is all of the sprites. Fails only when canceled. */
gboolean sm_skin_list_dress (SmSkinList       *list,
                             SmPipeline       *pipeline,
                             const SmBatchCut *cuts,
                             gint              n_cuts,
                             const SmProgress *progress,
                             GError          **error);
