/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/model-skin.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#include "core/model/paintable/paintable.h"
#include "core/render/regions.h"

#define PLAIN_SIDE 256 /* of a skin with no textures */
#define MAX_SIDE   8192

/* The solid texels of a cut-out run on by this share of its side, so that a filter finds no clear
 * ones at its edge. Pixel art, which is never filtered, stays as it is. */
#define SIDE_PER_PADDING 256

static GdkPixbuf *
wrap_as_pixbuf (const SmRaster *raster, const SmRect *rect)
{
  return gdk_pixbuf_new_from_data (sm_raster_at (raster, rect->x, rect->y), GDK_COLORSPACE_RGB,
                                   TRUE, 8, rect->width, rect->height, sm_raster_stride (raster),
                                   NULL, NULL);
}

static void
paint_region (SmRaster *skin, const SmRect *rect, const SmRaster *look)
{
  g_autoptr (GdkPixbuf) region = wrap_as_pixbuf (skin, rect);
  g_autoptr (GdkPixbuf) texture =
      wrap_as_pixbuf (look, &(SmRect) { 0, 0, look->width, look->height });
  gdouble across = (gdouble) rect->width / look->width,
          down = (gdouble) rect->height / look->height;

  /* Enlarging by the nearest texel keeps pixel art crisp. */
  gdk_pixbuf_scale (texture, region, 0, 0, rect->width, rect->height, 0, 0, across, down,
                    MIN (across, down) < 1 ? GDK_INTERP_BILINEAR : GDK_INTERP_NEAREST);
}

static gboolean
add_look (GPtrArray *looks, const SmMaterial *material, SmReport *report, GError **error)
{
  SmRaster *look = sm_material_paint (material, report, error);

  if (! look)
    return FALSE;

  g_ptr_array_add (looks, look);

  return material->alpha != SM_ALPHA_CUT_OUT ||
         sm_texture_pad (look, NULL, MAX (look->width, look->height) / SIDE_PER_PADDING, error);
}

/* A shared skin takes the first texture that there is. */
static const SmMaterial *
choose_shared (const SmModel *model)
{
  for (gint i = 0; i < model->n_materials; i++)
    if (sm_material_has_texture (&model->materials[i]))
      return &model->materials[i];

  return &model->materials[0];
}

SmRaster *
sm_model_skin_new (const SmModel *model, SmMaterials materials, SmReport *report, GError **error)
{
  SmRegions             regions = sm_regions_new (model, materials);
  g_autoptr (GPtrArray) looks = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_raster_unref);
  gboolean              shared = materials == SM_MATERIALS_SHARED;
  gint                  width = 1, height = 1;
  SmRaster             *skin;

  if (model->paintable)
    return sm_raster_ref (sm_paintable_get_skin (model->paintable));

  if (model->colors)
    sm_report_warn (report,
                    _ ("The model’s vertex colors are left out. The paintable layout keeps them."));

  for (gint i = 0; i < (shared ? 1 : model->n_materials); i++)
    {
      if (! add_look (looks, shared ? choose_shared (model) : &model->materials[i], report, error))
        return NULL;

      width = MAX (width, ((SmRaster *) looks->pdata[i])->width);
      height = MAX (height, ((SmRaster *) looks->pdata[i])->height);
    }

  if (width * height == 1)
    skin = sm_raster_new (PLAIN_SIDE, PLAIN_SIDE, SM_DEPTH_U8, error);
  else
    skin = sm_raster_new (MIN (width * regions.columns, MAX_SIDE),
                          MIN (height * regions.rows, MAX_SIDE), SM_DEPTH_U8, error);

  for (guint i = 0; skin && i < looks->len; i++)
    {
      SmRect rect = sm_regions_get (regions, i, skin->width, skin->height);

      paint_region (skin, &rect, looks->pdata[i]);
    }

  return skin;
}
