/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes a rendered map's stamps into its layers: see core/document/stamp.h. */

#pragma once

#include "core/render/drawing.h"
#include "plugin/gimp/pixels/pixels.h"

/* One run of frames at their finished size needs no record to be read right. Other programs take
 * such maps too, so they are left with an empty background. */
gboolean sm_record_needs_stamps (const SmRecord *record);

/* Stamps a @cell whose map is the @drawn one. Returns FALSE if the figure leaves no room. */
gboolean sm_stamp_cell (SmPixelWriter     *writer,
                        const SmRecord    *record,
                        gint               cell,
                        SmDepth            depth,
                        const SmDrawnPass *drawn);

/* Writes @record into the first of the @maps, where none of them is covered, if it fits. */
void sm_stamp_record (const GPtrArray *maps, const SmRecord *record);
