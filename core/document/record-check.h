/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps a record true of a map that has been edited since. */

#pragma once

#include "core/document/edits.h"

/* Ties @record to the stored values of @map: the body's, where there is gear. */
gboolean sm_record_take_fingerprint (SmRecord *record, SmSource *map, GError **error);

/* Returns a new reference to as much of @record as is true of @map once the @edits are undone, and
 * warns of what is not. Without a @record, the map's stamps may have one; failing that, nothing is
 * known. @n_apart says how many of its pieces are still layers of their own.
 *
 * Of an untouched map, only a dozen rows are read. */
SmRecord *
sm_record_check (SmRecord *record, SmSource *map, guint n_apart, SmEdits *edits, SmReport *report);

/* Whether a @map of the recorded size shows the recorded shapes, in whatever values. */
gboolean sm_record_has_shapes (const SmRecord *record, SmSource *map);
