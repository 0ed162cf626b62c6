/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Brings colors down to a palette. Each function gives SmSwatches new colors. Those that have no
 * weight have no say. */

#pragma once

#include "core/style/histogram.h"

/* Leaves at most @most colors, all of which were there before, and no two within @apart. */
void sm_palette_reduce (GArray *swatches, gint most, gfloat apart);

/* The SmSwatches of a @palette (see SM_OPTION_PALETTE), from dark to light. */
GArray *sm_palette_read (const gchar *palette);

/* How badly @entry would stand in for @swatch, as a squared distance. */
gfloat sm_swatch_mismatch (const SmSwatch *swatch, const SmSwatch *entry);

/* Gives each the color of @palette that looks most like it. */
void sm_palette_match (GArray *swatches, const gchar *palette);

/* palette-ramps.c: the same, but a ramp keeps its hue, its shades stay apart and in order, and
 * ramps of different colors stay apart, as far as the palette has colors for that. */
void sm_palette_match_ramps (GArray *swatches, const gchar *palette);

/* palette-choice.c: leaves at @most colors, from the ramps' own or from a @palette that is not
 * NULL. What is saved first are outlines and the darkest shades. A swatch that has no weight
 * borrows a color. Only the swatches' rgb changes. */
void sm_palette_choose (GArray *swatches, const gchar *palette, gint most);

/* Returns the @most colors that serve the @swatches of many colorings best, as a palette. */
gchar *sm_palette_share (const GArray *swatches, gint most);

/* Gives each the color of such a @palette that serves it best. */
void sm_palette_serve (GArray *swatches, const gchar *palette);
