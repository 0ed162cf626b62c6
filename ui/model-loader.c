/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/model-loader.h"

#include "core/model/motion-files.h"
#include "core/model/paintable/paintable.h"

#define TYPING_PAUSE_MS 250

/* Work for a thread, which may outlive the loader: files to load, or a model to lay out. */
typedef struct
{
  GFile    *file;
  GFile    *animations;
  gboolean  sequence;
  SmModel  *model;
  gint      side;
  SmReport *report;
} Request;

struct _SmModelLoader
{
  GObject      *config;
  SmModelFunc   changed;
  gpointer      data;
  Request      *request;
  guint         timer;
  GCancellable *cancellable;
  gint          paintable_side;
  SmLoadedModel loaded;
};

static void
clear_request (gpointer data)
{
  Request *request = data;

  g_clear_object (&request->file);
  g_clear_object (&request->animations);
  g_clear_pointer (&request->model, sm_model_unref);
  sm_report_free (request->report);
}

static void
release_request (gpointer request)
{
  g_atomic_rc_box_release_full (request, clear_request);
}

static Request *
read_request (GObject *config)
{
  Request *request = g_atomic_rc_box_new (Request);

  *request = (Request) { .sequence = TRUE, .report = sm_report_new () };
  g_object_get (config, "model", &request->file, NULL);
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (config), "animations"))
    g_object_get (config, "animations", &request->animations, NULL);
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (config), "sequence"))
    g_object_get (config, "sequence", &request->sequence, NULL);

  return request;
}

static gboolean
is_same_file (GFile *a, GFile *b)
{
  return a && b ? g_file_equal (a, b) : a == b;
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  SmProgress     progress = { .cancellable = cancellable };
  GError        *error = NULL;
  SmModel       *model;

  if (request->model)
    model =
        sm_model_make_paintable (request->model, request->side, request->report, &progress, &error);
  else
    model = sm_model_load_with_motions (request->file, request->animations,
                                        request->sequence ? 0 : SM_LOAD_ALONE, request->report,
                                        &progress, &error);

  if (model)
    g_task_return_pointer (task, model, (GDestroyNotify) sm_model_unref);
  else
    g_task_return_error (task, error);
}

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  SmModelLoader *loader = data;
  GTask         *task = G_TASK (result);
  const Request *request = g_task_get_task_data (task);

  /* The loader has moved on, or is gone. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    return;

  if (request->model)
    {
      loader->loaded.paintable = g_task_propagate_pointer (task, &loader->loaded.paintable_error);
      loader->loaded.paintable_report = sm_report_new ();
      sm_report_merge (loader->loaded.paintable_report, request->report, NULL);
    }
  else
    {
      loader->loaded.model = g_task_propagate_pointer (task, &loader->loaded.error);
      loader->loaded.loading = FALSE;
      sm_report_merge (loader->loaded.report, request->report, NULL);
    }
  loader->changed (&loader->loaded, loader->data);
}

/* Takes @request. */
static void
start (SmModelLoader *loader, Request *request)
{
  g_autoptr (GTask) task = NULL;

  loader->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, loader->cancellable, finish, loader);
  g_task_set_task_data (task, request, release_request);
  g_task_run_in_thread (task, work_in_thread);
}

static gboolean
start_loading (gpointer data)
{
  SmModelLoader *loader = data;

  loader->timer = 0;
  start (loader, g_atomic_rc_box_acquire (loader->request));

  return G_SOURCE_REMOVE;
}

void
sm_model_loader_want_paintable (SmModelLoader *loader, gint side)
{
  Request *request;

  if (side == loader->paintable_side || ! loader->loaded.model)
    return;

  g_cancellable_cancel (loader->cancellable);
  g_clear_object (&loader->cancellable);
  g_clear_pointer (&loader->loaded.paintable, sm_model_unref);
  g_clear_pointer (&loader->loaded.paintable_report, sm_report_free);
  g_clear_error (&loader->loaded.paintable_error);
  loader->paintable_side = side;
  if (side == 0)
    return;

  request = g_atomic_rc_box_new (Request);
  *request = (Request) { .model = sm_model_ref (loader->loaded.model),
                         .side = side,
                         .report = sm_report_new () };
  start (loader, request);
}

static void
forget (SmModelLoader *loader)
{
  sm_model_loader_want_paintable (loader, 0);
  g_clear_handle_id (&loader->timer, g_source_remove);
  g_cancellable_cancel (loader->cancellable);
  g_clear_object (&loader->cancellable);
  g_clear_pointer (&loader->request, release_request);
  g_clear_pointer (&loader->loaded.model, sm_model_unref);
  g_clear_pointer (&loader->loaded.report, sm_report_free);
  g_clear_error (&loader->loaded.error);
}

static void
follow_config (SmModelLoader *loader)
{
  Request       *request = read_request (loader->config);
  const Request *last = loader->request;

  if (loader->loaded.model && is_same_file (request->file, last->file) &&
      is_same_file (request->animations, last->animations) && request->sequence == last->sequence)
    {
      release_request (request);
      return;
    }

  forget (loader);
  loader->request = request;
  loader->loaded.report = sm_report_new ();
  loader->loaded.loading = request->file != NULL;
  if (request->file)
    loader->timer = g_timeout_add (TYPING_PAUSE_MS, start_loading, loader);

  loader->changed (&loader->loaded, loader->data);
}

SmModelLoader *
sm_model_loader_new (GObject *config, SmModelFunc changed, gpointer data)
{
  SmModelLoader *loader = g_new (SmModelLoader, 1);

  *loader = (SmModelLoader) { .config = g_object_ref (config), .changed = changed, .data = data };
  g_signal_connect_swapped (config, "notify::model", G_CALLBACK (follow_config), loader);
  g_signal_connect_swapped (config, "notify::animations", G_CALLBACK (follow_config), loader);
  g_signal_connect_swapped (config, "notify::sequence", G_CALLBACK (follow_config), loader);
  follow_config (loader);

  return loader;
}

void
sm_model_loader_free (SmModelLoader *loader)
{
  g_signal_handlers_disconnect_by_data (loader->config, loader);
  forget (loader);
  g_object_unref (loader->config);
  g_free (loader);
}
