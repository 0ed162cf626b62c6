/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/redresser.h"

/* Milliseconds with no request before the whole sheet is drawn: more than pass between two looks at
 * a stroke, so that the cores are GIMP's while it lasts. */
#define REST 200

/* Immutable and reference-counted. */
typedef struct
{
  SmDresser *dresser;
  SmRaster  *skin;
  SmRect     part;
} Request;

struct _SmRedresser
{
  SmRedressedFunc take;
  gpointer        data;

  Request      *latest;    /* NULL once its whole sheet has come */
  GCancellable *sketching; /* each of these is set while its step is under way */
  guint         resting;
  GCancellable *finishing;
};

static void
clear_request (gpointer data)
{
  Request *request = data;

  sm_dresser_unref (request->dresser);
  sm_raster_unref (request->skin);
}

static void
release_request (gpointer request)
{
  g_atomic_rc_box_release_full (request, clear_request);
}

static void
draw (GTask *task, const Request *request, const SmRect *part)
{
  GError   *error = NULL;
  SmRaster *sprites = sm_dresser_sketch (request->dresser, request->skin, part, &error);

  if (sprites)
    g_task_return_pointer (task, sprites, (GDestroyNotify) sm_raster_unref);
  else
    g_task_return_error (task, error);
}

static void
draw_part (GTask *task, gpointer source, gpointer request, GCancellable *cancellable)
{
  draw (task, request, &((const Request *) request)->part);
}

static void
draw_whole (GTask *task, gpointer source, gpointer request, GCancellable *cancellable)
{
  draw (task, request, NULL);
}

static GCancellable *
start (SmRedresser *self, GTaskThreadFunc work, GAsyncReadyCallback done)
{
  GCancellable     *cancellable = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, done, self);

  g_task_set_task_data (task, g_atomic_rc_box_acquire (self->latest), release_request);
  g_task_run_in_thread (task, work);

  return cancellable;
}

static void
stop (GCancellable **step)
{
  g_cancellable_cancel (*step);
  g_clear_object (step);
}

/* After that the redresser may be gone. */
static gboolean
was_stopped (GAsyncResult *result)
{
  return g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result)));
}

static void
hand_over (const SmRedresser *self, GAsyncResult *result)
{
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmRaster) sprites = g_task_propagate_pointer (G_TASK (result), &error);

  self->take (sprites, error, self->data);
}

static void
on_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  SmRedresser *self = data;

  if (was_stopped (result))
    return;

  g_clear_object (&self->finishing);
  g_clear_pointer (&self->latest, release_request);
  hand_over (self, result);
}

static gboolean
on_rested (gpointer data)
{
  SmRedresser *self = data;

  self->resting = 0;
  self->finishing = start (self, draw_whole, on_finished);

  return G_SOURCE_REMOVE;
}

static void
on_sketched (GObject *source, GAsyncResult *result, gpointer data)
{
  SmRedresser *self = data;

  if (was_stopped (result))
    return;

  g_clear_object (&self->sketching);
  if (g_task_get_task_data (G_TASK (result)) == self->latest)
    self->resting = g_timeout_add (REST, on_rested, self);
  else
    self->sketching = start (self, draw_part, on_sketched);

  hand_over (self, result);
}

void
sm_redresser_request (SmRedresser *self, SmDresser *dresser, SmRaster *skin, const SmRect *part)
{
  g_clear_handle_id (&self->resting, g_source_remove);
  stop (&self->finishing);
  g_clear_pointer (&self->latest, release_request);

  self->latest = g_atomic_rc_box_new (Request);
  *self->latest = (Request) { .dresser = sm_dresser_ref (dresser),
                              .skin = sm_raster_ref (skin),
                              .part = *part };
  if (! self->sketching)
    self->sketching = start (self, draw_part, on_sketched);
}

gboolean
sm_redresser_is_busy (const SmRedresser *self)
{
  return self->latest != NULL;
}

void
sm_redresser_cancel (SmRedresser *self)
{
  stop (&self->sketching);
  g_clear_handle_id (&self->resting, g_source_remove);
  stop (&self->finishing);
  g_clear_pointer (&self->latest, release_request);
}

SmRedresser *
sm_redresser_new (SmRedressedFunc take, gpointer data)
{
  SmRedresser *self = g_new (SmRedresser, 1);

  *self = (SmRedresser) { .take = take, .data = data };

  return self;
}

void
sm_redresser_free (SmRedresser *self)
{
  sm_redresser_cancel (self);
  g_free (self);
}
