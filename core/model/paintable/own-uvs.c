/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Whether a model can be painted on as it is. */

#include "core/model/face.h"
#include "core/model/paintable/paintable.h"
#include "core/model/paintable/scan.h"

#define GRID 128

/* An unwrap that mirrors left onto right uses each texel twice, and is meant for painting. Models
 * that point at swatches of a palette use them three times or more, or next to none at all. */
#define MAX_USES       2.3
#define MIN_USED_SHARE 0.05 /* of the texture */
#define MAX_BARE_SHARE 0.25 /* of the triangles, that have no area on the texture */

static void
mark_cell (const SmTouch *touch, gpointer used)
{
  ((guint8 *) used)[touch->y * GRID + touch->x] |= touch->inside;
}

gboolean
sm_model_has_paintable_uvs (const SmModel *model)
{
  g_autofree guint8 *used = g_new (guint8, GRID * GRID);
  gdouble            area = 0;
  gint64             n_used = 0, n_bare = 0;

  if (model->colors)
    return FALSE;

  for (gint material = 0; material < model->n_materials; material++)
    {
      memset (used, FALSE, GRID * GRID);
      for (const SmPart *part = model->parts; part < model->parts + model->n_parts; part++)
        for (gint i = 0; i < part->n_triangles && part->material == material; i++)
          {
            SmFace   face = sm_face_new (model, part, part->first_triangle + i);
            SmVector corners[3];
            gfloat   cells;

            /* An island may lie in any repeat of the texture. */
            gfloat left = floorf ((face.uvs[0].u + face.uvs[1].u + face.uvs[2].u) / 3);
            gfloat top = floorf ((face.uvs[0].v + face.uvs[1].v + face.uvs[2].v) / 3);

            for (gint j = 0; j < 3; j++)
              corners[j] =
                  (SmVector) { GRID * (face.uvs[j].u - left), GRID * (face.uvs[j].v - top) };

            cells = fabsf (sm_triangle_normal (corners, (const guint32[]) { 0, 1, 2 }).z) / 2;
            if (! isfinite (cells))
              return FALSE;

            area += cells;
            n_bare += cells == 0;
            sm_scan_triangle (corners, GRID, GRID, mark_cell, used);
          }

      for (gint i = 0; i < GRID * GRID; i++)
        n_used += used[i];
    }

  return area <= MAX_USES * n_used && n_used >= MIN_USED_SHARE * GRID * GRID &&
         n_bare <= MAX_BARE_SHARE * model->n_triangles;
}
