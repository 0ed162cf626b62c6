/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/character-layers.h"

#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/parasites.h"

#define PARASITE "skinmap-layer"
#define PREFIX   "skinmap-layer version=1 kind=%s id="

static const gchar *const kinds[] = {
  "character", "sprites", "dressed", "shadow", "skins", "guide"
};

void
sm_layer_set_kind (GimpLayer *layer, SmLayerKind kind, const gchar *id)
{
  gchar             *tag = g_strdup_printf (PREFIX "%s", kinds[kind], id);
  g_autoptr (GBytes) bytes = g_bytes_new_take (tag, strlen (tag) + 1);

  sm_item_store_bytes (GIMP_ITEM (layer), PARASITE, bytes);
}

void
sm_layer_drop_kind (GimpLayer *layer)
{
  g_autofree gchar *tag = sm_item_stored_text (GIMP_ITEM (layer), PARASITE);

  if (tag)
    gimp_item_detach_parasite (GIMP_ITEM (layer), PARASITE);
}

/* The id in the tag of @item if that is of this @kind, or else NULL. */
static gchar *
read_tag (gpointer item, SmLayerKind kind)
{
  g_autofree gchar *tag = sm_item_stored_text (item, PARASITE);
  g_autofree gchar *prefix = g_strdup_printf (PREFIX, kinds[kind]);

  return tag && g_str_has_prefix (tag, prefix) ? g_strdup (tag + strlen (prefix)) : NULL;
}

static gboolean
has_tag (gpointer item, SmLayerKind kind, const gchar *id)
{
  g_autofree gchar *own = read_tag (item, kind);

  return own && (! id || g_str_equal (own, id));
}

/* @id and @within may be NULL for any. */
static GimpLayer *
find_tagged (GimpImage *image, SmLayerKind kind, const gchar *id, GimpDrawable *within)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (image);
  GimpLayer            *found = NULL;

  for (guint i = 0; i < layers->len; i++)
    if (has_tag (layers->pdata[i], kind, id) &&
        (! within || sm_item_holds (within, layers->pdata[i])))
      {
        if (gimp_item_get_visible (layers->pdata[i]))
          return layers->pdata[i];
        found = found ? found : layers->pdata[i];
      }

  return found;
}

gchar *
sm_character_get_id (GimpDrawable *character)
{
  return read_tag (character, SM_LAYER_CHARACTER);
}

/* Flatten Image leaves the tag of the bottom layer, which may be the shadow. */
static gboolean
is_flattened (GimpItem *layer)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (gimp_item_get_image (layer));

  return layers[0] == GIMP_LAYER (layer) && ! layers[1] && has_tag (layer, SM_LAYER_SHADOW, NULL);
}

GimpDrawable *
sm_drawable_find_character (GimpDrawable *drawable)
{
  GimpItem *start = GIMP_IS_LAYER_MASK (drawable)
                        ? GIMP_ITEM (gimp_layer_from_mask (GIMP_LAYER_MASK (drawable)))
                        : (GimpItem *) drawable;

  for (GimpItem *item = start; GIMP_IS_LAYER (item) && gimp_item_is_valid (item);
       item = gimp_item_get_parent (item))
    {
      g_autofree gchar *tag = sm_item_stored_text (item, PARASITE);

      if (tag && (has_tag (item, SM_LAYER_CHARACTER, NULL) || is_flattened (item)))
        return GIMP_DRAWABLE (item);

      for (SmLayerKind kind = SM_LAYER_SHADOW; tag && kind < SM_N_LAYER_KINDS; kind++)
        {
          g_autofree gchar *id = read_tag (item, kind);

          if (id)
            return GIMP_DRAWABLE (
                find_tagged (gimp_item_get_image (item), SM_LAYER_CHARACTER, id, NULL));
        }
    }

  return NULL;
}

GimpDrawable *
sm_image_find_character (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  if (layers && layers[0] && is_flattened (GIMP_ITEM (layers[0])))
    return GIMP_DRAWABLE (layers[0]);

  return GIMP_DRAWABLE (find_tagged (image, SM_LAYER_CHARACTER, NULL, NULL));
}

GimpLayer *
sm_character_find_layer (GimpDrawable *character, SmLayerKind kind)
{
  g_autofree gchar *id = sm_character_get_id (character);
  gboolean          inside = kind <= SM_LAYER_DRESSED;
  GimpLayer        *layer = id ? find_tagged (gimp_item_get_image (GIMP_ITEM (character)), kind, id,
                                       inside ? character : NULL)
                               : NULL;

  /* The artist may have dragged it out of the group. */
  return layer || ! id || ! inside
             ? layer
             : find_tagged (gimp_item_get_image (GIMP_ITEM (character)), kind, id, NULL);
}

/* Where there is no such group, the character stands in, so that reading it says what is wrong. */
GimpDrawable *
sm_character_get_skins (GimpDrawable *character)
{
  GimpLayer *skins = sm_character_find_layer (character, SM_LAYER_SKINS);

  return skins ? GIMP_DRAWABLE (skins) : character;
}

gboolean
sm_character_owns_skin (GimpDrawable *map, GimpDrawable *skin)
{
  GimpDrawable *character =
      skin && sm_drawable_exists (skin) ? sm_drawable_find_character (map) : NULL;

  return character && sm_item_holds (sm_character_get_skins (character), skin);
}

GimpDrawable *
sm_skins_get_shown (GimpDrawable *skins)
{
  g_autofree GimpItem **children =
      GIMP_IS_GROUP_LAYER (skins) ? gimp_item_get_children (GIMP_ITEM (skins)) : NULL;
  GimpItem *top = NULL;

  for (gint i = 0; children && children[i]; i++)
    if (! gimp_layer_is_floating_sel (GIMP_LAYER (children[i])))
      {
        if (gimp_item_get_visible (children[i]))
          return GIMP_DRAWABLE (children[i]);
        top = top ? top : children[i];
      }

  return (GimpDrawable *) top;
}

GimpDrawable *
sm_skins_get_first (GimpDrawable *skins)
{
  g_autofree GimpItem **children = gimp_item_get_children (GIMP_ITEM (skins));
  GimpItem             *named = GIMP_ITEM (
      gimp_image_get_layer_by_name (gimp_item_get_image (GIMP_ITEM (skins)), SM_FIRST_SKIN));
  GimpItem *first = NULL;

  for (gint i = 0; children[i] && (! first || first != named); i++)
    first = children[i];

  return (GimpDrawable *) first;
}
