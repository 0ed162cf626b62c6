/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/base/parallel.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

#define MAX_THREADS 64

typedef struct
{
  SmJobFunc job;
  gpointer  data;
  gint      count;
  gint      next;
} Queue;

static GPrivate current_queue;

gboolean
sm_progress_step (const SmProgress *progress, gdouble fraction, GError **error)
{
  if (progress && progress->update)
    progress->update (fraction, progress->data);

  if (progress && g_cancellable_is_cancelled (progress->cancellable))
    return sm_fail (error, SM_ERROR_CANCELLED, _ ("Canceled."));

  return TRUE;
}

static void
update_part (gdouble fraction, gpointer data)
{
  const SmProgressPart *part = data;

  sm_progress_step (part->whole, part->start + fraction * part->share, NULL);
}

const SmProgress *
sm_progress_part (SmProgressPart *part, const SmProgress *whole, gdouble start, gdouble share)
{
  *part = (SmProgressPart) {
    { whole ? whole->cancellable : NULL, update_part, part }, whole, start, share
  };

  return &part->progress;
}

gint
sm_parallel_threads (void)
{
  const gchar *setting = g_getenv ("SKINMAP_THREADS");
  gint64       threads = setting ? g_ascii_strtoll (setting, NULL, 10) : g_get_num_processors ();

  return CLAMP (threads, 1, MAX_THREADS);
}

static gpointer
drain (gpointer data)
{
  Queue   *queue = data;
  gpointer outer = g_private_get (&current_queue);

  g_private_set (&current_queue, queue);
  for (gint i = g_atomic_int_add (&queue->next, 1); i < queue->count;
       i = g_atomic_int_add (&queue->next, 1))
    queue->job (i, queue->data);
  g_private_set (&current_queue, outer);

  return NULL;
}

void
sm_parallel_for (gint count, SmJobFunc job, gpointer data)
{
  Queue    queue = { job, data, count };
  GThread *helpers[MAX_THREADS];
  gint     n_helpers = g_private_get (&current_queue) ? 0 : MIN (count, sm_parallel_threads ()) - 1;

  /* A lone job leaves the other cores to whatever it starts. */
  if (count == 1)
    {
      job (0, data);
      return;
    }

  for (gint i = 0; i < n_helpers; i++)
    helpers[i] = g_thread_new ("skinmap", drain, &queue);

  drain (&queue);

  for (gint i = 0; i < n_helpers; i++)
    g_thread_join (helpers[i]);
}
