/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Styles work in 8-bit sRGB, as palettes do. */

#pragma once

#include "core/base/raster.h"

/* @raster in that encoding: a new reference to itself if it is already. */
SmRaster *sm_raster_encode (const SmRaster *raster, GError **error);

/* Copies the colors of @from into @to, which has its size, and any depth and curve. */
void sm_raster_recode (const SmRaster *from, SmRaster *to);
