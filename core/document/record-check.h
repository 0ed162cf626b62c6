/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checks a record against a map that may have been edited since the record was made. */

#pragma once

#include "core/document/edits.h"

/* Ties @record to the stored values of @map. Where there is gear, pass the body's map. */
gboolean sm_record_take_fingerprint (SmRecord *record, SmSource *map, GError **error);

/* Returns a new reference to a record with those parts of @record that are still true of @map once
 * the @edits are undone, and warns of the rest. If @record is NULL, it is read from the map's
 * stamps if possible; failing that, the result knows nothing. @n_apart is the number of pieces that
 * are still separate layers.
 *
 * Only a dozen rows are read of a map that has not been edited. */
SmRecord *
sm_record_check (SmRecord *record, SmSource *map, guint n_apart, SmEdits *edits, SmReport *report);

/* Whether a @map of the recorded size shows the recorded shapes, in whatever values. */
gboolean sm_record_has_shapes (const SmRecord *record, SmSource *map);
