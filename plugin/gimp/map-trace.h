/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Skin Template and Paint Back share. */

#pragma once

#include "core/paint/trace.h"
#include "plugin/procedure.h"

/* Accepts and inspects @map, unless it is too large to trace. Completes @options. */
gboolean sm_map_trace_inspect (SmCall          *call,
                               GimpDrawable    *map,
                               SmLookupOptions *options,
                               SmInspection    *inspection,
                               GError         **error);

/* Compiles @plan, which the caller frees, and traces it. */
SmTrace *sm_map_trace_trace (SmCall         *call,
                             GimpDrawable   *map,
                             const SmLookup *lookup,
                             SmPlan        **plan,
                             GError        **error);
