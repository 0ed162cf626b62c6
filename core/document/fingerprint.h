/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A few of a map's pixels, by which its record can tell whether it still describes that map. */

#pragma once

#include "core/base/source.h"

typedef struct
{
  gint x;
  gint y;
  gint value; /* a digest of a covered pixel, or 0 for an empty one */
} SmProbe;

/* What became of the probes that lie within a map. */
typedef struct
{
  gint covered; /* probes that were taken of covered pixels */
  gint changed; /* of those, the ones that have another value now */
  gint lost;    /* of those, the ones that are empty now */
  gint filled;  /* probes that were taken of empty pixels, and are covered now */
} SmAgreement;

/* An array of SmProbe in reading order, or NULL with @error set. */
GArray *sm_fingerprint_take (SmSource *map, GError **error);

/* Compares @probes, which are in reading order, with a @map on which their sheet starts at @x, @y.
 * Pixels that cannot be read are left out, and will be reported by whoever needs them. */
SmAgreement sm_fingerprint_compare (const GArray *probes, SmSource *map, gint x, gint y);

/* Finds where the sheet of the @probes most likely starts on @map. Returns FALSE if no one place is
 * best. */
gboolean sm_fingerprint_locate (const GArray *probes, SmSource *map, gint *x, gint *y);
