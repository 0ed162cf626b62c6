/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/model-loader.h"

#define TYPING_PAUSE_MS 250

struct _SmModelLoader
{
  GObject      *config;
  const gchar  *property;
  SmModelFunc   changed;
  gpointer      data;
  GFile        *file;
  guint         timer;
  GCancellable *cancellable;
  SmLoadedModel loaded;
};

static void
load_in_thread (GTask *task, gpointer file, gpointer report, GCancellable *cancellable)
{
  GError  *error = NULL;
  SmModel *model = sm_model_load (file, report, &(SmProgress) { cancellable }, &error);

  if (model)
    g_task_return_pointer (task, model, (GDestroyNotify) sm_model_unref);
  else
    g_task_return_error (task, error);
}

static void
finish_loading (GObject *file, GAsyncResult *result, gpointer data)
{
  SmModelLoader *loader = data;
  GTask         *task = G_TASK (result);

  /* The loader has moved on, or is gone. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    return;

  loader->loaded.model = g_task_propagate_pointer (task, &loader->loaded.error);
  loader->loaded.loading = FALSE;
  sm_report_merge (loader->loaded.report, g_task_get_task_data (task), NULL);
  loader->changed (&loader->loaded, loader->data);
}

static gboolean
start_loading (gpointer data)
{
  SmModelLoader    *loader = data;
  g_autoptr (GTask) task = NULL;

  loader->timer = 0;
  loader->cancellable = g_cancellable_new ();
  task = g_task_new (loader->file, loader->cancellable, finish_loading, loader);
  g_task_set_task_data (task, sm_report_new (), (GDestroyNotify) sm_report_free);
  g_task_run_in_thread (task, load_in_thread);

  return G_SOURCE_REMOVE;
}

static void
forget (SmModelLoader *loader)
{
  g_clear_handle_id (&loader->timer, g_source_remove);
  g_cancellable_cancel (loader->cancellable);
  g_clear_object (&loader->cancellable);
  g_clear_object (&loader->file);
  g_clear_pointer (&loader->loaded.model, sm_model_unref);
  g_clear_pointer (&loader->loaded.report, sm_report_free);
  g_clear_error (&loader->loaded.error);
}

static void
follow_file (SmModelLoader *loader)
{
  g_autoptr (GFile) file = NULL;

  g_object_get (loader->config, loader->property, &file, NULL);
  if (file && loader->file && loader->loaded.model && g_file_equal (file, loader->file))
    return;

  forget (loader);
  loader->file = g_steal_pointer (&file);
  loader->loaded.report = sm_report_new ();
  loader->loaded.loading = loader->file != NULL;
  if (loader->file)
    loader->timer = g_timeout_add (TYPING_PAUSE_MS, start_loading, loader);

  loader->changed (&loader->loaded, loader->data);
}

SmModelLoader *
sm_model_loader_new (GObject *config, const gchar *property, SmModelFunc changed, gpointer data)
{
  SmModelLoader    *loader = g_new0 (SmModelLoader, 1);
  g_autofree gchar *signal = g_strconcat ("notify::", property, NULL);

  *loader = (SmModelLoader) { g_object_ref (config), property, changed, data };
  g_signal_connect_swapped (config, signal, G_CALLBACK (follow_file), loader);
  follow_file (loader);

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

const SmLoadedModel *
sm_model_loader_get (const SmModelLoader *loader)
{
  return &loader->loaded;
}
