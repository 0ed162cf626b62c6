/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/model-view.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/render/viewfinder.h"
#include "ui/canvas.h"

#define CANVAS_SIDE       384
#define DEGREES_PER_PIXEL 0.5

struct _SmModelView
{
  GtkBox parent;

  GObject     *config;
  SmCanvas    *canvas;
  SmTransport *transport;
  gboolean     blends;

  SmFrames         frames; /* with no model while a message shows */
  SmFrames         fitted;
  SmRenderSettings settings;
  SmRaster        *skin;
  SmViewfinder *viewfinder; /* made when it is first needed, so that a burst of changes costs one */
  guint         idle;
};

G_DEFINE_FINAL_TYPE (SmModelView, sm_model_view, GTK_TYPE_BOX)

static gboolean
redraw (gpointer data)
{
  SmModelView *view = data;
  gint         frame = sm_transport_get_frame (view->transport);
  SmFrameBlend blend =
      view->blends ? sm_transport_get_blend (view->transport) : (SmFrameBlend) { frame, frame };
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmRaster) picture = NULL;

  view->idle = 0;
  if (! view->viewfinder)
    view->viewfinder =
        sm_viewfinder_new (&view->frames, &view->fitted, &view->settings, view->skin, &error);
  if (view->viewfinder)
    picture = sm_viewfinder_draw (view->viewfinder, &blend, &error);

  if (picture)
    sm_canvas_set_raster (view->canvas, picture);
  else
    sm_model_view_show_message (view, error->message);

  return G_SOURCE_REMOVE;
}

/* After input and painting, so that a heavy model drops frames and the dialog still answers. */
static void
queue_redraw (SmModelView *view)
{
  if (view->frames.model && ! view->idle)
    view->idle = g_idle_add (redraw, view);
}

static void
turn (SmModelView *view, gdouble dx, gdouble dy)
{
  gdouble yaw, pitch;

  if (! view->frames.model)
    return;

  /* The model follows the pointer, so the camera goes the other way. */
  g_object_get (view->config, "yaw", &yaw, "pitch", &pitch, NULL);
  g_object_set (view->config, "yaw", remainder (yaw - dx * DEGREES_PER_PIXEL, 360), "pitch",
                CLAMP (pitch + dy * DEGREES_PER_PIXEL, -90, 90), NULL);
}

static void
let_go (SmModelView *view)
{
  g_clear_handle_id (&view->idle, g_source_remove);
  g_clear_pointer (&view->viewfinder, sm_viewfinder_free);
  g_clear_pointer (&view->skin, sm_raster_unref);
  view->frames.model = NULL;
}

static void
sm_model_view_dispose (GObject *object)
{
  let_go (SM_MODEL_VIEW (object));
  g_clear_object (&SM_MODEL_VIEW (object)->config);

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
  view->canvas =
      g_object_new (SM_TYPE_CANVAS, "width-request", CANVAS_SIDE, "height-request", CANVAS_SIDE,
                    "tooltip-text", _ ("Drag to turn the model; scroll to zoom"), NULL);
  sm_canvas_set_pannable (view->canvas, FALSE);
  g_signal_connect_swapped (view->canvas, "dragged", G_CALLBACK (turn), view);
  gtk_container_add (GTK_CONTAINER (view), GTK_WIDGET (view->canvas));
}

GtkWidget *
sm_model_view_new (GObject *config, gboolean blends)
{
  SmModelView *view = g_object_new (SM_TYPE_MODEL_VIEW, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", 6, NULL);

  view->config = g_object_ref (config);
  view->blends = blends;
  view->transport = SM_TRANSPORT (sm_transport_new (blends));
  g_signal_connect_swapped (view->transport, "moved", G_CALLBACK (queue_redraw), view);
  gtk_container_add (GTK_CONTAINER (view), GTK_WIDGET (view->transport));

  return GTK_WIDGET (view);
}

SmTransport *
sm_model_view_get_transport (SmModelView *view)
{
  return view->transport;
}

void
sm_model_view_show (SmModelView            *view,
                    const SmFrames         *frames,
                    const SmFrames         *fitted,
                    const SmRenderSettings *settings,
                    SmRaster               *skin)
{
  const SmClock *clock = sm_transport_get_clock (view->transport);

  let_go (view);
  view->frames = *frames;
  view->fitted = *fitted;
  view->settings = *settings;
  view->skin = sm_raster_ref (skin);

  if (clock->frame_count != frames->count || clock->fps != frames->fps)
    sm_transport_set_animation (view->transport, frames->count, frames->fps);
  gtk_widget_set_sensitive (GTK_WIDGET (view->transport), TRUE);
  queue_redraw (view);
}

void
sm_model_view_show_message (SmModelView *view, const gchar *message)
{
  let_go (view);
  gtk_widget_set_sensitive (GTK_WIDGET (view->transport), FALSE);
  sm_canvas_set_message (view->canvas, message);
}
