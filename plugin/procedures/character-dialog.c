/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/procedures/character-dialog.h"

#include <glib/gi18n-lib.h>

#include "ui/character-widgets.h"
#include "ui/drawn-art.h"

#define SPACING (2 * SM_DIALOG_SPACING)

/* With its frame, the window fits a screen of 1366 × 768. */
#define DEFAULT_WIDTH  1300
#define DEFAULT_HEIGHT 690

/* Three lines, so that the preview keeps its zoom when a warning comes or goes. */
#define STATUS_HEIGHT 52

#if SM_HAVE_MODELS
static const struct
{
  const gchar *title;
  GtkWidget *(*build) (SmEditor *editor);
} model_pages[] = {
  { N_ ("Clips"), sm_character_clips_new },
  { N_ ("Parts"), sm_character_parts_new },
  { N_ ("Look"), sm_character_look_new },
  { N_ ("Props"), sm_character_props_new },
  { N_ ("Bones"), sm_character_bones_new },
  { N_ ("Game"), sm_character_game_new },
  { N_ ("More Options"), sm_character_rare_settings_new },
};
#endif

typedef struct
{
  SmDialog  *dialog;
  SmEditor  *editor;
  GtkWidget *copy;

  /* Both boxes hold what is built anew for each kind of source. */
  GtkWidget *pages;
  GtkWidget *view;
  gboolean   is_drawn;
  gboolean   wants_new;
} State;

static gchar *
describe (const SmMaker *maker)
{
  const SmRecord   *record = maker->record;
  const SmMeasures *measures = &maker->blueprint->measures;
  gint              count = 0;

  for (guint i = 0; i < record->clips->len; i++)
    for (gint direction = 0; direction < sm_record_count_directions (record); direction++)
      count += sm_clip_count_frames (record->clips->pdata[i], direction);

  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%d frame of %d × %d, on a sheet of %d × %d.",
                   "%d frames of %d × %d, on a sheet of %d × %d.", count),
      count, measures->cell[0], measures->cell[1], measures->sheet[0], measures->sheet[1]);
}

static void
show_status (State *state)
{
  const SmMaker       *maker = sm_editor_get_outcome (state->editor)->maker;
  JsonObject          *clips = sm_json_object (sm_editor_get_recipe (state->editor), "clips");
  g_autofree gchar    *summary = maker ? describe (maker) : NULL;
  g_autoptr (SmReport) report = sm_report_new ();

  gtk_widget_set_sensitive (state->copy, maker != NULL);
  sm_report_merge (report, sm_editor_get_cautions (state->editor), NULL);
  sm_report_merge (report, sm_editor_get_report (state->editor), NULL);

  if (sm_editor_is_busy (state->editor))
    sm_dialog_show_busy (state->dialog, _ ("Working…"));
  else if (sm_editor_awaits_folder (state->editor))
    sm_dialog_show_hint (state->dialog, _ ("Press Enter to read the drawings in this folder."),
                         TRUE);
  else if (maker && clips && json_object_get_size (clips) == 0)
    sm_dialog_show_hint (state->dialog,
                         state->is_drawn ? _ ("Add a clip.") : _ ("Tick the clips to render."),
                         FALSE);
  else if (sm_editor_get_error (state->editor))
    sm_dialog_show_error (state->dialog, sm_editor_get_error (state->editor));
  else if (maker)
    sm_dialog_show_report (state->dialog, summary, report);
  else
    sm_dialog_show_hint (state->dialog, "", FALSE);
}

/* What is being typed counts, and OK waits for its outcome. */
static void
prepare_ok (gpointer data)
{
  State *state = data;

  sm_finish_typing (
      gtk_dialog_get_widget_for_response (GTK_DIALOG (state->dialog->window), GTK_RESPONSE_OK));
  sm_editor_confirm_folder (state->editor);
  if (sm_editor_is_busy (state->editor))
    sm_dialog_hold_ok (state->dialog);
}

static void
tell_refusal (State *state, const gchar *reason)
{
  sm_dialog_tell (state->dialog, GTK_MESSAGE_ERROR, _ ("The file was not added"), reason);
}

static void
copy_recipe (State *state)
{
  GtkClipboard     *clipboard = gtk_widget_get_clipboard (state->copy, GDK_SELECTION_CLIPBOARD);
  g_autofree gchar *text = sm_json_to_string (sm_editor_get_recipe (state->editor), TRUE);

  gtk_clipboard_set_text (clipboard, text, -1);
  gtk_clipboard_store (clipboard);
}

static void
leave_for_new (State *state)
{
  state->wants_new = TRUE;
  gtk_dialog_response (GTK_DIALOG (state->dialog->window), GTK_RESPONSE_CANCEL);
}

/* The pages' own controls use up the letters, so Alt and a digit turns to a page. */
static gboolean
turn_page (GtkNotebook *notebook, GdkEventKey *event)
{
  gint page = g_unichar_digit_value (gdk_keyval_to_unicode (event->keyval)) - 1;

  if (! (event->state & GDK_MOD1_MASK) || page < 0 || page >= gtk_notebook_get_n_pages (notebook))
    return GDK_EVENT_PROPAGATE;

  gtk_widget_grab_focus (GTK_WIDGET (notebook));
  gtk_notebook_set_current_page (notebook, page);

  return GDK_EVENT_STOP;
}

static void
add_page (GtkNotebook *notebook, const gchar *title, GtkWidget *page)
{
  GtkWidget        *tab = gtk_label_new (title);
  g_autofree gchar *keys =
      gtk_accelerator_get_label (GDK_KEY_1 + gtk_notebook_get_n_pages (notebook), GDK_MOD1_MASK);

  gtk_container_set_border_width (GTK_CONTAINER (page), SM_DIALOG_SPACING);
  gtk_notebook_append_page (notebook, page, tab);
  gtk_widget_set_tooltip_text (tab, keys);
}

static void
build_for_model (State *state, GtkNotebook *notebook)
{
#if SM_HAVE_MODELS
  for (gsize i = 0; i < G_N_ELEMENTS (model_pages); i++)
    add_page (notebook, _ (model_pages[i].title), model_pages[i].build (state->editor));
  gtk_container_add (GTK_CONTAINER (state->view), sm_character_reload_bar_new (state->editor));
#endif
}

static void
build_for_drawings (State *state, GtkNotebook *notebook)
{
  GtkWidget *art = sm_art_view_new (state->editor);

  add_page (notebook, _ ("Clips"), sm_drawn_clips_new (state->editor, SM_ART_VIEW (art)));
  add_page (notebook, _ ("Grid"), sm_drawn_grid_new (state->editor, SM_ART_VIEW (art)));
  add_page (notebook, _ ("Look"), sm_character_look_new (state->editor));
  add_page (notebook, _ ("Game"), sm_character_game_new (state->editor));
  gtk_widget_set_hexpand (GTK_WIDGET (notebook), FALSE);
  gtk_container_add (GTK_CONTAINER (state->pages), art);
}

static void
empty_box (GtkWidget *box)
{
  g_autoptr (GList) children = gtk_container_get_children (GTK_CONTAINER (box));

  for (const GList *child = children; child; child = child->next)
    gtk_widget_destroy (child->data);
}

/* The window and the source's entry stay, so no key is lost when the kind of source changes. */
static void
build_body (State *state)
{
  GtkWidget   *window = state->dialog->window;
  GtkNotebook *notebook = g_object_new (GTK_TYPE_NOTEBOOK, "vexpand", TRUE, NULL);

  empty_box (state->pages);
  empty_box (state->view);
  state->is_drawn = sm_editor_is_drawn (state->editor);
  gtk_container_add (GTK_CONTAINER (state->pages), GTK_WIDGET (notebook));
  (state->is_drawn ? build_for_drawings : build_for_model) (state, notebook);
  gtk_container_add (GTK_CONTAINER (state->view), sm_character_view_new (state->editor));

  /* Spare width goes to the art, or else to the preview. */
  gtk_widget_set_hexpand (gtk_widget_get_parent (state->pages), state->is_drawn);
  gtk_widget_set_hexpand (gtk_widget_get_parent (state->view), ! state->is_drawn);
  gtk_widget_show_all (state->pages);
  gtk_widget_show_all (state->view);

  /* The keyboard would otherwise start in the source's entry, and hide the name of what is used. */
  if (sm_editor_get_start (state->editor)->base || sm_editor_get_start (state->editor)->sheet)
    g_signal_connect_object (window, "show", G_CALLBACK (gtk_widget_grab_focus), notebook,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "key-press-event", G_CALLBACK (turn_page), notebook,
                           G_CONNECT_SWAPPED);
}

static void
follow_editor (State *state)
{
  if (state->is_drawn != sm_editor_is_drawn (state->editor))
    build_body (state);
  show_status (state);
}

static void
build (State *state)
{
  SmDialog  *dialog = state->dialog;
  GtkWidget *status = sm_dialog_status (dialog);
  GtkWidget *settings, *preview;

  state->pages = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING);
  state->view = gtk_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING);
  settings =
      sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING,
                  sm_character_basics_new (state->editor, dialog->window), state->pages, NULL);
  preview = sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING, state->view, status, NULL);
  build_body (state);

  gtk_widget_set_size_request (status, -1, STATUS_HEIGHT);
  sm_dialog_add (dialog, sm_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING, settings, preview, NULL));
  state->copy = sm_dialog_add_button (dialog, _ ("Copy _Recipe"), G_CALLBACK (copy_recipe), state);
  gtk_widget_set_tooltip_text (state->copy,
                               _ ("Copy these settings as text, for a script’s “recipe”"));
  if (sm_editor_get_start (state->editor)->base)
    gtk_widget_set_tooltip_text (sm_dialog_add_button (dialog, _ ("_Start a New Character"),
                                                       G_CALLBACK (leave_for_new), state),
                                 _ ("Leave this character as it is, and make another"));
  gtk_window_set_default_size (GTK_WINDOW (dialog->window), DEFAULT_WIDTH, DEFAULT_HEIGHT);
}

SmMaker *
sm_character_dialog_run (SmCall                 *call,
                         const SmCharacterStart *start,
                         SmReport               *report,
                         gboolean               *wants_new)
{
  g_autoptr (SmEditor) editor = sm_editor_new (start);
  State                state = { .editor = editor };
  gboolean             accepted;

  state.dialog = sm_dialog_new_unbound (call->config, prepare_ok, &state);
  build (&state);
  sm_editor_watch (editor, state.dialog->window, G_CALLBACK (follow_editor), &state);
  g_signal_connect_swapped (editor, "refused", G_CALLBACK (tell_refusal), &state);
  accepted = sm_dialog_run (state.dialog);
  sm_dialog_free (state.dialog);
  *wants_new = state.wants_new;
  if (! accepted)
    return NULL;

  sm_report_merge (report, sm_editor_get_report (editor), NULL);

  return sm_maker_ref (sm_editor_get_outcome (editor)->maker);
}
