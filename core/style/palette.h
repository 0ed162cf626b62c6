/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Brings the colors of a whole sheet down to a palette. Each function gives SmSwatches new colors,
 * and passes over those that have no weight. */

#pragma once

#include "core/style/histogram.h"

/* Leaves at most @most colors, all of which were there before, and no two within @apart. */
void sm_palette_reduce (GArray *swatches, gint most, gfloat apart);

/* Gives each the color of @palette (see SM_OPTION_PALETTE) that looks most like it, but keeps the
 * shades of a ramp apart and in order where the palette has colors for that. */
void sm_palette_match (GArray *swatches, const gchar *palette);
