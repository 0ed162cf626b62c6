/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Bake Vertex Animation */

#include <glib/gi18n-lib.h>

#include "core/io/file.h"
#include "core/vat/save.h"
#include "plugin/gimp/pixels/image-files.h"
#include "plugin/procedure.h"
#include "ui/clip-checklist.h"
#include "ui/model-loader.h"

typedef struct
{
  SmCall              *call;
  SmDialog            *dialog;
  GtkWidget           *clips;
  const SmLoadedModel *loaded;
} State;

static void
describe (const State *state, const SmBake *bake)
{
  g_autofree gchar *size = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%d frame. The texture will be %d × %d.",
                   "%d frames. The texture will be %d × %d.", bake->layout->n_frames),
      bake->layout->n_frames, bake->width, bake->height);

  sm_dialog_show_report (state->dialog, size, state->loaded->report);
}

static void
refresh (State *state)
{
  const SmBakeOptions *options = state->call->arguments;
  const SmLoadedModel *loaded = state->loaded;
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmBake)   bake = NULL;

  sm_call_read_arguments (state->call);
  bake = loaded->model ? sm_bake_new (loaded->model, options, &error) : NULL;

  /* OK need not wait for the model: the run loads it anyway. */
  if (loaded->error || error)
    sm_dialog_show_error (state->dialog, error ? error : loaded->error);
  else if (! bake)
    sm_dialog_show_hint (state->dialog,
                         loaded->loading ? _ ("Loading…") : _ ("Choose an animated model."),
                         loaded->loading);
  else if (! options->output)
    sm_dialog_show_hint (state->dialog, _ ("Choose an output folder."), TRUE);
  else
    describe (state, bake);
}

static void
take_model (const SmLoadedModel *loaded, gpointer data)
{
  State *state = data;

  state->loaded = loaded;
  sm_clip_checklist_set_model (state->clips, loaded->model);
  refresh (state);
}

static gboolean
ask (SmCall *call, SmDialog *dialog)
{
  State          state = { call, dialog };
  GtkWidget     *files = sm_dialog_form (dialog, "model", "output", NULL);
  SmModelLoader *loader;
  gboolean       accepted;

  state.clips = sm_clip_checklist_new (dialog, files, 2);
  sm_dialog_add (dialog, files);
  sm_dialog_add (dialog, sm_dialog_form (dialog, "fps", "format", "mesh-format", "max-width",
                                         "normals", NULL));
  sm_dialog_add (dialog, sm_dialog_status (dialog));

  loader = sm_model_loader_new (G_OBJECT (dialog->config), take_model, &state);
  g_signal_connect_swapped (dialog->config, "notify", G_CALLBACK (refresh), &state);
  accepted = sm_dialog_run (dialog);
  g_signal_handlers_disconnect_by_data (dialog->config, &state);
  sm_model_loader_free (loader);

  return accepted;
}

/* Opens the texture, and tells what a script would read in the report. */
static void
show_result (const SmCall *call, GFile *texture)
{
  g_autoptr (GError)   error = NULL;
  GimpImage           *image = sm_image_load (texture, &error);
  g_autoptr (SmReport) notes = sm_report_new ();
  g_autofree gchar    *text = NULL;

  if (image)
    {
      g_autofree GimpLayer **layers = gimp_image_get_layers (image);
      g_autofree gchar      *name = sm_file_display_name (texture);

      /* As File > Open names it, and as the player looks for it. */
      gimp_item_set_name (GIMP_ITEM (layers[0]), name);
      gimp_image_clean_all (image);
      sm_call_show_image (call, image);
    }
  else
    {
      sm_report_warn (call->report, "%s", error->message);
    }

  /* Warnings get messages of their own. */
  sm_report_merge (notes, call->report, NULL);
  g_ptr_array_set_size (notes->warnings, 0);
  text = sm_report_to_string (notes);
  gimp_message (text);
}

static gboolean
run (SmCall *call, GError **error)
{
  const SmBakeOptions *options = call->arguments;
  g_autoptr (SmModel)  model =
      sm_model_load (options->model, 0, call->report, &call->progress, error);
  g_autoptr (GFile) texture =
      model ? sm_vat_bake_files (model, options, call->report, &call->progress, error) : NULL;

  if (texture && call->run_mode != GIMP_RUN_NONINTERACTIVE)
    show_result (call, texture);

  return texture != NULL;
}

const SmProcedure sm_vat_bake_procedure = {
  .name = "plug-in-skinmap-vat-bake",
  .label = N_ ("Bake _Vertex Animation…"),
  .blurb = N_ ("Bake a model’s animation into a texture that a game engine plays"),
  .help = N_ ("Each vertex becomes a column, and each frame a row. The folder gets the texture, a "
              "mesh that points into it, shaders for Unity, Godot and OpenGL, and a note on how to "
              "import them. Check the result with Play Vertex Animation."),
  .activity = N_ ("Baking the animation"),
  .image_use = SM_NEEDS_NO_IMAGE,
  .creates_image = TRUE,
  .returns = SM_RETURNS_REPORT,
  .arguments_size = sizeof (SmBakeOptions),
  .groups = { { sm_bake_options } },
  .ask = ask,
  .run = run,
};
