/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Makes the skins of a drawn character ready to be worn. */

#include "core/drawn/flipbook.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/srgb.h"
#include "core/style/encoding.h"

static gboolean
is_background (const SmRaster *skin, gint x, gint y, gint32 background)
{
  const guint8 *bytes = sm_raster_at (skin, x, y);
  gfloat        pixel[4];
  gint32        rgb = 0;

  if (skin->depth == SM_DEPTH_U8 && ! skin->linear)
    return ! sm_pixel_is_drawn (bytes, background);

  sm_raster_get (skin, x, y, 1, pixel);
  for (gint c = 0; c < 3; c++)
    rgb = rgb << 8 |
          sm_round (255 * sm_saturate (skin->linear ? sm_srgb_encode (pixel[c]) : pixel[c]));

  return rgb == background;
}

/* Every skin is laid out like the art, so it has that one's background too. */
SmRaster *
sm_flipbook_clear_background (const SmFlipbook *flipbook, const SmRaster *skin, GError **error)
{
  const SmMaker *maker = &flipbook->maker;
  const gint    *size = flipbook->drawings->size;
  gint32         background = sm_recipe_get_background (maker->blueprint->recipe);
  SmRaster      *keyed;

  if (skin->width != size[0] || skin->height != size[1])
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("A skin of %d × %d does not fit “%s”. It must be laid out like that character’s "
                  "own, at %d × %d."),
               skin->width, skin->height, sm_blueprint_get_name (maker->blueprint), size[0],
               size[1]);
      return NULL;
    }
  if (background == SM_NO_BACKGROUND)
    return sm_raster_ref ((SmRaster *) skin);

  keyed = sm_raster_crop (skin, &(SmRect) { 0, 0, size[0], size[1] }, error);
  for (gint y = 0; keyed && y < size[1]; y++)
    for (gint x = 0; x < size[0]; x++)
      if (is_background (skin, x, y, background))
        memset (sm_raster_at (keyed, x, y), 0, sm_depth_pixel_size (keyed->depth));

  return keyed;
}

static SmRaster *
complete (const SmFlipbook *flipbook, const SmRaster *skin, SmOutfitView view, GError **error)
{
  g_autoptr (SmRaster) bare = sm_flipbook_clear_background (flipbook, skin, error);
  g_autoptr (SmRaster) outfit = NULL;

  if (! bare || ! flipbook->outfit_map)
    return g_steal_pointer (&bare);

  outfit = sm_raster_encode (bare, error);

  return outfit ? sm_outfit_complete (flipbook->outfit_map, flipbook->body, outfit, view, error)
                : NULL;
}

static SmRaster *
complete_skin (SmMaker *maker, const SmRaster *skin, GError **error)
{
  return complete ((SmFlipbook *) maker, skin, SM_OUTFIT_WORN, error);
}

static SmRaster *
complete_outfit (SmMaker *maker, const SmRaster *skin, GError **error)
{
  return complete ((SmFlipbook *) maker, skin, SM_OUTFIT_APART, error);
}

gboolean
sm_flipbook_prepare_skins (SmFlipbook *flipbook, GError **error)
{
  const SmBlueprint *blueprint = flipbook->maker.blueprint;

  flipbook->maker.complete_skin = complete_skin;
  if (! blueprint->learned || ! blueprint->body)
    return TRUE;

  flipbook->body = sm_flipbook_clear_background (flipbook, blueprint->body, error);
  if (flipbook->body)
    flipbook->outfit_map =
        sm_outfit_map_unpack (blueprint->layout, flipbook->drawings->size, error);
  if (! flipbook->outfit_map)
    return FALSE;

  flipbook->maker.complete_outfit = complete_outfit;
  flipbook->maker.origins = flipbook->outfit_map->origins;

  return TRUE;
}
