/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/character-skin-layers.h"

#include <glib/gi18n-lib.h>

#include "plugin/gimp/documents/character-sheet.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"

#define GUIDE_OPACITY 35 /* percent: faint enough to tell from what can be painted */

SmRect
sm_character_image_resize_skin (SmCharacterImage *self, const SmRaster *skin)
{
  SmRect old = self->skin;
  SmRect moved =
      sm_image_make_room (self->image, &(SmRect) { old.x, old.y, skin->width, skin->height });

  old.x += moved.x;
  old.y += moved.y;
  self->sheet.x += moved.x;
  self->sheet.y += moved.y;
  self->skin = (SmRect) { old.x, old.y, skin->width, skin->height };

  return old;
}

GimpLayer *
sm_character_image_add_skin (SmCharacterImage *self, const gchar *name)
{
  GimpLayer **skins = &self->layers[SM_LAYER_SKINS];
  GimpLayer  *skin = GIMP_LAYER (gimp_group_layer_new (self->image, name));
  GimpLayer  *paint = sm_layer_new (self->image, _ ("Paint here"), &self->skin);

  if (! *skins)
    {
      *skins = GIMP_LAYER (gimp_group_layer_new (self->image, _ ("Skins")));
      sm_layer_set_kind (*skins, SM_LAYER_SKINS, self->blueprint->id);
      gimp_image_insert_layer (self->image, *skins, NULL, 0);
    }
  gimp_image_insert_layer (self->image, skin, *skins, 0);
  gimp_image_insert_layer (self->image, paint, skin, 0);

  return paint;
}

GimpLayer *
sm_character_image_add_to_skins (const SmCharacterImage *self,
                                 const gchar            *name,
                                 const SmRaster         *pixels,
                                 gpointer                group,
                                 gint                    position)
{
  GimpLayer *layer =
      sm_layer_new_color (self->image, name, self->skin.x, self->skin.y, pixels, NULL);

  gimp_image_insert_layer (self->image, layer, group, position);

  return layer;
}

GimpDrawable *
sm_character_image_open_up_skin (const SmCharacterImage *self, GimpDrawable *skin)
{
  GimpItem         *layer = GIMP_ITEM (skin), *group;
  g_autofree gchar *name = gimp_item_get_name (layer);

  if (GIMP_IS_GROUP_LAYER (skin) ||
      GIMP_LAYER (gimp_item_get_parent (layer)) != self->layers[SM_LAYER_SKINS])
    return skin;

  gimp_item_set_name (layer, _ ("Colors"));
  group = GIMP_ITEM (gimp_group_layer_new (self->image, name));
  gimp_item_set_visible (group, gimp_item_get_visible (layer));
  sm_image_insert_above (self->image, GIMP_LAYER (group), skin);
  gimp_image_reorder_item (self->image, layer, group, 0);
  gimp_item_set_visible (layer, TRUE);

  return GIMP_DRAWABLE (group);
}

void
sm_character_image_write_guide (SmCharacterImage *self, SmRaster *pixels)
{
  g_autoptr (SmSource) source = pixels ? sm_source_new_for_raster (pixels) : NULL;
  gboolean             is_new = ! self->layers[SM_LAYER_GUIDE];
  GimpLayer           *guide =
      is_new ? sm_layer_new (self->image, _ ("Guide"), &self->skin) : self->layers[SM_LAYER_GUIDE];

  if (is_new)
    {
      self->layers[SM_LAYER_GUIDE] = guide;
      sm_layer_set_kind (guide, SM_LAYER_GUIDE, self->blueprint->id);
      sm_layer_mark_result (guide);
      gimp_layer_set_opacity (guide, GUIDE_OPACITY);
      sm_image_insert_above (self->image, guide, GIMP_DRAWABLE (self->layers[SM_LAYER_SKINS]));
    }

  sm_layer_set_bounds (guide, &self->skin);
  if (source)
    sm_layer_rewrite (guide, self->skin.x, self->skin.y, source,
                      (const gint[]) { source->width, source->height });

  if (is_new)
    {
      gimp_item_set_lock_content (GIMP_ITEM (guide), TRUE);
      gimp_item_set_lock_position (GIMP_ITEM (guide), TRUE);
    }
}

static void
retire_skins (const SmCharacterImage *self, gboolean all, SmReport *report)
{
  g_autofree GimpItem **skins = gimp_item_get_children (GIMP_ITEM (self->layers[SM_LAYER_SKINS]));
  GimpItem *first = GIMP_ITEM (sm_skins_get_first (GIMP_DRAWABLE (self->layers[SM_LAYER_SKINS])));
  GimpItem *attic = GIMP_ITEM (gimp_group_layer_new (self->image, _ ("Earlier skins")));
  g_autofree gchar *kept_in = NULL;

  sm_character_image_set_aside (self, GIMP_LAYER (attic));
  for (gint i = 0; skins[i]; i++)
    if (all || skins[i] == first)
      {
        g_autofree gchar *name = gimp_item_get_name (skins[i]);
        g_autofree gchar *old_name = g_strdup_printf (_ ("%s, before the change"), name);

        gimp_item_set_name (skins[i], old_name);
        gimp_image_reorder_item (self->image, skins[i], attic, G_MAXINT);
      }

  kept_in = gimp_item_get_name (attic);
  sm_report_warn (report,
                  all ? _ ("The new drawings have another size, so no skin fits them. The old ones "
                           "are kept in the hidden group “%s”.")
                      : _ ("The new drawings have become the first skin. The old one is kept in "
                           "the hidden group “%s”."),
                  kept_in);
}

GimpLayer *
sm_character_image_put_art (SmCharacterImage *self, const SmRaster *art, SmReport *report)
{
  GimpLayer *paint = NULL;

  if (art)
    {
      SmRect old = sm_character_image_resize_skin (self, art);

      if (self->layers[SM_LAYER_SKINS])
        retire_skins (self, old.width != art->width || old.height != art->height, report);
      paint = sm_character_image_add_skin (self, SM_FIRST_SKIN);
      sm_character_image_add_to_skins (self, _ ("Drawings"), art,
                                       gimp_item_get_parent (GIMP_ITEM (paint)), G_MAXINT);
    }

  /* The keys of a map that no longer fits go with it. */
  if (art && ! self->blueprint->learned && self->layers[SM_LAYER_GUIDE])
    gimp_drawable_edit_clear (GIMP_DRAWABLE (self->layers[SM_LAYER_GUIDE]));
  sm_character_image_write_guide (self, NULL);

  return paint;
}
