/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/character-image.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/drawn/flipbook.h"
#include "plugin/gimp/documents/character-store.h"
#include "plugin/gimp/documents/older-skin.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/pixels/snapshot.h"

#if SM_HAVE_MODELS
#include "core/stage/stage.h"
#endif

static gboolean
has_size (GimpLayer *layer, const gint size[2])
{
  return layer && gimp_drawable_get_width (GIMP_DRAWABLE (layer)) == size[0] &&
         gimp_drawable_get_height (GIMP_DRAWABLE (layer)) == size[1];
}

static gboolean
check_layers (const SmCharacterImage *self, GError **error)
{
  const SmMeasures *measures = &self->blueprint->measures;
  GimpLayer *sprites = self->layers[SM_LAYER_SPRITES], *dressed = self->layers[SM_LAYER_DRESSED];
  GimpLayer *guide = self->layers[SM_LAYER_GUIDE];

  if (gimp_image_get_base_type (self->image) != GIMP_RGB)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("A character’s image must stay in RGB. Undo the change of mode, and give "
                       "the character a palette with Character… instead."));
  if (! sm_skins_get_shown (GIMP_DRAWABLE (self->layers[SM_LAYER_SKINS])))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The character has no skin: the group “Skins” has been deleted, merged, "
                       "emptied or cropped away. Undo that."));
  if ((dressed && ! has_size (dressed, measures->sheet)) ||
      (guide && ! has_size (guide, measures->skin)))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The character has been scaled, cropped or rotated. Undo that. Character… "
                       "changes its height, and Export for Game Engine writes its sheet alone."));
  if (sprites && ! gimp_drawable_has_alpha (GIMP_DRAWABLE (sprites)))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The layer “Sprites” has lost its transparency. Undo that."));

  return TRUE;
}

/* Sprites that have been moved as a whole take the sheet with them. */
static void
find_places (SmCharacterImage *self)
{
  const SmMeasures *measures = &self->blueprint->measures;
  GimpLayer        *sheet =
      self->layers[has_size (self->layers[SM_LAYER_SPRITES], measures->sheet) ? SM_LAYER_SPRITES
                                                                              : SM_LAYER_DRESSED];
  GimpLayer *guide = self->layers[SM_LAYER_GUIDE];
  gint       step = measures->skin[0] + SM_CHARACTER_GAP;
  SmRect     skin = guide ? sm_drawable_bounds (GIMP_DRAWABLE (guide)) : (SmRect) { 0 };

  self->sheet = sheet ? sm_drawable_bounds (GIMP_DRAWABLE (sheet))
                      : (SmRect) { skin.x + step, skin.y, measures->sheet[0], measures->sheet[1] };
  if (! guide && self->layers[SM_LAYER_DRESSED])
    {
      skin = sm_drawable_bounds (GIMP_DRAWABLE (self->layers[SM_LAYER_DRESSED]));
      skin.x -= step;
    }
  self->skin = (SmRect) { skin.x, skin.y, measures->skin[0], measures->skin[1] };
}

static gboolean
read_group (SmCharacterImage *self, SmReport *report, GError **error)
{
  if (! GIMP_IS_GROUP_LAYER (self->group))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The character’s layers have been flattened or merged. Undo that. Export "
                       "for Game Engine writes its sheet as one picture."));

  self->blueprint = sm_character_read_blueprint (self->group, error);
  if (self->blueprint)
    self->stored = sm_character_read_touch_ups (self->group, self->blueprint, report, error);
  for (SmLayerKind kind = 0; kind < SM_N_LAYER_KINDS; kind++)
    self->layers[kind] = sm_character_find_layer (self->group, kind);

  return self->stored && check_layers (self, error);
}

SmCharacterImage *
sm_character_image_open (GimpDrawable *group, SmReport *report, GError **error)
{
  g_autoptr (SmCharacterImage) self = g_new0 (SmCharacterImage, 1);

  self->group = group;
  self->image = gimp_item_get_image (GIMP_ITEM (group));
  if (! read_group (self, report, error))
    {
      sm_drawable_prefix_error (group, error);
      return NULL;
    }

  find_places (self);

  return g_steal_pointer (&self);
}

void
sm_character_image_free (SmCharacterImage *self)
{
  g_clear_pointer (&self->maker, sm_maker_unref);
  g_clear_pointer (&self->stored, sm_touch_ups_unref);
  g_clear_pointer (&self->blueprint, sm_blueprint_unref);
  g_free (self);
}

static SmMaker *
open_maker (SmBlueprint *blueprint, const SmProgress *progress, GError **error)
{
  if (sm_recipe_is_drawn (blueprint->recipe))
    return (SmMaker *) sm_flipbook_open (blueprint, error);

#if SM_HAVE_MODELS
  return (SmMaker *) sm_stage_open (blueprint, progress, error);
#else
  sm_fail_without_models (error);
  return NULL;
#endif
}

gboolean
sm_fail_without_models (GError **error)
{
  return sm_fail (
      error, SM_ERROR_INPUT,
      _ ("This build of Skinmap cannot read 3D models. Install the full one, or choose drawings."));
}

gboolean
sm_character_image_load (SmCharacterImage *self, GError **error)
{
  SmBlueprint *blueprint = self->blueprint;

  if (! sm_character_read_files (self->group, blueprint, error))
    return FALSE;
  if (! blueprint->learned || blueprint->body)
    return TRUE;

  blueprint->body = sm_character_image_read_skin (
      self, sm_skins_get_first (GIMP_DRAWABLE (self->layers[SM_LAYER_SKINS])), error);

  return blueprint->body != NULL;
}

gboolean
sm_character_image_wake (SmCharacterImage *self, const SmProgress *progress, GError **error)
{
  if (! self->maker && sm_character_image_load (self, error))
    self->maker = open_maker (self->blueprint, progress, error);

  return self->maker || sm_drawable_prefix_error (self->group, error);
}

SmCharacter *
sm_character_image_read (SmCharacterImage *self,
                         gboolean          all_gear,
                         SmReport         *report,
                         const SmProgress *progress,
                         GError          **error)
{
  SmTouchUps *touch_ups =
      sm_character_image_wake (self, progress, error)
          ? sm_character_image_gather (self, 0, self->sheet.height, report, error)
          : NULL;
  SmCharacter *character = touch_ups ? self->maker->new_character (self->maker, all_gear) : NULL;

  if (character)
    character->touch_ups = touch_ups;

  return character;
}

SmRaster *
sm_character_image_read_skin (const SmCharacterImage *self, GimpDrawable *skin, GError **error)
{
  GimpDrawable        *skins = GIMP_DRAWABLE (self->layers[SM_LAYER_SKINS]);
  GimpDrawable        *layer = skin && skin != skins ? skin : sm_skins_get_shown (skins);
  g_autoptr (SmSource) source =
      sm_snapshot_open (self->image, layer, SM_SHOWING_SKIN, &self->skin, NULL, error);
  g_autoptr (SmRaster) pixels = source ? sm_source_load (source, error) : NULL;
  g_autoptr (SmRaster) whole =
      pixels ? sm_skin_complete_older (layer, &self->skin, self->maker, pixels, error) : NULL;

  if (! whole || (whole->depth == SM_DEPTH_U8 && ! whole->linear))
    return g_steal_pointer (&whole);

  return sm_pixels_to_srgb (whole, NULL, SM_DEPTH_U8, error);
}

void
sm_character_image_wake_for_older (SmCharacterImage *self)
{
  g_autoptr (GPtrArray) skins = sm_character_image_list_skins (self);

  for (guint i = 0; i < skins->len; i++)
    if (sm_skin_may_be_older (skins->pdata[i], &self->skin))
      {
        sm_character_image_wake (self, NULL, NULL);
        return;
      }
}

/* The wardrobe reads each when its turn has come, so that any number of them fit in memory. */
static SmRaster *
read_for_wardrobe (gconstpointer self, gpointer layer, GError **error)
{
  return sm_character_image_read_skin (self, layer, error);
}

GPtrArray *
sm_character_image_list_skins (const SmCharacterImage *self)
{
  GimpDrawable *skins = GIMP_DRAWABLE (self->layers[SM_LAYER_SKINS]),
               *shown = sm_skins_get_shown (skins);
  g_autofree GimpItem **children = gimp_item_get_children (GIMP_ITEM (skins));
  GPtrArray            *list = g_ptr_array_new ();

  g_ptr_array_add (list, shown);
  for (gint i = 0; children[i]; i++)
    if (GIMP_DRAWABLE (children[i]) != shown &&
        ! gimp_layer_is_floating_sel (GIMP_LAYER (children[i])) &&
        ! sm_drawable_is_result (GIMP_DRAWABLE (children[i])))
      g_ptr_array_add (list, children[i]);

  return list;
}

void
sm_character_image_add_skins (const SmCharacterImage *self, SmWardrobe *wardrobe)
{
  g_autoptr (GPtrArray) skins = sm_character_image_list_skins (self);

  for (guint i = 0; i < skins->len; i++)
    {
      g_autofree gchar *name = sm_drawable_stem (skins->pdata[i]);

      sm_wardrobe_add_reader (wardrobe, name,
                              (SmSkinReader) { read_for_wardrobe, self, skins->pdata[i] });
    }
}
