/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/io/file.h"
#include "plugin/gimp/documents/codec.h"
#include "plugin/live/layer-monitor.h"
#include "plugin/procedures/vat-play.h"
#include "ui/clip-list.h"
#include "ui/model-view.h"
#include "ui/render-form.h"

#define SPACING 12

/* A name that is being typed is not opened at every key. */
#define OPEN_DELAY_MS 200

typedef struct
{
  SmCall      *call;
  SmDialog    *dialog;
  SmModelView *view;
  SmTransport *transport;
  GtkWidget   *clips;
  gboolean     syncing; /* between the config and the transport */
  guint        open_source;

  SmVat    *stored; /* as it is on disk */
  SmReport *report;
  GError   *open_error;

  SmLayerMonitor *watch; /* of the followed layer, or NULL */

  SmPlayback *playback;
  SmClip      clip; /* all of its stored frames, among which the transport moves */
} State;

static SmVat *
get_current (const State *state, GError **error)
{
  const SmLayerMonitor *watch = state->watch;

  if (! watch)
    return sm_vat_ref (state->stored);
  if (watch->pixels)
    return sm_vat_new_edited (state->stored, watch->pixels, watch->name, error);

  g_propagate_error (error, g_error_copy (watch->error));

  return NULL;
}

static gboolean
show_playback (State *state, GError **error)
{
  const SmPlayArguments *arguments = state->call->arguments;
  SmRenderSettings       settings = arguments->settings;
  g_autoptr (SmVat)      vat = get_current (state, error);
  g_autoptr (GError)     unfit = NULL;
  SmSubject              stored, result;
  SmClip                 clip;

  state->playback = vat ? sm_playback_new (vat, &arguments->play, error) : NULL;
  if (! state->playback)
    return FALSE;

  /* Light shows the shape, and whether the normals follow it. */
  settings.shading = TRUE;
  state->clip = (SmClip) { .name = "",
                           .frame_count = state->playback->stored.count,
                           .fps = state->playback->stored.fps };
  stored = (SmSubject) { .frames = state->playback->stored,
                         .fitted = state->playback->fitted,
                         .clips = &state->clip,
                         .n_clips = 1 };
  sm_transport_set_clock (state->transport, &state->playback->clock);
  if (! sm_model_view_play (state->view, &stored, 0, &settings, state->report, error))
    return FALSE;

  if (sm_vat_play_get_subject (arguments, state->playback, &result, &clip, &unfit))
    sm_model_view_describe (state->view, &result, &arguments->settings, state->report);
  else
    sm_dialog_show_error (state->dialog, unfit);

  return TRUE;
}

static void
refresh (State *state)
{
  SmPlayback *shown = state->playback; /* the view holds on to it until it is shown another */
  g_autoptr (GError) error = NULL;

  if (state->syncing)
    return;

  state->syncing = TRUE;
  state->playback = NULL;
  sm_call_read_arguments (state->call);

  if (! state->stored || ! show_playback (state, &error))
    sm_model_view_clear (state->view, error ? error : state->open_error, state->open_source != 0,
                         _ ("Choose any file of a baked set."));

  g_clear_pointer (&shown, sm_playback_free);

  state->syncing = FALSE;
}

static void
take_clock (State *state)
{
  SmClock                clock = *sm_transport_get_clock (state->transport);
  GObject               *config = G_OBJECT (state->dialog->config);
  const SmPlayArguments *arguments = state->call->arguments;

  if (state->syncing)
    return;

  state->syncing = TRUE;
  g_object_set (config, "mode",
                sm_option_find (state->dialog->groups, "mode")->choices[clock.mode].nick, "speed",
                clock.speed, "scrub", clock.scrub, "start", clock.start, "end", clock.end, NULL);
  state->syncing = FALSE;

  /* Scrubbing changes neither the framing nor the size of the result. */
  if (clock.scrub != arguments->play.scrub && clock.mode == arguments->play.mode)
    sm_call_read_arguments (state->call);
  else
    refresh (state);
}

/* Another clip, or another set, starts with all of its frames. */
static void
reset_range (State *state)
{
  if (state->playback)
    g_object_set (state->dialog->config, "start", 0, "end", 0, NULL);
}

/* GIMP names the layer of an opened image for its file. */
static GimpLayer *
find_open_layer (GFile *file, const SmRaster *texture)
{
  g_autofree GimpImage **images = gimp_get_images ();
  g_autofree gchar      *name = sm_file_display_name (file);

  for (gint i = 0; images[i]; i++)
    {
      g_autoptr (GFile) source = gimp_image_get_imported_file (images[i]);
      GimpLayer        *layer = gimp_image_get_layer_by_name (images[i], name);

      if (layer && (! source || g_file_equal (source, file)) &&
          gimp_drawable_get_width (GIMP_DRAWABLE (layer)) == texture->width &&
          gimp_drawable_get_height (GIMP_DRAWABLE (layer)) == texture->height)
        return layer;
    }

  return NULL;
}

static gboolean
poll_layer (gpointer data)
{
  State *state = data;

  if (state->watch && sm_layer_monitor_poll (state->watch))
    refresh (state);

  return G_SOURCE_CONTINUE;
}

static void
change_layer (State *state)
{
  g_autoptr (GimpDrawable) layer = NULL;

  g_object_get (state->dialog->config, "texture", &layer, NULL);
  g_clear_pointer (&state->watch, sm_layer_monitor_free);
  if (layer)
    state->watch = sm_layer_monitor_new (layer, SM_MONITOR_DATA);
}

/* A range that is left over from another texture would leave no way to play this one. */
static void
fit_range (State *state)
{
  const SmPlayArguments *arguments = state->call->arguments;
  g_autoptr (SmPlayback) trial = NULL;

  sm_call_read_arguments (state->call);
  trial = sm_playback_new (state->stored, &arguments->play, NULL);
  if (! trial)
    g_object_set (state->dialog->config, "start", 0, "end", 0, NULL);
}

static gboolean
open_set (gpointer data)
{
  State                   *state = data;
  const SmPlayArguments   *arguments = state->call->arguments;
  g_autoptr (SmVatFileSet) set = sm_vat_file_set_find (arguments->play.vat, &state->open_error);

  state->open_source = 0;
  state->stored = set ? sm_vat_open (set, &sm_gimp_codec, state->report, &state->open_error) : NULL;
  if (state->stored)
    {
      state->syncing = TRUE;
      sm_clip_list_show (state->clips, state->stored->layout);
      fit_range (state);
      if (! arguments->texture)
        g_object_set (state->dialog->config, "texture",
                      find_open_layer (set->files[SM_VAT_FILE_POSITIONS], state->stored->positions),
                      NULL);
      state->syncing = FALSE;
    }

  refresh (state);

  return G_SOURCE_REMOVE;
}

static void
close_set (State *state)
{
  g_clear_handle_id (&state->open_source, g_source_remove);
  g_clear_pointer (&state->stored, sm_vat_unref);
  g_clear_pointer (&state->report, sm_report_free);
  g_clear_error (&state->open_error);
}

static void
change_set (State *state)
{
  const SmPlayArguments *arguments = state->call->arguments;

  if (state->stored)
    g_object_set (state->dialog->config, "texture", NULL, "start", 0, "end", 0, NULL);

  close_set (state);
  state->report = sm_report_new ();
  sm_clip_list_show (state->clips, NULL);

  sm_call_read_arguments (state->call);
  if (arguments->play.vat)
    state->open_source = g_timeout_add (OPEN_DELAY_MS, open_set, state);

  refresh (state);
}

static GtkWidget *
build_settings (State *state)
{
  GtkWidget *motion = sm_dialog_form (state->dialog, "scale", "texture", NULL);
  GtkWidget *sheet = sm_dialog_form (state->dialog, "directions", "width", "height", NULL);
  GtkWidget *column = sm_box_new (GTK_ORIENTATION_VERTICAL, SPACING / 2, motion, sheet, NULL);

  state->clips = sm_clip_list_new (state->dialog, motion);
  sm_render_form_insert_views (state->dialog, sheet, 0);
  gtk_widget_set_hexpand (column, FALSE);

  return column;
}

static GtkWidget *
build_rare_settings (SmDialog *dialog)
{
  static const gchar *const columns[][3] = {
    { "yaw", "pitch" },
    { "supersample", "layout" },
    { "depth", "materials", "shading" },
  };
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING);
  GtkWidget *fold = sm_dialog_fold (dialog, row);

  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      g_clear_object (&dialog->labels);
      gtk_container_add (GTK_CONTAINER (row), sm_dialog_form (dialog, columns[i][0], columns[i][1],
                                                              columns[i][2], NULL));
    }

  gtk_expander_set_resize_toplevel (GTK_EXPANDER (fold), FALSE);

  return fold;
}

gboolean
sm_vat_play_ask (SmCall *call, SmDialog *dialog)
{
  State    state = { .call = call, .dialog = dialog, .view = sm_model_view_new (dialog, TRUE) };
  gboolean accepted;
  guint    poll_source;

  state.transport = sm_model_view_get_transport (state.view);
  sm_transport_bind_keys (state.transport, GTK_WINDOW (dialog->window));

  sm_dialog_add (dialog, sm_dialog_form (dialog, "vat", NULL));
  sm_dialog_add (dialog, sm_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING, build_settings (&state),
                                     state.view, NULL));
  sm_dialog_add (dialog, build_rare_settings (dialog));

  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  g_signal_connect_swapped (dialog->config, "notify::texture", G_CALLBACK (change_layer), &state);
  g_signal_connect_swapped (dialog->config, "notify::vat", G_CALLBACK (change_set), &state);
  g_signal_connect_swapped (dialog->config, "notify::clip", G_CALLBACK (reset_range), &state);
  g_signal_connect_swapped (dialog->config, "notify", G_CALLBACK (refresh), &state);
  g_signal_connect_swapped (state.transport, "changed", G_CALLBACK (take_clock), &state);
  change_layer (&state);
  change_set (&state);

  poll_source = g_timeout_add (SM_MONITOR_INTERVAL, poll_layer, &state);
  accepted = sm_dialog_run (dialog);
  g_source_remove (poll_source);

  g_signal_handlers_disconnect_by_data (dialog->config, &state);
  g_signal_handlers_disconnect_by_data (state.transport, &state);
  sm_model_view_show_message (state.view, "");
  close_set (&state);
  g_clear_pointer (&state.playback, sm_playback_free);
  g_clear_pointer (&state.watch, sm_layer_monitor_free);
  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (), GIMP_PDB_ERROR_HANDLER_INTERNAL);

  return accepted;
}
