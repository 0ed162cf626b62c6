/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/pixels/destination.h"

#include <glib/gi18n-lib.h>

#include "plugin/gimp/pixels/pixels.h"

const SmChoice sm_destination_choices[] = {
  { "auto", N_ ("Automatic") },
  { "new-layer", N_ ("New layer") },
  { "new-image", N_ ("New image") },
  { NULL },
};

static GimpPrecision
precision_for (SmDepth depth, gboolean linear)
{
  static const GimpPrecision precisions[][2] = {
    [SM_DEPTH_U8] = { GIMP_PRECISION_U8_NON_LINEAR, GIMP_PRECISION_U8_LINEAR },
    [SM_DEPTH_U16] = { GIMP_PRECISION_U16_NON_LINEAR, GIMP_PRECISION_U16_LINEAR },
    [SM_DEPTH_FLOAT] = { GIMP_PRECISION_FLOAT_NON_LINEAR, GIMP_PRECISION_FLOAT_LINEAR },
  };

  return precisions[depth][linear != FALSE];
}

GimpImage *
sm_image_new (gint width, gint height, SmDepth depth, gboolean linear)
{
  GimpImage *image =
      gimp_image_new_with_precision (width, height, GIMP_RGB, precision_for (depth, linear));

  gimp_image_undo_disable (image);

  return image;
}

GimpLayer *
sm_layer_new (GimpImage *image, const gchar *name, const SmRect *bounds)
{
  static const GimpImageType types[] = {
    [GIMP_RGB] = GIMP_RGBA_IMAGE,
    [GIMP_GRAY] = GIMP_GRAYA_IMAGE,
    [GIMP_INDEXED] = GIMP_INDEXEDA_IMAGE,
  };
  GimpLayer *layer = gimp_layer_new (image, name, bounds->width, bounds->height,
                                     types[gimp_image_get_base_type (image)], 100,
                                     gimp_image_get_default_new_layer_mode (image));

  gimp_layer_set_offsets (layer, bounds->x, bounds->y);

  return layer;
}

GimpLayer *
sm_layer_new_color (GimpImage      *image,
                    const gchar    *name,
                    gint            x,
                    gint            y,
                    const SmRaster *color,
                    const Babl     *space)
{
  GimpLayer *layer = sm_layer_new (image, name, &(SmRect) { x, y, color->width, color->height });
  g_autoptr (SmPixelWriter) writer = sm_pixel_writer_new_color (GIMP_DRAWABLE (layer), space);

  sm_pixel_writer_write_at (writer, 0, 0, color);

  return layer;
}

GimpLayer *
sm_layer_new_stored (GimpImage *image, const gchar *name, gint x, gint y, const SmRaster *values)
{
  GimpLayer *layer = sm_layer_new (image, name, &(SmRect) { x, y, values->width, values->height });
  g_autoptr (SmPixelWriter) writer = sm_pixel_writer_new_stored (GIMP_DRAWABLE (layer));

  sm_pixel_writer_write_at (writer, 0, 0, values);

  return layer;
}

gboolean
sm_image_holds (GimpImage *image, SmDepth depth, gboolean linear)
{
  GimpPrecision precision;

  if (! image || gimp_image_get_base_type (image) != GIMP_RGB)
    return FALSE;

  /* Precisions rise in this order: 8, 16 and 32-bit integer, half, float, double. */
  precision = gimp_image_get_precision (image);
  if (precision == precision_for (depth, linear) || precision >= GIMP_PRECISION_FLOAT_LINEAR)
    return TRUE;
  if (depth == SM_DEPTH_U8)
    return precision >= GIMP_PRECISION_U16_LINEAR;

  return depth == SM_DEPTH_U16 && precision >= GIMP_PRECISION_U32_LINEAR &&
         precision < GIMP_PRECISION_HALF_LINEAR;
}

void
sm_image_insert_above (GimpImage *image, GimpLayer *layer, GimpDrawable *sibling)
{
  GimpItem *item = (GimpItem *) sibling;

  if (GIMP_IS_LAYER (sibling) && gimp_item_get_image (item) == image)
    gimp_image_insert_layer (image, layer, (GimpLayer *) gimp_item_get_parent (item),
                             gimp_image_get_item_position (image, item));
  else
    gimp_image_insert_layer (image, layer, NULL, 0);
}
