/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Apply Skin shares with its dialog. */

#pragma once

#include "plugin/gimp/inputs/inputs.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/procedure.h"

typedef struct
{
  SmInputs      inputs;
  SmDestination destination;
  gboolean      hide_inputs;
} SmApplyArguments;

/* apply-character.c: the whole run, where the map is a character. */
gboolean sm_apply_to_character (SmCall *call, GimpDrawable *group, GError **error);

gboolean sm_apply_ask (SmCall *call, SmDialog *dialog);
