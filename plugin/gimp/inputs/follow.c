/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/inputs/follow.h"

#include <glib/gi18n-lib.h>

const SmChoice sm_follow_choices[] = {
  { "auto", N_ ("Automatic") },
  { "image", N_ ("The skin’s visible image") },
  { "layer", N_ ("The layer or group alone") },
  { NULL },
};

gboolean
sm_follows_image (SmFollow follow, GimpDrawable *skin, GimpDrawable *map)
{
  if (follow != SM_FOLLOW_AUTO)
    return follow == SM_FOLLOW_IMAGE;

  return gimp_item_get_image (GIMP_ITEM (skin)) != gimp_item_get_image (GIMP_ITEM (map));
}
