/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The Character dialog's preview. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/canvas.h"
#include "ui/character-film.h"
#include "ui/character-widgets.h"
#include "ui/transport.h"
#include "ui/view-bar.h"
#include "ui/worker.h"

#define MIN_CANVAS_WIDTH  400
#define MIN_CANVAS_HEIGHT 280

typedef struct
{
  SmEditor    *editor;
  SmCanvas    *canvas;
  SmTransport *transport;
  GtkWidget   *direction; /* its first row is all of them */
  SmFilm      *film;

  /* The last film that was asked for */
  SmWorker      worker;
  SmOutcome     outcome;
  const SmClip *clip;
  SmFilm       *made;
  GError       *error;
} View;

static void
draw (View *view)
{
  const SmFilm        *film = view->film;
  gint                 chosen = gtk_combo_box_get_active (GTK_COMBO_BOX (view->direction));
  g_autoptr (SmRaster) picture = NULL;
  g_autoptr (GError)   error = NULL;
  gint                 count, frame;

  if (! film || chosen < 0)
    return;

  count = chosen > 0 ? 1 : sm_record_count_directions (film->stage->maker.record);
  frame = MIN (sm_transport_get_frame (view->transport), film->clip->frame_count - 1);
  picture = sm_film_draw (film, frame, MAX (chosen - 1, 0), count, ceil (sqrt (count)), &error);
  if (picture)
    sm_canvas_set_raster (view->canvas, picture);
  else
    sm_canvas_set_message (view->canvas, error->message);
}

static gboolean
have_same_directions (const SmRecord *a, const SmRecord *b)
{
  return a->yaws->len == b->yaws->len &&
         memcmp (a->yaws->data, b->yaws->data, a->yaws->len * sizeof (gdouble)) == 0;
}

static void
list_directions (View *view, const SmRecord *record)
{
  GtkComboBoxText *list = GTK_COMBO_BOX_TEXT (view->direction);
  gint             chosen = gtk_combo_box_get_active (GTK_COMBO_BOX (list));
  gint             count = record ? sm_record_count_directions (record) : 0;

  gtk_combo_box_text_remove_all (list);
  gtk_combo_box_text_append_text (list, _ ("All directions"));
  for (gint i = 0; i < count; i++)
    {
      g_autofree gchar *name = sm_record_direction_name (record, i);
      g_autofree gchar *label = g_strdup_printf (_ ("Facing %s"), name);

      gtk_combo_box_text_append_text (list, label);
    }

  gtk_combo_box_set_active (GTK_COMBO_BOX (list), chosen <= count ? MAX (chosen, 0) : 0);
}

static void
play (View *view, SmFilm *film)
{
  g_autoptr (SmFilm) old = g_steal_pointer (&view->film);
  const SmRecord    *record = film->stage->maker.record;
  SmClock            clock = { .frame_count = film->clip->frame_count,
                               .fps = film->clip->fps,
                               .speed = 1,
                               .durations = film->clip->durations };

  if (! old || ! have_same_directions (old->stage->maker.record, record))
    list_directions (view, record);

  view->film = film;
  gtk_widget_set_sensitive (GTK_WIDGET (view->transport), TRUE);
  sm_transport_set_clock (view->transport, &clock);
}

static void
show_message (View *view, const gchar *message)
{
  g_autoptr (SmFilm) old = g_steal_pointer (&view->film);

  sm_transport_set_clock (view->transport, &(SmClock) { .frame_count = 1, .speed = 1 });
  gtk_widget_set_sensitive (GTK_WIDGET (view->transport), FALSE);
  sm_canvas_set_message (view->canvas, message);
}

static void
follow_editor (View *view)
{
  const SmOutcome *outcome = sm_editor_get_outcome (view->editor);
  const SmClip    *clip = sm_editor_get_clip (view->editor);

  if (! outcome->stage)
    {
      sm_worker_cancel (&view->worker);
      show_message (
          view, sm_editor_is_busy (view->editor)
                    ? _ ("Loading…")
                    : _ ("Choose a 3D model or drawings, drop a file here, or try the sample."));
    }

  if (! clip || clip == view->clip)
    return;

  if (sm_worker_is_busy (&view->worker))
    {
      sm_worker_cancel (&view->worker);
      return;
    }

  sm_outcome_clear (&view->outcome);
  sm_outcome_copy (&view->outcome, outcome);
  view->clip = clip;
  sm_worker_start (&view->worker);
}

static void
make_film (gpointer data, const SmProgress *progress)
{
  View *view = data;

  view->made = sm_film_new (&view->outcome, view->clip, progress, &view->error);
}

static void
take_film (gpointer data, gboolean canceled)
{
  View *view = data;

  if (view->made)
    play (view, g_steal_pointer (&view->made));
  else if (canceled)
    view->clip = NULL;
  else
    show_message (view, view->error->message);

  g_clear_error (&view->error);
  follow_editor (view);
}

static void
free_view (View *view)
{
  sm_worker_stop (&view->worker);
  g_signal_handlers_disconnect_by_data (view->transport, view);
  g_signal_handlers_disconnect_by_data (view->direction, view);
  sm_outcome_clear (&view->outcome);
  g_clear_pointer (&view->made, sm_film_free);
  g_clear_pointer (&view->film, sm_film_free);
  g_clear_error (&view->error);
  g_free (view);
}

GtkWidget *
sm_character_view_new (SmEditor *editor)
{
  View      *view = g_new (View, 1);
  GtkWidget *bar, *box;

  *view = (View) {
    .editor = editor,
    .canvas = g_object_new (SM_TYPE_CANVAS, "width-request", MIN_CANVAS_WIDTH, "height-request",
                            MIN_CANVAS_HEIGHT, NULL),
    .transport = SM_TRANSPORT (sm_transport_new (FALSE)),
    .direction = gtk_combo_box_text_new (),
    .worker = { make_film, take_film, view },
  };

  bar = sm_view_bar_new (view->canvas);
  gtk_box_pack_end (GTK_BOX (bar), view->direction, FALSE, FALSE, 0);
  list_directions (view, NULL);
  sm_transport_hide_settings (view->transport);
  sm_transport_set_playing (view->transport, TRUE);
  box = sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING, bar, view->canvas, view->transport,
                    sm_character_timing_new (editor, view->transport), NULL);

  g_signal_connect_swapped (view->transport, "moved", G_CALLBACK (draw), view);
  g_signal_connect_swapped (view->direction, "changed", G_CALLBACK (draw), view);
  sm_editor_watch (editor, box, G_CALLBACK (follow_editor), view);
  g_signal_connect_swapped (box, "destroy", G_CALLBACK (free_view), view);

  return box;
}
