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
#include "ui/game-overlay.h"
#include "core/document/game-map.h"

#define MIN_CANVAS_WIDTH  300
#define MIN_CANVAS_HEIGHT 280

typedef struct
{
  SmEditor    *editor;
  SmCanvas    *canvas;
  SmTransport *transport;
  GtkWidget   *direction; /* its first row is all of them */
  SmFilm      *film;
  gboolean     shows_skin; /* in place of the film */

  /* The last film that was asked for */
  SmWorker      worker;
  SmOutcome     outcome;
  const SmClip *clip;
  SmFilm       *made;
  GError       *error;
} View;

/* The directions that show, in their grid. */
typedef struct
{
  gint frame, first, count, columns;
} Views;

/* There is a film. */
static Views
get_views (const View *view)
{
  gint chosen = gtk_combo_box_get_active (GTK_COMBO_BOX (view->direction));
  gint count = chosen > 0 ? 1 : sm_record_count_directions (view->film->maker->record);

  return (
      Views) { MIN (sm_transport_get_frame (view->transport), view->film->clip->frame_count - 1),
               MAX (chosen - 1, 0), count, ceil (sqrt (count)) };
}

/* In the picture, for the one of @views that has this @index. */
static GdkPoint
find_pivot (const SmFilm *film, const Views *views, gint index)
{
  const gint *pivot = film->maker->blueprint->measures.pivot;

  return (GdkPoint) { index % views->columns * film->bounds.width + pivot[0] - film->bounds.x,
                      index / views->columns * film->bounds.height + pivot[1] - film->bounds.y };
}

/* The cell that it shows, or -1 if the clip lacks that direction. */
static gint
find_cell (const SmFilm *film, const Views *views, gint index)
{
  gint count = sm_clip_count_frames (film->clip, views->first + index);

  return count > 0 ? film->clip->first_cells[views->first + index] + MIN (views->frame, count - 1)
                   : -1;
}

static void
show_game_data (View *view)
{
  SmPreviewMode mode = sm_editor_get_preview_mode (view->editor);
  Views         views = view->film ? get_views (view) : (Views) { 0 };

  sm_game_overlay_clear (view->canvas);
  for (gint i = 0; mode != SM_PREVIEW_PLAIN && i < views.count; i++)
    {
      GdkPoint pivot = find_pivot (view->film, &views, i);

      if (find_cell (view->film, &views, i) >= 0)
        sm_game_overlay_add (view->canvas, view->film->game, find_cell (view->film, &views, i),
                             pivot.x, pivot.y);
    }
}

static void
pick (View *view, gint x, gint y)
{
  const SmFilm *film = view->film;
  Views         views;
  GdkPoint      pivot;
  gint          index, texel[2] = { -1, -1 };

  if (! film || sm_editor_get_preview_mode (view->editor) != SM_PREVIEW_PICKING)
    return;

  views = get_views (view);
  index = y / film->bounds.height * views.columns + x / film->bounds.width;
  pivot = find_pivot (film, &views, index);
  if (MIN (x, y) >= 0 && index < views.count && find_cell (film, &views, index) >= 0)
    sm_map_find_texel (film->maker, find_cell (film, &views, index), x + 0.5 - pivot.x,
                       y + 0.5 - pivot.y, texel, NULL);

  if (texel[0] >= 0)
    sm_editor_place_socket (view->editor, texel);
  else
    gtk_widget_error_bell (GTK_WIDGET (view->canvas));
}

static void
draw (View *view)
{
  const SmFilm        *film = view->film;
  gint                 chosen = gtk_combo_box_get_active (GTK_COMBO_BOX (view->direction));
  g_autoptr (SmRaster) picture = NULL;
  g_autoptr (GError)   error = NULL;
  Views                views;

  if (! film || chosen < 0 || view->shows_skin)
    return;

  views = get_views (view);
  picture = sm_film_draw (film, views.frame, views.first, views.count, views.columns, &error);
  show_game_data (view);
  if (picture)
    sm_canvas_set_raster (view->canvas, picture);
  else
    sm_canvas_set_message (view->canvas, error->message);
}

static void
follow_mode (View *view)
{
  SmPreviewMode mode = sm_editor_get_preview_mode (view->editor);
  gboolean      showed_skin = view->shows_skin;

  view->shows_skin = mode == SM_PREVIEW_SKIN;
  sm_canvas_set_tool (view->canvas, mode == SM_PREVIEW_PICKING || view->shows_skin);
  if (mode == SM_PREVIEW_PICKING)
    sm_transport_set_playing (view->transport, FALSE);

  if (showed_skin)
    draw (view);
  else if (! view->shows_skin)
    show_game_data (view);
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
  const SmRecord    *record = film->maker->record;
  SmClock            clock = { .frame_count = film->clip->frame_count,
                               .fps = film->clip->fps,
                               .speed = 1,
                               .durations = film->clip->durations };

  if (! old || ! have_same_directions (old->maker->record, record))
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

  if (! outcome->maker)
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

  /* Beside the art of drawings it has little width. */
  if (sm_editor_is_drawn (editor))
    bar = sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING, bar, NULL);
  gtk_box_pack_end (GTK_BOX (bar), view->direction, FALSE, FALSE, 0);
  gtk_box_pack_end (GTK_BOX (bar), sm_character_clip_chooser_new (editor), FALSE, FALSE, 0);
  list_directions (view, NULL);
  sm_transport_hide_settings (view->transport);
  sm_transport_set_playing (view->transport, TRUE);
  box = sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING, bar, view->canvas, view->transport,
                    NULL);
#if SM_HAVE_MODELS
  if (! sm_editor_is_drawn (editor))
    gtk_container_add (GTK_CONTAINER (box), sm_character_timing_new (editor, view->transport));
#endif
  gtk_container_add (GTK_CONTAINER (box), sm_character_events_new (editor, view->transport));

  g_signal_connect_swapped (view->transport, "moved", G_CALLBACK (draw), view);
  g_signal_connect_swapped (view->direction, "changed", G_CALLBACK (draw), view);
  g_signal_connect_swapped (view->canvas, "pressed", G_CALLBACK (pick), view);
  sm_editor_watch (editor, box, G_CALLBACK (follow_mode), view);
  sm_canvas_pick_regions (view->canvas, editor);
  sm_editor_watch (editor, box, G_CALLBACK (follow_editor), view);
  g_signal_connect_swapped (box, "destroy", G_CALLBACK (free_view), view);

  return box;
}
