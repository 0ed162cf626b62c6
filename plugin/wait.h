/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Drives GIMP's progress bar, whose Cancel button ends the process. */

#pragma once

#include "core/base/parallel.h"

typedef struct
{
  SmProgress   progress;
  const gchar *text;
  gint64       due; /* when the bar is next updated */
  gboolean     shown;
} SmWait;

/* The bar appears once the work has taken @patience microseconds, or at once if that is 0. */
void sm_wait_begin (SmWait *wait, const gchar *text, GTimeSpan patience);
void sm_wait_end (SmWait *wait);
