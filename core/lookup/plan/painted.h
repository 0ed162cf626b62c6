/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds what is painted on a skin, and how many of a map's lookups land on paint. */

#pragma once

#include "core/lookup/plan/lookup.h"

/* If at least this share of lookups lands on empty texels, something is probably wrong. */
#define SM_MANY_EMPTY 0.5f

typedef struct
{
  const SmRaster *pixels; /* borrowed */
  SmRect          bounds;
  const guint8   *fill; /* a color that counts as unpainted besides transparency, or NULL */
} SmPainted;

SmPainted sm_painted_find (const SmRaster *skin, const guint8 *fill);
gboolean  sm_painted_at (const SmPainted *paint, gint x, gint y);

/* The share of lookups that find nothing, if the skin is @rect of @paint. */
gfloat sm_painted_empty_share (const SmInspection    *inspection,
                               const SmLookupOptions *options,
                               const SmPainted       *paint,
                               const SmRect          *rect);
