/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "plugin/procedures/render.h"
#include "ui/clip-list.h"
#include "ui/model-loader.h"
#include "ui/model-panel.h"
#include "ui/render-form.h"

#define SAMPLE_URI "resource:///org/skinmap/walker.glb"

#define SPACING 12

typedef struct
{
  SmCall       *call;
  SmDialog     *dialog;
  SmModelPanel *panel;
  GtkWidget    *clips;

  const SmLoadedModel *loaded;
  SmRenderJob         *job;
} State;

static gboolean
show_model (State *state, GError **error)
{
  const SmRenderArguments *arguments = state->call->arguments;
  SmModel                 *model = state->loaded->model;
  g_autoptr (SmReport)     report = sm_report_new ();

  sm_report_merge (report, state->loaded->report, NULL);
  state->job = sm_render_job_new (arguments, model, TRUE, report, error);
  if (! state->job || ! sm_model_panel_play (state->panel, state->job->subject, 0,
                                             &state->job->settings, report, error))
    return FALSE;

  sm_model_panel_describe (state->panel, state->job->subject, &state->job->settings, report);

  return TRUE;
}

static void
refresh (State *state)
{
  const SmLoadedModel    *loaded = state->loaded;
  g_autoptr (SmRenderJob) shown = g_steal_pointer (&state->job);
  g_autoptr (GError)      error = loaded->error ? g_error_copy (loaded->error) : NULL;

  sm_call_read_arguments (state->call);
  if (! loaded->model || ! show_model (state, &error))
    sm_model_panel_clear (state->panel, error, loaded->loading,
                          _ ("Choose a model, or try the sample."));
}

static void
take_model (const SmLoadedModel *loaded, gpointer data)
{
  State                *state = data;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  state->loaded = loaded;

  for (gint i = 0; loaded->model && i < loaded->model->n_clips; i++)
    g_ptr_array_add (names, loaded->model->clips[i].name);
  g_ptr_array_add (names, NULL);

  sm_clip_list_set_names (state->clips, loaded->model ? (const gchar *const *) names->pdata : NULL);
  refresh (state);
}

static void
choose_sample (GObject *config)
{
  g_autoptr (GFile) sample = g_file_new_for_uri (SAMPLE_URI);

  g_object_set (config, "model", sample, "open-skin", TRUE, NULL);
}

static GtkWidget *
build_model_row (SmDialog *dialog)
{
  GtkWidget *row = sm_dialog_form (dialog, "model", NULL);
  GtkWidget *sample = gtk_button_new_with_mnemonic (_ ("Sa_mple"));

  gtk_widget_set_tooltip_text (sample, _ ("Try the walking figure that comes with Skinmap"));
  g_signal_connect_swapped (sample, "clicked", G_CALLBACK (choose_sample), dialog->config);
  gtk_grid_attach (GTK_GRID (row), sample, 2, 0, 1, 1);

  return row;
}

static GtkWidget *
build_settings (State *state)
{
  SmDialog  *dialog = state->dialog;
  GtkWidget *column = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", SPACING / 2, "hexpand", FALSE, NULL);
  GtkWidget *timing = sm_dialog_form (dialog, "fps", "frame-count", NULL);

  state->clips = sm_clip_list_new (dialog, timing);
  gtk_container_add (GTK_CONTAINER (column), timing);
  gtk_container_add (GTK_CONTAINER (column), sm_render_form_new (dialog));
  gtk_container_add (GTK_CONTAINER (column), sm_dialog_form (dialog, "open-skin", NULL));

  return column;
}

/* Side by side, so that the dialog still fits a small screen with these unfolded. */
static GtkWidget *
build_rare_settings (SmDialog *dialog)
{
  static const gchar *const names[] = { "fit", "depth", "materials" };
  GtkWidget                *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_clear_object (&dialog->labels);
      gtk_container_add (GTK_CONTAINER (row), sm_dialog_form (dialog, names[i], NULL));
    }

  return sm_dialog_fold (dialog, row);
}

gboolean
sm_render_ask (SmCall *call, SmDialog *dialog)
{
  SmRenderArguments *arguments = call->arguments;
  State state = { .call = call, .dialog = dialog, .panel = sm_model_panel_new (dialog, FALSE) };
  GtkWidget                *columns = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING);
  g_autoptr (SmModelLoader) loader = NULL;
  const SmLoadedModel      *loaded;
  gboolean                  accepted;

  sm_dialog_add (dialog, build_model_row (dialog));
  gtk_container_add (GTK_CONTAINER (columns), build_settings (&state));
  gtk_container_add (GTK_CONTAINER (columns), sm_model_panel_get_widget (state.panel));
  sm_transport_hide_settings (sm_model_panel_get_transport (state.panel));
  sm_dialog_add (dialog, columns);
  sm_dialog_add (dialog, build_rare_settings (dialog));

  loader = sm_model_loader_new (G_OBJECT (dialog->config), "model", take_model, &state);
  g_signal_connect_swapped (dialog->config, "notify", G_CALLBACK (refresh), &state);
  accepted = sm_dialog_run (dialog);
  g_signal_handlers_disconnect_by_data (dialog->config, &state);

  loaded = sm_model_loader_get (loader);
  if (accepted && loaded->model)
    {
      arguments->model = sm_model_ref (loaded->model);
      sm_report_merge (call->report, loaded->report, NULL);
    }

  sm_model_panel_free (state.panel);
  g_clear_pointer (&state.job, sm_render_job_free);

  return accepted;
}
