/* SPDX-License-Identifier: GPL-3.0-or-later */

/* UV Gradient */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/lookup/gradient.h"
#include "core/lookup/plan/lookup.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/procedure.h"

#define STRIP_ROWS 128

typedef enum
{
  DEPTH_AUTO,
  DEPTH_8,
  DEPTH_16,
  DEPTH_FLOAT,
} Depth;

typedef struct
{
  gint          width;
  gint          height;
  Depth         depth;
  SmOrigin      origin;
  SmDestination destination;
} Arguments;

static const SmChoice depth_choices[] = {
  { "auto", N_ ("Automatic") },
  { "8", N_ ("8-bit") },
  { "16", N_ ("16-bit") },
  { "float", N_ ("Floating point") },
  { NULL },
};

static const SmOption options[] = {
  { "width", N_ ("_Width"), N_ ("The width of the skins that the maps will take"), SM_OPTION_INT,
    offsetof (Arguments, width), .minimum = 1, .maximum = SM_MAX_SKIN_SIDE,
    .initial = SM_CODE_RANGE },
  { "height", N_ ("H_eight"), N_ ("The height of the skins that the maps will take"), SM_OPTION_INT,
    offsetof (Arguments, height), .minimum = 1, .maximum = SM_MAX_SKIN_SIDE,
    .initial = SM_CODE_RANGE },
  { "depth", N_ ("_Depth"), N_ ("Automatic is 8-bit up to 256 × 256, and 16-bit above"),
    SM_OPTION_CHOICE, offsetof (Arguments, depth), depth_choices },
  { "origin", N_ ("Ori_gin"),
    N_ ("Where green is 0. Bottom left suits Blender’s UV pass and Nuke’s ST maps"),
    SM_OPTION_CHOICE, offsetof (Arguments, origin), sm_origin_choices },
  SM_DESTINATION_OPTION (offsetof (Arguments, destination)),
  { NULL },
};

/* The gradient is there to be exported alone, and the open picture is seldom meant for it. */
static void
choose (SmCall *call)
{
  if (call->run_mode == GIMP_RUN_INTERACTIVE)
    g_object_set (call->config, "destination",
                  sm_destination_choices[SM_DESTINATION_NEW_IMAGE].nick, NULL);
}

static gboolean
ask (SmCall *call, SmDialog *dialog)
{
  sm_dialog_add (
      dialog, sm_dialog_form (dialog, "width", "height", "depth", "origin", "destination", NULL));

  return sm_dialog_run (dialog);
}

/* Whether a layer in @image would hold the values and keep them through an ordinary export. */
static gboolean
keeps_values (GimpImage *image, SmDepth depth)
{
  static const GimpPrecision   needed[] = { GIMP_PRECISION_U8_NON_LINEAR,
                                            GIMP_PRECISION_U16_NON_LINEAR,
                                            GIMP_PRECISION_FLOAT_LINEAR };
  g_autoptr (GimpColorProfile) profile = image ? gimp_image_get_color_profile (image) : NULL;

  return image && ! profile && gimp_image_get_base_type (image) == GIMP_RGB &&
         (gimp_image_get_precision (image) == needed[depth] ||
          (depth == SM_DEPTH_U8 &&
           gimp_image_get_precision (image) == GIMP_PRECISION_U16_NON_LINEAR));
}

static gboolean
fill_layer (SmCall *call, SmDepth depth, GError **error)
{
  const Arguments          *arguments = call->arguments;
  g_autoptr (SmPixelWriter) writer = sm_pixel_writer_new_stored (GIMP_DRAWABLE (call->layer));

  for (gint y = 0; y < arguments->height; y += STRIP_ROWS)
    {
      g_autoptr (SmRaster) rows =
          sm_raster_new (arguments->width, MIN (STRIP_ROWS, arguments->height - y), depth, error);

      if (! rows || ! sm_progress_step (&call->progress, (gdouble) y / arguments->height, error))
        return FALSE;

      sm_gradient_fill (rows, y, arguments->height, arguments->origin);
      sm_pixel_writer_write (writer, y, rows, NULL);
    }

  return TRUE;
}

static gboolean
run (SmCall *call, GError **error)
{
  const Arguments *arguments = call->arguments;
  SmRect           bounds = { 0, 0, arguments->width, arguments->height };
  gboolean         large = MAX (bounds.width, bounds.height) > SM_CODE_RANGE;
  SmDepth          depth = arguments->depth != DEPTH_AUTO ? (SmDepth) (arguments->depth - DEPTH_8)
                           : large                        ? SM_DEPTH_U16
                                                          : SM_DEPTH_U8;
  gboolean         as_layer =
      arguments->destination == SM_DESTINATION_NEW_LAYER ||
      (arguments->destination == SM_DESTINATION_AUTO && keeps_values (call->image, depth));
  GimpImage *image;

  if (large && depth == SM_DEPTH_U8)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("8 bits can number only 256 columns and rows, not %d × %d. Choose 16-bit or "
                       "a smaller size."),
                    bounds.width, bounds.height);

  if (as_layer && ! sm_image_holds (call->image, depth, FALSE) &&
      ! sm_image_holds (call->image, depth, TRUE))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("A layer cannot hold this gradient: there is no image, or it is not RGB, or "
                       "it has too few bits. Make a new image instead."));

  if (as_layer && ! keeps_values (call->image, depth))
    sm_report_warn (call->report, _ ("This image’s precision or profile may change the gradient "
                                     "when it is exported. A new image is safe."));

  image = as_layer ? call->image
                   : sm_image_new (bounds.width, bounds.height, depth, depth == SM_DEPTH_FLOAT);
  call->layer = sm_layer_new (image, _ ("UV Gradient"), &bounds);
  if (! fill_layer (call, depth, error))
    return FALSE;

  sm_image_insert_above (image, call->layer, call->selected);
  if (! as_layer)
    sm_call_commit_image (call, image);

  sm_report_note (call->report, "%d × %d, %s", bounds.width, bounds.height,
                  _ (depth_choices[DEPTH_8 + depth].label));

  return TRUE;
}

const SmProcedure sm_gradient_procedure = {
  .name = "plug-in-skinmap-gradient",
  .label = N_ ("UV _Gradient…"),
  .blurb = N_ ("Make the gradient from which placement maps are rendered"),
  .help = N_ (
      "Red is the column, green is the row and blue is full. Export it as PNG, put it on a model "
      "as an unlit, non-color texture, and render on black: the frames are a placement map."),
  .activity = N_ ("Making the gradient"),
  .image_use = SM_TAKES_IMAGE,
  .creates_image = TRUE,
  .returns = SM_RETURNS_LAYER,
  .arguments_size = sizeof (Arguments),
  .groups = { { options } },
  .choose = choose,
  .ask = ask,
  .run = run,
};
