/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/costume.h"

#include "core/dress/dye-bath.h"

SmCostume *
sm_costume_new (SmRaster *skin, const SmLookup *lookup)
{
  SmCostume *costume = g_new0 (SmCostume, 1);

  costume->skin = skin ? sm_raster_ref (skin) : NULL;
  costume->report = sm_report_new ();
  if (lookup)
    costume->lookup = *lookup;

  return costume;
}

SmCostume *
sm_costume_new_white (const SmLookup *lookup, SmDepth depth, GError **error)
{
  g_autoptr (SmRaster) white =
      sm_raster_new (lookup->skin_size[0], lookup->skin_size[1], depth, error);

  if (! white)
    return NULL;

  sm_raster_fill (white, (const gfloat[]) { 1, 1, 1, 1 });

  return sm_costume_new (white, lookup);
}

void
sm_costume_free (SmCostume *costume)
{
  sm_texels_clear (&costume->texels);
  g_clear_pointer (&costume->coloring, sm_coloring_free);
  g_clear_pointer (&costume->bath, sm_dye_bath_unref);
  g_clear_pointer (&costume->swaps, g_hash_table_unref);
  g_clear_pointer (&costume->colors, sm_color_count_free);
  g_clear_pointer (&costume->skin, sm_raster_unref);
  g_clear_error (&costume->error);
  sm_report_free (costume->report);
  g_free (costume);
}
