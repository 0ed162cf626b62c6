/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Batch Apply */

#include <glib/gi18n-lib.h>

#include "core/export/batch/batch.h"
#include "plugin/gimp/documents/codec.h"
#include "plugin/procedure.h"
#include "plugin/procedures/rules.h"

#define FIELD(name) offsetof (SmBatchOptions, name)

/* This file in GIMP's profile has the CRC-32 and size of each result that is not a PNG. The number
 * is the version of its format. */
#define LEDGER "skinmap-results-1.txt"

static const SmChoice existing_choices[] = {
  { "overwrite", N_ ("Overwrite") },
  { "skip", N_ ("Skip") },
  { NULL },
};

static const SmOption file_options[] = {
  { "maps", N_ ("_Maps"), N_ ("A placement map or a character’s XCF, or a folder of them"),
    SM_OPTION_FILE_OR_FOLDER, FIELD (maps) },
  { "skins", N_ ("S_kins"),
    N_ ("A skin, or a folder of them. Characters need none: each takes its own"),
    SM_OPTION_FILE_OR_FOLDER, FIELD (skins), .optional = TRUE },
  { "shading", N_ ("Shading"),
    N_ ("A lit pass for all maps, or a folder with one named like each map"),
    SM_OPTION_FILE_OR_FOLDER, FIELD (shading), .optional = TRUE },
  SM_RENDERED_SHADING_OPTION (FIELD (rendered_shading)),
  { "output", N_ ("O_utput folder"), N_ ("Where the results go; it is made if need be"),
    SM_OPTION_FOLDER, FIELD (output) },
  { "name-pattern", N_ ("File names"),
    N_ ("{map} and {skin} stand for the inputs’ names. A slash makes a subfolder, and the "
        "extension picks the format"),
    SM_OPTION_STRING, FIELD (name_pattern), .initial_text = "{map}-{skin}.png" },
  { "existing", N_ ("E_xisting files"),
    N_ ("Overwrite makes a backup of any file that you changed. Skip resumes a run that was "
        "stopped"),
    SM_OPTION_CHOICE, FIELD (existing), existing_choices },
  { NULL },
};

static const SmOption further_options[] = {
  { "maps-are-frames", N_ ("The maps are frames of one animation"),
    N_ ("All maps share their automatic settings, so that nothing flickers"), SM_OPTION_BOOLEAN,
    FIELD (maps_are_frames) },
  { "normals", N_ ("Normals"),
    N_ ("Normals from another renderer for all maps, or a folder with some named like each map"),
    SM_OPTION_FILE_OR_FOLDER, FIELD (normals), .optional = TRUE },
  { NULL },
};

/* The dialog's line on what OK would do. */
typedef struct
{
  SmCall   *call;
  SmDialog *dialog;
} Outlook;

static void
show_outlook (gpointer data)
{
  Outlook              *outlook = data;
  g_autoptr (GError)    error = NULL;
  g_autofree gchar     *text = NULL;
  g_autoptr (SmReport)  report = sm_report_new ();
  const SmBatchOptions *options = outlook->call->arguments;
  gint                  count;

  if (! sm_call_check_arguments (outlook->call, NULL))
    {
      sm_dialog_show_hint (outlook->dialog, _ ("Choose maps, skins and an output folder."), FALSE);
    }
  else if (sm_batch_count (outlook->call->arguments, &count, report, &error))
    {
      text = options->skins ? g_strdup_printf (ngettext ("%d file will be written.",
                                                         "%d files will be written.", count),
                                               count)
                            : g_strdup (_ ("Each character will be written in its own skins."));
      sm_dialog_show_report (outlook->dialog, text, report);
    }
  else
    {
      sm_dialog_show_error (outlook->dialog, error);
    }
}

static gboolean
ask (SmCall *call, SmDialog *dialog)
{
  GtkWidget *more = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  GtkWidget *passes;
  Outlook    outlook = { call, dialog };

  sm_dialog_add (dialog, sm_dialog_form (dialog, "maps", "skins", "output", "name-pattern",
                                         "existing", "style", "maps-are-frames", NULL));
  sm_dialog_add (dialog, sm_dialog_status (dialog));
  passes = sm_dialog_form (dialog, "shading", "normals", "rendered-shading", NULL);
  g_clear_object (&dialog->labels);
  gtk_container_add (GTK_CONTAINER (more), sm_dialog_style_form (dialog));
  gtk_container_add (GTK_CONTAINER (more), sm_dialog_lookup_form (dialog));
  sm_dialog_add_side_fold (dialog, more);

  /* Rows of files are too wide for the side, so these unfold below. */
  sm_dialog_add (dialog, passes);
  gtk_widget_show_all (passes);
  gtk_widget_set_no_show_all (passes, TRUE);
  g_object_bind_property (more, "visible", passes, "visible", G_BINDING_SYNC_CREATE);

  return sm_dialog_run_checking (dialog, show_outlook, &outlook);
}

static gboolean
run (SmCall *call, GError **error)
{
  SmBatchOptions   *options = call->arguments;
  g_autofree gchar *folder = g_file_get_parse_name (options->output);
  g_autoptr (GFile) ledger = gimp_directory_file (LEDGER, NULL);

  options->ledger = ledger;

  sm_batch_check_rules (call);
  if (! sm_batch_run (options, &sm_gimp_codec, &call->written, call->report, &call->progress,
                      error))
    return FALSE;

  sm_call_announce (call,
                    ngettext ("%d file was written.", "%d files were written.", call->written),
                    call->written);
  sm_call_announce (call, _ ("Folder: “%s”."), folder);

  return TRUE;
}

const SmProcedure sm_batch_procedure = {
  .name = "plug-in-skinmap-batch",
  .label = N_ ("_Batch Apply…"),
  .blurb = N_ ("Dress every map in every skin, from files to files"),
  .help = N_ ("Maps and skins are each a file or a folder, in any format that GIMP opens. The "
              "pixels are those of Apply Skin. A broken file does not stop the rest, and no "
              "partial file is left under a final name."),
  .activity = N_ ("Applying the skins"),
  .image_use = SM_NEEDS_NO_IMAGE,
  .only_files = TRUE,
  .returns = SM_RETURNS_WRITTEN,
  .arguments_size = sizeof (SmBatchOptions),
  .groups = { { file_options },
              { sm_lookup_options, FIELD (pipeline.lookup) },
              { further_options },
              { sm_style_options, FIELD (pipeline.style) } },
  .ask = ask,
  .run = run,
};
