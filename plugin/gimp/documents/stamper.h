/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes a rendered map's stamps into its layers: see core/document/stamp.h. */

#pragma once

#include "core/render/drawing.h"
#include "plugin/gimp/pixels/pixels.h"

/* A single run of frames at their finished size can be read correctly without a record. Other
 * programs use such maps too, so they get no stamps and their background stays empty. */
gboolean sm_record_needs_stamps (const SmRecord *record);

/* Stamps a @cell whose map is the @drawn one. Returns FALSE if the figure leaves no room. */
gboolean sm_stamp_cell (SmPixelWriter     *writer,
                        const SmRecord    *record,
                        gint               cell,
                        SmDepth            depth,
                        const SmDrawnPass *drawn);

/* Writes @record into the first of the @maps, on pixels that none of the maps covers. Does nothing
 * if it does not fit. */
void sm_stamp_record (const GPtrArray *maps, const SmRecord *record);
