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

typedef enum
{
  SM_FIT_SAME,      /* but for touch-ups */
  SM_FIT_RECOLORED, /* the same shapes with other values: converted, or blurred */
  SM_FIT_MOVED,     /* flipped, turned or painted over */
} SmFit;

/* An array of SmProbe in reading order, or NULL with @error set. */
GArray *sm_fingerprint_take (SmSource *map, GError **error);

/* The probes must be in reading order and lie within @map. */
gboolean sm_fingerprint_compare (const GArray *probes, SmSource *map, SmFit *fit, GError **error);
