/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A sheet's record and passes in a GIMP image. The record is on the map's layer or, where there is
 * gear, on the character's group. The layer of each pass has a tag that says whose it is, which
 * renaming, moving, duplicating and XCF all keep. */

#pragma once

#include <libgimp/gimp.h>

#include "core/document/record.h"

/* What is still true of @map's record. Never NULL. @report may be NULL, and so may @stored:
 * its stored values, or the body's where there is gear, for a caller that has them already. */
SmRecord *sm_drawable_read_record (GimpDrawable *map, SmSource *stored, SmReport *report);

/* Reads no pixels, so it does not notice a flip or a conversion. Never NULL. */
SmRecord *sm_drawable_peek_record (GimpDrawable *map);

/* Whether it has a record of its own, or is the layer that a file with one became. */
gboolean sm_drawable_carries_record (GimpDrawable *drawable);

/* Ties @record to @map's pixels as they are now, and stores it there. For a group, tag the body's
 * map first. */
void sm_drawable_attach_record (GimpDrawable *map, const SmRecord *record);

/* The same for an image of Skinmap's making, which also gets it where PNG export finds it. */
void sm_drawable_set_record (GimpDrawable *map, const SmRecord *record);

/* Tags a layer, or a group of frames, as a pass of @record. @piece is 0 where there is no gear. */
void sm_drawable_set_pass (GimpDrawable *layer, const SmRecord *record, gint piece, SmPass pass);

/* Returns whether @layer is tagged. @piece and @pass may be NULL. */
gboolean sm_drawable_get_pass (GimpDrawable *layer, gint *piece, SmPass *pass);

/* The layer with that tag that is nearest to @map in its image's tree, or NULL. */
GimpDrawable *
sm_drawable_find_pass (GimpDrawable *map, const SmRecord *record, gint piece, SmPass pass);
