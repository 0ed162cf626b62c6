/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The outline and the palette of the plain style, which go over the looked-up sprites. */

#pragma once

#include "core/document/cells.h"
#include "core/style/look.h"

/* Whether sm_finish_sprites() would do anything. */
gboolean sm_look_needs_finish (const SmLook *look);

/* The colors of plain sprites that are drawn in several parts, which must share one palette. */
typedef struct _SmColorCount SmColorCount;

SmColorCount *sm_color_count_new (void);
void          sm_color_count_free (SmColorCount *count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmColorCount, sm_color_count_free)

/* Chooses the palette, once every part has been counted. */
void sm_color_count_close (SmColorCount *count, const SmLook *look);

/* @lines is from sm_pixel_art_find_lines(), or NULL. While @count is open, the sprites' colors are
 * only added to it. Without one, the palette is chosen for these sprites alone. */
gboolean sm_finish_sprites (SmRaster       *sprites,
                            const SmLook   *look,
                            const SmCells  *cells,
                            const SmRaster *lines,
                            SmColorCount   *count,
                            GError        **error);

/* Makes each pixel of the outline in a @map, whose blue is coverage, point at a neighbor's texel.
 */
void sm_finish_map (SmRaster *map, const SmCells *cells);

/* Gives an 8-bit ground shadow a hard edge, and its deepest alpha throughout. */
void sm_harden_shadow (SmRaster *shadow);
