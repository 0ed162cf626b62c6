/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Does one job at a time on a thread, so that a dialog goes on answering. */

#pragma once

#include "core/base/parallel.h"

/* Its owner sets the public fields, and leaves what the job uses alone while it is busy. */
typedef struct
{
  void (*work) (gpointer data, const SmProgress *progress);
  void (*finish) (gpointer data, gboolean canceled); /* on the main thread; may start the next */
  gpointer data;

  /* Private */
  GThread      *thread;
  GCancellable *cancellable;
} SmWorker;

void sm_worker_start (SmWorker *worker);

/* Asks any job to end soon. */
void sm_worker_cancel (SmWorker *worker);

/* The same, and waits for that. The job is not finished. */
void sm_worker_stop (SmWorker *worker);

static inline gboolean
sm_worker_is_busy (const SmWorker *worker)
{
  return worker->thread != NULL;
}
