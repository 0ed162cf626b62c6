/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/codec.h"

#include "core/io/file.h"
#include "core/plan/lookup.h"
#include "plugin/gimp/destination.h"
#include "plugin/gimp/image-files.h"
#include "plugin/gimp/layers.h"
#include "plugin/gimp/pixels.h"

/* What the image shows. A lone layer is read as it is, since compositing loses hidden color. */
static GimpDrawable *
visible_drawable (GimpImage *image)
{
  g_autofree GimpLayer          **layers = gimp_image_get_layers (image);
  g_autofree GimpDrawableFilter **filters = NULL;
  GimpLayer                      *layer = NULL;
  gint                            n_visible = 0;

  for (gint i = 0; layers[i]; i++)
    if (gimp_item_get_visible (GIMP_ITEM (layers[i])))
      {
        layer = layers[i];
        n_visible++;
      }

  filters = layer ? gimp_drawable_get_filters (GIMP_DRAWABLE (layer)) : NULL;
  if (n_visible == 1 && ! (filters && filters[0]))
    return GIMP_DRAWABLE (layer);

  layer = gimp_layer_new_from_visible (image, image, NULL);
  gimp_image_insert_layer (image, layer, NULL, 0);

  return GIMP_DRAWABLE (layer);
}

/* Loads stored values if @sheet is given, and color otherwise. */
static SmRaster *
load (GFile *file, SmSheet *sheet, GError **error)
{
  g_autofree gchar *name = sm_file_display_name (file);
  SmRaster         *raster = NULL;
  GimpDrawable     *drawable;
  GimpImage        *image = sm_image_load (file, error);
  SmRect            canvas;

  if (! image)
    return NULL;

  drawable = visible_drawable (image);
  canvas = sm_drawable_canvas (drawable);

  if (! sheet)
    raster = sm_pixels_read_color (drawable, &canvas, NULL, error);
  else if (gimp_drawable_is_gray (drawable))
    sm_fail_gray_map (name, error);
  else
    raster = sm_pixels_read_stored (drawable, &canvas, error);

  if (sheet)
    sm_drawable_get_sheet (drawable, sheet);
  gimp_image_delete (image);

  return raster;
}

static SmRaster *
load_color (GFile *file, GError **error)
{
  return load (file, NULL, error);
}

static gboolean
save (GFile *file, SmRaster *color, GError **error)
{
  g_autofree gchar *name = sm_file_display_name (file);
  GimpImage        *image = sm_image_new (color->width, color->height, color->depth, color->linear);
  GimpLayer *layer = sm_layer_new (image, name, &(SmRect) { 0, 0, color->width, color->height });
  gboolean   done;

  sm_pixels_write_color (GIMP_DRAWABLE (layer), color, NULL);
  gimp_image_insert_layer (image, layer, NULL, 0);
  done = sm_image_export (image, file, FALSE, error);
  gimp_image_delete (image);

  return done;
}

static SmRaster *
to_png_depth (const SmRaster *color, GError **error)
{
  return sm_pixels_to_srgb (color, NULL, SM_DEPTH_U16, error);
}

const SmCodec sm_gimp_codec = { load, load_color, save, to_png_depth };
