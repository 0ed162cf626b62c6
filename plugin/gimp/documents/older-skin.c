/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/older-skin.h"

#include "core/document/skin-layout.h"
#include "plugin/gimp/pixels/layers.h"

gboolean
sm_skin_may_be_older (GimpDrawable *skin, const SmRect *place)
{
  SmRect bounds = sm_drawable_bounds (skin);

  return ! GIMP_IS_GROUP_LAYER (skin) && bounds.x == place->x && bounds.y == place->y &&
         bounds.width <= place->width && bounds.height <= place->height &&
         (bounds.width < place->width || bounds.height < place->height);
}

gboolean
sm_skin_is_older (GimpDrawable *skin, const SmRect *place, const SmMaker *maker)
{
  SmSkinLayoutMark layout;
  SmRect           bounds;
  gint             had;

  if (! maker || ! sm_skin_layout_parse (&layout, maker->record->layout) ||
      ! sm_skin_may_be_older (skin, place))
    return FALSE;

  bounds = sm_drawable_bounds (skin);
  had = sm_skin_layout_find_size (&layout, bounds.width, bounds.height);

  return had >= 0 && layout.sizes[had][0] == bounds.width;
}

SmRaster *
sm_skin_complete_older (GimpDrawable *skin,
                        const SmRect *place,
                        SmMaker      *maker,
                        SmRaster     *pixels,
                        GError      **error)
{
  g_autoptr (SmRaster) own = NULL;

  if (! sm_skin_is_older (skin, place, maker))
    return sm_raster_ref (pixels);

  own = sm_raster_crop (
      pixels, &(SmRect) { 0, 0, gimp_drawable_get_width (skin), gimp_drawable_get_height (skin) },
      error);

  return own ? maker->complete_skin (maker, own, error) : NULL;
}
