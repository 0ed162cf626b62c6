/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Does one job at a time on a thread, so that a dialog stays responsive. */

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

/* Cancels any job, and waits for it to end. Its @finish is not called. */
void sm_worker_stop (SmWorker *worker);

static inline gboolean
sm_worker_is_busy (const SmWorker *worker)
{
  return worker->thread != NULL;
}
