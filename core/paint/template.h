/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A guide for painting a skin. */

#pragma once

#include "core/paint/islands.h"

/* The islands of all that is worn in all frames. */
SmIslands *sm_template_find_islands (SmPipeline       *pipeline,
                                     const SmLookup   *lookup,
                                     SmReport         *report,
                                     const SmProgress *progress,
                                     GError          **error);

/* An 8-bit sRGB picture of the skin's size that paint shows through. Texels in use run from blue,
 * for the least used, through green and yellow to red; the rest of an island is faint gray; the
 * unused texels around it are a dark outline; all else is transparent. Counts the texels in @used.
 */
SmRaster *sm_template_draw (const SmIslands *islands, gint *used, GError **error);

/* Lays a pale ghost into whatever of @sprite's figure is not painted yet. @figure is the same
 * sprite in an opaque skin; both are 8-bit. */
void sm_template_add_ghost (SmRaster *sprite, const SmRaster *figure);
