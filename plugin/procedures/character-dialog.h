/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The dialog of Character. */

#pragma once

#include "plugin/procedure.h"
#include "ui/character-editor.h"

/* Returns the stage that the user has accepted, with its warnings added to @report; or NULL if the
 * dialog was canceled. Sets @wants_new if that was in favor of making a new character. */
SmStage *sm_character_dialog_run (SmCall                 *call,
                                  const SmCharacterStart *start,
                                  SmReport               *report,
                                  gboolean               *wants_new);
