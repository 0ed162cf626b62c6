/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The work that an editor does on its thread: it makes the character, and carries the skin and the
 * touch-ups over to it. */

#pragma once

#include "ui/character-editor.h"

/* It owns all but @start. */
typedef struct
{
  const SmCharacterStart *start;

  /* The maker of the base blueprint, and the base's touch-ups as settled by that maker. Both are
   * NULL until they are needed. */
  SmMaker    *origin;
  SmTouchUps *settled;

  SmReport *reading; /* what reading the source has found */

  /* The job's input, as for SmRevision or SmDrawnRevision */
  gboolean    is_drawn;
  JsonObject *recipe;
  SmMaker    *previous;
  GFile      *source;
  GHashTable *reloads;
  SmDrawings *drawings;

  /* The job's results */
  SmOutcome outcome;
  SmReport *report;
  SmReport *cautions;
  GError   *error;
} SmEditorJob;

/* Does nothing if the job has an error already. */
void sm_editor_job_run (SmEditorJob *job, const SmProgress *progress);

/* Both free what the job holds, but sm_editor_job_reset() keeps what the next run can reuse. */
void sm_editor_job_reset (SmEditorJob *job);
void sm_editor_job_clear (SmEditorJob *job);
