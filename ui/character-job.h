/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What an editor does on its thread: it makes the stage, and takes the skin and the touch-ups
 * there. */

#pragma once

#include "ui/character-editor.h"

/* It owns all but @start. */
typedef struct
{
  const SmCharacterStart *start;

  /* The base's own stage, and its touch-ups as that settles them. Both are NULL until needed. */
  SmStage    *origin;
  SmTouchUps *settled;

  /* Given, as for SmRevision */
  JsonObject *recipe;
  SmStage    *previous;
  GFile      *source;
  GHashTable *reloads;

  /* Made */
  SmOutcome outcome;
  SmReport *report;
  SmReport *cautions;
  GError   *error;
} SmEditorJob;

void sm_editor_job_run (SmEditorJob *job, const SmProgress *progress);

/* The first keeps what serves the next run. */
void sm_editor_job_reset (SmEditorJob *job);
void sm_editor_job_clear (SmEditorJob *job);
