/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Makes a placement map from drawn sheets. Its skin is a picture in the sheets' own layout, of
 * which only the key frames are read.
 *
 *   examples -> kinship: facings and keys -> for each other frame: comparison, collage, match
 *   extras   -> stock: single pixels from any key, for weapons and corrections */

#pragma once

#include "core/base/parallel.h"
#include "core/paint/learn/examples.h"

typedef struct
{
  gchar   *key_frames; /* see key-list.h; blank to choose them */
  gint     key_count;  /* how many to choose; 0 for as many as are worth drawing */
  gboolean mirror;     /* a key also serves flipped */
  gboolean pastes;     /* also make the maps with which an outfit can choose whole keys instead */
} SmLearnOptions;

typedef struct
{
  SmRaster *map;
  SmRecord *record;   /* not yet tied to pixels */
  SmRaster *unsure;   /* marks what is unlike anything in the keys */
  gint      next_key; /* the frame that would help most as a further key, or -1 */

  /* If they are asked for; see SmOutfitMap. */
  SmRaster *pasted;
  SmRaster *retraced;
} SmLearned;

/* Fails where sm_learn() would for bad options. Returns the given keys, of gint. */
GArray *sm_learn_check (const SmExamples *examples, const SmLearnOptions *options, GError **error);

/* The keys that sm_learn() would take, of gint. */
GArray *sm_learn_find_keys (const SmExamples     *examples,
                            const SmLearnOptions *options,
                            const SmProgress     *progress,
                            GError              **error);

/* @examples are cut. On failure, @learned still has to be cleared. */
gboolean sm_learn (SmLearned            *learned,
                   const SmExamples     *examples,
                   const SmLearnOptions *options,
                   SmReport             *report,
                   const SmProgress     *progress,
                   GError              **error);
void     sm_learned_clear (SmLearned *learned);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmLearned, sm_learned_clear)
