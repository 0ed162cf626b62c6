/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/skin-image.h"

#include <glib/gi18n-lib.h>

#include "core/model/paintable/paintable.h"
#include "plugin/gimp/documents/skin-mark.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"
#include "ui/model-skin.h"

#define MAX_PART_LAYERS 100 /* the last takes all parts that remain */
#define GUIDE_OPACITY   35  /* percent: faint enough to tell from what can be painted */

static GimpLayer *
add_layer (GimpImage *image, GimpLayer *group, const gchar *name, SmRaster *pixels, gint x, gint y)
{
  GimpLayer *layer = sm_layer_new_color (image, name, x, y, pixels, NULL);

  gimp_image_insert_layer (image, layer, group, 0);

  return layer;
}

static gboolean
add_parts (GimpImage *image, GimpLayer *group, const SmModel *model, GError **error)
{
  for (gint first = 0, last = 0, count = 1; first < model->n_parts; first = ++last, count++)
    {
      g_autoptr (SmRaster) pixels = NULL;
      SmRect               bounds;
      GimpLayer           *layer;

      while (last + 1 < model->n_parts &&
             (count == MAX_PART_LAYERS || model->parts[last + 1].node == model->parts[first].node))
        last++;

      pixels = sm_paintable_cut_out (model->paintable, first, last, &bounds, error);
      if (! pixels)
        return FALSE;

      /* As large as the skin, so that the group is too. */
      layer =
          add_layer (image, group,
                     model->parts[last].node == model->parts[first].node ? model->parts[first].name
                                                                         : _ ("Other parts"),
                     pixels, bounds.x, bounds.y);
      gimp_layer_resize_to_image_size (layer);
    }

  return TRUE;
}

GimpLayer *
sm_skin_image_new (const SmModel *model,
                   SmMaterials    materials,
                   const gchar   *name,
                   SmReport      *report,
                   GError       **error)
{
  g_autoptr (SmRaster) skin = sm_model_skin_new (model, materials, report, error);
  GimpImage *image = skin ? sm_image_new (skin->width, skin->height, skin->depth, FALSE) : NULL;
  GimpLayer *group, *guide;

  if (! model->paintable)
    return image ? add_layer (image, NULL, name, skin, 0, 0) : NULL;

  group = GIMP_LAYER (gimp_group_layer_new (image, name));
  gimp_image_insert_layer (image, group, NULL, 0);
  if (! add_parts (image, group, model, error))
    {
      gimp_image_delete (image);
      return NULL;
    }

  guide = add_layer (image, NULL, _ ("Guide"), sm_paintable_get_guide (model->paintable), 0, 0);
  sm_layer_mark_result (guide);
  gimp_layer_set_opacity (guide, GUIDE_OPACITY);
  gimp_item_set_lock_content (GIMP_ITEM (guide), TRUE);
  sm_image_set_skin_mark (image, sm_paintable_describe (model->paintable));
  gimp_image_set_selected_layers (image, (const GimpLayer *[]) { group, NULL });

  return group;
}
