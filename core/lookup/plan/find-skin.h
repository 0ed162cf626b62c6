/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds a skin on a layer that is larger than it. */

#pragma once

#include "core/lookup/detect/inspect.h"

/* Cuts the skin out of a layer that may have been grown to the canvas, perhaps after Open as
 * Layers centered it. Without clear signs of that, the skin is the whole layer. */
SmRaster *sm_lookup_find_skin (const SmInspection    *inspection,
                               const SmLookupOptions *options,
                               SmRaster              *layer,
                               SmRect                *place,
                               SmReport              *report,
                               GError               **error);
