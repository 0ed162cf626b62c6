/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/sprite-preview.h"

#include <glib/gi18n-lib.h>

#include "core/detect/advice.h"
#include "core/detect/find-skin.h"
#include "core/plan/clean.h"
#include "core/plan/plan.h"
#include "ui/canvas.h"

/* Lets a run of changes, such as a held arrow key, settle first. */
#define DELAY_MS 60

typedef struct
{
  SmDialog         *dialog;
  SmPreviewLoadFunc load;
  gpointer          data;
  GtkWidget        *canvas;
  GtkWidget        *findings;
  GtkWidget        *highlight;
  GtkWidget        *warning_row;
  GtkWidget        *warning;
  GtkWidget        *remedy_button;
  SmRemedy          remedy;
  GCancellable     *cancellable;
  guint             timeout;
} Preview;

typedef struct
{
  SmPreviewInputs inputs;
  gboolean        highlight;
  SmRemedy        remedy;
} Job;

static void
job_free (gpointer data)
{
  SmPreviewInputs *inputs = &((Job *) data)->inputs;

  g_clear_pointer (&inputs->map, sm_raster_unref);
  g_clear_pointer (&inputs->skin, sm_raster_unref);
  g_clear_pointer (&inputs->shading, sm_raster_unref);
  sm_report_free (inputs->report);
  g_free (data);
}

static void
paint_marks (const SmLookup *lookup, SmRaster *map, SmRaster *sprite)
{
  static const guint8 colors[][4] = {
    [SM_MARK_REPAIRED] = { 0, 255, 255, 255 }, [SM_MARK_OUTSIDE] = { 255, 0, 255, 255 }
  };
  g_autoptr (SmRaster) clean = sm_map_clean (lookup, map, NULL);

  for (gint y = 0; clean && y < clean->height; y++)
    for (gint x = 0; x < clean->width; x++)
      {
        SmMark mark = (SmMark) ((const gfloat *) sm_raster_at (clean, x, y))[3];

        if (mark != SM_MARK_NONE)
          memcpy (sm_raster_at (sprite, x / lookup->downscale, y / lookup->downscale), colors[mark],
                  4);
      }
}

static SmRaster *
render (Job *job, GCancellable *cancellable, GError **error)
{
  const SmPreviewInputs *inputs = &job->inputs;
  g_autoptr (SmSurvey)   survey = sm_survey_new_for_raster (inputs->map);
  g_autoptr (SmSource)   map = sm_source_new_for_raster (inputs->map);
  g_autoptr (SmSource)   shading =
      inputs->shading ? sm_source_new_for_raster (inputs->shading) : NULL;
  g_autoptr (SmRaster) skin = NULL;
  g_autoptr (SmPlan)   plan = NULL;
  SmInspection         inspection;
  SmLookup             lookup;
  SmRaster            *sprite;
  SmRect               place;

  sm_inspect (survey, &inputs->options, &inspection);
  sm_inspection_warn (&inspection, inputs->maybe_converted, inputs->report);
  skin = inputs->maybe_grown ? sm_lookup_find_skin (&inspection, &inputs->options, inputs->skin,
                                                    &place, NULL, error)
                             : sm_raster_ref (inputs->skin);
  if (! skin)
    return NULL;

  sm_lookup_resolve (&lookup, &inspection, &inputs->options, skin, inputs->report, &job->remedy);
  plan =
      sm_plan_compile (&lookup, map, shading, inputs->report, &(SmProgress) { cancellable }, error);
  sprite = plan ? sm_plan_run (plan, skin, error) : NULL;
  if (sprite && job->highlight)
    paint_marks (&lookup, inputs->map, sprite);

  return sprite;
}

static void
render_in_thread (GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
  GError   *error = NULL;
  SmRaster *sprite = render (job, cancellable, &error);

  if (sprite)
    g_task_return_pointer (task, sprite, (GDestroyNotify) sm_raster_unref);
  else
    g_task_return_error (task, error);
}

static void
show_line (GtkWidget *label, const GPtrArray *lines, const gchar *separator)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? separator : "", (const gchar *) lines->pdata[i]);

  gtk_label_set_text (GTK_LABEL (label), text->str);
  gtk_widget_set_tooltip_text (label, text->str);
}

static void
show_outcome (Preview *preview, const Job *job, const SmRaster *sprite, const GError *error)
{
  const SmReport *report = job->inputs.report;

  if (sprite)
    sm_canvas_set_raster (SM_CANVAS (preview->canvas), sprite);
  else
    sm_canvas_set_message (SM_CANVAS (preview->canvas), error->message);
  sm_dialog_set_ready (preview->dialog, sprite != NULL);

  show_line (preview->findings, report->notes, " ");
  show_line (preview->warning, report->warnings, "\n");
  gtk_widget_set_visible (preview->warning_row, report->warnings->len > 0);

  preview->remedy = job->remedy;
  gtk_button_set_label (GTK_BUTTON (preview->remedy_button), job->remedy.label);
  gtk_widget_set_visible (preview->remedy_button, job->remedy.label != NULL);
}

static void
on_rendered (GObject *source, GAsyncResult *result, gpointer preview)
{
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmRaster) sprite = g_task_propagate_pointer (G_TASK (result), &error);

  /* A canceled job was overtaken, or its preview is gone. */
  if (! g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    show_outcome (preview, g_task_get_task_data (G_TASK (result)), sprite, error);
}

static gboolean
start_job (gpointer data)
{
  Preview          *preview = data;
  Job              *job = g_new0 (Job, 1);
  g_autoptr (GTask) task = NULL;
  GError           *error = NULL;

  preview->timeout = 0;
  preview->cancellable = g_cancellable_new ();
  job->inputs.report = sm_report_new ();
  job->highlight = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (preview->highlight));

  task = g_task_new (NULL, preview->cancellable, on_rendered, preview);
  g_task_set_task_data (task, job, job_free);
  if (preview->load (&job->inputs, preview->data, &error))
    g_task_run_in_thread (task, render_in_thread);
  else
    g_task_return_error (task, error);

  return G_SOURCE_REMOVE;
}

static void
stop (Preview *preview)
{
  g_clear_handle_id (&preview->timeout, g_source_remove);
  g_cancellable_cancel (preview->cancellable);
  g_clear_object (&preview->cancellable);
}

static void
schedule (Preview *preview)
{
  stop (preview);
  preview->timeout = g_timeout_add (DELAY_MS, start_job, preview);
}

static void
on_remedy (Preview *preview)
{
  const SmLookupOptions *options = &preview->remedy.options;
  const SmChoice *coordinates = sm_option_find (preview->dialog->groups, "coordinates")->choices;

  g_object_set (preview->dialog->config, "coordinates", coordinates[options->coordinates].nick,
                "origin", sm_origin_choices[options->origin].nick, "gradient-width",
                options->gradient_width, "gradient-height", options->gradient_height, NULL);
}

static void
on_destroy (Preview *preview)
{
  g_signal_handlers_disconnect_by_data (preview->dialog->config, preview);
  stop (preview);
}

static GtkWidget *
wrapping_label (gint lines)
{
  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "lines", lines, "ellipsize",
                       PANGO_ELLIPSIZE_END, "max-width-chars", 40, "hexpand", TRUE, "visible", TRUE,
                       NULL);
}

static GtkWidget *
build_findings_row (Preview *preview)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  preview->findings = wrapping_label (3);
  gtk_style_context_add_class (gtk_widget_get_style_context (preview->findings), "dim-label");
  preview->highlight = gtk_check_button_new_with_label (_ ("Show repairs"));
  gtk_widget_set_tooltip_text (
      preview->highlight,
      _ ("Mark repaired pixels in cyan, and those that point outside the skin in magenta"));
  g_signal_connect_swapped (preview->highlight, "toggled", G_CALLBACK (schedule), preview);
  gtk_container_add (GTK_CONTAINER (row), preview->findings);
  gtk_container_add (GTK_CONTAINER (row), preview->highlight);

  return row;
}

static GtkWidget *
build_warning_row (Preview *preview)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", 6, "no-show-all", TRUE, NULL);

  preview->warning = wrapping_label (4);
  preview->remedy_button =
      g_object_new (GTK_TYPE_BUTTON, "use-underline", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect_swapped (preview->remedy_button, "clicked", G_CALLBACK (on_remedy), preview);
  gtk_container_add (GTK_CONTAINER (row),
                     g_object_new (GTK_TYPE_IMAGE, "icon-name", GIMP_ICON_DIALOG_WARNING,
                                   "icon-size", GTK_ICON_SIZE_LARGE_TOOLBAR, "visible", TRUE,
                                   NULL));
  gtk_container_add (GTK_CONTAINER (row), preview->warning);
  gtk_container_add (GTK_CONTAINER (row), preview->remedy_button);

  return row;
}

GtkWidget *
sm_sprite_preview_new (SmDialog *dialog, SmPreviewLoadFunc load, gpointer data)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 6, "vexpand", TRUE, NULL);
  Preview   *preview = g_new0 (Preview, 1);

  *preview = (Preview) { dialog, load, data, sm_canvas_new () };
  preview->warning_row = build_warning_row (preview);
  gtk_widget_set_size_request (preview->canvas, 520, 264);
  gtk_box_pack_start (GTK_BOX (box), preview->canvas, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (box), build_findings_row (preview));
  gtk_container_add (GTK_CONTAINER (box), preview->warning_row);

  g_object_set_data_full (G_OBJECT (box), "skinmap-preview", preview, g_free);
  g_signal_connect_swapped (box, "destroy", G_CALLBACK (on_destroy), preview);
  g_signal_connect_swapped (dialog->config, "notify", G_CALLBACK (schedule), preview);
  schedule (preview);

  return box;
}
