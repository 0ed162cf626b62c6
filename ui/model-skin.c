/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/model-skin.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#include "core/base/srgb.h"
#include "core/render/regions.h"

#define PLAIN_SIDE 256 /* of a skin with no textures */
#define MAX_SIDE   8192

static GdkPixbuf *
decode_texture (const SmMaterial *material, SmReport *report)
{
  g_autoptr (GInputStream) stream = NULL;
  g_autoptr (GdkPixbuf)    pixbuf = NULL;
  g_autoptr (GError)       error = NULL;

  if (material->texture)
    stream = g_memory_input_stream_new_from_bytes (material->texture);
  else if (material->texture_file)
    stream = G_INPUT_STREAM (g_file_read (material->texture_file, NULL, &error));

  if (stream)
    pixbuf = gdk_pixbuf_new_from_stream (stream, NULL, &error);
  if (error)
    sm_report_warn (report, _ ("The texture of “%s” cannot be read, so it gets a flat color. (%s)"),
                    material->name, error->message);

  return pixbuf ? gdk_pixbuf_add_alpha (pixbuf, FALSE, 0, 0, 0) : NULL;
}

static void
free_texture (gpointer texture)
{
  if (texture)
    g_object_unref (texture);
}

static guint32
encode_color (const gfloat *color)
{
  guint32 rgb = 0;

  for (gint i = 0; i < 3; i++)
    rgb = rgb << 8 | sm_round (255 * sm_srgb_encode (sm_saturate (color[i])));

  return rgb << 8 | G_MAXUINT8;
}

static void
paint_region (SmRaster *skin, const SmRect *rect, const SmMaterial *material, GdkPixbuf *texture)
{
  g_autoptr (GdkPixbuf) region =
      gdk_pixbuf_new_from_data (sm_raster_at (skin, rect->x, rect->y), GDK_COLORSPACE_RGB, TRUE, 8,
                                rect->width, rect->height, sm_raster_stride (skin), NULL, NULL);
  gdouble across, down;

  if (! texture)
    {
      gdk_pixbuf_fill (region, encode_color (material->color));
      return;
    }

  /* Enlarging by the nearest texel keeps pixel art crisp. */
  across = (gdouble) rect->width / gdk_pixbuf_get_width (texture);
  down = (gdouble) rect->height / gdk_pixbuf_get_height (texture);
  gdk_pixbuf_scale (texture, region, 0, 0, rect->width, rect->height, 0, 0, across, down,
                    MIN (across, down) < 1 ? GDK_INTERP_BILINEAR : GDK_INTERP_NEAREST);
}

SmRaster *
sm_model_skin_new (const SmModel *model, SmMaterials materials, SmReport *report, GError **error)
{
  SmRegions             regions = sm_regions_new (model, materials);
  g_autoptr (GPtrArray) textures = g_ptr_array_new_with_free_func (free_texture);
  gint                  width = 0, height = 0;
  SmRaster             *skin;

  for (gint i = 0; i < model->n_materials; i++)
    {
      /* A shared skin takes the first texture that there is. */
      gboolean   wanted = materials == SM_MATERIALS_SEPARATE || width == 0;
      GdkPixbuf *texture = wanted ? decode_texture (&model->materials[i], report) : NULL;

      g_ptr_array_add (textures, texture);
      width = MAX (width, texture ? gdk_pixbuf_get_width (texture) : 0);
      height = MAX (height, texture ? gdk_pixbuf_get_height (texture) : 0);
    }

  skin = sm_raster_new (width ? MIN ((gint64) width * regions.columns, MAX_SIDE) : PLAIN_SIDE,
                        height ? MIN ((gint64) height * regions.rows, MAX_SIDE) : PLAIN_SIDE,
                        SM_DEPTH_U8, error);

  for (gint i = 0; skin && i < model->n_materials; i++)
    if (materials == SM_MATERIALS_SEPARATE || textures->pdata[i] || i == 0)
      {
        SmRect rect = sm_regions_get (regions, i, skin->width, skin->height);

        paint_region (skin, &rect, &model->materials[i], textures->pdata[i]);
      }

  return skin;
}
