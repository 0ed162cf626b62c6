/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/transport.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/dialog.h"

#define MAX_SPEED        100
#define SETTINGS_COLUMNS 8

struct _SmTransport
{
  GtkBox parent;

  SmClock  clock;
  gint    *durations; /* the clock's */
  gboolean blends;
  gdouble  elapsed;  /* in frames */
  guint    tick;     /* 0 while paused */
  gint64   ticked;   /* the last tick's time, or 0 */
  gboolean updating; /* the widgets are being set, and their signals mean nothing */

  GtkWidget *play;
  GtkWidget *slider;
  GtkWidget *counter;
  GtkWidget *mode;
  GtkWidget *speed;
  GtkWidget *start;
  GtkWidget *end;
};

G_DEFINE_FINAL_TYPE (SmTransport, sm_transport, GTK_TYPE_BOX)

static guint moved_signal, changed_signal;

const SmClock *
sm_transport_get_clock (SmTransport *transport)
{
  return &transport->clock;
}

gint
sm_transport_get_frame (SmTransport *transport)
{
  return sm_clock_frame (&transport->clock, transport->elapsed);
}

SmFrameBlend
sm_transport_get_blend (SmTransport *transport)
{
  return sm_clock_blend (&transport->clock, transport->elapsed);
}

static void
show_position (SmTransport *transport)
{
  SmFrameBlend      frames = sm_transport_get_blend (transport);
  gint              frame = sm_transport_get_frame (transport);
  g_autofree gchar *text = g_strdup_printf ("%d", frame);

  transport->updating = TRUE;
  gtk_range_set_value (GTK_RANGE (transport->slider),
                       transport->blends ? frames.from + frames.blend : frame);
  transport->updating = FALSE;
  if (! g_str_equal (text, gtk_label_get_text (GTK_LABEL (transport->counter))))
    gtk_label_set_text (GTK_LABEL (transport->counter), text);
  g_signal_emit (transport, moved_signal, 0);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *frame_clock, gpointer data)
{
  SmTransport *transport = SM_TRANSPORT (widget);
  gint64       now = gdk_frame_clock_get_frame_time (frame_clock);
  gint         before = sm_transport_get_frame (transport);

  if (transport->ticked)
    transport->elapsed = sm_clock_advance (&transport->clock, transport->elapsed,
                                           (gdouble) (now - transport->ticked) / G_USEC_PER_SEC);
  transport->ticked = now;
  if (transport->blends || sm_transport_get_frame (transport) != before)
    show_position (transport);

  return G_SOURCE_CONTINUE;
}

void
sm_transport_set_playing (SmTransport *transport, gboolean playing)
{
  if (playing && transport->clock.mode == SM_PLAY_SCRUB)
    gtk_combo_box_set_active (GTK_COMBO_BOX (transport->mode), SM_PLAY_LOOP);

  if (transport->tick)
    gtk_widget_remove_tick_callback (GTK_WIDGET (transport), transport->tick);
  transport->tick =
      playing ? gtk_widget_add_tick_callback (GTK_WIDGET (transport), on_tick, NULL, NULL) : 0;
  transport->ticked = 0;
  gtk_button_set_image (
      GTK_BUTTON (transport->play),
      gtk_image_new_from_icon_name (playing ? "media-playback-pause" : "media-playback-start",
                                    GTK_ICON_SIZE_BUTTON));
}

static void
toggle_playing (SmTransport *transport)
{
  sm_transport_set_playing (transport, ! transport->tick);
}

gboolean
sm_transport_is_playing (SmTransport *transport)
{
  return transport->tick != 0;
}

void
sm_transport_seek (SmTransport *transport, gdouble frame)
{
  gint first, last;

  sm_clock_range (&transport->clock, &first, &last);
  sm_transport_set_playing (transport, FALSE);
  transport->elapsed = CLAMP (transport->blends ? frame : round (frame), first, last) - first;
  transport->clock.scrub = transport->elapsed / MAX (last - first, 1);
  g_signal_emit (transport, changed_signal, 0);
  show_position (transport);
}

static void
step (SmTransport *transport, gint by)
{
  gint first, last, count;

  sm_clock_range (&transport->clock, &first, &last);
  count = last - first + 1;
  sm_transport_seek (transport,
                     first + (sm_transport_get_frame (transport) - first + by + count) % count);
}

static void
set_spin (GtkWidget *spin, gint minimum, gint maximum, gint value)
{
  gtk_spin_button_set_range (GTK_SPIN_BUTTON (spin), minimum, maximum);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), value);
}

void
sm_transport_set_clock (SmTransport *transport, const SmClock *clock)
{
  gint              final = MAX (clock->frame_count, 1) - 1;
  g_autofree gchar *widest = g_strdup_printf ("%d", final);
  g_autofree gint  *old_durations = transport->durations;
  gint              first, last;

  transport->durations = g_memdup2 (clock->durations, clock->frame_count * sizeof (gint));
  transport->clock = *clock;
  transport->clock.durations = transport->durations;
  sm_clock_range (clock, &first, &last);

  transport->updating = TRUE;
  gtk_combo_box_set_active (GTK_COMBO_BOX (transport->mode), (gint) clock->mode);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (transport->speed), clock->speed);
  set_spin (transport->start, 0, last, first);
  /* An end of 0 would mean the last frame. */
  set_spin (transport->end, MIN (MAX (first, 1), final), final, last);
  gtk_range_set_range (GTK_RANGE (transport->slider), first, MAX (last, first + 1));
  gtk_widget_set_sensitive (transport->slider, last > first);
  gtk_label_set_width_chars (GTK_LABEL (transport->counter), (gint) strlen (widest) + 1);
  transport->updating = FALSE;

  if (clock->mode == SM_PLAY_SCRUB)
    sm_transport_set_playing (transport, FALSE);
  g_signal_emit (transport, changed_signal, 0);
  show_position (transport);
}

void
sm_transport_set_animation (SmTransport *transport,
                            gint         frame_count,
                            gdouble      fps,
                            const gint  *durations)
{
  SmClock clock = transport->clock;

  if (clock.frame_count == frame_count && clock.fps == fps && ! clock.durations == ! durations &&
      (! durations || memcmp (durations, clock.durations, frame_count * sizeof (gint)) == 0))
    return;

  clock.frame_count = frame_count;
  clock.fps = fps;
  clock.durations = durations;
  sm_transport_set_clock (transport, &clock);
}

void
sm_transport_hide_settings (SmTransport *transport)
{
  GtkWidget *row = gtk_widget_get_parent (transport->mode);

  gtk_widget_set_no_show_all (row, TRUE);
  gtk_widget_hide (row);
}

void
sm_transport_move_settings (SmTransport *transport, GtkContainer *parent)
{
  g_autoptr (GtkWidget) grid = g_object_ref (gtk_widget_get_parent (transport->mode));

  gtk_container_remove (GTK_CONTAINER (transport), grid);
  gtk_container_add (parent, grid);

  for (gint column = 0; column < SETTINGS_COLUMNS / 2; column++)
    gtk_container_child_set (
        GTK_CONTAINER (grid),
        gtk_grid_get_child_at (GTK_GRID (grid), SETTINGS_COLUMNS / 2 + column, 0), "top-attach", 1,
        "left-attach", column, NULL);
}

static void
on_slider (SmTransport *transport)
{
  if (! transport->updating)
    sm_transport_seek (transport, gtk_range_get_value (GTK_RANGE (transport->slider)));
}

static void
on_setting (SmTransport *transport)
{
  SmClock clock = transport->clock;
  gint    frame = sm_transport_get_frame (transport);
  gint    first, last;

  if (transport->updating)
    return;

  clock.mode = (SmPlayMode) gtk_combo_box_get_active (GTK_COMBO_BOX (transport->mode));
  clock.speed = gtk_spin_button_get_value (GTK_SPIN_BUTTON (transport->speed));
  clock.start = gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (transport->start));
  clock.end = gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (transport->end));
  if (clock.end == clock.frame_count - 1)
    clock.end = 0;

  /* Go on from the frame that is showing. */
  sm_clock_range (&clock, &first, &last);
  transport->elapsed = CLAMP (frame, first, last) - first;
  clock.scrub = transport->elapsed / MAX (last - first, 1);
  sm_transport_set_clock (transport, &clock);
}

static gboolean
on_key (SmTransport *transport, GdkEventKey *event, GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  if ((event->state & gtk_accelerator_get_default_mod_mask ()) ||
      ! gtk_widget_is_sensitive (GTK_WIDGET (transport)))
    return GDK_EVENT_PROPAGATE;

  if (event->keyval == GDK_KEY_space)
    {
      if (GTK_IS_BUTTON (focus) || GTK_IS_EXPANDER (focus) ||
          (GTK_IS_ENTRY (focus) && ! GTK_IS_SPIN_BUTTON (focus)))
        return GDK_EVENT_PROPAGATE;

      toggle_playing (transport);
      return GDK_EVENT_STOP;
    }

  if (GTK_IS_ENTRY (focus) || (GTK_IS_RANGE (focus) && focus != transport->slider))
    return GDK_EVENT_PROPAGATE;

  if (event->keyval == GDK_KEY_Left || event->keyval == GDK_KEY_Right)
    step (transport, event->keyval == GDK_KEY_Left ? -1 : 1);
  else if (event->keyval == GDK_KEY_Home || event->keyval == GDK_KEY_End)
    sm_transport_seek (transport, event->keyval == GDK_KEY_Home ? 0 : transport->clock.frame_count);
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

void
sm_transport_bind_keys (SmTransport *transport, GtkWindow *window)
{
  g_signal_connect_object (window, "key-press-event", G_CALLBACK (on_key), transport,
                           G_CONNECT_SWAPPED);
}

static void
add_position_row (SmTransport *transport)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_container_add (GTK_CONTAINER (transport), row);
  transport->play = g_object_new (GTK_TYPE_BUTTON, "focus-on-click", FALSE, "tooltip-text",
                                  _ ("Play or pause (Space)"), NULL);
  g_signal_connect_swapped (transport->play, "clicked", G_CALLBACK (toggle_playing), transport);
  gtk_container_add (GTK_CONTAINER (row), transport->play);

  transport->slider = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, 1, 1);
  gtk_scale_set_draw_value (GTK_SCALE (transport->slider), FALSE);
  gtk_range_set_round_digits (GTK_RANGE (transport->slider), -1);
  gtk_widget_set_tooltip_text (transport->slider, _ ("The frame shown (Left, Right, Home, End)"));
  g_signal_connect_swapped (transport->slider, "value-changed", G_CALLBACK (on_slider), transport);
  gtk_box_pack_start (GTK_BOX (row), transport->slider, TRUE, TRUE, 0);

  transport->counter = gtk_label_new (NULL);
  gtk_container_add (GTK_CONTAINER (row), transport->counter);
}

static GtkWidget *
add_setting (SmTransport *transport,
             GtkWidget   *row,
             GtkWidget   *widget,
             const gchar *text,
             const gchar *tooltip)
{
  gtk_widget_set_tooltip_text (widget, tooltip);
  gtk_container_add (GTK_CONTAINER (row), sm_label_new (text, widget));
  gtk_container_add (GTK_CONTAINER (row), widget);
  g_signal_connect_swapped (widget, GTK_IS_COMBO_BOX (widget) ? "changed" : "value-changed",
                            G_CALLBACK (on_setting), transport);

  return widget;
}

static void
add_settings_row (SmTransport *transport)
{
  GtkWidget *row = g_object_new (GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 6, NULL);
  GtkWidget *mode = gtk_combo_box_text_new ();
  GtkWidget *speed = gtk_spin_button_new_with_range (-MAX_SPEED, MAX_SPEED, 0.1);

  gtk_container_add (GTK_CONTAINER (transport), row);
  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (mode), _ ("Loop"));
  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (mode), _ ("Ping-pong"));
  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (mode), _ ("Scrub"));
  gtk_widget_set_focus_on_click (mode, FALSE);
  gtk_spin_button_set_digits (GTK_SPIN_BUTTON (speed), 2);
  gtk_entry_set_width_chars (GTK_ENTRY (speed), 4);

  transport->mode = add_setting (transport, row, mode, _ ("_Mode:"),
                                 _ ("Repeat, play back and forth, or follow the slider"));
  transport->speed = add_setting (transport, row, speed, _ ("Spee_d:"),
                                  _ ("Multiplies the frame rate; below 0 plays backward"));
  transport->start = add_setting (transport, row, gtk_spin_button_new_with_range (0, 1, 1),
                                  _ ("_From:"), _ ("The first frame to play, counted from 0"));
  transport->end = add_setting (transport, row, gtk_spin_button_new_with_range (0, 1, 1),
                                _ ("_To:"), _ ("The last frame to play"));
}

static void
sm_transport_finalize (GObject *object)
{
  g_free (SM_TRANSPORT (object)->durations);
  G_OBJECT_CLASS (sm_transport_parent_class)->finalize (object);
}

static void
sm_transport_class_init (SmTransportClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sm_transport_finalize;
  moved_signal = g_signal_new ("moved", SM_TYPE_TRANSPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
  changed_signal = g_signal_new ("changed", SM_TYPE_TRANSPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
sm_transport_init (SmTransport *transport)
{
  add_position_row (transport);
  add_settings_row (transport);
  sm_transport_set_clock (transport, &(SmClock) { .frame_count = 1, .speed = 1 });
  sm_transport_set_playing (transport, FALSE);
}

GtkWidget *
sm_transport_new (gboolean blends)
{
  SmTransport *transport =
      g_object_new (SM_TYPE_TRANSPORT, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);

  transport->blends = blends;
  gtk_widget_show_all (GTK_WIDGET (transport));

  return GTK_WIDGET (transport);
}
