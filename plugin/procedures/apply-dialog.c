/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/procedures/apply.h"

#include "plugin/gimp/pixels/pixels.h"
#include "ui/sprite-preview.h"

/* Of a larger map, the dialog shows the top left corner. */
#define MAX_PREVIEW_SIDE 4096

/* Of frames that are layers, the dialog shows the one that was picked. */
static SmCharacter *
read_picked_frame (const SmInputs *inputs, SmReport *report, GError **error)
{
  g_autoptr (SmSheetLayers) layers = sm_sheet_layers_find (&inputs->picked, report, error);
  guint                     picked = 0;

  if (! layers)
    return NULL;

  g_ptr_array_find (layers->frames, inputs->picked.map, &picked);
  sm_sheet_layers_keep_frame (layers, picked);

  return sm_sheet_layers_read (layers, SM_JOIN_COLUMN, inputs->options.lookup.downscale, NULL,
                               report, error);
}

/* The top left corner, in whole frames where there is room for one, and in whole finished pixels.
 */
static gint
limit_side (gint side, gint frame, gint downscale)
{
  gint step = frame > 0 && frame <= MAX_PREVIEW_SIDE ? frame : downscale;

  return side <= MAX_PREVIEW_SIDE ? side : MAX_PREVIEW_SIDE / step * step;
}

static gboolean
load_preview (SmPreviewInputs *preview, gpointer data, GError **error)
{
  SmCall                 *call = data;
  const SmInputs         *inputs = &((const SmApplyArguments *) call->arguments)->inputs;
  g_auto (SmSkinInput)    skin = { 0 };
  g_autoptr (SmCharacter) whole = NULL;
  SmLookupOptions        *lookup = &preview->options.lookup;
  SmRect                  corner = { 0 };

  if (! sm_call_check_arguments (call, error))
    return FALSE;

  whole = read_picked_frame (inputs, preview->report, error);
  if (! whole || ! sm_inputs_read_skin (inputs, NULL, &skin, preview->report, error))
    return FALSE;

  preview->options = inputs->options;
  sm_lookup_options_complete (lookup, whole);
  corner.width = limit_side (whole->bounds.width, lookup->frame_width, lookup->downscale);
  corner.height = limit_side (whole->bounds.height, lookup->frame_height, lookup->downscale);
  preview->swapped = skin.swapped;
  preview->maybe_grown = skin.maybe_grown;
  preview->skin = sm_pixels_to_srgb (skin.pixels, skin.space, SM_DEPTH_U8, error);

  if (preview->skin)
    preview->character = sm_character_hold (whole, &corner, lookup->downscale, NULL, error);

  return preview->character != NULL;
}

gboolean
sm_apply_ask (SmCall *call, SmDialog *dialog)
{
  GtkWidget *more = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  GtkWidget *columns = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 3 * SM_DIALOG_SPACING);

  sm_dialog_add (dialog, sm_dialog_form (dialog, "map", "skin", "style", NULL));
  sm_dialog_add (dialog, sm_sprite_preview_new (dialog, load_preview, call));

  g_clear_object (&dialog->labels);
  gtk_container_add (GTK_CONTAINER (columns), sm_dialog_style_form (dialog));
  g_clear_object (&dialog->labels);
  gtk_container_add (GTK_CONTAINER (columns),
                     sm_dialog_form (dialog, "shading", "normals", "destination", "each-layer",
                                     "hide-inputs", NULL));
  gtk_container_add (GTK_CONTAINER (more), columns);
  gtk_container_add (GTK_CONTAINER (more), sm_dialog_lookup_form (dialog));
  sm_dialog_add_side_fold (dialog, more);

  call->warnings_seen = TRUE;

  return sm_dialog_run (dialog);
}
