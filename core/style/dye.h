/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Recolors a skin's texels, for the variants of the plain style. */

#pragma once

#include "core/style/coloring.h"

/* The reading's skin, in which each dyed material's own color has become its dye. Its other texels
 * stay as much lighter or darker as they were. */
SmRaster *sm_skin_dye (const SmSkinReading *found, const SmDyes *dyes, GError **error);
