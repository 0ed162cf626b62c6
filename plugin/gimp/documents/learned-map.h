/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a learned map remembers of its learning, and what it hands on when it is learned again. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/report.h"
#include "core/document/record.h"

/* Stores on @map a checksum of its @pixels, and whether it was learned with @mirror. Call it before
 * anything edits the learned pixels. */
void sm_learned_map_remember (GimpLayer *map, const SmRaster *pixels, gboolean mirror);

/* Whether keys were also used flipped when @map was learned. Returns TRUE if that is not known. */
gboolean sm_learned_map_mirrors (GimpDrawable *map);

/* Whether its pixels are known to have changed since it was learned. */
gboolean sm_learned_map_is_edited (GimpDrawable *map);

/* The record of @old_map, with all that the artist set, and with what @learned says of the map. */
SmRecord *sm_learned_map_merge_record (GimpDrawable *old_map, SmRecord *learned, SmReport *report);

/* Gives @map, which is in no image yet, the place, marks and parasites of @old_map. */
void sm_learned_map_take_over (GimpLayer *map, GimpDrawable *old_map);
