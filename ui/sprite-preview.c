/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/sprite-preview.h"

#include <glib/gi18n-lib.h>

#include "core/dress/dress.h"
#include "core/lookup/plan/clean.h"
#include "core/lookup/plan/find-skin.h"
#include "ui/canvas.h"

/* Lets a run of changes, such as a held arrow key, settle first. */
#define DELAY_MS 60

/* A sheet that fits only at a smaller zoom shows nothing of its sprites. */
#define MIN_USEFUL_ZOOM 0.5

typedef struct
{
  SmDialog         *dialog;
  SmPreviewLoadFunc load;
  gpointer          data;
  GtkWidget        *canvas;
  GtkWidget        *highlight;
  GtkWidget        *remedy_button;
  SmRemedy          remedy;
  gboolean          swapped;
  gint              width; /* of the last sprite */
  gint              height;
  GCancellable     *cancellable;
  guint             timeout;
} Preview;

typedef struct
{
  SmPreviewInputs inputs;
  gboolean        highlight;
  SmRemedy        remedy;
  const gchar    *summary;
} Job;

static void
job_free (gpointer data)
{
  SmPreviewInputs *inputs = &((Job *) data)->inputs;

  g_clear_pointer (&inputs->character, sm_character_free);
  g_clear_pointer (&inputs->skin, sm_raster_unref);
  sm_report_free (inputs->report);
  g_free (data);
}

static void
paint_marks (const SmLookup *lookup, SmSource *map, SmRaster *sprite)
{
  static const guint8 colors[][4] = {
    [SM_MARK_REPAIRED] = { 0, 255, 255, 255 }, [SM_MARK_OUTSIDE] = { 255, 0, 255, 255 }
  };
  g_autoptr (SmRaster) clean =
      sm_source_fetch (map, 0, map->height, NULL) ? sm_map_clean (lookup, map->pixels, NULL) : NULL;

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
  SmPreviewInputs       *inputs = &job->inputs;
  SmProgress             progress = { .cancellable = cancellable };
  g_autoptr (SmPipeline) pipeline =
      sm_pipeline_new (g_steal_pointer (&inputs->character), &inputs->options, NULL, inputs->report,
                       &progress, error);
  g_autoptr (SmRaster)  skin = NULL;
  g_autoptr (SmCostume) costume = NULL;
  SmBlock              *whole;
  SmRaster             *sprite;
  SmRect                place;

  if (! pipeline)
    return NULL;

  skin = inputs->maybe_grown ? sm_lookup_find_skin (&pipeline->inspection, &pipeline->options,
                                                    inputs->skin, &place, NULL, error)
                             : sm_raster_ref (inputs->skin);
  if (! skin)
    return NULL;

  costume = sm_pipeline_fit (pipeline, skin, &job->remedy);
  job->summary = sm_lookup_summarize (&costume->lookup, &pipeline->inspection);
  sprite = sm_dress_in_memory (pipeline, costume, FALSE, &progress, error);
  sm_report_merge (inputs->report, costume->report, NULL);

  whole =
      sprite && job->highlight ? sm_pipeline_open (pipeline, NULL, SM_ALL_WORN, NULL, NULL) : NULL;
  if (whole)
    paint_marks (&costume->lookup, whole->surfaces->map, sprite);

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
show_sprite (Preview *preview, const SmRaster *sprite)
{
  SmCanvas *canvas = SM_CANVAS (preview->canvas);
  gboolean  resized = sprite->width != preview->width || sprite->height != preview->height;

  preview->width = sprite->width;
  preview->height = sprite->height;
  sm_canvas_set_raster (canvas, sprite);
  if (resized && sm_canvas_get_zoom (canvas) < MIN_USEFUL_ZOOM)
    sm_canvas_show_corner (canvas);
}

static void
show_outcome (Preview *preview, const Job *job, const SmRaster *sprite, const GError *error)
{
  if (sprite)
    show_sprite (preview, sprite);
  else
    sm_canvas_set_message (SM_CANVAS (preview->canvas), error->message);

  /* The summary says "Ready", which a warning would contradict. */
  if (sprite)
    sm_dialog_show_report (preview->dialog,
                           job->inputs.report->warnings->len == 0 ? job->summary : NULL,
                           job->inputs.report);
  else
    sm_dialog_show_hint (preview->dialog, "", FALSE);

  preview->remedy = job->remedy;
  preview->swapped = job->inputs.swapped;
  gtk_button_set_label (GTK_BUTTON (preview->remedy_button),
                        preview->swapped ? _ ("Fi_x: Swap Map and Skin") : job->remedy.label);
  gtk_widget_set_visible (preview->remedy_button, preview->swapped || job->remedy.label);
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
swap_inputs (GimpProcedureConfig *config)
{
  g_autoptr (GObject) map = NULL;
  g_autoptr (GObject) skin = NULL;

  /* One at a time: choosing a map also suggests a skin. */
  g_object_get (config, "map", &map, "skin", &skin, NULL);
  g_object_set (config, "map", skin, NULL);
  g_object_set (config, "skin", map, NULL);
}

static void
on_remedy (Preview *preview)
{
  const SmLookupOptions *options = &preview->remedy.options;
  const SmChoice *coordinates = sm_option_find (preview->dialog->groups, "coordinates")->choices;

  if (preview->swapped)
    swap_inputs (preview->dialog->config);
  else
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
build_button_row (Preview *preview)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  preview->remedy_button = g_object_new (GTK_TYPE_BUTTON, "use-underline", TRUE, "valign",
                                         GTK_ALIGN_CENTER, "no-show-all", TRUE, NULL);
  g_signal_connect_swapped (preview->remedy_button, "clicked", G_CALLBACK (on_remedy), preview);
  preview->highlight = gtk_check_button_new_with_label (_ ("Show repairs"));
  gtk_widget_set_tooltip_text (
      preview->highlight,
      _ ("Mark repaired pixels in cyan, and those that point outside the skin in magenta"));
  g_signal_connect_swapped (preview->highlight, "toggled", G_CALLBACK (schedule), preview);
  gtk_box_pack_start (GTK_BOX (row), preview->remedy_button, FALSE, FALSE, 0);
  gtk_box_pack_end (GTK_BOX (row), preview->highlight, FALSE, FALSE, 0);

  return row;
}

GtkWidget *
sm_sprite_preview_new (SmDialog *dialog, SmPreviewLoadFunc load, gpointer data)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 6, "vexpand", TRUE, NULL);
  Preview   *preview = g_new0 (Preview, 1);

  *preview = (Preview) { dialog, load, data, sm_canvas_new () };
  gtk_widget_set_size_request (preview->canvas, 520, 264);
  gtk_widget_set_tooltip_text (preview->canvas,
                               _ ("Drag to pan, scroll to zoom, double-click to fit"));
  gtk_box_pack_start (GTK_BOX (box), preview->canvas, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (box), sm_dialog_status (dialog));
  gtk_container_add (GTK_CONTAINER (box), build_button_row (preview));

  g_object_set_data_full (G_OBJECT (box), "skinmap-preview", preview, g_free);
  g_signal_connect_swapped (box, "destroy", G_CALLBACK (on_destroy), preview);
  g_signal_connect_swapped (dialog->config, "notify", G_CALLBACK (schedule), preview);
  schedule (preview);

  return box;
}
