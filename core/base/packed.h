/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An image held by runs, so that a sheet takes memory in proportion to what it covers. */

#pragma once

#include "core/base/source.h"

/* Immutable and reference-counted. */
typedef struct _SmPacked SmPacked;

/* Reads @source from the top down, unless it came from sm_packed_open(). */
SmPacked *sm_packed_new (SmSource *source, GError **error);
void      sm_packed_unref (SmPacked *packed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPacked, sm_packed_unref)

/* Its rows can be read in any order. The source holds a reference. */
SmSource *sm_packed_open (SmPacked *packed);

gboolean sm_packed_equal (const SmPacked *a, const SmPacked *b);

/* Replaces *@source with a packed copy, unless it is in memory already. */
gboolean sm_source_pack (SmSource **source, GError **error);
