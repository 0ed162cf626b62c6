/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Learn Map */

#include <glib/gi18n-lib.h>

#include "core/paint/learn/key-list.h"
#include "plugin/gimp/documents/learn-sheets.h"
#include "plugin/gimp/documents/learned-map.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/procedures/learn-images.h"
#include "plugin/procedures/rules.h"
#include "plugin/procedures/learn-character.h"
#include "ui/key-picker.h"
#include "plugin/rules.h"

typedef struct
{
  GimpDrawable  *sheets;
  gint           frame_width;
  gint           frame_height;
  SmLearnOptions learning;
  gboolean       all_layers;
  GimpDrawable  *correction;
  gboolean       open_skin;
} Arguments;

static const SmOption options[] = {
  { "sheets", N_ ("Shee_ts"),
    N_ ("A drawn character; a drawn sheet; or a group of layers that are each a sheet of the same "
        "animation. Hidden layers count"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, sheets) },
  { "frame-width", N_ ("Frame _width"),
    N_ ("The size of one frame. 0 uses what the sheet records, or guesses it"), SM_OPTION_INT,
    offsetof (Arguments, frame_width), .maximum = GIMP_MAX_IMAGE_SIZE, .unset = N_ ("Auto") },
  { "frame-height", N_ ("Frame h_eight"),
    N_ ("The size of one frame. 0 uses what the sheet records, or guesses it"), SM_OPTION_INT,
    offsetof (Arguments, frame_height), .maximum = GIMP_MAX_IMAGE_SIZE, .unset = N_ ("Auto") },
  { "key-frames", N_ ("_Key frames"),
    N_ ("The frames that outfits are drawn on, counted row by row from 0, such as 0,9,72-80. If "
        "empty, they are chosen"),
    SM_OPTION_STRING, offsetof (Arguments, learning.key_frames), .unset = N_ ("Choose for me") },
  { "key-count", N_ ("_Number of keys"),
    N_ ("How many key frames to choose; 0 takes as many as are worth drawing"), SM_OPTION_INT,
    offsetof (Arguments, learning.key_count), .maximum = SM_MAX_LEARN_FRAMES,
    .unset = N_ ("Auto") },
  { "all-layers", N_ ("Other la_yers are outfits"),
    N_ ("Also learn from the layers beside the sheet, hidden ones too"), SM_OPTION_BOOLEAN,
    offsetof (Arguments, all_layers) },
  { "mirror", N_ ("_Mirror key frames"),
    N_ ("Also use the mirror image of each key frame. Turn this off for outfits whose left and "
        "right differ"),
    SM_OPTION_BOOLEAN, offsetof (Arguments, learning.mirror), .initial = TRUE },
  { "correction", N_ ("Corrected o_utfit"),
    N_ ("A finished outfit in which you have mended frames. Later outfits get the same mending"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, correction), .optional = TRUE },
  { "open-skin", N_ ("Open a sk_in to draw on"),
    N_ ("Also make an image with the key frames marked, and the body faint beneath them. A "
        "character that has no outfit gets an empty one"),
    SM_OPTION_BOOLEAN, offsetof (Arguments, open_skin), .initial = TRUE },
  { NULL },
};

/* What is known of the sheets: from the map that was learned from them, or their own. */
static SmRecord *
recall_record (GimpDrawable *sheets)
{
  GimpDrawable *map = sm_learned_map_of (sheets);

  return sm_drawable_peek_record (map ? map : sheets);
}

static gboolean
is_sprite (GimpDrawable *layer)
{
  return GIMP_IS_LAYER (layer) && ! gimp_item_get_lock_content (GIMP_ITEM (layer)) &&
         ! sm_drawable_has_learn_role (layer, SM_LEARN_MAP);
}

/* A script that learns a map again keeps what it leaves at the default. */
static void
keep_settings (SmCall *call, GimpDrawable *sheets)
{
  const Arguments     *arguments = call->arguments;
  GimpDrawable        *map = sheets ? sm_learned_map_of (sheets) : NULL;
  g_autoptr (SmRecord) record = map ? sm_drawable_peek_record (map) : NULL;
  g_autofree gchar    *keys = map ? sm_key_list_to_string (record->key_frames) : NULL;

  if (map && ! sm_learned_map_mirrors (map))
    g_object_set (call->config, "mirror", FALSE, NULL);
  if (map && ! *arguments->learning.key_frames && ! arguments->learning.key_count &&
      ! arguments->frame_width && ! arguments->frame_height)
    g_object_set (call->config, "key-frames", keys, NULL);
}

/* A character keeps the keys that its outfits are drawn on, unless a script asks for others. */
static void
follow_character (SmCall *call, GimpDrawable *character)
{
  const SmLearnOptions *given = &((const Arguments *) call->arguments)->learning;
  g_autoptr (SmLesson)  lesson = sm_lesson_open (character, NULL, NULL);
  gboolean              scripted = sm_call_is_scripted (call);
  g_autofree gchar     *keys = lesson && ! (scripted && (*given->key_frames || given->key_count))
                                   ? sm_lesson_suggest_keys (lesson)
                                   : NULL;

  g_object_set (call->config, "sheets", character, NULL);
  if (keys)
    g_object_set (call->config, "key-frames", keys, "key-count", 0, NULL);
  if (lesson && (! scripted || ! sm_lesson_mirrors (lesson)))
    g_object_set (call->config, "mirror", sm_lesson_mirrors (lesson), NULL);
  if (! scripted)
    g_object_set (call->config, "correction", NULL, NULL);
}

/* From the menu, any layer of a character's image means that character. */
static GimpDrawable *
find_character (const SmCall *call)
{
  GimpDrawable *given =
      call->inputs_recalled ? NULL : ((const Arguments *) call->arguments)->sheets;
  GimpDrawable *character = sm_drawable_find_character (given ? given : call->selected);

  return character || given || sm_call_is_scripted (call) || ! call->image
             ? character
             : sm_image_find_character (call->image);
}

/* In a learned map's image, that map is learned again: with its keys, which its skins are drawn on,
 * and the selected outfit as a correction. Another sheet's keys and grid would make no sense. */
static void
choose (SmCall *call)
{
  const Arguments     *arguments = call->arguments;
  GimpLayer           *kept = sm_image_find_learn_role (call->image, SM_LEARN_EXAMPLES);
  GimpDrawable        *sheets = kept ? GIMP_DRAWABLE (kept) : call->selected;
  g_autoptr (SmRecord) record = NULL;
  g_autofree gchar    *keys = NULL;
  GimpDrawable        *character = find_character (call);

  if (character)
    {
      follow_character (call, character);
      return;
    }

  if (call->run_mode == GIMP_RUN_NONINTERACTIVE)
    keep_settings (call, arguments->sheets ? arguments->sheets : call->selected);
  if (arguments->sheets && ! call->inputs_recalled)
    return;

  if (call->run_mode == GIMP_RUN_NONINTERACTIVE || ! sheets)
    {
      g_object_set (call->config, "sheets", call->selected, NULL);
      return;
    }

  if (sheets != arguments->sheets || kept)
    {
      record = recall_record (sheets);
      keys = sm_key_list_to_string (record->key_frames);
      g_object_set (call->config, "key-frames", keys, "frame-width", 0, "frame-height", 0,
                    "all-layers", TRUE, NULL);
    }
  if (kept && sm_learned_map_of (sheets))
    g_object_set (call->config, "mirror", sm_learned_map_mirrors (sm_learned_map_of (sheets)),
                  NULL);
  g_object_set (call->config, "sheets", sheets, "correction",
                kept && is_sprite (call->selected) ? call->selected : NULL, NULL);
}

static SmExamples *
read_examples (const Arguments *arguments, GArray **sheets, SmReport *report, GError **error)
{
  g_autoptr (SmRecord)   record = recall_record (arguments->sheets);
  g_autoptr (SmExamples) examples = sm_examples_new ();
  gint width = arguments->frame_width ? arguments->frame_width : record->sheet.frame_width;
  gint height = arguments->frame_height ? arguments->frame_height : record->sheet.frame_height;

  *sheets =
      sm_drawn_sheets_read (arguments->sheets, arguments->all_layers, arguments->correction, error);
  if (! *sheets)
    return NULL;

  for (guint i = 0; i < (*sheets)->len; i++)
    {
      const SmDrawnSheet *sheet = &g_array_index (*sheets, SmDrawnSheet, i);

      if (! sm_examples_add (examples, sheet->name, sheet->pixels, sheet->bounds.x, sheet->bounds.y,
                             sheet->corrected, error))
        return NULL;
    }

  return sm_examples_cut (examples, width, height, report, error) ? g_steal_pointer (&examples)
                                                                  : NULL;
}

static SmExamples *
read_character (GimpDrawable *character, SmReport *report, GError **error)
{
  g_autoptr (SmLesson) lesson = sm_lesson_open (character, report, error);

  return lesson ? sm_lesson_read_examples (lesson, report, error) : NULL;
}

typedef struct
{
  SmCall      *call;
  SmDialog    *dialog;
  GtkWidget   *button;
  SmKeyPicker *picker;
  gchar *outfit_frames; /* as key frames; NULL unless the body has frames that no outfit has */
} Outlook;

static void
use_outfit_frames (Outlook *outlook)
{
  g_object_set (outlook->call->config, "key-frames", outlook->outfit_frames, NULL);
}

static void
show_outlook (gpointer data)
{
  Outlook               *outlook = data;
  const Arguments       *arguments = outlook->call->arguments;
  g_autoptr (SmReport)   report = sm_report_new ();
  g_autoptr (GError)     error = NULL;
  g_autoptr (GArray)     sheets = NULL;
  g_autoptr (GArray)     keys = NULL;
  g_autoptr (SmExamples) examples = NULL;
  g_autofree gchar      *summary = NULL;

  if (sm_call_check_arguments (outlook->call, &error))
    examples = sm_drawable_find_character (arguments->sheets)
                   ? read_character (arguments->sheets, report, &error)
                   : read_examples (arguments, &sheets, report, &error);

  g_free (outlook->outfit_frames);
  outlook->outfit_frames = examples ? sm_key_list_from_outfits (examples) : NULL;
  gtk_widget_set_visible (outlook->button, outlook->outfit_frames != NULL);

  keys = examples ? sm_learn_check (examples, &arguments->learning, &error) : NULL;
  summary = keys ? sm_examples_describe (examples) : NULL;
  if (summary)
    sm_dialog_show_report (outlook->dialog, summary, report);
  else
    sm_dialog_show_error (outlook->dialog, error);
  sm_key_picker_show (outlook->picker, g_steal_pointer (&examples), &arguments->learning);
}

/* Only a first run on plain sheets must be told what they are. */
static GtkWidget *
make_form (SmDialog *dialog, GimpDrawable *sheets, GtkWidget *button)
{
  gboolean   again = sheets && sm_learned_map_of (sheets);
  GtkWidget *form;

  if (sm_drawable_find_character (sheets))
    return sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING,
                       sm_dialog_form (dialog, "key-count", "key-frames", "mirror", NULL), button,
                       NULL);

  form = again ? sm_dialog_form (dialog, "correction", "key-frames", NULL)
               : sm_dialog_form (dialog, "sheets", "all-layers", "frame-width", "frame-height",
                                 "key-count", "key-frames", NULL);

  return sm_box_new (
      GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING, form, button,
      sm_dialog_fold (dialog, sm_dialog_form (dialog, again ? "key-count" : "correction", "mirror",
                                              "open-skin", NULL)),
      NULL);
}

static gboolean
ask (SmCall *call, SmDialog *dialog)
{
  const Arguments *arguments = call->arguments;
  GtkWidget       *frames = gtk_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING);
  Outlook          outlook = {
             .call = call,
             .dialog = dialog,
             .button = sm_button_new (_ ("Use the Frames That the Outfits H_ave"),
                                      G_CALLBACK (use_outfit_frames), &outlook),
             .picker = sm_key_picker_new (call->config, frames),
  };
  GtkWidget *form = make_form (dialog, arguments->sheets, outlook.button);
  gboolean   confirmed;

  gtk_widget_set_halign (outlook.button, GTK_ALIGN_END);
  gtk_widget_set_no_show_all (outlook.button, TRUE);
  gtk_widget_set_hexpand (form, FALSE);
  sm_dialog_add (
      dialog, sm_box_new (GTK_ORIENTATION_HORIZONTAL, 2 * SM_DIALOG_SPACING, form, frames, NULL));
  sm_dialog_add (dialog, sm_dialog_status (dialog));

  confirmed = sm_dialog_run_checking (dialog, show_outlook, &outlook);
  sm_key_picker_free (outlook.picker);
  g_free (outlook.outfit_frames);

  return confirmed;
}

/* The keys and the next one to draw are what the artist came for. */
static void
announce_keys (SmCall *call)
{
  for (guint i = 1; i < call->report->notes->len; i++)
    g_string_append_printf (call->outcome, "%s\n", (const gchar *) call->report->notes->pdata[i]);
}

static gboolean
learn_character (SmCall *call, GError **error)
{
  const Arguments     *arguments = call->arguments;
  g_autoptr (SmLesson) lesson = sm_lesson_open (arguments->sheets, call->report, error);
  gboolean             scripted = sm_call_is_scripted (call);

  if (! lesson || ! sm_lesson_learn (lesson, call, &arguments->learning,
                                     arguments->open_skin || ! scripted, error))
    return FALSE;

  sm_call_check_rules (
      call, (const SmRule[]) {
                { scripted, "frame-width frame-height all-layers",
                  _ ("A character has its own frames and outfits.") },
                { scripted && ! sm_character_owns_skin (arguments->sheets, arguments->correction),
                  "correction",
                  _ ("A character learns from the frames that are corrected in its skins.") },
                { scripted && *arguments->learning.key_frames, "key-count",
                  _ ("The key frames are named. Clear them to have others chosen.") },
                { 0 },
            });
  announce_keys (call);

  return TRUE;
}

static gboolean
learn_sheets (SmCall *call, GError **error)
{
  const Arguments       *arguments = call->arguments;
  g_autoptr (GArray)     sheets = NULL;
  g_autoptr (SmExamples) examples = read_examples (arguments, &sheets, call->report, error);
  g_auto (SmLearned)     learned = { 0 };
  SmLearnResult          result = {
             .learned = &learned,
             .examples = examples,
             .sheets = sheets,
             .new_correction = arguments->correction != NULL,
             .mirror = arguments->learning.mirror,
             .open_skin = arguments->open_skin,
  };

  if (! examples ||
      ! sm_learn (&learned, examples, &arguments->learning, call->report, &call->progress, error))
    return FALSE;

  sm_learn_check_rules (call, arguments->sheets, learned.record);

  /* The artist was free to close images meanwhile. */
  result.old_map =
      sm_drawable_exists (arguments->sheets) ? sm_learned_map_of (arguments->sheets) : NULL;

  announce_keys (call);

  return sm_learn_result_deliver (&result, call, error);
}

static gboolean
run (SmCall *call, GError **error)
{
  const Arguments *arguments = call->arguments;

  return sm_drawable_find_character (arguments->sheets) ? learn_character (call, error)
                                                        : learn_sheets (call, error);
}

const SmProcedure sm_learn_procedure = {
  .name = "plug-in-skinmap-learn",
  .label = N_ ("Lear_n Map…"),
  .blurb = N_ ("Learn a placement map from drawn sheets, to draw outfits on a few frames only"),
  .help = N_ ("Draw an outfit on the key frames, and Apply Skin gives a draft of all the others. "
              "Outfits that exist already make the map better. A drawn character keeps the map in "
              "its own image, and its skins are the outfits. With a plain sheet, correct a frame "
              "of a result and run Learn Map on it to mend the map."),
  .activity = N_ ("Learning the map"),
  .image_use = SM_NEEDS_IMAGE,
  .returns = SM_RETURNS_LAYER,
  .arguments_size = sizeof (Arguments),
  .groups = { { options } },
  .choose = choose,
  .ask = ask,
  .run = run,
};
