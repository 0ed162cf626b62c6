/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells maps from other layers, for the dialogs' first choices. */

#pragma once

#include "core/base/raster.h"

#define SM_PROBABLY_MAP     0.5f
#define SM_PROBABLY_NOT_MAP 0.1f

/* How much a small sample of a layer looks like a map, from 0 to 1. */
gfloat sm_map_likeness (const SmRaster *pixels);
