/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/roles.h"

#include <glib/gi18n-lib.h>

#include "core/lookup/detect/likeness.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/gimp/documents/character-layers.h"

#define SAMPLE_SIDE 48

/* How much likelier a lower layer must be to displace a higher one. */
#define CLEAR_LEAD 0.1f

/* Strokes cover less of a sheet than this share; the sample's skins cover over half of theirs. */
#define MAX_STROKE_COVER 0.25f

gboolean
sm_item_holds (gpointer item, gpointer other)
{
  while (other && other != item)
    other = gimp_item_get_parent (other);

  return other != NULL;
}

/* The pass that a layer or its group is tagged as, or SM_N_PASSES. */
static SmPass
pass_of (GimpDrawable *drawable)
{
  SmPass pass;

  for (GimpItem *item = GIMP_ITEM (drawable); item; item = gimp_item_get_parent (item))
    if (sm_drawable_get_pass (GIMP_DRAWABLE (item), NULL, &pass))
      return pass;

  if (GIMP_IS_GROUP_LAYER (drawable))
    {
      g_autofree GimpItem **children = gimp_item_get_children (GIMP_ITEM (drawable));

      if (children[0] && sm_drawable_get_pass (GIMP_DRAWABLE (children[0]), NULL, &pass))
        return pass;
    }

  return SM_N_PASSES;
}

GimpDrawable *
sm_drawable_find_gear_group (GimpDrawable *drawable)
{
  GimpDrawable *character = NULL;

  for (GimpItem *item = GIMP_ITEM (drawable); item; item = gimp_item_get_parent (item))
    if (GIMP_IS_GROUP_LAYER (item))
      {
        g_autoptr (SmRecord) record = sm_drawable_peek_record (GIMP_DRAWABLE (item));

        if (record->pieces->len > 0)
          character = GIMP_DRAWABLE (item);
      }

  return character;
}

gfloat
sm_drawable_map_likeness (GimpDrawable *drawable)
{
  g_autoptr (SmRaster) sample = NULL;
  SmPass               pass = pass_of (drawable);

  if (sm_drawable_find_character (drawable))
    return sm_drawable_find_character (drawable) == drawable;
  if (sm_drawable_find_gear_group (drawable) == drawable)
    return 1;
  if (pass != SM_N_PASSES)
    return pass == SM_PASS_MAP;
  if (gimp_drawable_is_gray (drawable) || sm_drawable_is_result (drawable))
    return 0;
  if (sm_drawable_carries_record (drawable))
    return 1;

  sample = sm_pixels_sample_stored (drawable, SAMPLE_SIDE);

  return sample ? sm_map_likeness (sample) : 0;
}

GimpDrawable *
sm_drawable_as_map (GimpDrawable *drawable)
{
  GimpDrawable *group = sm_drawable_find_character (drawable);

  if (! group && GIMP_IS_LAYER (drawable))
    group = sm_drawable_find_gear_group (drawable);
  if (group || ! GIMP_IS_LAYER (drawable))
    return group;

  return sm_drawable_map_likeness (drawable) > SM_PROBABLY_MAP ? drawable : NULL;
}

GimpDrawable *
sm_image_find_map (GimpImage *image)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (image);
  GimpDrawable         *best = sm_image_find_character (image);
  gfloat                best_score = best ? 1 : SM_PROBABLY_NOT_MAP;

  for (guint i = 0; i < layers->len && best_score + CLEAR_LEAD < 1; i++)
    {
      GimpDrawable *layer = layers->pdata[i];
      gfloat score = GIMP_IS_GROUP_LAYER (layer) && sm_drawable_find_gear_group (layer) != layer
                         ? 0
                         : sm_drawable_map_likeness (layer);

      if (score > best_score + CLEAR_LEAD)
        {
          best = layer;
          best_score = score;
        }
    }

  return best;
}

/* Before passes were tagged, the name was all. */
static gboolean
is_named_shading (GimpDrawable *layer)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (layer));

  return g_str_equal (name, _ ("Shading")) || g_str_equal (name, "Shading");
}

GimpDrawable *
sm_map_find_shading (GimpDrawable *map)
{
  g_autoptr (SmRecord)  record = sm_drawable_peek_record (map);
  GimpDrawable         *tagged = sm_drawable_find_pass (map, record, 0, SM_PASS_SHADING);
  g_autoptr (GPtrArray) layers = sm_image_list_layers (gimp_item_get_image (GIMP_ITEM (map)));

  for (guint i = 0; ! tagged && i < layers->len; i++)
    if (is_named_shading (layers->pdata[i]) && pass_of (layers->pdata[i]) == SM_N_PASSES &&
        gimp_drawable_get_width (layers->pdata[i]) == gimp_drawable_get_width (map) &&
        gimp_drawable_get_height (layers->pdata[i]) == gimp_drawable_get_height (map))
      return layers->pdata[i];

  return tagged;
}

/* Skin Template locks its guide. */
static gboolean
is_sprite (GimpDrawable *layer)
{
  return sm_drawable_is_result (layer) && ! gimp_item_get_lock_content (GIMP_ITEM (layer));
}

static gboolean
is_mostly_clear (GimpDrawable *layer)
{
  g_autoptr (SmRaster) sample = sm_pixels_sample_stored (layer, SAMPLE_SIDE);
  gint                 covered = 0;

  for (gint y = 0; sample && y < sample->height; y++)
    for (gint x = 0; x < sample->width; x++)
      {
        gfloat pixel[4];

        sm_raster_get (sample, x, y, 1, pixel);
        covered += pixel[3] > 0;
      }

  return sample && covered < MAX_STROKE_COVER * sample->width * sample->height;
}

static gboolean
is_strokes_over_sprite (GimpDrawable *layer)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (gimp_item_get_image (GIMP_ITEM (layer)));
  guint                 position = 0;

  g_ptr_array_find (layers, layer, &position);
  for (guint i = position + 1; i < layers->len; i++)
    if (is_sprite (layers->pdata[i]))
      return i == layers->len - 1 || is_mostly_clear (layer);

  return FALSE;
}

gboolean
sm_drawable_could_be_skin (GimpDrawable *drawable)
{
  return GIMP_IS_LAYER (drawable) && ! sm_drawable_is_result (drawable) &&
         pass_of (drawable) == SM_N_PASSES && ! is_named_shading (drawable) &&
         ! sm_drawable_as_map (drawable) && ! is_strokes_over_sprite (drawable);
}

GimpDrawable *
sm_image_find_skin (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  for (gsize i = gimp_core_object_array_get_length ((GObject **) layers); i > 0; i--)
    if (sm_drawable_could_be_skin (GIMP_DRAWABLE (layers[i - 1])))
      return GIMP_DRAWABLE (layers[i - 1]);

  return NULL;
}

static gboolean
suits_in_character (GimpDrawable *layer, GimpDrawable *character, const gchar *argument)
{
  GimpDrawable *skins = sm_character_get_skins (character);

  if (g_str_equal (argument, "skin"))
    return layer == skins || GIMP_DRAWABLE (gimp_item_get_parent (GIMP_ITEM (layer))) == skins;
  if (g_str_equal (argument, "painting"))
    return layer != character && sm_item_holds (character, layer) &&
           gimp_item_get_visible (GIMP_ITEM (layer));

  return layer == character && g_str_equal (argument, "map");
}

gboolean
sm_layer_suits_argument (GimpDrawable *layer, const gchar *argument)
{
  SmPass        pass = pass_of (layer);
  GimpDrawable *character = sm_drawable_find_character (layer);

  if (character)
    return suits_in_character (layer, character, argument);

  /* What a character has set aside would crowd the list. */
  if (g_str_equal (argument, "map") &&
      sm_image_find_character (gimp_item_get_image (GIMP_ITEM (layer))))
    return sm_drawable_as_map (layer) == layer;

  /* One may paint on the sprite itself, and learn from it. */
  if (sm_drawable_is_result (layer))
    return g_strv_contains ((const gchar *[]) { "painting", "correction", "sheets", NULL },
                            argument) &&
           is_sprite (layer);
  if (pass == SM_PASS_SHADING)
    return g_str_equal (argument, "shading");

  return pass == SM_N_PASSES || (pass == SM_PASS_MAP && g_str_equal (argument, "map")) ||
         sm_drawable_find_gear_group (layer) == layer;
}
