/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Paint Back on a map and on a character share. */

#pragma once

#include "core/paint/paint-back.h"
#include "plugin/gimp/inputs/inputs.h"
#include "plugin/procedure.h"

typedef struct
{
  SmInputs      inputs;
  GimpDrawable *painting;
  gboolean      fill_gaps;
  gboolean      changes_only;
} SmPaintBackArguments;

void sm_paint_back_describe (SmCall *call, const SmPaintCounts *counts, gint downscale);

/* paint-back-character.c: the whole run, where the skin is the character's own. */
gboolean sm_paint_back_on_character (SmCall *call, GimpDrawable *group, GError **error);
