/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Shows GIMP's progress bar for work that turns out to take a while. */

#pragma once

#include "core/base/parallel.h"

typedef struct
{
  SmProgress progress;
  gint64     due; /* when the bar is next updated */
  gboolean   shown;
} SmWait;

void sm_wait_begin (SmWait *wait);
void sm_wait_end (SmWait *wait);
