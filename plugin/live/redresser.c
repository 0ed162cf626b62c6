/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/redresser.h"

static void
free_request (gpointer data)
{
  SmRedressing *request = data;

  sm_dresser_unref (request->dresser);
  sm_costume_free (request->costume);
  g_free (request);
}

static void
draw (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const SmRedressing *request = data;
  GError             *error = NULL;
  SmRaster           *sprites = sm_dresser_run (request->dresser, request->costume, &error);

  if (sprites)
    g_task_return_pointer (task, sprites, (GDestroyNotify) sm_raster_unref);
  else
    g_task_return_error (task, error);
}

static void on_drawn (GObject *source, GAsyncResult *result, gpointer data);

static void
start_next (SmRedresser *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->drawing || ! self->waiting)
    return;

  self->drawing = g_cancellable_new ();
  task = g_task_new (NULL, self->drawing, on_drawn, self);
  g_task_set_task_data (task, g_steal_pointer (&self->waiting), free_request);
  g_task_run_in_thread (task, draw);
}

static void
on_drawn (GObject *source, GAsyncResult *result, gpointer data)
{
  SmRedresser         *self = data;
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmRaster) sprites = g_task_propagate_pointer (G_TASK (result), &error);

  /* Once it was canceled, the redresser may be gone. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  g_clear_object (&self->drawing);
  start_next (self);
  self->take (sprites, error, self->data);
}

void
sm_redresser_request (SmRedresser *self, SmDresser *dresser, SmCostume *costume)
{
  g_clear_pointer (&self->waiting, free_request);
  self->waiting = g_new (SmRedressing, 1);
  *self->waiting = (SmRedressing) { sm_dresser_ref (dresser), costume };
  start_next (self);
}

void
sm_redresser_cancel (SmRedresser *self)
{
  g_cancellable_cancel (self->drawing);
  g_clear_object (&self->drawing);
  g_clear_pointer (&self->waiting, free_request);
}
