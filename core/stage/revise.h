/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Makes a character's next blueprint, and brings it to life. This is the only way by which files
 * from disk enter a character. */

#pragma once

#include "core/stage/stage.h"

/* Every field but the recipe may be NULL, as long as one of them supplies a source. */
typedef struct
{
  JsonObject *recipe; /* whole, as sm_recipe_apply() gives it; it need not be checked or settled */

  const SmBlueprint *base;      /* as the character's image stores it */
  const SmTouchUps  *touch_ups; /* on the base's sheet; the new cells still contain them */

  /* An earlier revision of the same base, whose files and loaded model this one takes over. Its
   * recipe is the one that this one grew from. */
  const SmStage *previous;

  GFile      *source;  /* takes the place of the stored one. Relative paths count from its folder */
  GHashTable *reloads; /* from the name of another stored file to the GFile that takes its place */
} SmRevision;

/* Any thread may call this. Where the layout of the skin has grown or moved, the stage's model
 * tells how: see kept.h. */
SmStage *sm_stage_revise (const SmRevision *revision,
                          SmReport         *report,
                          const SmProgress *progress,
                          GError          **error);

/* files.c: gives a new @blueprint its files, and calls each by its stored name in the recipe. Those
 * that are read from disk are added to @places. */
gboolean sm_revision_store_files (const SmRevision *revision,
                                  SmBlueprint      *blueprint,
                                  GHashTable       *places,
                                  const SmProgress *progress,
                                  GError          **error);
