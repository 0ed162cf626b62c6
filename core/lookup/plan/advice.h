/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Puts into words how a map is read, what seems wrong, and what to do about it. */

#pragma once

#include "core/lookup/plan/lookup.h"

/* Options that would probably cure what a warning describes. */
typedef struct
{
  const gchar    *label; /* for a button; NULL when there is no remedy */
  SmLookupOptions options;
} SmRemedy;

/* Warns of damage and suspicions. @maybe_converted says that the map lies over other layers,
 * and so may have come through Open as Layers. */
void
sm_inspection_warn (const SmInspection *inspection, gboolean maybe_converted, SmReport *report);

/* Settles @lookup by what is painted on @skin, and describes the outcome in @report. @remedy and
 * @report may be NULL. */
void sm_lookup_resolve (SmLookup              *lookup,
                        const SmInspection    *inspection,
                        const SmLookupOptions *options,
                        const SmRaster        *skin,
                        SmReport              *report,
                        SmRemedy              *remedy);

/* One static sentence for a status line, where the report has no warning. */
const gchar *sm_lookup_summarize (const SmLookup *lookup, const SmInspection *inspection);
