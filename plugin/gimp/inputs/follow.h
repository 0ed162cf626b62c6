/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The argument "follow": whether a skin is its layer, or all that its image shows. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/option.h"

typedef enum
{
  SM_FOLLOW_AUTO,
  SM_FOLLOW_IMAGE,
  SM_FOLLOW_LAYER,
} SmFollow;

extern const SmChoice sm_follow_choices[];

/* The table row, for a field at @offset. It needs no widget: the skin's picker sets it. By default
 * the layer that is named is the skin, since an image may hold a skin in each of its layers. */
#define SM_FOLLOW_OPTION(offset)                                                                   \
  { "follow",                                                                                      \
    N_ ("Fo_llow"),                                                                                \
    N_ ("Automatic follows the layer where it shares the map’s image, and otherwise all that its " \
        "image shows"),                                                                            \
    SM_OPTION_CHOICE,                                                                              \
    offset,                                                                                        \
    sm_follow_choices,                                                                             \
    .initial = SM_FOLLOW_LAYER }

/* Whether the skin is all that its image shows, but for guides and results. */
gboolean sm_follows_image (SmFollow follow, GimpDrawable *skin, GimpDrawable *map);
