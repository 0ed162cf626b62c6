/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A skin that was saved before its character's skin grew may come back as a layer in the group of
 * skins. It is known by lying in the skin's corner with exactly one of the earlier sizes.
 *
 * In all of these, @place is the skin's present rectangle in the image. */

#pragma once

#include <libgimp/gimp.h>

#include "core/document/maker.h"

/* Says what can be told without a maker, which is slow to get. */
gboolean sm_skin_may_be_older (GimpDrawable *skin, const SmRect *place);

/* @maker may be NULL, and then no skin is. */
gboolean sm_skin_is_older (GimpDrawable *skin, const SmRect *place, const SmMaker *maker);

/* Returns a new reference to the @pixels that @skin has at @place. For an older skin, it returns a
 * copy with the model's own colors where the layer does not reach. */
SmRaster *sm_skin_complete_older (GimpDrawable *skin,
                                  const SmRect *place,
                                  SmMaker      *maker,
                                  SmRaster     *pixels,
                                  GError      **error);
