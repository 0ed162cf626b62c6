/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A skin's home is the rectangle of the image that counts as the skin. An outfit in the image of
 * its learned map is drawn in place over the sheet, so its home is the sheet, however closely the
 * outfit's layer has been cropped. A character's own skins have a home too. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/raster.h"

typedef struct
{
  SmRect   sheet; /* in the image; empty where the skin has no home */
  gint     frame_width;
  gint     frame_height;
  gboolean in_character;
} SmSkinHome;

SmSkinHome sm_skin_home_find (GimpDrawable *map, GimpDrawable *skin);

/* The skin's rectangle for a layer with these @bounds. */
SmRect sm_skin_home_locate (const SmSkinHome *home, SmRect bounds);
