/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/procedure.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "plugin/arguments.h"
#include "plugin/choose.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/pixels/displays.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/wait.h"

#define MAX_SHOWN_WARNINGS 5

void
sm_call_show_image (const SmCall *call, GimpImage *image)
{
  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    sm_image_note_display (image, gimp_display_new (image));
}

void
sm_call_commit_image (const SmCall *call, GimpImage *image)
{
  gimp_image_undo_enable (image);
  sm_call_show_image (call, image);
}

void
sm_call_announce (SmCall *call, const gchar *format, ...)
{
  g_autofree gchar *line = NULL;
  va_list           arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  sm_report_note (call->report, "%s", line);
  g_string_append_printf (call->outcome, "%s\n", line);
}

static gboolean
ask (SmCall *call)
{
  const SmProcedure *description = call->description;
  SmDialog *dialog = sm_dialog_new (call->config, description->groups, sm_layer_suits_argument);
  gboolean  confirmed;

  sm_images_defer_deletion ();
  confirmed = description->ask (call, dialog);
  sm_dialog_free (dialog);
  sm_images_delete_deferred ();

  return confirmed;
}

/* A script gets the shading that a dialog would start on. The config is left alone, so that this is
 * not remembered as somebody's choice. */
static void
take_rendered_shading (SmCall *call)
{
  const gboolean *wanted = sm_call_find_argument (call, "rendered-shading");
  GimpDrawable  **map = sm_call_find_argument (call, "map");
  GimpDrawable  **skin = sm_call_find_argument (call, "skin");
  GimpDrawable  **shading = sm_call_find_argument (call, "shading");
  GimpDrawable   *character, *found;

  if (! map || ! *map || ! wanted || ! *wanted || *shading)
    return;

  character = sm_drawable_find_gear_group (*map);
  found = sm_map_find_shading (character ? character : *map);

  /* A skin may have a layer of its own that is called Shading. */
  if (found != *map && ! sm_item_holds (*skin, found))
    *shading = found;
}

static gboolean
perform (SmCall *call, GError **error)
{
  const SmProcedure *description = call->description;
  SmWait             wait = { 0 };
  gboolean           done;

  if (description->image_use == SM_NEEDS_IMAGE && ! call->image)
    return sm_fail (error, SM_ERROR_INPUT, _ ("No image was given. Open the map first."));

  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    call->inputs_recalled = sm_call_recall_layers (call);
  sm_call_read_arguments (call);

  if (description->choose)
    description->choose (call);
  sm_call_read_arguments (call);

  if (call->run_mode == GIMP_RUN_INTERACTIVE && description->ask && ! ask (call))
    return sm_fail (error, SM_ERROR_CANCELLED, _ ("Canceled."));

  if (! sm_call_check_arguments (call, error))
    return FALSE;

  if (call->run_mode == GIMP_RUN_NONINTERACTIVE)
    take_rendered_shading (call);

  sm_call_remember_layers (call);
  if (description->activity)
    sm_wait_begin (&wait, _ (description->activity), 0);

  call->progress = wait.progress;
  done = description->run (call, error);
  sm_wait_end (&wait);
  if (done && description->ask)
    sm_inputs_remember (call);

  return done;
}

static void
tell_user (const SmCall *call)
{
  const GPtrArray    *warnings = call->report->warnings;
  g_autoptr (GString) message = g_string_new (call->outcome->str);

  for (guint i = 0; i < warnings->len; i++)
    if (call->run_mode == GIMP_RUN_NONINTERACTIVE)
      g_printerr ("%s: %s\n", call->description->name, (const gchar *) warnings->pdata[i]);
    else if (i <= MAX_SHOWN_WARNINGS && g_strcmp0 (warnings->pdata[i], call->seen_warning) != 0)
      g_string_append_printf (message, "\n%s\n",
                              i < MAX_SHOWN_WARNINGS ? (const gchar *) warnings->pdata[i] : "…");

  if (message->len > 0 && call->run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_message (g_strstrip (message->str));
}

static GimpValueArray *
succeed (const SmCall *call)
{
  GimpValueArray *values =
      gimp_procedure_new_return_values (call->procedure, GIMP_PDB_SUCCESS, NULL);

  if (call->description->returns == SM_RETURNS_LAYER)
    g_value_set_object (gimp_value_array_index (values, 1), call->layer);
  else if (call->description->returns == SM_RETURNS_WRITTEN)
    g_value_set_int (gimp_value_array_index (values, 1), call->written);

  g_value_take_string (gimp_value_array_index (values, gimp_value_array_length (values) - 1),
                       sm_report_to_string (call->report));

  if (call->run_mode == GIMP_RUN_NONINTERACTIVE)
    return values;

  if (call->front)
    sm_image_present (call->front);
  else if (call->layer && gimp_item_get_image (GIMP_ITEM (call->layer)) != call->image)
    sm_image_present (gimp_item_get_image (GIMP_ITEM (call->layer)));
  gimp_displays_flush ();

  return values;
}

static GimpValueArray *
run_on_image (GimpProcedure       *procedure,
              GimpRunMode          run_mode,
              GimpImage           *image,
              GimpDrawable       **drawables,
              GimpProcedureConfig *config,
              gpointer             data)
{
  const SmProcedure   *description = data;
  g_autoptr (SmReport) report = sm_report_new ();
  g_autoptr (GString)  outcome = g_string_new (NULL);
  g_autofree gpointer  arguments = g_malloc0 (description->arguments_size);
  GError              *error = NULL;
  gboolean             done;
  SmCall               call = {
                  .description = description,
                  .procedure = procedure,
                  .config = config,
                  .run_mode = run_mode,
                  .image = image,
                  .selected = drawables ? sm_drawable_under_floating (drawables[0]) : NULL,
                  .arguments = arguments,
                  .report = report,
                  .outcome = outcome,
  };

  if (! description->only_files || run_mode == GIMP_RUN_INTERACTIVE)
    sm_pixels_init ();
  if (image && run_mode != GIMP_RUN_NONINTERACTIVE)
    sm_image_note_display (image, gimp_default_display ());
  done = perform (&call, &error);
  g_signal_handlers_disconnect_by_data (config, &call);
  sm_call_clear_arguments (&call);

  if (g_error_matches (error, SM_ERROR, SM_ERROR_CANCELLED))
    {
      g_free (call.seen_warning);
      g_error_free (error);
      return gimp_procedure_new_return_values (procedure, GIMP_PDB_CANCEL, NULL);
    }

  tell_user (&call);
  g_free (call.seen_warning);

  return done ? succeed (&call)
              : gimp_procedure_new_return_values (procedure, GIMP_PDB_EXECUTION_ERROR, error);
}

static GimpValueArray *
run_without_image (GimpProcedure *procedure, GimpProcedureConfig *config, gpointer data)
{
  GimpRunMode run_mode;

  g_object_get (config, "run-mode", &run_mode, NULL);

  return run_on_image (procedure, run_mode, NULL, NULL, config, data);
}

static void
add_return_values (GimpProcedure *procedure, SmReturns returns)
{
  if (returns == SM_RETURNS_LAYER)
    gimp_procedure_add_layer_return_value (procedure, "layer", _ ("Layer"), _ ("The new layer"),
                                           TRUE, G_PARAM_READWRITE);
  else if (returns == SM_RETURNS_WRITTEN)
    gimp_procedure_add_int_return_value (procedure, "written", _ ("Written"),
                                         _ ("The number of files written"), 0, G_MAXINT, 0,
                                         G_PARAM_READWRITE);

  gimp_procedure_add_string_return_value (procedure, "report", _ ("Report"),
                                          _ ("What was detected, and every warning"), "",
                                          G_PARAM_READWRITE);
}

GimpProcedure *
sm_procedure_create (GimpPlugIn *plug_in, const SmProcedure *description, const gchar *menu_path)
{
  GimpProcedure *procedure;

  if (description->image_use == SM_NEEDS_NO_IMAGE)
    {
      procedure = gimp_procedure_new (plug_in, description->name, GIMP_PDB_PROC_TYPE_PLUGIN,
                                      run_without_image, (gpointer) description, NULL);
      gimp_procedure_add_enum_argument (procedure, "run-mode", _ ("Run mode"),
                                        _ ("Whether to show the dialog"), GIMP_TYPE_RUN_MODE,
                                        GIMP_RUN_NONINTERACTIVE, G_PARAM_READWRITE);
    }
  else
    {
      procedure = gimp_image_procedure_new (plug_in, description->name, GIMP_PDB_PROC_TYPE_PLUGIN,
                                            run_on_image, (gpointer) description, NULL);
    }

  if (description->image_use == SM_NEEDS_IMAGE)
    {
      gimp_procedure_set_image_types (procedure, "*");
      gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE |
                                                          GIMP_PROCEDURE_SENSITIVE_DRAWABLES |
                                                          GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES);
    }
  else
    {
      gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
    }

  gimp_procedure_set_menu_label (procedure, _ (description->label));
  gimp_procedure_add_menu_path (procedure, menu_path);
  if (description->creates_image)
    gimp_procedure_add_menu_path (procedure, "<Image>/File/Create");

  gimp_procedure_set_documentation (procedure, _ (description->blurb), _ (description->help),
                                    description->name);
  gimp_procedure_set_attribution (procedure, "The Skinmap project", "The Skinmap project", "2026");

  sm_arguments_register (procedure, description->groups);
  add_return_values (procedure, description->returns);

  return procedure;
}
