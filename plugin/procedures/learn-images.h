/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The images that Learn Map makes. The map's image keeps a hidden copy of the examples, so that it
 * can be learned again from there. */

#pragma once

#include "core/paint/learn/learn.h"
#include "plugin/procedure.h"

typedef struct
{
  const SmLearned  *learned;
  const SmExamples *examples;
  const GArray     *sheets;  /* of SmDrawnSheet */
  GimpDrawable     *old_map; /* which the map replaces in one undo step; NULL for a new image */
  gboolean          new_correction; /* the last sheet is not yet among those kept with @old_map */
  gboolean          mirror;
  gboolean          open_skin; /* unless @old_map has one, whose guides are renewed instead */
} SmLearnResult;

/* Sets the call's layer to the map. */
gboolean sm_learn_result_deliver (const SmLearnResult *result, SmCall *call, GError **error);
