/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/procedures/character-dialog.h"

#include <glib/gi18n-lib.h>

#include "ui/character-widgets.h"

#define SPACING (2 * SM_DIALOG_SPACING)

/* With its frame, the window fits a screen of 1366 × 768. */
#define DEFAULT_WIDTH  1200
#define DEFAULT_HEIGHT 690

/* Three lines, so that the preview keeps its zoom when a warning comes or goes. */
#define STATUS_HEIGHT 52

static const struct
{
  const gchar *title;
  GtkWidget *(*build) (SmEditor *editor);
} pages[] = {
  { N_ ("Clips"), sm_character_clips_new },
  { N_ ("Parts"), sm_character_parts_new },
  { N_ ("Look"), sm_character_look_new },
  { N_ ("Props"), sm_character_props_new },
  { N_ ("Bones"), sm_character_bones_new },
  { N_ ("Game"), sm_character_game_new },
  { N_ ("More Options"), sm_character_rare_settings_new },
};

typedef struct
{
  SmDialog  *dialog;
  SmEditor  *editor;
  GtkWidget *copy;
  gboolean   wants_new;
} State;

static gchar *
describe (const SmStage *stage)
{
  const SmRecord   *record = stage->maker.record;
  const SmMeasures *measures = &stage->maker.blueprint->measures;
  gint              count = 0;

  for (guint i = 0; i < record->clips->len; i++)
    count += ((const SmClip *) record->clips->pdata[i])->frame_count *
             sm_record_count_directions (record);

  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%d frame of %d × %d, on a sheet of %d × %d.",
                   "%d frames of %d × %d, on a sheet of %d × %d.", count),
      count, measures->cell[0], measures->cell[1], measures->sheet[0], measures->sheet[1]);
}

static void
show_status (State *state)
{
  const SmStage       *stage = sm_editor_get_outcome (state->editor)->stage;
  JsonObject          *clips = sm_json_object (sm_editor_get_recipe (state->editor), "clips");
  g_autofree gchar    *summary = stage ? describe (stage) : NULL;
  g_autoptr (SmReport) report = sm_report_new ();

  gtk_widget_set_sensitive (state->copy, stage != NULL);
  sm_report_merge (report, sm_editor_get_cautions (state->editor), NULL);
  sm_report_merge (report, sm_editor_get_report (state->editor), NULL);

  if (sm_editor_get_drawings (state->editor))
    sm_dialog_show_hint (state->dialog, _ ("Press OK to go on with these drawings."), TRUE);
  else if (sm_editor_is_busy (state->editor))
    sm_dialog_show_busy (state->dialog, _ ("Working…"));
  else if (stage && clips && json_object_get_size (clips) == 0)
    sm_dialog_show_hint (state->dialog, _ ("Tick the clips to render."), FALSE);
  else if (sm_editor_get_error (state->editor))
    sm_dialog_show_error (state->dialog, sm_editor_get_error (state->editor));
  else if (stage)
    sm_dialog_show_report (state->dialog, summary, report);
  else
    sm_dialog_show_hint (state->dialog, "", FALSE);
}

/* What is being typed counts, and OK waits for its stage. */
static void
prepare_ok (gpointer data)
{
  State *state = data;

  sm_finish_typing (
      gtk_dialog_get_widget_for_response (GTK_DIALOG (state->dialog->window), GTK_RESPONSE_OK));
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

static GtkWidget *
build_pages (SmEditor *editor, GtkWidget *window)
{
  GtkWidget *notebook = g_object_new (GTK_TYPE_NOTEBOOK, "vexpand", TRUE, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      GtkWidget        *page = pages[i].build (editor), *tab = gtk_label_new (_ (pages[i].title));
      g_autofree gchar *keys = gtk_accelerator_get_label (GDK_KEY_1 + i, GDK_MOD1_MASK);

      gtk_container_set_border_width (GTK_CONTAINER (page), SM_DIALOG_SPACING);
      gtk_notebook_append_page (GTK_NOTEBOOK (notebook), page, tab);
      gtk_widget_set_tooltip_text (tab, keys);
    }

  /* The keyboard would otherwise start in the model's entry, and hide the stored one's name. */
  if (sm_editor_get_start (editor)->base)
    g_signal_connect_swapped (window, "show", G_CALLBACK (gtk_widget_grab_focus), notebook);
  g_signal_connect_swapped (window, "key-press-event", G_CALLBACK (turn_page), notebook);

  return notebook;
}

static void
build (State *state)
{
  SmDialog  *dialog = state->dialog;
  GtkWidget *status = sm_dialog_status (dialog);
  GtkWidget *settings = sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING,
                                    sm_character_basics_new (state->editor, dialog->window),
                                    build_pages (state->editor, dialog->window), NULL);
  GtkWidget *preview = sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING,
                                   sm_character_reload_bar_new (state->editor),
                                   sm_character_view_new (state->editor), status, NULL);

  gtk_widget_set_size_request (status, -1, STATUS_HEIGHT);
  gtk_widget_set_hexpand (settings, FALSE);
  sm_dialog_add (dialog, sm_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING, settings, preview, NULL));
  state->copy = sm_dialog_add_button (dialog, _ ("Copy _Recipe"), G_CALLBACK (copy_recipe), state);
  gtk_widget_set_tooltip_text (state->copy,
                               _ ("Copy these settings as text, for a script’s “recipe”"));
  if (sm_editor_get_start (state->editor)->base)
    gtk_widget_set_tooltip_text (
        sm_dialog_add_button (dialog, _ ("_Start a New One"), G_CALLBACK (leave_for_new), state),
        _ ("Leave this character as it is, and make another"));
  gtk_window_set_default_size (GTK_WINDOW (dialog->window), DEFAULT_WIDTH, DEFAULT_HEIGHT);
}

SmStage *
sm_character_dialog_run (SmCall                 *call,
                         const SmCharacterStart *start,
                         SmReport               *report,
                         SmCharacterDetour      *detour)
{
  g_autoptr (SmEditor) editor = sm_editor_new (start);
  State                state = { .editor = editor };
  gboolean             accepted;

  state.dialog = sm_dialog_new_unbound (call->config, prepare_ok, &state);
  build (&state);
  sm_editor_watch (editor, state.dialog->window, G_CALLBACK (show_status), &state);
  g_signal_connect_swapped (editor, "refused", G_CALLBACK (tell_refusal), &state);
  accepted = sm_dialog_run (state.dialog);
  sm_dialog_free (state.dialog);
  *detour = (SmCharacterDetour) { state.wants_new };
  if (accepted && sm_editor_get_drawings (editor))
    detour->drawings = g_object_ref (sm_editor_get_drawings (editor));
  if (! accepted || detour->drawings)
    return NULL;

  sm_report_merge (report, sm_editor_get_report (editor), NULL);

  return sm_stage_ref (sm_editor_get_outcome (editor)->stage);
}
