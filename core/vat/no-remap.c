/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/vat/decode.h"

#include <math.h>

/* In model units. OpenVAT rounds a range outward to tenths, and the rest is for floats' error. */
#define LOOSENESS 0.1f
#define EPSILON   1e-3f

static gboolean
spans (gfloat low, gfloat high, gfloat min, gfloat max)
{
  return low >= min - EPSILON && low <= min + LOOSENESS + EPSILON && high <= max + EPSILON &&
         high >= max - LOOSENESS - EPSILON;
}

static void
measure (const SmVat *vat, gfloat low[3], gfloat high[3])
{
  for (gint frame = 0; frame < vat->layout->n_frames; frame++)
    for (gint v = 0; v < vat->model->n_vertices; v++)
      if (vat->anchors[v].x >= 0 && vat->anchors[v].y + frame < vat->positions->height)
        {
          const gfloat *texel =
              sm_raster_at (vat->positions, vat->anchors[v].x, vat->anchors[v].y + frame);

          for (gint axis = 0; axis < 3; axis++)
            {
              low[axis] = MIN (texel[axis], low[axis]);
              high[axis] = MAX (texel[axis], high[axis]);
            }
        }
}

gboolean
sm_vat_holds_plain_offsets (const SmVat *vat)
{
  const SmVatLayout *layout = vat->layout;
  const gfloat       min[3] = { layout->min.x, layout->min.y, layout->min.z };
  const gfloat       max[3] = { layout->max.x, layout->max.y, layout->max.z };
  gfloat   low[3] = { INFINITY, INFINITY, INFINITY }, high[3] = { -INFINITY, -INFINITY, -INFINITY };
  gboolean plain = TRUE, remapped = TRUE;

  if (layout->classic || vat->positions->depth != SM_DEPTH_FLOAT)
    return FALSE;

  measure (vat, low, high);
  for (gint axis = 0; axis < 3; axis++)
    {
      gfloat range = max[axis] - min[axis];

      plain &= spans (low[axis], high[axis], min[axis], max[axis]);
      remapped &= spans (min[axis] + low[axis] * range, min[axis] + high[axis] * range, min[axis],
                         max[axis]);
    }

  return plain && ! remapped;
}

SmRaster *
sm_vat_remap (const SmRaster *offsets, const SmVatLayout *layout, GError **error)
{
  SmRaster *texture = sm_raster_new (offsets->width, offsets->height, SM_DEPTH_FLOAT, error);

  for (gint y = 0; texture && y < texture->height; y++)
    {
      gfloat *row = sm_raster_at (texture, 0, y);

      sm_raster_get (offsets, 0, y, offsets->width, row);
      for (gint x = 0; x < texture->width; x++)
        sm_vat_layout_encode (layout, row + 4 * (gsize) x, row + 4 * (gsize) x);
    }

  return texture;
}
