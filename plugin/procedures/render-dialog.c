/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/io/file.h"
#include "plugin/procedures/render.h"
#include "ui/clip-table.h"
#include "ui/framing-bar.h"
#include "ui/model-loader.h"
#include "ui/model-view.h"
#include "ui/part-table.h"
#include "ui/render-form.h"

#define SAMPLE_URI "resource:///org/skinmap/hero.glb"

#define SPACING (2 * SM_DIALOG_SPACING)

typedef struct
{
  SmCall      *call;
  SmDialog    *dialog;
  GObject     *config;
  SmModelView *view;
  SmFramingBar framing;
  SmClipTable *clips;
  SmPartTable *parts;
  GtkWidget   *sequence;
  guint        idle;

  SmModelLoader       *loader;
  const SmModel       *listed; /* in the tables */
  const SmLoadedModel *loaded;
  SmRenderJob         *job;     /* what OK renders */
  SmRenderJob         *browsed; /* the clip with the cursor, if that is not among the job's */
} State;

/* Until its paintable layout is made, the model is shown in its own. */
static SmModel *
get_model (const State *state)
{
  return state->loaded->paintable ? state->loaded->paintable : state->loaded->model;
}

static void
merge_reports (const State *state, SmReport *report)
{
  sm_report_merge (report, state->loaded->report, NULL);
  if (state->loaded->paintable_report)
    sm_report_merge (report, state->loaded->paintable_report, NULL);
}

static gint
find_clip (const SmSubject *subject, const SmMotion *clip)
{
  for (gint i = 0; clip && i < subject->n_clips; i++)
    if (g_str_equal (subject->clips[i].name, clip->name))
      return i;

  return -1;
}

static gboolean
play (State *state, SmReport *report, GError **error)
{
  SmRenderArguments  arguments = *(const SmRenderArguments *) state->call->arguments;
  const SmMotion    *current = sm_clip_table_get_current (state->clips);
  gint               index = find_clip (state->job->subject, current);
  const SmRenderJob *shown = state->job;
  const SmFraming   *framing;

  if (current && index < 0 && ! arguments.timeline.combine_clips)
    {
      arguments.timeline.clips = (gchar *[]) { current->name, NULL };
      shown = state->browsed = sm_render_job_new (&arguments, get_model (state), NULL, error);
    }

  if (! shown || ! sm_model_view_play (state->view, shown->subject, MAX (index, 0),
                                       &shown->settings, report, error))
    return FALSE;

  framing = shown == state->job ? sm_model_view_get_framing (state->view, report) : NULL;
  sm_framing_bar_show (&state->framing, framing, &shown->settings);

  return TRUE;
}

static gboolean
show_model (State *state, GError **error)
{
  const SmRenderArguments *arguments = state->call->arguments;
  SmModel                 *model = get_model (state);
  g_autoptr (SmReport)     report = sm_report_new ();

  merge_reports (state, report);
  state->job = sm_render_job_new (arguments, model, report, error);
  if (! state->job || ! play (state, report, error))
    return FALSE;

  sm_clip_table_show_loops (state->clips, state->job->subject);
  if (state->loaded->paintable_error)
    sm_dialog_show_error (state->dialog, state->loaded->paintable_error);
  else if (model->n_motions > 0 && ! (arguments->timeline.clips && arguments->timeline.clips[0]))
    sm_dialog_show_hint (state->dialog, _ ("Tick the clips to render."), FALSE);
  else
    sm_model_view_describe (state->view, state->job->subject, &state->job->settings, report);

  return TRUE;
}

static gboolean
refresh (gpointer data)
{
  State               *state = data;
  const SmLoadedModel *loaded = state->loaded;
  g_autoptr (GError)   error = loaded->error ? g_error_copy (loaded->error) : NULL;

  /* The preview holds on to these until it is shown others. */
  g_autoptr (SmRenderJob) job = g_steal_pointer (&state->job);
  g_autoptr (SmRenderJob) browsed = g_steal_pointer (&state->browsed);

  sm_clip_table_sync (state->clips);
  sm_part_table_sync (state->parts);
  g_clear_handle_id (&state->idle, g_source_remove);

  sm_call_read_arguments (state->call);
  gtk_widget_set_visible (state->sequence,
                          loaded->model && sm_has_extension (loaded->model->name, "obj"));
  if (loaded->model)
    sm_model_loader_want_paintable (state->loader,
                                    sm_render_get_skin_side (state->call->arguments));
  if (loaded->model && show_model (state, &error))
    return G_SOURCE_REMOVE;

  sm_model_view_clear (state->view, error, loaded->loading,
                       _ ("Choose a model, or try the sample. This makes a placement map; for "
                          "finished sprites, use Character."));
  sm_framing_bar_show (&state->framing, NULL, NULL);

  /* Until the model is there, the clips and parts are still the last one's. */
  if (loaded->loading)
    sm_dialog_hold_ok (state->dialog);

  return G_SOURCE_REMOVE;
}

/* One click may change several arguments. */
static void
queue_refresh (gpointer data)
{
  State *state = data;

  if (! state->idle)
    state->idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, refresh, state, NULL);
}

static void
take_model (const SmLoadedModel *loaded, gpointer data)
{
  State *state = data;

  if (! state->loaded || loaded->model != state->listed)
    {
      state->listed = loaded->model;
      sm_part_table_set_model (state->parts, loaded->model);
      sm_clip_table_set_model (state->clips, loaded->model);
    }

  state->loaded = loaded;
  refresh (state);
}

static void
choose_sample (GObject *config)
{
  g_autoptr (GFile) sample = g_file_new_for_uri (SAMPLE_URI);

  g_object_set (config, "model", sample, "animations", NULL, NULL);
}

/* A fixed pivot is always the feet's. */
static void
release_pivot (State *state)
{
  if (gimp_procedure_config_get_choice_id (state->dialog->config, "pivot") == SM_PIVOT_CENTER)
    g_object_set (state->config, "pivot-x", -1, "pivot-y", -1, NULL);
}

static gboolean
is_zero (GBinding *binding, const GValue *number, GValue *result, gpointer data)
{
  g_value_set_boolean (result, g_value_get_int (number) == 0);

  return TRUE;
}

static GtkWidget *
build_files (SmDialog *dialog)
{
  GtkWidget *rows = sm_dialog_form (dialog, "model", "animations", NULL);
  GtkWidget *sample = sm_button_new (_ ("Sa_mple"), G_CALLBACK (choose_sample), dialog->config);

  gtk_widget_set_tooltip_text (sample, _ ("Try the model that comes with Skinmap"));
  gtk_grid_attach (GTK_GRID (rows), sample, 2, 0, 1, 1);

  return rows;
}

static GtkWidget *
build_choices (State *state)
{
  SmDialog  *dialog = state->dialog;
  GtkWidget *motion = sm_dialog_form (dialog, "clip-frames", "directions", "width", "height", NULL);
  GtkWidget *left = gtk_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING);
  GtkWidget *right = gtk_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING);
  GtkWidget *columns = sm_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING, left, right, NULL);
  GtkWidget *look;

  sm_render_form_insert_views (dialog, motion, 1);
  g_clear_object (&dialog->labels);
  look = sm_dialog_form (dialog, "style", "skin-layout", "open-skin", "in-place", "shadow",
                         "sequence", NULL);
  state->sequence = gtk_grid_get_child_at (GTK_GRID (look), 0, 5);
  gtk_widget_set_no_show_all (state->sequence, TRUE);

  state->clips = sm_clip_table_new (dialog, left, queue_refresh, state);
  state->parts = sm_part_table_new (dialog, right);
  gtk_container_add (GTK_CONTAINER (left), motion);
  gtk_container_add (GTK_CONTAINER (right), look);
  gtk_box_set_homogeneous (GTK_BOX (columns), TRUE);

  return columns;
}

static GtkWidget *
build_rare_settings (SmDialog *dialog)
{
  static const gchar *const columns[][5] = {
    { "yaw", "pitch", "fps", "frame-count" },
    { "pivot", "pivot-x", "pivot-y", "pixels-per-unit" },
    { "fit", "supersample", "depth", "layout" },
    { "materials", "skin-size", "shading", "normals", "combine-clips" },
  };
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING);
  GtkWidget *fold = sm_dialog_fold (dialog, row);

  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      GtkWidget *form;

      g_clear_object (&dialog->labels);
      form = sm_dialog_form (dialog, columns[i][0], columns[i][1], columns[i][2], columns[i][3],
                             columns[i][4], NULL);
      gtk_container_add (GTK_CONTAINER (row), form);

      /* The rate counts only where every frame of a clip is taken. */
      for (gint j = 0; j < 4; j++)
        if (g_str_equal (columns[i][j], "fps"))
          g_object_bind_property_full (dialog->config, "clip-frames",
                                       gtk_grid_get_child_at (GTK_GRID (form), 1, j), "sensitive",
                                       G_BINDING_SYNC_CREATE, is_zero, NULL, NULL, NULL);
    }

  gtk_expander_set_resize_toplevel (GTK_EXPANDER (fold), FALSE);

  return fold;
}

gboolean
sm_render_ask (SmCall *call, SmDialog *dialog)
{
  SmRenderArguments *arguments = call->arguments;
  State      state = { .call = call, .dialog = dialog, .config = G_OBJECT (dialog->config) };
  GtkWidget *files = build_files (dialog);
  gboolean   accepted;

  state.view = sm_model_view_new (dialog, FALSE);
  sm_framing_bar_init (&state.framing, state.config, state.view);
  sm_transport_hide_settings (sm_model_view_get_transport (state.view));
  sm_dialog_add (dialog, sm_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING,
                                     sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING, files,
                                                 build_choices (&state), NULL),
                                     state.view, NULL));
  sm_dialog_add (dialog, build_rare_settings (dialog));

  state.loader = sm_model_loader_new (state.config, take_model, &state);
  g_signal_connect_swapped (state.config, "notify", G_CALLBACK (queue_refresh), &state);
  g_signal_connect_swapped (state.config, "notify::pivot", G_CALLBACK (release_pivot), &state);
  accepted = sm_dialog_run (dialog);
  g_signal_handlers_disconnect_by_data (state.config, &state);

  if (accepted && state.loaded->model)
    {
      /* The last change may not have been shown yet. */
      sm_call_read_arguments (call);
      sm_model_loader_want_paintable (state.loader, sm_render_get_skin_side (arguments));
      arguments->model = sm_model_ref (get_model (&state));
      merge_reports (&state, call->report);
    }

  sm_part_table_free (state.parts);
  sm_clip_table_free (state.clips);
  sm_model_view_show_message (state.view, "");
  g_clear_handle_id (&state.idle, g_source_remove);
  g_clear_pointer (&state.job, sm_render_job_free);
  g_clear_pointer (&state.browsed, sm_render_job_free);
  sm_model_loader_free (state.loader);

  return accepted;
}
