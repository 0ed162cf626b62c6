/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The dialog of Export for Game Engine. */

#include "plugin/procedures/export.h"

#include <glib/gi18n-lib.h>

#include "ui/range-editor.h"
#include "plugin/gimp/documents/character-layers.h"
#include "core/document/maker.h"
#include "plugin/gimp/pixels/pixels.h"
#include "ui/socket-dialog.h"

/* What a screen of 768 rows has left for More Options. */
#define MORE_HEIGHT 230

typedef struct
{
  SmCall        *call;
  SmDialog      *dialog;
  GtkWidget     *gear;
  GtkWidget     *clips;
  GtkWidget     *sockets; /* the button */
  SmRangeEditor *editor;
  GimpDrawable  *map; /* whose settings are shown */

  SmRecord *grid;    /* NULL until the map is opened, or if that failed */
  GError   *failure; /* of opening it */
  gboolean  stale;
  gboolean  has_outfits;
} Form;

static void
open_map (Form *form)
{
  SmExportArguments      *arguments = form->call->arguments;
  const SmClipOptions    *clips = &arguments->export.clips;
  g_autoptr (SmCharacter) character = NULL;
  g_autoptr (SmPasses)    passes = NULL;
  g_autoptr (SmRecord)    record = NULL;

  form->stale = FALSE;
  g_clear_pointer (&form->grid, sm_record_unref);
  g_clear_error (&form->failure);
  character = sm_export_read_character (arguments, &form->grid, NULL, &form->failure);
  form->has_outfits = character && character->maker && character->maker->complete_outfit;
  passes = character && ! character->maker
               ? sm_character_open (character, NULL, NULL, &form->failure)
               : NULL;
  if (! passes || sm_record_count_directions (form->grid) > 1)
    return;

  sm_range_editor_show_sheet (form->editor, sm_passes_piece (passes, 0)->surface.map,
                              &form->grid->sheet);
  record = sm_record_with_clips (form->grid, clips, NULL);
  if (record)
    sm_range_editor_show_clips (form->editor, record);
}

static void
describe_sprites (const Form *form)
{
  const SmExportArguments *arguments = form->call->arguments;
  gint                     downscale = arguments->inputs.options.lookup.downscale;
  g_autoptr (GError)       error = NULL;
  g_autoptr (SmRecord) record = sm_record_with_clips (form->grid, &arguments->export.clips, &error);
  g_autofree gchar    *text = NULL;

  if (! record)
    {
      sm_dialog_show_error (form->dialog, error);
      return;
    }

  downscale = downscale ? downscale : MAX (record->sheet.supersample, 1);
  text =
      g_strdup_printf (_ ("Clips: %u. Directions: %d. Frames of %d × %d."), record->clips->len,
                       sm_record_count_directions (record), record->sheet.frame_width / downscale,
                       record->sheet.frame_height / downscale);
  sm_dialog_show_report (form->dialog, text, NULL);
}

/* The skin as the export will read it, in 8-bit sRGB. */
static SmRaster *
read_skin (SmExportArguments *arguments, GError **error)
{
  SmCharacter           *character = sm_export_read_character (arguments, NULL, NULL, error);
  g_autoptr (SmPipeline) pipeline =
      character ? sm_pipeline_new (character, &arguments->inputs.options, NULL, NULL, NULL, error)
                : NULL;
  g_auto (SmSkinInput) skin = { 0 };

  return pipeline && sm_inputs_read_skin (&arguments->inputs, pipeline, &skin, NULL, error)
             ? sm_pixels_to_srgb (skin.pixels, skin.space, SM_DEPTH_U8, error)
             : NULL;
}

static void
edit_sockets (Form *form)
{
  SmExportArguments   *arguments = form->call->arguments;
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmRaster) skin = NULL;

  sm_call_read_arguments (form->call);
  if (! arguments->inputs.picked.map || ! arguments->inputs.picked.skin)
    return;

  skin = read_skin (arguments, &error);
  if (skin)
    sm_socket_dialog_run (form->dialog, skin);
  else
    sm_dialog_show_error (form->dialog, error);
}

static void
show_sockets (const Form *form, gboolean offered)
{
  const SmExportArguments *arguments = form->call->arguments;
  g_autofree gchar        *counted =
      sm_export_has_sockets (&arguments->export)
                 ? g_strdup_printf (_ ("Socke_ts (%u)…"), g_strv_length (arguments->export.sockets))
                 : NULL;

  gtk_button_set_label (GTK_BUTTON (form->sockets), counted ? counted : _ ("Socke_ts…"));
  gtk_widget_set_visible (form->sockets, offered);
  gtk_widget_set_sensitive (form->sockets, arguments->inputs.picked.skin != NULL);
}

static void
update (gpointer data)
{
  Form              *form = data;
  SmExportArguments *arguments = form->call->arguments;
  gboolean           sprites, offered;

  sm_call_read_arguments (form->call);
  sprites =
      sm_export_settle_contents (arguments) != SM_CONTENTS_SHADERS && arguments->inputs.picked.map;

  /* Naming a clip is one way to ask for sprites. */
  offered = arguments->export.contents != SM_CONTENTS_SHADERS && arguments->inputs.picked.map;
  if (offered && form->stale)
    open_map (form);

  /* A character has its clips in its recipe. */
  offered &= ! sm_drawable_find_character (arguments->inputs.picked.map);

  show_sockets (form, offered);
  gtk_widget_set_visible (form->gear, sprites && form->grid &&
                                          (form->grid->pieces->len > 1 || form->has_outfits));
  gtk_widget_set_visible (
      form->clips, offered && (! form->grid || sm_record_count_directions (form->grid) == 1));

  if (arguments->export.cast)
    sm_dialog_show_hint (form->dialog,
                         arguments->export.output
                             ? _ ("Every character in the cast’s folder will be written as it was "
                                  "last saved, in one palette.")
                             : _ ("Choose an output folder."),
                         arguments->export.output != NULL);
  else if (sprites && form->failure)
    sm_dialog_show_error (form->dialog, form->failure);
  else if (! arguments->inputs.picked.map ||
           ! (arguments->inputs.picked.skin || arguments->export.skins))
    sm_dialog_show_hint (form->dialog, _ ("Choose a character, or a map and its skins."), FALSE);
  else if (! arguments->export.output)
    sm_dialog_show_hint (form->dialog, _ ("Choose an output folder."), FALSE);
  else if (sprites)
    describe_sprites (form);
  else
    sm_dialog_show_report (
        form->dialog,
        _ ("The map, one skin and the shaders will be written. For finished sprites, "
           "choose them under “Write”."),
        NULL);
}

/* Clips belong to a map, whose record keeps them. */
static void
forget_clips (GimpProcedureConfig *config)
{
  g_object_set (config, "clips", NULL, "play-once", NULL, "fps", 0.0, NULL);
}

static void
on_changed (Form *form, GParamSpec *spec)
{
  static const gchar *const shaping[] = { "map",          "each-layer", "frame-width",
                                          "frame-height", "downscale",  NULL };
  g_autoptr (GObject)       map = NULL;

  g_object_get (form->call->config, "map", &map, NULL);
  if (g_str_equal (spec->name, "map"))
    {
      GimpDrawable *old = form->map;

      form->map = (GimpDrawable *) map;
      forget_clips (form->call->config);
      if (form->map != old)
        sm_export_recall_other (form->call, old, form->map);
    }
  form->stale |= g_strv_contains (shaping, spec->name);
}

/* For a widget that update() shows and hides. */
static GtkWidget *
optional (GtkWidget *widget)
{
  gtk_widget_show_all (widget);
  gtk_widget_set_no_show_all (widget, TRUE);

  return widget;
}

static GtkWidget *
create_box (GtkOrientation orientation, GtkWidget *first, GtkWidget *second)
{
  GtkWidget *box = gtk_box_new (orientation, 2 * SM_DIALOG_SPACING);

  gtk_box_pack_start (GTK_BOX (box), first, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (box), second);

  return box;
}

static void
lay_out (Form *form)
{
  SmDialog    *dialog = form->dialog;
  GtkWidget   *basics = gtk_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING / 2);
  GtkWidget   *more = gtk_notebook_new ();
  GtkWidget   *pages[3], *fold;
  GtkWidget   *scrolled = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                        GTK_POLICY_NEVER, "min-content-height", MORE_HEIGHT, NULL);
  const gchar *titles[] = { _ ("Files"), _ ("Style"), _ ("Map") };

  gtk_container_add (GTK_CONTAINER (basics),
                     sm_dialog_form (dialog, "map", "skin", "skins", "output", "engine", "contents",
                                     "style", NULL));
  form->gear = optional (sm_dialog_form (dialog, "gear", NULL));
  gtk_container_add (GTK_CONTAINER (basics), form->gear);

  g_clear_object (&dialog->labels);
  pages[0] = sm_dialog_form (dialog, "cast", "prefix", "page-size", "fps", "shading", "normals",
                             "each-layer", NULL);
  pages[1] = sm_dialog_style_form (dialog);
  g_clear_object (&dialog->labels);
  pages[2] = sm_dialog_lookup_form (dialog);
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      gtk_container_set_border_width (GTK_CONTAINER (pages[i]), SM_DIALOG_SPACING);
      gtk_notebook_append_page (GTK_NOTEBOOK (more), pages[i], gtk_label_new (titles[i]));
    }
  gtk_container_add (GTK_CONTAINER (scrolled), more);
  fold = sm_dialog_fold (dialog, scrolled);

  /* It opens into the room beside the clips. */
  gtk_expander_set_resize_toplevel (GTK_EXPANDER (fold), FALSE);
  gtk_container_add (GTK_CONTAINER (basics), fold);

  g_clear_object (&dialog->labels);
  form->editor = SM_RANGE_EDITOR (sm_range_editor_new (G_OBJECT (dialog->config)));
  form->clips =
      optional (create_box (GTK_ORIENTATION_VERTICAL, GTK_WIDGET (form->editor),
                            sm_dialog_form (dialog, "frame-width", "frame-height", NULL)));

  sm_dialog_add (dialog, create_box (GTK_ORIENTATION_HORIZONTAL, basics, form->clips));
  sm_dialog_add (dialog, sm_dialog_status (dialog));

  form->sockets = optional (sm_dialog_add_button (dialog, "", G_CALLBACK (edit_sockets), form));
  gtk_widget_set_tooltip_text (
      form->sockets,
      _ ("Mark spots of the skin, such as a hand, that the game can find in each frame"));
}

gboolean
sm_export_ask (SmCall *call, SmDialog *dialog)
{
  const SmExportArguments *arguments = call->arguments;
  Form                     form = {
                        .call = call, .dialog = dialog, .map = arguments->inputs.picked.map, .stale = TRUE
  };
  gulong   handler;
  gboolean confirmed;

  forget_clips (call->config);

  lay_out (&form);
  handler = g_signal_connect_swapped (call->config, "notify", G_CALLBACK (on_changed), &form);
  confirmed = sm_dialog_run_checking (dialog, update, &form);

  g_signal_handler_disconnect (call->config, handler);
  g_clear_pointer (&form.grid, sm_record_unref);
  g_clear_error (&form.failure);

  return confirmed;
}
