/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/render.h"

#include "core/model/rasterize.h"

gboolean
sm_render_cells (const SmFrames   *frames,
                 const SmShot     *shot,
                 const SmFraming  *framing,
                 SmCellFunc        take,
                 gpointer          data,
                 const SmProgress *progress,
                 GError          **error)
{
  g_autoptr (SmPose)       pose = sm_pose_new (frames->model, error);
  g_autoptr (SmRasterizer) rasterizer =
      pose ? sm_rasterizer_new (frames->model, shot, framing, error) : NULL;
  gdouble n_cells = (gdouble) frames->count * shot->directions;

  if (! rasterizer)
    return FALSE;

  for (gint frame = 0; frame < frames->count; frame++)
    {
      frames->pose (frame, pose, frames->data);

      for (gint direction = 0; direction < shot->directions; direction++)
        {
          if (! sm_progress_step (progress, (frame * shot->directions + direction) / n_cells,
                                  error))
            return FALSE;

          sm_rasterizer_draw (rasterizer, pose, direction);
          take (direction * frames->count + frame, sm_rasterizer_get_map (rasterizer),
                sm_rasterizer_get_shading (rasterizer), data);
        }
    }

  return TRUE;
}
