/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What an editor does on its thread: it makes the character, and takes the skin and the touch-ups
 * there. */

#pragma once

#include "ui/character-editor.h"

/* It owns all but @start. */
typedef struct
{
  const SmCharacterStart *start;

  /* The base's own maker, and its touch-ups as that settles them. Both are NULL until needed. */
  SmMaker    *origin;
  SmTouchUps *settled;

  SmReport *reading; /* what reading the source has found */

  /* Given, as for SmRevision or SmDrawnRevision */
  gboolean    is_drawn;
  JsonObject *recipe;
  SmMaker    *previous;
  GFile      *source;
  GHashTable *reloads;
  SmDrawings *drawings;

  /* Made */
  SmOutcome outcome;
  SmReport *report;
  SmReport *cautions;
  GError   *error;
} SmEditorJob;

/* Does nothing if the job has an error already. */
void sm_editor_job_run (SmEditorJob *job, const SmProgress *progress);

/* The first keeps what serves the next run. */
void sm_editor_job_reset (SmEditorJob *job);
void sm_editor_job_clear (SmEditorJob *job);
