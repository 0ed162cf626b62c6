/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Extras are what the body's sheet shows in only some frames, such as a weapon or its trail. They
 * are known by their rare colors. An outfit seldom covers one, so any key that has its colors can
 * supply it, whichever way that key faces. */

#pragma once

#include "core/paint/learn/examples.h"

/* A body of more colors is painted or rendered, and there a rare color means nothing. */
#define SM_MAX_BODY_COLORS 256

typedef struct
{
  gint    count;
  SmColor rare[SM_MAX_BODY_COLORS]; /* in rising order */
  SmColor outline;                  /* the commonest color at the body's edge */
} SmExtras;

/* @examples are cut. */
void sm_extras_find (SmExtras *extras, const SmExamples *examples);

/* The index of @color among the rare ones, or -1. */
gint sm_extras_index (const SmExtras *extras, SmColor color);

/* Whether @x, @y of the sheet is in an extra or in the outline around one. */
gboolean sm_extras_cover (const SmExtras *extras, const SmExamples *examples, gint x, gint y);
