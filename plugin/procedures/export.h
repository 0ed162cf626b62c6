/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Export for Game Engine's procedure and its dialog share. */

#pragma once

#include "core/export/options.h"
#include "plugin/gimp/inputs/inputs.h"
#include "plugin/procedure.h"

typedef struct
{
  SmInputs inputs;
  SmExportOptions export;
} SmExportArguments;

/* Opens the map's passes, and gives the record of its grid in @grid, unless that is NULL. */
SmCharacter *sm_export_read_character (SmExportArguments *arguments,
                                       SmRecord         **grid,
                                       SmReport          *report,
                                       GError           **error);

/* Returns the value of "contents", with the automatic choice resolved. */
SmContents sm_export_settle_contents (const SmExportArguments *arguments);

gboolean sm_export_ask (SmCall *call, SmDialog *dialog);

/* export-memory.c: the settings that belong to a character, which GIMP's profile keeps. */

/* Loads the settings of the call's map into the config. */
void sm_export_recall (SmCall *call);

/* The same when the map changes from @old to @map, but keeps what the user has entered since. */
void sm_export_recall_other (SmCall *call, GimpDrawable *old, GimpDrawable *map);

/* Stores the settings in the profile, and clears from the config those that GIMP must not store. */
void sm_export_remember (SmCall *call);
