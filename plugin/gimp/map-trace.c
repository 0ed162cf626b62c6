/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/map-trace.h"

#include "plugin/gimp/layer-error.h"
#include "plugin/gimp/inputs.h"
#include "plugin/gimp/layers.h"
#include "plugin/gimp/pixels.h"

gboolean
sm_map_trace_inspect (SmCall          *call,
                      GimpDrawable    *map,
                      SmLookupOptions *options,
                      SmInspection    *inspection,
                      GError         **error)
{
  SmRect bounds = sm_drawable_bounds (map);

  if (! sm_trace_check_size (bounds.width, bounds.height, error))
    return sm_drawable_prefix_error (map, error);

  return sm_inputs_accept_map (map, options, error) &&
         sm_inputs_inspect (&map, 1, options, inspection, call->report, NULL, error);
}

SmTrace *
sm_map_trace_trace (SmCall         *call,
                    GimpDrawable   *map,
                    const SmLookup *lookup,
                    SmPlan        **plan,
                    GError        **error)
{
  g_autoptr (SmSource) source = sm_pixels_open_stored (map);

  if (! sm_trace_check_size (lookup->skin_size[0], lookup->skin_size[1], error))
    return NULL;

  *plan = sm_plan_compile (lookup, source, NULL, call->report, &call->progress, error);

  return *plan ? sm_trace_new (*plan, lookup, source->width, source->height, error) : NULL;
}
