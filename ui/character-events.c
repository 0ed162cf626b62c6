/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A box for each frame of the selected clip. A click sets or clears the event that is named beside
 * them. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/document/game-recipe.h"
#include "ui/character-widgets.h"

/* In screen pixels */
#define GAP        2
#define DOT_RADIUS 2.5

#define STRIP_HEIGHT    28
#define NAME_CHARACTERS 10

typedef struct
{
  SmEditor    *editor;
  SmTransport *transport;
  GtkWidget   *box;
  GtkWidget   *names;
  GtkWidget   *strip;
} Events;

static const gchar *
get_name (const Events *events)
{
  return gtk_entry_get_text (GTK_ENTRY (gtk_bin_get_child (GTK_BIN (events->names))));
}

/* NULL while the outcome lags behind the number of frames. */
static const SmClip *
get_clip (const Events *events)
{
  const SmClip *clip = sm_editor_get_clip (events->editor);

  return clip && clip->frame_count ==
                     sm_count_wanted_frames (sm_editor_get_selected (events->editor, "clips"))
             ? clip
             : NULL;
}

/* Sets a byte of @marks for each frame that has the event. Frames that are not yet settled count
 * before the moments. */
static void
mark_frames (const Events *events, const SmClip *clip, const gchar *name, guint8 *marks)
{
  JsonObject *entry = sm_editor_get_selected (events->editor, "clips");
  JsonArray  *frames = sm_json_array (sm_json_object (entry, "events"), name);
  JsonArray  *moments = sm_json_array (sm_json_object (entry, "moments"), name);

  for (guint i = 0; i < sm_json_length (frames ? frames : moments); i++)
    {
      gint frame = frames ? sm_json_int_at (frames, i, 0)
                          : sm_clip_find_frame (clip, entry,
                                                sm_json_as_number (sm_json_element (moments, i)));

      marks[CLAMP (frame, 0, clip->frame_count - 1)] = TRUE;
    }
}

static void
toggle (Events *events, gint frame)
{
  const SmClip      *clip = get_clip (events);
  g_autofree gchar  *name = g_strstrip (g_strdup (get_name (events)));
  g_autofree guint8 *marks = NULL;
  JsonObject        *given;
  JsonArray         *frames;
  JsonNode          *value;

  if (! clip || ! *name)
    {
      gtk_widget_error_bell (events->strip);
      return;
    }

  frame = CLAMP (frame, 0, clip->frame_count - 1);
  marks = g_new0 (guint8, clip->frame_count);
  mark_frames (events, clip, name, marks);
  marks[frame] = ! marks[frame];

  given = json_object_new ();
  frames = sm_json_add_array (given, name);
  for (gint i = 0; i < clip->frame_count; i++)
    if (marks[i])
      json_array_add_int_element (frames, i);
  value = json_node_new (JSON_NODE_OBJECT);
  json_node_take_object (value, given);
  sm_editor_set (events->editor, "clips", "events", value);
  sm_transport_seek (events->transport, frame);
}

/* The named event fills its frames, and any other is a dot. */
static void
draw_frame (cairo_t            *cr,
            const GdkRectangle *rect,
            const GdkRGBA      *color,
            gboolean            own,
            gboolean            other)
{
  cairo_set_source_rgba (cr, color->red, color->green, color->blue, own ? 0.8 : 0.15);
  gdk_cairo_rectangle (cr, rect);
  cairo_fill (cr);

  gdk_cairo_set_source_rgba (cr, color);
  if (other)
    cairo_arc (cr, rect->x + rect->width / 2.0, rect->y + rect->height / 2.0, DOT_RADIUS, 0,
               2 * G_PI);
  cairo_fill (cr);
}

/* The frame that shows is underlined. */
static gboolean
draw (GtkWidget *strip, cairo_t *cr, Events *events)
{
  GtkStyleContext *style = gtk_widget_get_style_context (strip);
  const SmClip    *clip = get_clip (events);
  gint             count = clip ? clip->frame_count : 0;
  gint             width = gtk_widget_get_allocated_width (strip),
       height = gtk_widget_get_allocated_height (strip);
  g_autofree guint8    *own = g_new0 (guint8, count);
  g_autofree guint8    *any = g_new0 (guint8, count);
  g_autoptr (GPtrArray) names = sm_recipe_list_events (sm_editor_get_recipe (events->editor));
  GdkRGBA               color;

  if (! clip)
    return GDK_EVENT_PROPAGATE;

  mark_frames (events, clip, get_name (events), own);
  for (guint i = 0; i < names->len; i++)
    mark_frames (events, clip, names->pdata[i], any);

  gtk_style_context_get_color (style, gtk_style_context_get_state (style), &color);
  for (gint i = 0; i < count; i++)
    {
      GdkRectangle rect = { i * width / count, GAP, MAX (width / count - GAP, 1),
                            height - 4 * GAP };

      draw_frame (cr, &rect, &color, own[i], any[i] && ! own[i]);
      if (i == sm_transport_get_frame (events->transport))
        cairo_rectangle (cr, rect.x, height - 2 * GAP, rect.width, GAP);
      cairo_fill (cr);
    }

  if (gtk_widget_has_visible_focus (strip))
    gtk_render_focus (style, cr, 0, 0, width, height);

  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_press (GtkWidget *strip, GdkEventButton *event, Events *events)
{
  const SmClip *clip = get_clip (events);

  gtk_widget_grab_focus (strip);
  if (clip && event->type == GDK_BUTTON_PRESS && event->button == GDK_BUTTON_PRIMARY)
    toggle (events, floor (event->x * clip->frame_count / gtk_widget_get_allocated_width (strip)));

  return GDK_EVENT_STOP;
}

static gboolean
on_key (GtkWidget *strip, GdkEventKey *event, Events *events)
{
  gint frame = sm_transport_get_frame (events->transport);

  if (event->keyval == GDK_KEY_space)
    toggle (events, frame);
  else if (event->keyval == GDK_KEY_Left || event->keyval == GDK_KEY_Right)
    sm_transport_seek (events->transport, frame + (event->keyval == GDK_KEY_Left ? -1 : 1));
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

void
sm_list_show_events (GtkComboBoxText *list, gint first, const GPtrArray *names)
{
  GtkTreeModel *store = gtk_combo_box_get_model (GTK_COMBO_BOX (list));
  GtkTreeIter   row;
  guint         same = 0;

  while (gtk_tree_model_iter_nth_child (store, &row, NULL, first + (gint) same))
    {
      g_autofree gchar *name = NULL;

      gtk_tree_model_get (store, &row, 0, &name, -1);
      if (same < names->len && g_str_equal (name, names->pdata[same]))
        same++;
      else
        gtk_list_store_remove (GTK_LIST_STORE (store), &row);
    }

  for (guint i = same; i < names->len; i++)
    gtk_combo_box_text_append (list, names->pdata[i], names->pdata[i]);
}

static void
follow_editor (Events *events)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_events (sm_editor_get_recipe (events->editor));

  sm_list_show_events (GTK_COMBO_BOX_TEXT (events->names), 0, names);
  gtk_widget_set_visible (events->box,
                          sm_editor_get_preview_mode (events->editor) != SM_PREVIEW_PLAIN);
  gtk_widget_queue_draw (events->strip);
}

GtkWidget *
sm_character_events_new (SmEditor *editor, SmTransport *transport)
{
  Events *events = g_new (Events, 1);

  *events = (Events) {
    editor,
    transport,
    .names = gtk_combo_box_text_new_with_entry (),
    .strip = g_object_new (GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "can-focus", TRUE, "events",
                           GDK_BUTTON_PRESS_MASK, "tooltip-text",
                           _ ("Each box is a frame. Click one to set or clear the event there "
                              "(Left, Right, Space). A dot is another event"),
                           NULL),
  };

  g_object_set (gtk_bin_get_child (GTK_BIN (events->names)), "text", SM_HIT_EVENT, "width-chars",
                NAME_CHARACTERS, NULL);
  gtk_widget_set_tooltip_text (events->names, _ ("Choose an event, or type the name of a new one"));
  events->box = sm_box_new (GTK_ORIENTATION_HORIZONTAL, SM_DIALOG_SPACING,
                            sm_label_new (_ ("Mar_k event"), events->names), events->names, NULL);

  /* Beside the art of drawings, the frames need a row of their own to be wide enough to click. */
  if (sm_editor_is_drawn (editor))
    gtk_widget_set_size_request (events->strip, -1, STRIP_HEIGHT);
  events->box = sm_box_new (sm_editor_is_drawn (editor) ? GTK_ORIENTATION_VERTICAL
                                                        : GTK_ORIENTATION_HORIZONTAL,
                            SM_DIALOG_SPACING, events->strip, events->box, NULL);
  gtk_widget_show_all (events->box);
  gtk_widget_set_no_show_all (events->box, TRUE);
  g_object_set_data_full (G_OBJECT (events->box), "skinmap-events", events, g_free);

  g_signal_connect (events->strip, "draw", G_CALLBACK (draw), events);
  g_signal_connect (events->strip, "button-press-event", G_CALLBACK (on_press), events);
  g_signal_connect (events->strip, "key-press-event", G_CALLBACK (on_key), events);
  g_signal_connect_object (transport, "moved", G_CALLBACK (gtk_widget_queue_draw), events->strip,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (events->names, "changed", G_CALLBACK (gtk_widget_queue_draw),
                           events->strip, G_CONNECT_SWAPPED);
  sm_editor_watch (editor, events->box, G_CALLBACK (follow_editor), events);

  return events->box;
}

static void
select_clip (GtkComboBox *list, SmEditor *editor)
{
  if (gtk_combo_box_get_active_id (list))
    sm_editor_select (editor, "clips", gtk_combo_box_get_active_id (list));
}

static void
show_clips (GtkComboBoxText *list, SmEditor *editor)
{
  g_autoptr (GPtrArray) names = sm_editor_list (editor, "clips");

  g_signal_handlers_block_by_func (list, select_clip, editor);
  sm_list_show_events (list, 0, names);
  gtk_combo_box_set_active_id (GTK_COMBO_BOX (list), sm_editor_get_selected_name (editor, "clips"));
  g_signal_handlers_unblock_by_func (list, select_clip, editor);
  gtk_widget_set_visible (
      GTK_WIDGET (list), names->len > 1 && sm_editor_get_preview_mode (editor) != SM_PREVIEW_PLAIN);
}

GtkWidget *
sm_character_clip_chooser_new (SmEditor *editor)
{
  GtkWidget *list = sm_name_list_new ();

  gtk_widget_set_tooltip_text (list, _ ("The clip that plays, and whose events are marked"));
  gtk_widget_set_no_show_all (list, TRUE);
  g_signal_connect (list, "changed", G_CALLBACK (select_clip), editor);
  sm_editor_watch (editor, list, G_CALLBACK (show_clips), list);

  return list;
}
