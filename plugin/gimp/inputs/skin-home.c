/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/inputs/skin-home.h"

#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/documents/character-image.h"

SmSkinHome
sm_skin_home_find (GimpDrawable *map, GimpDrawable *skin)
{
  g_autoptr (SmRecord) record = sm_drawable_peek_record (map);
  const SmAddressing  *addressing = &record->addressing;
  SmRect               bounds = sm_drawable_bounds (map);

  if (sm_character_owns_skin (skin, skin))
    {
      g_autoptr (SmCharacterImage) image =
          sm_character_image_open (sm_drawable_find_character (skin), NULL, NULL);

      return (SmSkinHome) { image ? image->skin : (SmRect) { 0 }, .in_character = image != NULL };
    }
  if (! addressing->never_stretch)
    return (SmSkinHome) { 0 };

  return (SmSkinHome) { { bounds.x, bounds.y, addressing->skin_size[0], addressing->skin_size[1] },
                        MAX (record->sheet.frame_width, 1),
                        MAX (record->sheet.frame_height, 1) };
}

SmRect
sm_skin_home_locate (const SmSkinHome *home, SmRect bounds)
{
  const SmRect *sheet = &home->sheet;
  SmRect        shared;

  if (home->in_character)
    return *sheet;
  if (! sm_rect_intersect (sheet, &bounds, &shared) || shared.width < bounds.width ||
      shared.height < bounds.height)
    return bounds;

  /* Open as Layers centers a sheet of fewer frames. */
  if (bounds.width % home->frame_width == 0 && bounds.height % home->frame_height == 0 &&
      bounds.x - sheet->x == (sheet->width - bounds.width) / 2 &&
      bounds.y - sheet->y == (sheet->height - bounds.height) / 2)
    return bounds;

  return *sheet;
}
