/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Color Key */

#include <glib/gi18n-lib.h>

#include "core/paint/key.h"
#include "plugin/gimp/documents/keys.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/procedure.h"
#include "ui/canvas.h"

typedef struct
{
  GimpDrawable *silhouette;
} Arguments;

static const SmOption options[] = {
  { "silhouette", N_ ("S_ilhouette"),
    N_ ("The character’s parts on transparency, each in a flat color or apart from the others"),
    SM_OPTION_DRAWABLE, offsetof (Arguments, silhouette) },
  { NULL },
};

static void
choose (SmCall *call)
{
  const Arguments *arguments = call->arguments;

  if (! arguments->silhouette ||
      (call->run_mode != GIMP_RUN_NONINTERACTIVE && GIMP_IS_LAYER (call->selected)))
    g_object_set (call->config, "silhouette", call->selected, NULL);
}

static SmRaster *
make_key (GimpDrawable *silhouette, SmKeyCounts *counts, GError **error)
{
  g_autoptr (SmRaster) pixels = sm_key_read (silhouette, NULL, error);
  SmRaster            *key = pixels ? sm_key_generate (pixels, counts, error) : NULL;

  if (! key)
    sm_drawable_prefix_error (silhouette, error);

  return key;
}

static void
update_preview (SmCanvas *canvas)
{
  SmCall              *call = g_object_get_data (G_OBJECT (canvas), "skinmap-call");
  const Arguments     *arguments = call->arguments;
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmRaster) key = NULL;

  if (sm_call_check_arguments (call, &error))
    key = make_key (arguments->silhouette, &(SmKeyCounts) { 0 }, &error);

  if (key)
    sm_canvas_set_raster (canvas, key);
  else
    sm_canvas_set_message (canvas, error->message);
}

static gboolean
ask (SmCall *call, SmDialog *dialog)
{
  GtkWidget *canvas = g_object_new (SM_TYPE_CANVAS, NULL);

  sm_dialog_add (dialog, sm_dialog_form (dialog, "silhouette", NULL));
  sm_dialog_add (dialog, canvas);
  gtk_widget_set_size_request (canvas, -1, 272);
  g_object_set_data (G_OBJECT (canvas), "skinmap-call", call);
  g_signal_connect_object (call->config, "notify::silhouette", G_CALLBACK (update_preview), canvas,
                           G_CONNECT_SWAPPED);
  update_preview (SM_CANVAS (canvas));

  return sm_dialog_run (dialog);
}

static gboolean
run (SmCall *call, GError **error)
{
  GimpDrawable        *silhouette = ((const Arguments *) call->arguments)->silhouette;
  GimpImage           *home = gimp_item_get_image (GIMP_ITEM (silhouette));
  SmRect               bounds = sm_drawable_bounds (silhouette);
  SmKeyCounts          counts;
  g_autoptr (SmRaster) key = make_key (silhouette, &counts, error);
  GimpImage           *image = home;
  SmPixelWriter       *writer;

  if (! key)
    return FALSE;

  if (! sm_image_holds (home, SM_DEPTH_U8, FALSE))
    {
      image = sm_image_new (gimp_image_get_width (home), gimp_image_get_height (home), SM_DEPTH_U8,
                            FALSE);
      sm_report_note (call->report,
                      _ ("The key is a new image, because this one cannot hold its colors."));
    }

  call->layer = sm_layer_new (image, _ ("Color Key"), &bounds);
  writer = sm_pixel_writer_new_color (GIMP_DRAWABLE (call->layer),
                                      sm_pixels_space (GIMP_DRAWABLE (call->layer)));
  sm_pixel_writer_write_at (writer, 0, 0, key);
  sm_pixel_writer_free (writer);
  sm_layer_mark_key (call->layer);
  sm_image_insert_above (image, call->layer, silhouette);
  if (image != home)
    sm_call_commit_image (call, image);

  sm_report_note (call->report, _ ("Colors: %d. Parts: %d."), counts.pixels, counts.parts);

  return TRUE;
}

const SmProcedure sm_color_key_procedure = {
  .name = "plug-in-skinmap-color-key",
  .label = N_ ("_Color Key…"),
  .blurb = N_ ("Give each pixel of a silhouette a color of its own"),
  .help = N_ ("Each part gets its own hue. Draw the animation’s frames in the key’s colors, then "
              "turn them into a placement map with Map from Key. A skin is painted in the key’s "
              "shape."),
  .image_use = SM_NEEDS_IMAGE,
  .returns = SM_RETURNS_LAYER,
  .arguments_size = sizeof (Arguments),
  .groups = { { options } },
  .choose = choose,
  .ask = ask,
  .run = run,
};
