/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A strip with a mark for each frame of the selected clip, at the moment that it shows. A mark can
 * be dragged, and the duration of its frame typed. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/character-list.h"
#include "ui/character-widgets.h"

/* In screen pixels */
#define MARK_RADIUS 7
#define STRIP_INSET 12

#define POSE_STEPS 1000 /* along the clip */
#define KEY_STEP   0.01 /* of the clip, for an arrow key */
#define STEP_MS    10

typedef struct
{
  SmEditor    *editor;
  SmTransport *transport;
  GtkWidget   *box;
  GtkWidget   *strip;
  GtkWidget   *duration;

  /* Of gdouble, for each frame. Both are empty while the stage lags behind the number of frames. */
  GArray *poses;     /* shares of the clip */
  GArray *durations; /* milliseconds at speed 1 */

  gint    picked; /* the frame that is edited */
  gdouble grip;   /* the pointer's share of the clip, less that of the pose that it drags */
} Timing;

#define POSE(timing, frame)     g_array_index ((timing)->poses, gdouble, frame)
#define DURATION(timing, frame) g_array_index ((timing)->durations, gdouble, frame)

static gdouble
get_speed (const Timing *timing)
{
  return sm_json_number (sm_editor_get_selected (timing->editor, "clips"), "speed", 1);
}

/* What the recipe leaves open is read from the stage. */
static void
read_clip (Timing *timing)
{
  JsonObject    *entry = sm_editor_get_selected (timing->editor, "clips");
  const SmStage *stage = sm_editor_get_outcome (timing->editor)->stage;
  const SmClip  *clip = sm_editor_get_clip (timing->editor);
  guint          count = 0, index = 0;
  gdouble        length = 0;

  if (clip && g_ptr_array_find (stage->maker.record->clips, clip, &index))
    length = g_array_index (stage->maker.blueprint->lengths, gdouble, index);
  if (clip && length > 0 && clip->frame_count == sm_json_int (entry, "frames", 0))
    count = clip->frame_count;

  g_array_set_size (timing->poses, count);
  g_array_set_size (timing->durations, count);
  for (guint i = 0; i < count; i++)
    {
      gint first = sm_reel_get_subject (stage->reel)->clips[index].first_cells[0];

      POSE (timing, i) = CLAMP (sm_reel_get_time (stage->reel, first + i) / length, 0, 1);
      DURATION (timing, i) = CLAMP (round (sm_clip_milliseconds (clip, i) * get_speed (timing)), 1,
                                    SM_MAX_MILLISECONDS);
    }

  sm_json_read_numbers (sm_json_array (entry, "poses"), count, (gdouble *) timing->poses->data);
  sm_json_read_numbers (sm_json_array (entry, "durations"), count,
                        (gdouble *) timing->durations->data);
}

/* The recipe would find the durations again if the poses came without them. */
static void
store (Timing *timing, gboolean moved)
{
  JsonObject *entry = sm_editor_get_selected (timing->editor, "clips");
  JsonObject *patch = json_object_new ();
  JsonObject *clip = sm_json_add_object (sm_json_add_object (patch, "clips"),
                                         sm_editor_get_selected_name (timing->editor, "clips"));

  if (moved)
    sm_json_set_numbers (clip, "poses", (gdouble *) timing->poses->data, timing->poses->len);
  if (! moved || sm_json_member (entry, "durations"))
    sm_json_set_numbers (clip, "durations", (gdouble *) timing->durations->data,
                         timing->durations->len);
  sm_editor_patch (timing->editor, patch);
}

static void
store_duration (Timing *timing)
{
  gdouble shown = gtk_spin_button_get_value (GTK_SPIN_BUTTON (timing->duration));

  if (timing->durations->len == 0)
    return;

  DURATION (timing, timing->picked) =
      CLAMP (round (shown * get_speed (timing)), 1, SM_MAX_MILLISECONDS);
  store (timing, FALSE);
}

static void
reset (Timing *timing)
{
  sm_editor_set (timing->editor, "clips", "poses", NULL);
  sm_editor_set (timing->editor, "clips", "durations", NULL);
}

static void
show_picked (Timing *timing)
{
  GtkSpinButton *button = GTK_SPIN_BUTTON (timing->duration);
  gdouble        shown;

  gtk_widget_queue_draw (timing->strip);
  if (timing->poses->len == 0)
    return;

  timing->picked = MIN (timing->picked, (gint) timing->poses->len - 1);
  shown = round (DURATION (timing, timing->picked) / get_speed (timing));
  g_signal_handlers_block_by_func (button, store_duration, timing);
  if (shown != gtk_spin_button_get_value (button))
    gtk_spin_button_set_value (button, shown);
  g_signal_handlers_unblock_by_func (button, store_duration, timing);
}

static void
follow_editor (Timing *timing)
{
  read_clip (timing);
  gtk_widget_set_sensitive (timing->box, timing->poses->len > 0);
  show_picked (timing);
}

static void
follow_transport (Timing *timing)
{
  if (! sm_transport_is_playing (timing->transport))
    timing->picked = sm_transport_get_frame (timing->transport);
  show_picked (timing);
}

static gdouble
get_span (const Timing *timing)
{
  return MAX (gtk_widget_get_allocated_width (timing->strip) - 2 * STRIP_INSET, 1);
}

/* The frame that shows is filled, and the one that is edited is larger. */
static gboolean
draw (GtkWidget *strip, cairo_t *cr, Timing *timing)
{
  GtkStyleContext *style = gtk_widget_get_style_context (strip);
  gint             height = gtk_widget_get_allocated_height (strip);
  GdkRGBA          color;

  gtk_style_context_get_color (style, gtk_style_context_get_state (style), &color);
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, 0.25);
  cairo_rectangle (cr, STRIP_INSET, round (height / 2.0) - 1, get_span (timing), 2);
  cairo_fill (cr);

  gdk_cairo_set_source_rgba (cr, &color);
  cairo_set_line_width (cr, 1.5);
  for (gint i = 0; i < (gint) timing->poses->len; i++)
    {
      gdouble radius = i == timing->picked ? 1.5 * MARK_RADIUS : MARK_RADIUS;

      cairo_move_to (cr, STRIP_INSET + POSE (timing, i) * get_span (timing) - radius, height / 2.0);
      cairo_rel_line_to (cr, radius, -radius);
      cairo_rel_line_to (cr, radius, radius);
      cairo_rel_line_to (cr, -radius, radius);
      cairo_close_path (cr);
      if (i == sm_transport_get_frame (timing->transport))
        cairo_fill_preserve (cr);
      cairo_stroke (cr);
    }

  if (gtk_widget_has_visible_focus (strip))
    gtk_render_focus (style, cr, 0, 0, gtk_widget_get_allocated_width (strip), height);

  return GDK_EVENT_PROPAGATE;
}

/* A pose stays between its neighbors. */
static void
move_picked (Timing *timing, gdouble share)
{
  gint    frame = timing->picked;
  gdouble low = frame > 0 ? POSE (timing, frame - 1) : 0;
  gdouble high = frame + 1 < (gint) timing->poses->len ? POSE (timing, frame + 1) : 1;

  POSE (timing, frame) =
      CLAMP (round (share * POSE_STEPS) / POSE_STEPS, MIN (low, high), MAX (low, high));
  store (timing, TRUE);
}

static gboolean
on_press (GtkWidget *strip, GdkEventButton *event, Timing *timing)
{
  gdouble share = (event->x - STRIP_INSET) / get_span (timing);
  gint    nearest = 0;

  gtk_widget_grab_focus (strip);
  for (gint i = 1; i < (gint) timing->poses->len; i++)
    if (fabs (POSE (timing, i) - share) < fabs (POSE (timing, nearest) - share) ||
        (POSE (timing, i) == POSE (timing, nearest) && share > POSE (timing, i)))
      nearest = i;

  timing->grip = share - POSE (timing, nearest);
  sm_transport_seek (timing->transport, nearest);

  return GDK_EVENT_STOP;
}

static gboolean
on_drag (GtkWidget *strip, GdkEventMotion *event, Timing *timing)
{
  /* The tooltip brings motion without a button too. */
  if (timing->poses->len > 0 && (event->state & GDK_BUTTON1_MASK))
    move_picked (timing, (event->x - STRIP_INSET) / get_span (timing) - timing->grip);

  return GDK_EVENT_STOP;
}

static gboolean
on_key (GtkWidget *strip, GdkEventKey *event, Timing *timing)
{
  gint way = (event->keyval == GDK_KEY_Right) - (event->keyval == GDK_KEY_Left);

  if (way == 0)
    return GDK_EVENT_PROPAGATE;

  if (event->state & GDK_SHIFT_MASK)
    move_picked (timing, POSE (timing, timing->picked) + way * KEY_STEP);
  else
    sm_transport_seek (timing->transport, timing->picked + way);

  return GDK_EVENT_STOP;
}

static GtkWidget *
build_strip (Timing *timing)
{
  GtkWidget *strip =
      g_object_new (GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "can-focus", TRUE, "events",
                    GDK_BUTTON_PRESS_MASK | GDK_BUTTON1_MOTION_MASK, "tooltip-text",
                    _ ("Each mark is the moment of the clip that a frame shows. Click one to edit "
                       "it (Left, Right), and drag it to show another (Shift+Left, Shift+Right)"),
                    NULL);

  g_signal_connect (strip, "draw", G_CALLBACK (draw), timing);
  g_signal_connect (strip, "button-press-event", G_CALLBACK (on_press), timing);
  g_signal_connect (strip, "motion-notify-event", G_CALLBACK (on_drag), timing);
  g_signal_connect (strip, "key-press-event", G_CALLBACK (on_key), timing);

  return strip;
}

static void
free_timing (Timing *timing)
{
  g_signal_handlers_disconnect_by_data (timing->transport, timing);
  g_signal_handlers_disconnect_by_data (timing->duration, timing);
  g_object_unref (timing->transport);
  g_array_unref (timing->poses);
  g_array_unref (timing->durations);
  g_free (timing);
}

GtkWidget *
sm_character_timing_new (SmEditor *editor, SmTransport *transport)
{
  Timing *timing = g_new (Timing, 1);

  *timing = (Timing) {
    .editor = editor,
    .transport = g_object_ref (transport),
    .strip = build_strip (timing),
    .duration = gtk_spin_button_new_with_range (1, SM_MAX_MILLISECONDS, STEP_MS),
    .poses = g_array_new (FALSE, FALSE, sizeof (gdouble)),
    .durations = g_array_new (FALSE, FALSE, sizeof (gdouble)),
  };

  gtk_widget_set_tooltip_text (timing->duration,
                               _ ("How many milliseconds the marked frame shows"));
  timing->box =
      sm_box_new (GTK_ORIENTATION_HORIZONTAL, SM_DIALOG_SPACING, timing->strip,
                  sm_label_new (_ ("D_uration (ms)"), timing->duration), timing->duration,
                  sm_icon_button_new ("edit-undo", _ ("Find this clip’s poses and durations again"),
                                      G_CALLBACK (reset), timing),
                  NULL);

  g_signal_connect_swapped (timing->duration, "value-changed", G_CALLBACK (store_duration), timing);
  g_signal_connect_swapped (transport, "moved", G_CALLBACK (follow_transport), timing);
  sm_editor_watch (editor, timing->box, G_CALLBACK (follow_editor), timing);
  g_signal_connect_swapped (timing->box, "destroy", G_CALLBACK (free_timing), timing);

  return timing->box;
}
