/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The pixel-art style. It takes the place of the plan: where that blends texels, this picks one.
 *
 *   samples and a coloring -> pick -> shade -> lines -> steady -> outline -> the coloring's palette
 *
 * The samples are the same for all skins, and a coloring for all samples. Any number of threads may
 * share either. What is drawn for a run of cells depends on no other run. */

#pragma once

#include "core/style/coloring.h"
#include "core/style/samples.h"

/* Every pixel of @result, which has any depth, is overwritten. The coloring's skin has the size
 * that the samples were read for. */
gboolean sm_pixel_art_draw (const SmArtSamples *samples,
                            const SmLook       *look,
                            const SmColoring   *coloring,
                            SmRaster           *result,
                            GError            **error);

/* Draws the same picture without colors, so that it serves all colorings with the same materials.
 * The raster is 8-bit, and each pixel holds its material and its ramp slot. */
SmRaster *sm_pixel_art_draw_slots (const SmArtSamples *samples,
                                   const SmLook       *look,
                                   const SmColoring   *coloring,
                                   GError            **error);

/* Colors those @slots into a @result of their size and any depth. */
gboolean sm_pixel_art_color (const SmRaster   *slots,
                             const SmColoring *coloring,
                             SmRaster         *result,
                             GError          **error);

/* The same picture in sheets of the finished size, for a game to put together with any skin. The
 * caller owns them. */
typedef struct
{
  SmRaster *map;   /* float: the position on the skin from 0 to 1, coverage, and 1 */
  SmRaster *light; /* float: multipliers in linear light, which draw the lines too */
} SmSpriteParts;

void sm_sprite_parts_clear (SmSpriteParts *parts);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmSpriteParts, sm_sprite_parts_clear)

gboolean sm_pixel_art_take_apart (const SmArtSamples *samples,
                                  const SmLook       *look,
                                  const SmColoring   *coloring,
                                  SmSpriteParts      *parts,
                                  GError            **error);

/* Returns the normals of exactly those samples that are picked. They extend under the outline. */
SmRaster *
sm_pixel_art_find_normals (const SmArtSamples *samples, const SmLook *look, GError **error);

/* A sheet whose red is not 0 where a line goes between parts, whatever the skin. */
SmRaster *sm_pixel_art_find_lines (const SmArtSamples *samples, const SmLook *look, GError **error);
