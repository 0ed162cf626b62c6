/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/character-skins.h"

#include <glib/gi18n-lib.h>

#include "plugin/gimp/documents/character-sheet.h"
#include "plugin/gimp/pixels/destination.h"
#include "plugin/gimp/pixels/layers.h"

#define GUIDE_OPACITY 35 /* percent: faint enough to tell from what can be painted */

/* It ends up in the names of files, so it is not translated. */
#define FIRST_SKIN "default"

struct SmRefit
{
  const SmPaintable *layout;
  SmRaster          *shown;
  SmRaster          *added;   /* the model's colors in the room that is new; NULL if none is */
  GHashTable        *carried; /* where the layout has moved: from each skin's layer to its raster */
};

static gboolean
carry_skins (SmRefit *refit, const SmCharacterImage *self, GError **error)
{
  g_autofree GimpItem **skins = gimp_item_get_children (GIMP_ITEM (self->layers[SM_LAYER_SKINS]));

  for (gint i = 0; skins[i]; i++)
    {
      g_autoptr (SmRaster) old = NULL;
      SmRaster            *carried;

      if (gimp_layer_is_floating_sel (GIMP_LAYER (skins[i])))
        continue;

      old = sm_character_image_read_skin (self, GIMP_DRAWABLE (skins[i]), error);
      carried = old ? sm_paintable_carry (refit->layout, old, error) : NULL;
      if (! carried)
        return FALSE;
      g_hash_table_insert (refit->carried, skins[i], carried);
    }

  refit->shown = sm_raster_ref (g_hash_table_lookup (
      refit->carried, sm_skins_get_shown (GIMP_DRAWABLE (self->layers[SM_LAYER_SKINS]))));

  return TRUE;
}

static gboolean
grow_skins (SmRefit *refit, const SmCharacterImage *self, GError **error)
{
  g_autoptr (SmRaster) old = sm_character_image_read_skin (self, NULL, error);
  g_autoptr (SmRaster) clear = NULL;
  const SmRaster      *own = sm_paintable_get_skin (refit->layout);

  if (! old || (old->width == own->width && old->height == own->height))
    return (refit->shown = g_steal_pointer (&old)) != NULL;

  clear = sm_raster_new (old->width, old->height, SM_DEPTH_U8, error);
  refit->added = clear ? sm_paintable_complete (refit->layout, clear, error) : NULL;
  refit->shown = refit->added ? sm_paintable_complete (refit->layout, old, error) : NULL;

  return refit->shown != NULL;
}

SmRefit *
sm_refit_new (const SmCharacterImage *self, const SmPaintable *layout, GError **error)
{
  g_autoptr (SmRefit) refit = g_new0 (SmRefit, 1);

  refit->layout = layout;
  refit->carried = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) sm_raster_unref);
  if (! self->layers[SM_LAYER_SKINS])
    refit->shown = sm_raster_ref (sm_paintable_get_skin (layout));
  else if (! (sm_paintable_has_moved (layout) ? carry_skins : grow_skins) (refit, self, error))
    return NULL;

  return g_steal_pointer (&refit);
}

void
sm_refit_free (SmRefit *refit)
{
  g_clear_pointer (&refit->shown, sm_raster_unref);
  g_clear_pointer (&refit->added, sm_raster_unref);
  g_hash_table_unref (refit->carried);
  g_free (refit);
}

SmRaster *
sm_refit_get_shown (const SmRefit *refit)
{
  return refit->shown;
}

static GimpLayer *
add_pixels (const SmCharacterImage *self,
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

static GimpLayer *
add_first_skin (const SmRefit *refit, SmCharacterImage *self)
{
  GimpLayer *skins = self->layers[SM_LAYER_SKINS] =
      GIMP_LAYER (gimp_group_layer_new (self->image, _ ("Skins")));
  GimpLayer *skin = GIMP_LAYER (gimp_group_layer_new (self->image, FIRST_SKIN));
  GimpLayer *paint = sm_layer_new (self->image, _ ("Paint here"), &self->skin);

  sm_layer_set_kind (skins, SM_LAYER_SKINS, self->blueprint->id);
  gimp_image_insert_layer (self->image, skins, NULL, 0);
  gimp_image_insert_layer (self->image, skin, skins, 0);
  add_pixels (self, _ ("Model’s colors"), refit->shown, skin, 0);
  gimp_image_insert_layer (self->image, paint, skin, 0);

  return paint;
}

static void
rewrite_part (const SmCharacterImage *self,
              GimpLayer              *layer,
              const SmRaster         *whole,
              const SmRect           *part)
{
  g_autoptr (SmRaster) pixels =
      part->width > 0 && part->height > 0 ? sm_raster_crop (whole, part, NULL) : NULL;
  g_autoptr (SmSource) source = pixels ? sm_source_new_for_raster (pixels) : NULL;

  if (source)
    sm_layer_rewrite (layer, self->skin.x + part->x, self->skin.y + part->y, source,
                      (const gint[]) { part->width, part->height });
}

/* A layer that had the skin's rectangle keeps having it, so that the new room can be painted. */
static void
widen_layers (const SmCharacterImage *self, GimpItem *group, const SmRect *old)
{
  g_autofree GimpItem **children = gimp_item_get_children (group);

  for (gint i = 0; children[i]; i++)
    {
      SmRect bounds = sm_drawable_bounds (GIMP_DRAWABLE (children[i]));

      if (GIMP_IS_GROUP_LAYER (children[i]))
        widen_layers (self, children[i], old);
      else if (memcmp (&bounds, old, sizeof bounds) == 0 && ! gimp_item_is_text_layer (children[i]))
        sm_layer_set_bounds (GIMP_LAYER (children[i]), &self->skin);
    }
}

static void
grow (const SmRefit *refit, const SmCharacterImage *self, GimpItem *skin, const SmRect *old)
{
  const SmRect *now = &self->skin;

  if (GIMP_IS_GROUP_LAYER (skin))
    {
      widen_layers (self, skin, old);
      add_pixels (self, _ ("Colors of new parts"), refit->added, skin, G_MAXINT);
      return;
    }

  sm_layer_set_bounds (GIMP_LAYER (skin), now);
  rewrite_part (self, GIMP_LAYER (skin), refit->added,
                &(SmRect) { old->width, 0, now->width - old->width, old->height });
  rewrite_part (self, GIMP_LAYER (skin), refit->added,
                &(SmRect) { 0, old->height, now->width, now->height - old->height });
}

static void
replace (const SmCharacterImage *self, GimpItem *skin, const SmRaster *carried, GimpItem *attic)
{
  g_autofree gchar *name = gimp_item_get_name (skin);
  g_autofree gchar *old_name = g_strdup_printf (_ ("%s, before the change"), name);
  gint              position = gimp_image_get_item_position (self->image, skin);

  gimp_item_set_name (skin, old_name);
  gimp_image_reorder_item (self->image, skin, attic, G_MAXINT);
  gimp_item_set_visible (
      GIMP_ITEM (add_pixels (self, name, carried, self->layers[SM_LAYER_SKINS], position)),
      gimp_item_get_visible (skin));
}

static void
change_skins (const SmRefit          *refit,
              const SmCharacterImage *self,
              const SmRect           *old,
              SmReport               *report)
{
  g_autofree GimpItem **skins = gimp_item_get_children (GIMP_ITEM (self->layers[SM_LAYER_SKINS]));
  GimpItem             *attic = NULL;

  if (g_hash_table_size (refit->carried) > 0)
    {
      attic = GIMP_ITEM (gimp_group_layer_new (self->image, _ ("Earlier skins")));
      sm_character_image_set_aside (self, GIMP_LAYER (attic));
      sm_report_warn (
          report,
          _ ("The model or the skin’s layout has changed, so the paint was carried over by its "
             "place on the model. The old layers are kept in the hidden group “Earlier skins”."));
    }
  else if (refit->added)
    {
      sm_report_note (report, _ ("The skin has grown to %d × %d, to make room for what is new."),
                      self->skin.width, self->skin.height);
    }

  for (gint i = 0; skins[i]; i++)
    if (attic)
      replace (self, skins[i], g_hash_table_lookup (refit->carried, skins[i]), attic);
    else if (refit->added)
      grow (refit, self, skins[i], old);
}

static void
write_guide (const SmRefit *refit, SmCharacterImage *self)
{
  SmRaster  *pixels = sm_paintable_get_guide (refit->layout);
  GimpLayer *guide = self->layers[SM_LAYER_GUIDE];

  if (guide)
    {
      sm_layer_set_bounds (guide, &self->skin);
      rewrite_part (self, guide, pixels, &(SmRect) { 0, 0, pixels->width, pixels->height });
      return;
    }

  guide = self->layers[SM_LAYER_GUIDE] =
      sm_layer_new_color (self->image, _ ("Guide"), self->skin.x, self->skin.y, pixels, NULL);
  sm_layer_set_kind (guide, SM_LAYER_GUIDE, self->blueprint->id);
  sm_layer_mark_result (guide);
  gimp_layer_set_opacity (guide, GUIDE_OPACITY);
  sm_image_insert_above (self->image, guide, GIMP_DRAWABLE (self->layers[SM_LAYER_SKINS]));
  gimp_item_set_lock_content (GIMP_ITEM (guide), TRUE);
  gimp_item_set_lock_position (GIMP_ITEM (guide), TRUE);
}

GimpLayer *
sm_refit_apply (const SmRefit *refit, SmCharacterImage *self, SmReport *report)
{
  SmRect old = self->skin;
  SmRect moved = sm_image_make_room (
      self->image, &(SmRect) { old.x, old.y, refit->shown->width, refit->shown->height });
  GimpLayer *paint = NULL;

  old.x += moved.x;
  old.y += moved.y;
  self->sheet.x += moved.x;
  self->sheet.y += moved.y;
  self->skin = (SmRect) { old.x, old.y, refit->shown->width, refit->shown->height };

  if (self->layers[SM_LAYER_SKINS])
    change_skins (refit, self, &old, report);
  else
    paint = add_first_skin (refit, self);
  write_guide (refit, self);

  return paint;
}
