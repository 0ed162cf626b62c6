/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A picture that Skinmap keeps in an XCF: its size and depth as members of a JSON object, and its
 * rows as one zlib stream. */

#pragma once

#include "core/base/raster.h"
#include "core/io/json.h"

/* Writes the size and format of @picture into @object. It does not read the pixels. */
void sm_stored_picture_describe (JsonObject *object, const SmRaster *picture);

/* NULL if it is damaged, or if memory is short. */
SmRaster *sm_stored_picture_unpack (JsonObject *object, const guint8 *packed, gsize size);
