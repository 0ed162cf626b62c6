/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A source made of other sources, each in its place. What none covers is transparent. */

#pragma once

#include "core/base/source.h"

/* It has the depth and curve of @model. */
SmSource *sm_mosaic_new (gint width, gint height, const SmSource *model);

/* Takes @part, which may hang over the edges. */
void sm_mosaic_add (SmSource *source, SmSource *part, gint x, gint y);

/* Whether @source is a mosaic of rasters, whose empty room need never be filled in. */
gboolean sm_source_is_mosaic_in_memory (const SmSource *source);

/* A view of the pixels from @x, @y to the right that lie together in memory. It has no data where
 * all of them are transparent. The row must be at hand, unless @source is a mosaic in memory. */
SmRaster sm_source_peek (SmSource *source, gint x, gint y);

/* Copies pixels of a row that is at hand, converting them to the depth of @to. */
void sm_source_copy_row (const SmSource *source,
                         gint            x,
                         gint            y,
                         gint            count,
                         SmRaster       *to,
                         gint            to_x,
                         gint            to_y);

/* Takes @source, which lies at @x, @y, and returns what it shows within @frame. */
SmSource *sm_source_place (SmSource *source, gint x, gint y, const SmRect *frame);
