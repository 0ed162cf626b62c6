/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/worker.h"

static void
join (SmWorker *worker)
{
  g_clear_pointer (&worker->thread, g_thread_join);
  g_clear_object (&worker->cancellable);
}

static gboolean
finish (gpointer data)
{
  SmWorker *worker = data;
  gboolean  canceled = g_cancellable_is_cancelled (worker->cancellable);

  join (worker);
  worker->finish (worker->data, canceled);

  return G_SOURCE_REMOVE;
}

static gpointer
work (gpointer data)
{
  SmWorker *worker = data;

  worker->work (worker->data, &(SmProgress) { .cancellable = worker->cancellable });
  g_idle_add_full (G_PRIORITY_DEFAULT, finish, worker, NULL);

  return NULL;
}

void
sm_worker_start (SmWorker *worker)
{
  g_return_if_fail (! sm_worker_is_busy (worker));

  worker->cancellable = g_cancellable_new ();
  worker->thread = g_thread_new ("skinmap", work, worker);
}

void
sm_worker_cancel (SmWorker *worker)
{
  g_cancellable_cancel (worker->cancellable);
}

void
sm_worker_stop (SmWorker *worker)
{
  sm_worker_cancel (worker);
  join (worker);
  g_idle_remove_by_data (worker);
}
