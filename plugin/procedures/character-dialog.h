/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The dialog of Character. */

#pragma once

#include "plugin/procedure.h"
#include "ui/character-editor.h"

/* Returns the maker that the user has accepted, and adds its warnings to @report. Returns NULL if
 * the dialog was canceled. Sets @wants_new if the user left the dialog to make another
 * character. */
SmMaker *sm_character_dialog_run (SmCall                 *call,
                                  const SmCharacterStart *start,
                                  SmReport               *report,
                                  gboolean               *wants_new);
