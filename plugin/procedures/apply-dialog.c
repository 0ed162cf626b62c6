/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The dialog of Apply Skin. Its preview shows the sprite, what was found in the map, and any
 * warning with its remedy. */

#include "plugin/procedures/apply.h"

#include <glib/gi18n-lib.h>

#include "core/dress/dress.h"
#include "core/dress/layout-check.h"
#include "core/lookup/plan/clean.h"
#include "core/lookup/plan/find-skin.h"
#include "plugin/gimp/pixels/pixels.h"
#include "ui/canvas.h"
#include "plugin/gimp/documents/character-layers.h"

/* Of a larger map, the dialog shows the top left corner. */
#define MAX_PREVIEW_SIDE 4096

/* A character's frames must be drawn first, so only this many rows of them are shown. */
#define MAX_CHARACTER_ROWS 4

/* Lets a run of changes, such as a held arrow key, settle first. */
#define DELAY_MS 60

/* A warning that appears less than this before OK takes effect came too late to be seen. It is
 * twice the time for which GTK holds a button down that was pressed by its key. */
#define GLANCE_MS 500

/* A sheet that fits only at a smaller zoom shows nothing of its sprites. */
#define MIN_USEFUL_ZOOM 0.5

typedef struct
{
  SmDialog     *dialog;
  SmCall       *call;
  GtkWidget    *canvas;
  GtkWidget    *highlight;
  GtkWidget    *remedy_button;
  SmRemedy      remedy;
  gboolean      swapped;
  gint          width; /* of the last sprite */
  gint          height;
  GCancellable *cancellable;
  guint         timeout;
  gchar        *warning; /* in the status line */
  guint         glance;  /* until that counts as seen */
} Preview;

/* Read on the main thread after each change, and dressed on another. */
typedef struct
{
  SmPipelineOptions options;
  SmCharacter      *character;   /* in memory: see sm_character_hold() */
  SmRaster         *skin;        /* 8-bit sRGB */
  gboolean          maybe_grown; /* see sm_lookup_find_skin() */
  gboolean          swapped;     /* the map and the skin seem to be */
  gchar            *mark;        /* see sm_pipeline_check_layout() */
  SmReport         *report;
  gboolean          highlight;
  SmRemedy          remedy;
  const gchar      *summary;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->character, sm_character_free);
  g_clear_pointer (&job->skin, sm_raster_unref);
  g_free (job->mark);
  sm_report_free (job->report);
  g_free (data);
}

/* Of frames that are layers, the dialog shows the one that was picked. */
static SmCharacter *
read_picked_frame (const SmInputs *inputs, SmReport *report, GError **error)
{
  g_autoptr (SmSheetLayers) layers = sm_sheet_layers_find (&inputs->picked, report, error);
  guint                     picked = 0;

  if (! layers)
    return NULL;

  g_ptr_array_find (layers->frames, inputs->picked.map, &picked);
  sm_sheet_layers_keep_frame (layers, picked);

  return sm_sheet_layers_read (layers, SM_JOIN_COLUMN, inputs->options.lookup.downscale, NULL,
                               report, error);
}

/* The top left corner, in whole frames where there is room for one, and in whole finished pixels.
 */
static gint
limit_side (gint side, gint frame, gint downscale)
{
  gint step = frame > 0 && frame <= MAX_PREVIEW_SIDE ? frame : downscale;

  return side <= MAX_PREVIEW_SIDE ? side : MAX_PREVIEW_SIDE / step * step;
}

static gboolean
load (Job *job, SmCall *call, GError **error)
{
  const SmInputs         *inputs = &((const SmApplyArguments *) call->arguments)->inputs;
  g_auto (SmSkinInput)    skin = { 0 };
  g_autoptr (SmCharacter) whole = NULL;
  SmLookupOptions        *lookup = &job->options.lookup;
  SmRect                  corner = { 0 };

  if (! sm_call_check_arguments (call, error))
    return FALSE;

  whole = sm_drawable_find_character (inputs->picked.map)
              ? sm_inputs_read_character (inputs, SM_JOIN_COLUMN, job->report, error)
              : read_picked_frame (inputs, job->report, error);
  if (! whole || ! sm_inputs_read_skin (inputs, NULL, &skin, job->report, error))
    return FALSE;

  job->options = inputs->options;
  sm_lookup_options_complete (lookup, whole);
  corner.width = limit_side (whole->bounds.width, lookup->frame_width, lookup->downscale);
  corner.height = limit_side (whole->bounds.height, lookup->frame_height, lookup->downscale);
  if (whole->maker)
    corner.height = MIN (corner.height, MAX_CHARACTER_ROWS * lookup->frame_height);
  job->swapped = skin.swapped;
  job->mark = g_steal_pointer (&skin.mark);
  job->maybe_grown = skin.maybe_grown;
  job->skin = sm_pixels_to_srgb (skin.pixels, skin.space, SM_DEPTH_U8, error);

  if (job->skin)
    job->character = sm_character_hold (whole, &corner, lookup->downscale, NULL, error);

  return job->character != NULL;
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
  SmProgress             progress = { .cancellable = cancellable };
  g_autoptr (SmPipeline) pipeline = sm_pipeline_new (
      g_steal_pointer (&job->character), &job->options, NULL, job->report, &progress, error);
  g_autoptr (SmRaster)  skin = NULL;
  g_autoptr (SmCostume) costume = NULL;
  SmBlock              *whole;
  SmRaster             *sprite;
  SmRect                place;

  if (! pipeline)
    return NULL;

  skin = job->maybe_grown ? sm_lookup_find_skin (&pipeline->inspection, &pipeline->options,
                                                 job->skin, &place, NULL, error)
                          : sm_raster_ref (job->skin);
  if (! skin || ! sm_pipeline_complete_skin (pipeline, &skin, job->report, error))
    return NULL;

  sm_pipeline_check_layout (pipeline, skin, job->mark, job->report);
  costume = sm_pipeline_fit (pipeline, skin, &job->remedy);
  job->summary = sm_lookup_summarize (&costume->lookup, &pipeline->inspection);
  sprite = sm_dress_in_memory (pipeline, costume, FALSE, &progress, error);
  sm_report_merge (job->report, costume->report, NULL);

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

static gboolean
on_glanced (gpointer data)
{
  Preview *preview = data;

  preview->glance = 0;
  g_free (preview->call->seen_warning);
  preview->call->seen_warning = g_strdup (preview->warning);

  return G_SOURCE_REMOVE;
}

static void
note_warning (Preview *preview, const gchar *warning)
{
  if (g_strcmp0 (preview->warning, warning) == 0)
    return;

  g_free (preview->warning);
  preview->warning = g_strdup (warning);
  g_clear_handle_id (&preview->glance, g_source_remove);
  preview->glance = g_timeout_add (GLANCE_MS, on_glanced, preview);
}

static void
show_outcome (Preview *preview, const Job *job, const SmRaster *sprite, const GError *error)
{
  SmCanvas *canvas = SM_CANVAS (preview->canvas);

  /* The status line has room for one warning. The others lie behind Details. */
  note_warning (preview,
                sprite && job->report->warnings->len > 0 ? job->report->warnings->pdata[0] : NULL);

  if (sprite)
    {
      sm_canvas_set_raster (canvas, sprite);
      if ((sprite->width != preview->width || sprite->height != preview->height) &&
          sm_canvas_get_zoom (canvas) < MIN_USEFUL_ZOOM)
        sm_canvas_show_corner (canvas);
      preview->width = sprite->width;
      preview->height = sprite->height;

      /* The summary says "Ready", which a warning would contradict. */
      sm_dialog_show_report (preview->dialog, job->report->warnings->len == 0 ? job->summary : NULL,
                             job->report);
    }
  else
    {
      sm_canvas_set_message (canvas, error->message);
      sm_dialog_show_hint (preview->dialog, "", FALSE);
    }

  preview->remedy = job->remedy;
  preview->swapped = job->swapped;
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
  job->report = sm_report_new ();
  job->highlight = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (preview->highlight));

  task = g_task_new (NULL, preview->cancellable, on_rendered, preview);
  g_task_set_task_data (task, job, job_free);
  if (load (job, preview->call, &error))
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

static const gchar *
nick_of (const Preview *preview, const gchar *option, gint choice)
{
  return sm_option_find (preview->dialog->groups, option)->choices[choice].nick;
}

static void
on_remedy (Preview *preview)
{
  const SmLookupOptions *options = &preview->remedy.options;

  if (preview->swapped)
    swap_inputs (preview->dialog->config);
  else
    g_object_set (preview->dialog->config, "coordinates",
                  nick_of (preview, "coordinates", options->coordinates), "origin",
                  nick_of (preview, "origin", options->origin), "coverage",
                  nick_of (preview, "coverage", options->coverage), "transfer",
                  nick_of (preview, "transfer", options->transfer), "gradient-width",
                  options->gradient_width, "gradient-height", options->gradient_height, NULL);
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

gboolean
sm_apply_ask (SmCall *call, SmDialog *dialog)
{
  Preview    preview = { dialog, call, g_object_new (SM_TYPE_CANVAS, NULL) };
  GtkWidget *columns;
  gboolean   confirmed;

  gtk_widget_set_size_request (preview.canvas, 520, 264);
  gtk_widget_set_tooltip_text (preview.canvas,
                               _ ("Drag to pan, scroll to zoom, double-click to fit"));
  sm_dialog_add (dialog, sm_dialog_form (dialog, "map", "skin", "style", NULL));
  sm_dialog_add (dialog, preview.canvas);
  sm_dialog_add (dialog, sm_dialog_status (dialog));
  sm_dialog_add (dialog, build_button_row (&preview));
  g_signal_connect_swapped (call->config, "notify", G_CALLBACK (schedule), &preview);
  schedule (&preview);

  g_clear_object (&dialog->labels);
  columns = sm_box_new (
      GTK_ORIENTATION_HORIZONTAL, 3 * SM_DIALOG_SPACING,
      sm_form_with_heading (_ ("Light and colors"), sm_dialog_style_form (dialog)), NULL);
  g_clear_object (&dialog->labels);
  gtk_container_add (GTK_CONTAINER (columns),
                     sm_form_with_heading (
                         _ ("Layers"), sm_dialog_form (dialog, "shading", "normals", "destination",
                                                       "each-layer", "hide-inputs", NULL)));
  sm_dialog_add_side_fold (dialog, sm_box_new (GTK_ORIENTATION_VERTICAL, 2 * SM_DIALOG_SPACING,
                                               columns, sm_dialog_lookup_form (dialog), NULL));

  confirmed = sm_dialog_run (dialog);
  g_signal_handlers_disconnect_by_data (call->config, &preview);
  stop (&preview);
  g_clear_handle_id (&preview.glance, g_source_remove);
  g_free (preview.warning);

  return confirmed;
}
