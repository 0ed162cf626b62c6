/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/splitter.h"

SmRect
sm_pipeline_get_picture (const SmPipeline *pipeline, guint index, gboolean grows, SmRect *place)
{
  gint   factor = pipeline->cells.downscale;
  SmRect rect = sm_character_get_picture (pipeline->character, index,
                                          grows && ! sm_look_is_plain (&pipeline->look), place);

  return (SmRect) { rect.x / factor, rect.y / factor, sm_result_size (rect.width, factor),
                    sm_result_size (rect.height, factor) };
}

gboolean
sm_pipeline_split_rows (const SmPipeline *pipeline,
                        gboolean          grows,
                        gint              y,
                        SmRaster         *rows,
                        SmPictureFunc     take,
                        gpointer          data,
                        GError          **error)
{
  if (! pipeline->character->pictures && pipeline->character->shown.width == 0)
    return take (data, 0, y, rows, error);

  for (guint i = 0; i < sm_character_count_pictures (pipeline->character); i++)
    {
      SmRect place, shared, rect = sm_pipeline_get_picture (pipeline, i, grows, &place);
      g_autoptr (SmRaster) part = NULL;

      rect.y -= y;
      if (! sm_rect_intersect (&rect, &(SmRect) { 0, 0, rows->width, rows->height }, &shared))
        continue;

      part = sm_raster_crop (rows, &shared, error);
      if (! part || ! take (data, i, shared.y - rect.y, part, error))
        return FALSE;
    }

  return TRUE;
}
