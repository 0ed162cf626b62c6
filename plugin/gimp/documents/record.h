/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A sheet's record in a GIMP image. It is on the map's layer or, where there is gear, on the
 * character's group. */

#pragma once

#include "core/document/edits.h"
#include "plugin/gimp/documents/tags.h"

/* What is still true of @map's record, as sm_record_check() finds it. Never NULL. @witness is the
 * layer that the @stored values come from: @map, or where there is gear one of its pieces. */
SmRecord *sm_drawable_check_record (GimpDrawable *map,
                                    GimpDrawable *witness,
                                    SmSource     *stored,
                                    guint         n_apart,
                                    SmEdits      *edits,
                                    SmReport     *report);

/* The same for a caller that has no pixels at hand. */
SmRecord *sm_drawable_read_record (GimpDrawable *map);

/* Returns the record without reading any pixels, so the only edit that it notices is a change of
 * size. After such a change, the record has no clips and no frame size. Never NULL. */
SmRecord *sm_drawable_peek_record (GimpDrawable *map);

/* The record as it is stored on @map itself, or NULL. */
SmRecord *sm_drawable_get_own_record (GimpDrawable *map);

/* Stores @record with the fingerprint that it has. */
void sm_drawable_store_record (GimpDrawable *map, const SmRecord *record);

/* Whether @drawable has a record of its own, or is the layer that was loaded from a file with a
 * record. */
gboolean sm_drawable_carries_record (GimpDrawable *drawable);

/* Ties @record to @map's pixels as they are now, and stores it there. For a group, tag the body's
 * map first. */
void sm_drawable_attach_record (GimpDrawable *map, const SmRecord *record);

/* The same for a changed copy of what sm_drawable_read_record() gave. */
void sm_drawable_revise_record (GimpDrawable *map, const SmRecord *record);

/* Like sm_drawable_attach_record(), for an image that Skinmap made. It also stores the record where
 * PNG export finds it. */
void sm_drawable_set_record (GimpDrawable *map, const SmRecord *record);
