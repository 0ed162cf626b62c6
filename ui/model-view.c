/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/model-view.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/dress/viewfinder.h"
#include "core/render/layout.h"
#include "ui/canvas.h"
#include "ui/model-skin.h"

/* The canvas and the tables give up room to More Options, so that all fits 768 pixels. */
#define FOLDED_HEIGHT     660
#define MIN_CANVAS_HEIGHT 256
#define MIN_CANVAS_WIDTH  384

#define DEGREES_PER_PIXEL 0.5

/* The whole sheet is dressed once the settings have rested for this long. */
#define REFINE_DELAY_MS 400

struct _SmModelView
{
  GtkBox parent;

  SmDialog    *dialog;
  SmCanvas    *canvas;
  SmTransport *transport;
  gboolean     blends;
  gboolean     all_directions;

  SmSubject        subject; /* with no model while a message shows */
  SmClip           clip;
  SmRenderSettings settings;
  SmViewfinder *viewfinder; /* made when it is first needed, so that a burst of changes costs one */
  SmReport     *report;
  guint         idle;

  /* Decoding textures is slow, so the skin stays while these two do. */
  SmModel    *model;
  SmMaterials materials;
  SmRaster   *skin;
  SmReport   *skin_report;

  guint         refine_timer;
  GThread      *refiner;
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE (SmModelView, sm_model_view, GTK_TYPE_BOX)

static void queue_redraw (SmModelView *view);

static gboolean
show_refined (gpointer view)
{
  queue_redraw (view);

  return G_SOURCE_REMOVE;
}

/* If this fails, frames go on being drawn one by one. */
static gpointer
refine (gpointer data)
{
  SmModelView *view = data;

  if (sm_viewfinder_refine (view->viewfinder, &(SmProgress) { .cancellable = view->cancellable },
                            NULL))
    g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, show_refined, g_object_ref (view), g_object_unref);

  return NULL;
}

static gboolean
start_refining (gpointer data)
{
  SmModelView *view = data;

  view->refine_timer = 0;
  view->cancellable = g_cancellable_new ();
  view->refiner = g_thread_new ("skinmap", refine, view);

  return G_SOURCE_REMOVE;
}

/* Shows why, if there can be none. */
static gboolean
ensure_viewfinder (SmModelView *view)
{
  g_autoptr (GError) error = NULL;

  if (view->viewfinder || ! view->subject.frames.model)
    return view->viewfinder != NULL;

  view->report = sm_report_new ();
  view->viewfinder =
      sm_viewfinder_new (&view->subject, &view->settings, view->skin, view->report, &error);
  if (! view->viewfinder)
    sm_model_view_show_message (view, error->message);
  else if (sm_viewfinder_can_refine (view->viewfinder))
    view->refine_timer = g_timeout_add (REFINE_DELAY_MS, start_refining, view);

  return view->viewfinder != NULL;
}

static void
mark_pivots (SmModelView *view, const SmRaster *picture, gint directions, gint columns)
{
  const SmFraming *framing = sm_viewfinder_get_framing (view->viewfinder);
  gint             width = picture->width / columns;
  gint             height = picture->height / ((directions + columns - 1) / columns);
  SmCanvasMark     marks[SM_MAX_DIRECTIONS];

  for (gint i = 0; i < directions; i++)
    {
      gint column = i % columns, row = i / columns;

      marks[i] = (SmCanvasMark) { .x = (column + framing->x / view->settings.width) * width,
                                  .y = (row + framing->y / view->settings.height) * height };
    }

  sm_canvas_set_marks (view->canvas, marks, view->settings.pivot == SM_PIVOT_FEET ? directions : 0);
}

static gboolean
redraw (gpointer data)
{
  SmModelView *view = data;
  gint         frame = view->clip.first_cells[0] +
               MIN (sm_transport_get_frame (view->transport), view->clip.frame_count - 1);
  SmFrameBlend blend =
      view->blends ? sm_transport_get_blend (view->transport) : (SmFrameBlend) { frame, frame };
  gint                 directions = view->all_directions ? view->settings.directions : 1;
  gint                 columns = ceil (sqrt (directions));
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmRaster) picture = NULL;

  view->idle = 0;
  if (! ensure_viewfinder (view))
    return G_SOURCE_REMOVE;

  picture = sm_viewfinder_draw (view->viewfinder, &blend, view->all_directions, columns, &error);
  if (picture)
    {
      sm_canvas_set_raster (view->canvas, picture);
      mark_pivots (view, picture, directions, columns);
    }
  else
    {
      sm_model_view_show_message (view, error->message);
    }

  return G_SOURCE_REMOVE;
}

/* After input and painting, so that a heavy model drops frames and the dialog still answers. */
static void
queue_redraw (SmModelView *view)
{
  if (view->subject.frames.model && ! view->idle)
    view->idle = g_idle_add (redraw, view);
}

static void
turn (SmModelView *view, gdouble dx, gdouble dy)
{
  gdouble yaw, pitch;

  if (! view->subject.frames.model)
    return;

  /* The model follows the pointer, so the camera goes the other way. */
  g_object_get (view->dialog->config, "yaw", &yaw, "pitch", &pitch, NULL);
  g_object_set (view->dialog->config, "yaw", remainder (yaw - dx * DEGREES_PER_PIXEL, 360), "pitch",
                CLAMP (pitch + dy * DEGREES_PER_PIXEL, -90, 90), NULL);
}

static void
let_go (SmModelView *view)
{
  g_clear_handle_id (&view->idle, g_source_remove);
  g_clear_handle_id (&view->refine_timer, g_source_remove);
  g_cancellable_cancel (view->cancellable);
  g_clear_pointer (&view->refiner, g_thread_join);
  g_clear_object (&view->cancellable);
  g_clear_pointer (&view->report, sm_report_free);
  g_clear_pointer (&view->viewfinder, sm_viewfinder_free);
  view->subject.frames.model = NULL;
}

static void
forget_skin (SmModelView *view)
{
  g_clear_pointer (&view->model, sm_model_unref);
  g_clear_pointer (&view->skin, sm_raster_unref);
  g_clear_pointer (&view->skin_report, sm_report_free);
}

static void
sm_model_view_dispose (GObject *object)
{
  let_go (SM_MODEL_VIEW (object));
  forget_skin (SM_MODEL_VIEW (object));

  G_OBJECT_CLASS (sm_model_view_parent_class)->dispose (object);
}

static void
sm_model_view_class_init (SmModelViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sm_model_view_dispose;
}

static void
sm_model_view_init (SmModelView *view)
{
  view->canvas = g_object_new (SM_TYPE_CANVAS, "width-request", MIN_CANVAS_WIDTH, "height-request",
                               MIN_CANVAS_HEIGHT, "tooltip-text",
                               _ ("Drag to turn the model; scroll to zoom"), NULL);
  g_signal_connect_swapped (view->canvas, "dragged", G_CALLBACK (turn), view);
  gtk_container_add (GTK_CONTAINER (view), GTK_WIDGET (view->canvas));
}

SmModelView *
sm_model_view_new (SmDialog *dialog, gboolean blends)
{
  SmModelView *view = g_object_new (SM_TYPE_MODEL_VIEW, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", 6, NULL);

  view->dialog = dialog;
  view->blends = blends;
  view->transport = SM_TRANSPORT (sm_transport_new (blends));
  g_signal_connect_swapped (view->transport, "moved", G_CALLBACK (queue_redraw), view);
  gtk_container_add (GTK_CONTAINER (view), GTK_WIDGET (view->transport));
  gtk_box_pack_end (GTK_BOX (view), sm_dialog_status (dialog), FALSE, TRUE, 0);
  sm_transport_set_playing (view->transport, TRUE);
  gtk_window_set_default_size (GTK_WINDOW (dialog->window), -1, FOLDED_HEIGHT);

  return view;
}

SmTransport *
sm_model_view_get_transport (SmModelView *view)
{
  return view->transport;
}

static gboolean
prepare_skin (SmModelView *view, const SmModel *model, SmMaterials materials, GError **error)
{
  if (view->skin && view->model == model && view->materials == materials)
    return TRUE;

  forget_skin (view);
  view->model = sm_model_ref ((SmModel *) model);
  view->materials = materials;
  view->skin_report = sm_report_new ();
  view->skin = sm_model_skin_new (model, materials, view->skin_report, error);

  return view->skin != NULL;
}

static gboolean
has_texture (const SmModel *model)
{
  for (gint i = 0; i < model->n_materials; i++)
    if (model->colors || sm_material_has_texture (&model->materials[i]))
      return TRUE;

  return FALSE;
}

gboolean
sm_model_view_play (SmModelView            *view,
                    const SmSubject        *subject,
                    gint                    clip,
                    const SmRenderSettings *settings,
                    SmReport               *report,
                    GError                **error)
{
  let_go (view);
  if (! prepare_skin (view, subject->frames.model, settings->materials, error))
    return FALSE;

  sm_report_merge (report, view->skin_report, NULL);
  view->subject = *subject;
  view->clip = subject->clips[clip];
  view->settings = *settings;

  /* Flat colors alone would show no shape. */
  view->settings.shading |= ! has_texture (view->model) && settings->style == SM_RENDER_STYLE_PLAIN;

  sm_transport_set_animation (view->transport, view->clip.frame_count, view->clip.fps,
                              view->clip.durations);
  gtk_widget_set_sensitive (GTK_WIDGET (view->transport), TRUE);
  queue_redraw (view);

  return TRUE;
}

const SmFraming *
sm_model_view_get_framing (SmModelView *view, SmReport *report)
{
  if (! ensure_viewfinder (view))
    return NULL;

  sm_report_merge (report, view->report, NULL);

  return sm_viewfinder_get_framing (view->viewfinder);
}

void
sm_model_view_set_all_directions (SmModelView *view, gboolean all)
{
  view->all_directions = all;
  queue_redraw (view);
}

void
sm_model_view_show_message (SmModelView *view, const gchar *message)
{
  let_go (view);
  gtk_widget_set_sensitive (GTK_WIDGET (view->transport), FALSE);
  sm_canvas_set_message (view->canvas, message);
}

static gchar *
describe_size (const SmSubject *subject, const SmSheet *sheet)
{
  const SmFrames *frames = &subject->frames;

  if (subject->n_clips > 1)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%d clip, %d frames in all. The map will be %d × %d.",
                     "%d clips, %d frames in all. The map will be %d × %d.", subject->n_clips),
        subject->n_clips, frames->count, sheet->width, sheet->height);

  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%d frame at %g a second. The map will be %d × %d.",
                   "%d frames at %g a second. The map will be %d × %d.", frames->count),
      frames->count, frames->fps, sheet->width, sheet->height);
}

void
sm_model_view_describe (SmModelView            *view,
                        const SmSubject        *subject,
                        const SmRenderSettings *settings,
                        const SmReport         *report)
{
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmRecord) layout = sm_render_lay_out (subject, settings, &error);
  g_autofree gchar    *size = layout ? describe_size (subject, &layout->sheet) : NULL;

  if (layout)
    sm_dialog_show_report (view->dialog, size, report);
  else
    sm_dialog_show_error (view->dialog, error);
}

void
sm_model_view_clear (SmModelView *view, const GError *error, gboolean loading, const gchar *prompt)
{
  sm_model_view_show_message (view, error ? error->message : loading ? _ ("Loading…") : prompt);

  /* OK need not wait: the run then loads the file itself. */
  sm_dialog_show_hint (view->dialog, "", loading);
}
