/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A stage is a blueprint brought to life: the model loaded, and the camera set up for its clips. It
 * is the maker of a character that comes from a model, and never changes once it is shared. */

#pragma once

#include "core/document/maker.h"
#include "core/stage/reel.h"

typedef struct
{
  SmMaker     maker;
  SmAssembly *assembly;
  SmOutfit   *outfit;
  SmReel     *reel;

  /* What making this revision found out, which the blueprint must not store: see revise.h. */
  GHashTable *places;  /* from the name of a file that was read from disk to its GFile */
  GHashTable *renames; /* from a clip's name to the one that it had */
} SmStage;

/* Brings a stored @blueprint to life. It reads no file from disk, and measures nothing. */
SmStage *sm_stage_open (SmBlueprint *blueprint, const SmProgress *progress, GError **error);

static inline SmStage *
sm_stage_ref (SmStage *stage)
{
  return (SmStage *) sm_maker_ref (&stage->maker);
}

static inline void
sm_stage_unref (SmStage *stage)
{
  sm_maker_unref (&stage->maker);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmStage, sm_stage_unref)

/* The first and last steps of making a stage, for revise.c. sm_stage_begin() adds references to its
 * arguments and makes the outfit. sm_stage_finish() needs the reel and the measured cell, and makes
 * the record. */
SmStage *sm_stage_begin (SmBlueprint *blueprint, SmAssembly *assembly, GError **error);
gboolean sm_stage_finish (SmStage *stage, GError **error);
