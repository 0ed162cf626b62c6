/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The dialog of Character. */

#pragma once

#include "plugin/procedure.h"
#include "ui/character-editor.h"

/* What the user has left the dialog for, without a stage. */
typedef struct
{
  gboolean wants_new; /* a new character, in place of changing this one */
  GFile   *drawings;  /* a new one from these, which the caller releases; or NULL */
} SmCharacterDetour;

/* Returns the stage that the user has accepted, with its warnings added to @report; or NULL if the
 * dialog was canceled, or left on a @detour. */
SmStage *sm_character_dialog_run (SmCall                 *call,
                                  const SmCharacterStart *start,
                                  SmReport               *report,
                                  SmCharacterDetour      *detour);
