/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The outline and the palette of the plain style, which go over the looked-up sprites. */

#pragma once

#include "core/document/cells.h"
#include "core/style/look.h"

/* Whether sm_finish_sprites() would do anything. */
gboolean sm_look_needs_finish (const SmLook *look);

/* @lines is from sm_pixel_art_find_lines(), or NULL. */
gboolean sm_finish_sprites (SmRaster       *sprites,
                            const SmLook   *look,
                            const SmCells  *cells,
                            const SmRaster *lines,
                            GError        **error);

/* Makes each pixel of the outline in a @map, whose blue is coverage, point at a neighbor's texel.
 */
void sm_finish_map (SmRaster *map, const SmCells *cells);

/* Gives an 8-bit ground shadow a hard edge, and its deepest alpha throughout. */
void sm_harden_shadow (SmRaster *shadow);
