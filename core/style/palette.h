/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reduces colors to a palette. Each function gives SmSwatches new colors. Swatches with a weight of
 * 0 do not influence the choice. */

#pragma once

#include "core/style/histogram.h"

/* Leaves at most @most colors, all of which were there before, and no two within @apart. */
void sm_palette_reduce (GArray *swatches, gint most, gfloat apart);

/* The SmSwatches of a @palette (see SM_OPTION_PALETTE), from dark to light. */
GArray *sm_palette_read (const gchar *palette);

/* How badly @entry would stand in for @swatch, as a squared distance. */
gfloat sm_swatch_mismatch (const SmSwatch *swatch, const SmSwatch *entry);

/* Gives each swatch the color of @palette that looks most like it. */
void sm_palette_match (GArray *swatches, const gchar *palette);

/* palette-ramps.c: like sm_palette_match(), but as far as the palette has the colors for it, a ramp
 * keeps its hue, its shades stay distinct and in order, and ramps of different colors stay
 * distinct. */
void sm_palette_match_ramps (GArray *swatches, const gchar *palette);

/* palette-choice.c: leaves at most @most colors, chosen from @palette or, if that is NULL, from the
 * ramps' own. Outlines and the darkest shades are the first to lose a color of their own. A swatch
 * with no weight borrows one of the chosen colors. Only the swatches' rgb changes. */
void sm_palette_choose (GArray *swatches, const gchar *palette, gint most);

/* Returns the @most colors that serve the @swatches of many colorings best, as a palette. */
gchar *sm_palette_share (const GArray *swatches, gint most);

/* Gives each swatch the color that suits it best in a @palette from sm_palette_share(). */
void sm_palette_serve (GArray *swatches, const gchar *palette);
