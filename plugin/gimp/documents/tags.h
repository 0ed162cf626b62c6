/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tags say whose pass a layer is, and which frame. Renaming, moving, duplicating and XCF all keep
 * them. */

#pragma once

#include <libgimp/gimp.h>

#include "core/document/record.h"

/* Tags a layer, or a group of frames, as a pass of @record. @piece is 0 where there is no gear. */
void sm_drawable_set_pass (GimpDrawable *layer, const SmRecord *record, gint piece, SmPass pass);

/* Returns whether @layer is tagged. @piece and @pass may be NULL. */
gboolean sm_drawable_get_pass (GimpDrawable *layer, gint *piece, SmPass *pass);

/* The layer with that tag that is nearest to @map in its image's tree, or NULL. */
GimpDrawable *
sm_drawable_find_pass (GimpDrawable *map, const SmRecord *record, gint piece, SmPass pass);

/* These set and get the cell that a frame's layer has in the record, which tells its clip and
 * direction. It is -1 for a layer that has none. */
void sm_layer_set_cell (GimpDrawable *layer, gint cell);
gint sm_layer_get_cell (GimpDrawable *layer);

/* The layer whose pixels stand for a @pass: itself, or one of its frames. That is the frame of the
 * first cell or, without one, the top frame. */
GimpDrawable *sm_pass_find_witness (GimpDrawable *pass);

/* What the layer of a pass other than the map is called. */
const gchar *sm_pass_label (SmPass pass);
