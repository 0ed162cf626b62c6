/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/window.h"

#include <glib/gi18n-lib.h>

#include "core/io/file.h"
#include "plugin/gimp/documents/learn-sheets.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/layers.h"
#include "ui/clip-bar.h"
#include "ui/grid-form.h"
#include "ui/transport.h"
#include "ui/view-bar.h"
#include "plugin/live/studio-widgets.h"
#include "plugin/live/game-switch.h"

#define RESPONSE_SAVE   1
#define RESPONSE_UPDATE 2

/* In pixels. */
#define WINDOW_WIDTH      400
#define STUDIO_WIDTH      640 /* with a character's tools and materials */
#define WINDOW_HEIGHT     640
#define MIN_CANVAS_HEIGHT 96
#define DOCK_WIDTH        236 /* of GIMP's right dock, as it starts */

typedef struct
{
  SmCall        *call;
  SmLiveSprites *live;
  SmDialog      *dialog;

  GtkWidget   *input_pickers;
  GtkWidget   *pass_pickers;
  SmCanvas    *canvas;
  SmTransport *transport;
  SmGridForm   grid;
  SmClipBar   *clips;
  GtkWidget   *status;
  GtkWidget   *warning;
  GtkWidget   *ghost;
  GtkWidget   *gear;
  GtkWidget   *update;
  GtkWidget   *game_switch;

  /* The tools and the panel are there once a character has been shown. */
  SmStudioHost     host;
  GtkWidget       *beside_canvas;
  SmToolBar       *tools;
  SmMaterialPanel *panel;

  SmRaster *body; /* the drawn sheet that a learned map dresses, or NULL */

  GMainLoop *loop;
  GPtrArray *listed; /* the layers that the pickers know */
  guint      pending_configure;
  gboolean   rebuilding;
  GFile     *saved;
} Window;

/* A learned map covers its whole frames, so its ghost would be a gray square. The body that the
 * outfit is drawn for shows in its place. */
static SmRaster *
crop_body (const Window *window, gint frame)
{
  const SmLiveSprites *live = window->live;
  SmRect cell = sm_grid_frame (&live->sheet, sm_playlist_cell (&live->playlist, 0, frame), 1);

  if (! window->body || window->body->width != live->sheet.width ||
      window->body->height != live->sheet.height || live->lookup.downscale > 1)
    return NULL;

  return sm_raster_crop (window->body, &cell, NULL);
}

static void
show_frame (gpointer data)
{
  Window              *window = data;
  gboolean             ghost = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (window->ghost));
  g_autoptr (SmRaster) body = NULL;
  g_autoptr (SmRaster) sprite = NULL;
  g_autoptr (GError)   error = NULL;
  gint                 frame;

  if (! window->live->sprites)
    return;

  frame = MIN (sm_transport_get_frame (window->transport), window->live->playlist.frame_count - 1);
  body = ghost ? crop_body (window, frame) : NULL;
  sprite = sm_live_sprites_get_frame (window->live, frame, ghost && ! body, &error);
  if (sprite && window->panel)
    {
      sm_material_panel_mark (window->panel, frame, sprite);
      sm_tool_bar_mark (window->tools, sprite);
    }
  sm_game_switch_mark (window->game_switch, frame);
  sm_canvas_set_backdrop (window->canvas, body);
  if (sprite)
    sm_canvas_set_raster (window->canvas, sprite);
  else
    sm_canvas_set_message (window->canvas, error->message);
}

/* A column beside the picture scrolls where More Options leaves it too little height. */
static GtkContainer *
add_column (Window *window, gint position)
{
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "hexpand",
                    FALSE, "propagate-natural-width", TRUE, "child", column, NULL);

  gtk_container_add_with_properties (GTK_CONTAINER (window->beside_canvas), scroller, "position",
                                     position, NULL);
  gtk_widget_show_all (scroller);

  return GTK_CONTAINER (column);
}

static void
show_studio (Window *window)
{
  sm_studio_update (&window->host.studio);
  gtk_widget_set_visible (window->update, window->host.studio.maker != NULL);
  sm_gear_menu_show (window->gear, window->host.studio.maker);
  sm_game_switch_update (window->game_switch);
  if (! window->panel && window->live->map->character)
    {
      window->panel = sm_material_panel_new (&window->host, add_column (window, -1));
      window->tools = sm_tool_bar_new (&window->host, window->panel, add_column (window, 0));
    }
  if (! window->panel)
    return;

  sm_tool_bar_show (window->tools);
  sm_material_panel_show (window->panel);
}

static void
show_sprites (gpointer data)
{
  Window              *window = data;
  const SmLiveSprites *live = window->live;

  show_studio (window);
  sm_dialog_show_report (window->dialog, NULL, live->report);
  gtk_widget_set_visible (window->warning, live->report->warnings->len > 0);
  gtk_widget_set_sensitive (window->grid.widget, live->sprites && ! live->map->character);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (window->dialog->window), RESPONSE_SAVE,
                                     live->sprites != NULL);
  if (! live->sprites)
    {
      sm_canvas_set_message (window->canvas, live->error->message);
      return;
    }

  sm_transport_set_animation (window->transport, live->playlist.frame_count, live->playlist.fps,
                              live->playlist.durations);
  sm_clip_bar_show (window->clips, live->record, &live->playlist);
  sm_grid_form_show (&window->grid, &live->sheet, ! live->settings.inputs.picked.each_layer);
  show_frame (window);
}

static gboolean
poll_layers (gpointer data)
{
  Window *window = data;

  if (sm_live_sprites_poll (window->live))
    show_sprites (window);

  return G_SOURCE_CONTINUE;
}

static gboolean
configure (gpointer data)
{
  Window        *window = data;
  SmLiveSettings settings;

  sm_call_read_arguments (window->call);
  settings = *(const SmLiveSettings *) window->call->arguments;
  settings.by_clip = TRUE;

  /* A picker goes blank when its layer is deleted; the preview waits for undo. */
  if (! settings.inputs.picked.map)
    settings.inputs.picked.map = window->live->settings.inputs.picked.map;
  if (! settings.inputs.picked.skin && window->live->settings.inputs.picked.skin &&
      ! sm_drawable_exists (window->live->settings.inputs.picked.skin))
    settings.inputs.picked.skin = window->live->settings.inputs.picked.skin;

  sm_live_sprites_configure (window->live, &settings);
  g_clear_pointer (&window->body, sm_raster_unref);
  window->body = sm_learned_body_read (settings.inputs.picked.map, settings.inputs.picked.skin);
  show_sprites (window);
  window->pending_configure = 0;

  return G_SOURCE_REMOVE;
}

static void
queue_configure (Window *window)
{
  if (! window->pending_configure && ! window->rebuilding)
    window->pending_configure = g_idle_add (configure, window);
}

static void
on_grid_edited (gpointer data, const SmSheet *grid)
{
  Window *window = data;

  window->rebuilding = TRUE;
  g_object_set (window->call->config, "frame-width", 0, "frame-height", 0, "frame-count", 0, "fps",
                0.0, NULL);
  window->rebuilding = FALSE;
  sm_live_sprites_set_grid (window->live, grid);
  show_sprites (window);
}

static void
on_clip_chosen (Window *window, const gchar *clip, const gchar *direction)
{
  window->rebuilding = TRUE;
  g_object_set (window->call->config, "clip", clip, "direction", direction, NULL);
  window->rebuilding = FALSE;
  sm_live_sprites_choose (window->live, clip, direction);
  show_sprites (window);
}

static void
on_hovered (Window *window, gint x, gint y)
{
  SmLiveSprites    *live = window->live;
  g_autofree gchar *text = NULL;
  gint              column, row;

  if (x >= 0 && sm_live_sprites_find_texel (live, sm_transport_get_frame (window->transport), x, y,
                                            &column, &row))
    text = g_strdup_printf (_ ("Skin at %d, %d"), column, row);

  if (! g_str_equal (text ? text : "", gtk_label_get_text (GTK_LABEL (window->status))))
    gtk_label_set_text (GTK_LABEL (window->status), text);
}

static GPtrArray *
list_open_layers (void)
{
  g_autofree GimpImage **images = gimp_get_images ();
  GPtrArray             *layers = g_ptr_array_new ();

  for (gint i = 0; images[i]; i++)
    g_ptr_array_extend_and_steal (layers, sm_image_list_layers (images[i]));

  return layers;
}

static void
fill (GtkWidget *holder, GtkWidget *form)
{
  gtk_container_add (GTK_CONTAINER (holder), form);
  gtk_widget_show_all (form);
}

/* Pickers list the layers of the moment when they are made, so they are made anew when the
 * artist comes back to the window with others. */
static void
refresh_inputs (Window *window)
{
  static const gchar *const names[] = { "map", "skin", "shading", "normals" };
  const SmLiveSettings     *settings = &window->live->settings;
  GimpDrawable             *chosen[] = { settings->inputs.picked.map, settings->inputs.picked.skin,
                                         settings->inputs.picked.shading, settings->inputs.picked.normals };
  g_autoptr (GPtrArray)     old = g_steal_pointer (&window->listed);

  window->listed = list_open_layers ();
  if (old && old->len == window->listed->len &&
      (old->len == 0 ||
       memcmp (old->pdata, window->listed->pdata, old->len * sizeof (gpointer)) == 0))
    return;

  window->rebuilding = TRUE;
  if (old)
    {
      gtk_widget_destroy (gtk_bin_get_child (GTK_BIN (window->input_pickers)));
      gtk_widget_destroy (gtk_bin_get_child (GTK_BIN (window->pass_pickers)));
    }
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      if (! g_ptr_array_find (window->listed, chosen[i], NULL))
        chosen[i] = NULL;
      g_object_set (window->call->config, names[i], chosen[i], NULL);
    }

  g_clear_object (&window->dialog->labels);
  fill (window->input_pickers, sm_dialog_form (window->dialog, "map", "skin", "style", NULL));
  g_clear_object (&window->dialog->labels);
  fill (window->pass_pickers,
        sm_dialog_form (window->dialog, "light-angle", "light-height", "shading", "normals", NULL));
  window->rebuilding = FALSE;

  if (old && settings->inputs.picked.each_layer)
    queue_configure (window);
}

static gboolean
on_return (Window *window, const GdkEvent *event)
{
  if (event->type == GDK_FOCUS_CHANGE)
    sm_live_sprites_doubt (window->live);
  refresh_inputs (window);

  return GDK_EVENT_PROPAGATE;
}

static GFile *
ask_for_file (const Window *window)
{
  g_autoptr (GtkFileChooserNative) native =
      gtk_file_chooser_native_new (_ ("Save as GIF or WebP"), GTK_WINDOW (window->dialog->window),
                                   GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  GtkFileChooser   *chooser = GTK_FILE_CHOOSER (native);
  g_autoptr (GFile) skin = gimp_image_get_file (window->live->skin->image);
  g_autoptr (GFile) folder = skin ? g_file_get_parent (skin) : NULL;

  gtk_file_chooser_set_do_overwrite_confirmation (chooser, TRUE);
  if (folder)
    gtk_file_chooser_set_current_folder_file (chooser, folder, NULL);
  if (window->saved)
    gtk_file_chooser_set_file (chooser, window->saved, NULL);
  else
    gtk_file_chooser_set_current_name (chooser, "animation.gif");

  if (gtk_native_dialog_run (GTK_NATIVE_DIALOG (native)) != GTK_RESPONSE_ACCEPT)
    return NULL;

  return gtk_file_chooser_get_file (chooser);
}

static void
save (Window *window)
{
  SmLiveSprites     *live = window->live;
  g_autoptr (GFile)  file = ask_for_file (window);
  g_autoptr (GError) error = NULL;

  if (! file)
    return;

  /* The preview lived on while the file was being chosen. */
  if (live->sprites &&
      sm_live_sprites_save (live, file, sm_transport_get_clock (window->transport), &error))
    {
      g_autofree gchar *name = sm_file_display_name (file);

      sm_report_note (window->call->report, _ ("Saved “%s”."), name);
      g_set_object (&window->saved, file);
      return;
    }

  sm_dialog_tell (window->dialog, GTK_MESSAGE_ERROR, _ ("The animation was not saved"),
                  (error ? error : live->error)->message);
}

static void
update_sheet (Window *window)
{
  g_autoptr (GError) error = NULL;

  if (window->host.studio.maker && ! sm_studio_update_sheet (&window->host.studio, &error))
    sm_dialog_tell (window->dialog, GTK_MESSAGE_ERROR, _ ("The sheet was not updated"),
                    error->message);
}

static void
on_response (Window *window, gint response)
{
  if (response == RESPONSE_SAVE)
    save (window);
  else if (response == RESPONSE_UPDATE)
    update_sheet (window);
  else if (response != GTK_RESPONSE_HELP)
    g_main_loop_quit (window->loop);
}

static void
add_page (Window *window, GtkWidget *notebook, const gchar *title, GtkWidget *page)
{
  gtk_container_set_border_width (GTK_CONTAINER (page), SM_DIALOG_SPACING);
  gtk_notebook_append_page (GTK_NOTEBOOK (notebook), page, gtk_label_new (title));
  g_clear_object (&window->dialog->labels);
}

/* In pages, so that the window stays small enough to keep beside the canvas. */
static GtkWidget *
create_options (Window *window)
{
  SmDialog  *dialog = window->dialog;
  GtkWidget *notebook = gtk_notebook_new ();
  GtkWidget *fold = sm_dialog_fold (dialog, notebook);
  GtkWidget *frames = gtk_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING);
  GtkWidget *skin;

  gtk_notebook_set_scrollable (GTK_NOTEBOOK (notebook), TRUE);
  sm_grid_form_init (&window->grid, on_grid_edited, window);
  gtk_grid_attach (GTK_GRID (window->grid.widget), sm_dialog_form (dialog, "each-layer", NULL), 0,
                   2, 3, 1);
  sm_transport_move_settings (window->transport, GTK_CONTAINER (frames));
  gtk_container_add (GTK_CONTAINER (frames), window->grid.widget);
  add_page (window, notebook, _ ("Frames"), frames);

  window->ghost = gtk_check_button_new_with_mnemonic (_ ("Show _unpainted parts"));
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (window->ghost), TRUE);
  gtk_widget_set_tooltip_text (
      window->ghost, _ ("Show pale gray where the skin is transparent. The gray is never saved"));
  skin = sm_dialog_form (dialog, "follow", "skin-bounds", "wrap", NULL);
  gtk_grid_attach_next_to (GTK_GRID (skin), window->ghost, NULL, GTK_POS_BOTTOM, 2, 1);
  add_page (window, notebook, _ ("Skin"), skin);

  add_page (window, notebook, _ ("Style"),
            sm_dialog_form (dialog, "outline", "bands", "palette", "colors", NULL));
  add_page (window, notebook, _ ("Light"), window->pass_pickers);
  add_page (
      window, notebook, _ ("Coordinates"),
      sm_dialog_form (dialog, "coordinates", "gradient-width", "gradient-height", "origin", NULL));
  add_page (window, notebook, _ ("Map"),
            sm_dialog_form (dialog, "coverage", "edges", "transfer", NULL));
  add_page (window, notebook, _ ("Quality"),
            sm_dialog_form (dialog, "sampling", "repair", "downscale", NULL));

  /* The picture gives way, not the bottom of the screen. */
  gtk_expander_set_resize_toplevel (GTK_EXPANDER (fold), FALSE);

  return fold;
}

/* In the middle, where dialogs open, it would cover the skin; at the edge, the gear's eye icons. */
static void
place_beside_canvas (GtkWindow *toplevel, gint wanted_width)
{
  GdkDisplay  *display = gdk_display_get_default ();
  GdkRectangle area;
  gint         x, y, width, height;

  gdk_device_get_position (gdk_seat_get_pointer (gdk_display_get_default_seat (display)), NULL, &x,
                           &y);
  gdk_monitor_get_workarea (gdk_display_get_monitor_at_point (display, x, y), &area);
  gtk_window_set_default_size (toplevel, wanted_width, WINDOW_HEIGHT);
  gtk_window_get_size (toplevel, &width, &height);
  gtk_window_set_position (toplevel, GTK_WIN_POS_NONE);

  /* High enough to leave room for More Options. */
  gtk_window_move (toplevel, area.x + MAX (area.width - DOCK_WIDTH - width, 0),
                   area.y + MAX (area.height - height, 0) / 4);
}

static void
create_widgets (Window *window)
{
  SmDialog  *dialog = window->dialog;
  GtkWidget *save_button;

  window->update =
      gtk_dialog_add_button (GTK_DIALOG (dialog->window), _ ("Update Sheet"), RESPONSE_UPDATE);
  gtk_widget_set_tooltip_text (
      window->update, _ ("Dress the sprites in the character’s image in the skin as it is now"));
  save_button =
      gtk_dialog_add_button (GTK_DIALOG (dialog->window), _ ("_Save Animation…"), RESPONSE_SAVE);
  gtk_dialog_add_button (GTK_DIALOG (dialog->window), _ ("_Close"), GTK_RESPONSE_CLOSE);

  /* Four buttons as wide as this one would widen the window. */
  if (GTK_IS_BUTTON_BOX (gtk_widget_get_parent (save_button)))
    gtk_button_box_set_child_non_homogeneous (GTK_BUTTON_BOX (gtk_widget_get_parent (save_button)),
                                              save_button, TRUE);

  window->input_pickers = g_object_new (GTK_TYPE_FRAME, "shadow-type", GTK_SHADOW_NONE, NULL);
  window->pass_pickers = g_object_new (GTK_TYPE_FRAME, "shadow-type", GTK_SHADOW_NONE, NULL);
  window->warning = sm_dialog_status (dialog);
  window->clips = SM_CLIP_BAR (sm_clip_bar_new ());
  window->canvas = g_object_new (SM_TYPE_CANVAS, NULL);
  window->transport = SM_TRANSPORT (sm_transport_new (FALSE));
  window->status = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                 "hexpand", TRUE, NULL);

  window->beside_canvas =
      sm_box_new (GTK_ORIENTATION_HORIZONTAL, SM_DIALOG_SPACING, window->canvas, NULL);
  window->host = (SmStudioHost) { { window->live }, dialog,     window->canvas, window->transport,
                                  show_sprites,     show_frame, window };

  window->gear = sm_gear_menu_new (&window->host);

  window->game_switch = sm_game_switch_new (&window->host);
  gtk_widget_set_vexpand (window->beside_canvas, TRUE);
  gtk_widget_set_size_request (GTK_WIDGET (window->canvas), -1, MIN_CANVAS_HEIGHT);
  sm_dialog_add (dialog, window->input_pickers);
  sm_dialog_add (dialog, GTK_WIDGET (window->clips));
  sm_dialog_add (dialog, window->beside_canvas);
  sm_dialog_add (dialog,
                 sm_box_new (GTK_ORIENTATION_HORIZONTAL, 0, sm_view_bar_new (window->canvas),
                             window->status, window->game_switch, window->gear, NULL));
  sm_dialog_add (dialog, window->warning);
  sm_dialog_add (dialog, GTK_WIDGET (window->transport));
  sm_dialog_add (dialog, create_options (window));
  gtk_widget_show_all (dialog->content);
  gtk_widget_grab_focus (GTK_WIDGET (window->canvas));
}

static void
connect_signals (Window *window)
{
  GtkWidget *toplevel = window->dialog->window;

  window->live->changed = show_sprites;
  window->live->changed_data = window;
  sm_transport_bind_keys (window->transport, GTK_WINDOW (toplevel));
  g_signal_connect_swapped (window->transport, "moved", G_CALLBACK (show_frame), window);
  g_signal_connect_swapped (window->ghost, "toggled", G_CALLBACK (show_frame), window);
  g_signal_connect_swapped (window->canvas, "hovered", G_CALLBACK (on_hovered), window);
  g_signal_connect_swapped (window->clips, "chosen", G_CALLBACK (on_clip_chosen), window);
  g_signal_connect_swapped (window->call->config, "notify", G_CALLBACK (queue_configure), window);
  g_signal_connect_swapped (toplevel, "response", G_CALLBACK (on_response), window);
  g_signal_connect_swapped (toplevel, "enter-notify-event", G_CALLBACK (on_return), window);
  g_signal_connect_swapped (toplevel, "focus-in-event", G_CALLBACK (on_return), window);
}

void
sm_preview_window_run (SmCall *call, SmLiveSprites *live)
{
  Window window = { call, live,
                    sm_dialog_new_modeless (call->config, call->description->groups,
                                            sm_layer_suits_argument),
                    .loop = g_main_loop_new (NULL, FALSE) };
  guint  poll;

  sm_images_defer_deletion ();
  create_widgets (&window);
  configure (&window);
  refresh_inputs (&window);
  connect_signals (&window);
  show_frame (&window);
  sm_transport_set_playing (window.transport, TRUE);
  place_beside_canvas (GTK_WINDOW (window.dialog->window),
                       window.panel ? STUDIO_WIDTH : WINDOW_WIDTH);
  gtk_widget_show (window.dialog->window);

  poll = g_timeout_add (SM_MONITOR_INTERVAL, poll_layers, &window);
  g_main_loop_run (window.loop);
  g_source_remove (poll);
  live->changed = NULL;

  g_signal_handlers_disconnect_by_data (call->config, &window);
  g_signal_handlers_disconnect_by_data (window.clips, &window);
  g_signal_handlers_disconnect_by_data (window.canvas, &window);
  g_signal_handlers_disconnect_by_data (window.dialog->window, &window);
  g_clear_handle_id (&window.pending_configure, g_source_remove);
  g_clear_pointer (&window.tools, sm_tool_bar_free);
  g_clear_pointer (&window.panel, sm_material_panel_free);
  sm_studio_clear (&window.host.studio);
  sm_dialog_free (window.dialog);
  sm_images_delete_deferred ();
  g_clear_object (&window.saved);
  g_clear_pointer (&window.body, sm_raster_unref);
  g_ptr_array_unref (window.listed);
  g_main_loop_unref (window.loop);
}
