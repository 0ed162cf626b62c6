/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the texels of a vertex animation texture mean. docs/vat.md describes both layouts. */

#pragma once

#include "core/base/raster.h"
#include "core/document/clip.h"
#include "core/document/clock.h"
#include "core/model/geometry.h"

#define SM_VAT_MAX_SIDE   16384
#define SM_VAT_MAX_TEXELS (1 << 25)

typedef struct
{
  SmVector min, max; /* the offsets that 0 and 1 stand for, Z up */
  gint     n_frames;
  GArray  *clips;   /* of SmClip; they may overlap, and need not cover all frames */
  gboolean classic; /* the last row holds the scale, and there is no sidecar */
} SmVatLayout;

SmVatLayout *sm_vat_layout_new (void);
void         sm_vat_layout_free (SmVatLayout *layout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmVatLayout, sm_vat_layout_free)

/* Copies @clip's name. */
void sm_vat_layout_add_clip (SmVatLayout *layout, const SmClip *clip);

/* Whether two frames may be blended: one clip holds both, or neither lies in any. */
gboolean sm_vat_layout_joins (const SmVatLayout *layout, gint a, gint b);

/* Sets the range to minus and plus @scale on every axis, as the classic layout has it. */
void sm_vat_layout_set_scale (SmVatLayout *layout, gfloat scale);

/* The classic scale, in the first two pixels of the last row. Writing rounds it up a little. */
void    sm_vat_write_scale (SmRaster *texture, gdouble scale);
gdouble sm_vat_read_scale (const SmRaster *texture);

/* A cycle's last frame repeats its first, and a loop leaves that frame out. A clip needs at least
 * this many frames to count as a cycle. */
#define SM_VAT_MIN_CYCLE 3

static inline const SmClip *
sm_vat_layout_clip (const SmVatLayout *layout, guint index)
{
  return &g_array_index (layout->clips, SmClip, index);
}

static inline SmVector
sm_vat_to_z_up (SmVector y_up)
{
  return (SmVector) { y_up.x, -y_up.z, y_up.y };
}

static inline SmVector
sm_vat_to_y_up (SmVector z_up)
{
  return (SmVector) { z_up.x, z_up.z, -z_up.y };
}

/* The Z-up offset that a texel stands for. */
static inline SmVector
sm_vat_layout_offset (const SmVatLayout *layout, const gfloat rgb[3])
{
  return (SmVector) { layout->min.x + rgb[0] * (layout->max.x - layout->min.x),
                      layout->min.y + rgb[1] * (layout->max.y - layout->min.y),
                      layout->min.z + rgb[2] * (layout->max.z - layout->min.z) };
}

static inline gfloat
sm_vat_remap_value (gfloat value, gfloat min, gfloat max)
{
  return max > min ? (value - min) / (max - min) : 0.5f;
}

/* The other way: the opaque texel for a Z-up @offset, which may be @rgba itself. */
static inline void
sm_vat_layout_encode (const SmVatLayout *layout, const gfloat offset[3], gfloat rgba[4])
{
  rgba[0] = sm_vat_remap_value (offset[0], layout->min.x, layout->max.x);
  rgba[1] = sm_vat_remap_value (offset[1], layout->min.y, layout->max.y);
  rgba[2] = sm_vat_remap_value (offset[2], layout->min.z, layout->max.z);
  rgba[3] = 1;
}
