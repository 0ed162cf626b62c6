/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Recolors a skin's texels, for the variants of the plain style. */

#pragma once

#include "core/style/coloring.h"

/* Returns a copy of the skin in @found, in which each dyed material's base color is replaced by its
 * dye. The material's other texels stay as much lighter or darker as they were. @swaps maps one
 * SmRgb to another, and replaces only those exact colors. */
SmRaster *
sm_skin_dye (const SmSkinReading *found, const SmDyes *dyes, GHashTable *swaps, GError **error);

/* The same for any one @color. It stays as it is unless it is like a shade of a dyed material. */
SmRgb sm_color_dye (SmRgb color, const SmSkinReading *found, const SmDyes *dyes);

/* Whether a texel of an 8-bit @skin shows that very @color. */
gboolean sm_skin_has_color (const SmRaster *skin, SmRgb color);
