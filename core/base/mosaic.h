/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A mosaic is a source made of other sources, each at its own position. Pixels that none of them
 * covers are transparent. */

#pragma once

#include "core/base/source.h"

/* Returns an empty mosaic with the depth and curve of @model. */
SmSource *sm_mosaic_new (gint width, gint height, const SmSource *model);

/* Takes ownership of @part, which may reach over the mosaic's edges. */
void sm_mosaic_add (SmSource *source, SmSource *part, gint x, gint y);

/* Whether @source is a mosaic whose parts are all rasters in memory. Its empty areas then never
 * have to be filled in. */
gboolean sm_source_is_mosaic_in_memory (const SmSource *source);

/* Returns a view of one row from @x, @y to the right, for as far as its pixels are contiguous in
 * memory. The view's data is NULL for a stretch that is all transparent. The row must have been
 * fetched, unless @source is a mosaic in memory. */
SmRaster sm_source_peek (SmSource *source, gint x, gint y);

/* Copies pixels of a row that has been fetched, converting them to the depth of @to. */
void sm_source_copy_row (const SmSource *source,
                         gint            x,
                         gint            y,
                         gint            count,
                         SmRaster       *to,
                         gint            to_x,
                         gint            to_y);

/* Takes ownership of @source, which lies at @x, @y, and returns a source of just the area
 * @frame. */
SmSource *sm_source_place (SmSource *source, gint x, gint y, const SmRect *frame);
