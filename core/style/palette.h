/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Brings colors down to a palette. Each function gives SmSwatches new colors. Those that have no
 * weight have no say. */

#pragma once

#include "core/style/histogram.h"

/* Leaves at most @most colors, all of which were there before, and no two within @apart. */
void sm_palette_reduce (GArray *swatches, gint most, gfloat apart);

/* Gives each the color of @palette (see SM_OPTION_PALETTE) that looks most like it, but keeps the
 * shades of a ramp apart and in order where the palette has colors for that. */
void sm_palette_match (GArray *swatches, const gchar *palette);

/* @offered is a copy of @swatches that one of the above has recolored. Chooses the @most of its
 * colors that serve @swatches best. A swatch that has no weight, or whose own offer is not among
 * them, takes the nearest. Only the swatches' rgb changes. */
void sm_palette_choose (GArray *swatches, const GArray *offered, gint most);
