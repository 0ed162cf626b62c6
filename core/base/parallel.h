/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Work on all cores, with progress and cancellation. */

#pragma once

#include <gio/gio.h>

/* Functions that take one of these accept NULL, and NULL in any field. */
typedef struct
{
  GCancellable *cancellable;
  void (*update) (gdouble fraction, gpointer data); /* called on the caller's thread only */
  gpointer data;
} SmProgress;

/* Reports @fraction. Returns FALSE, with SM_ERROR_CANCELLED, once the work is cancelled. */
gboolean sm_progress_step (const SmProgress *progress, gdouble fraction, GError **error);

typedef struct
{
  SmProgress        progress;
  const SmProgress *whole;
  gdouble           start;
  gdouble           share;
} SmProgressPart;

/* Returns the progress of one step, which takes up @share of @whole from @start on. The result is
 * stored in @part. */
const SmProgress *
sm_progress_part (SmProgressPart *part, const SmProgress *whole, gdouble start, gdouble share);

typedef void (*SmJobFunc) (gint index, gpointer data);

/* Calls @job for each index below @count, in any order, and waits for all of them. The calling
 * thread takes part. A call made from inside a job runs on that job's thread alone. */
void sm_parallel_for (gint count, SmJobFunc job, gpointer data);

/* The number of cores, or SKINMAP_THREADS where that is set. */
gint sm_parallel_threads (void);
