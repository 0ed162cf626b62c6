/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a surface looks like without light. */

#pragma once

#include <gio/gio.h>
#include <math.h>

/* How far past 0 or 1 a coordinate is still at the texture's border, and does not repeat. */
#define SM_UV_SLACK 1e-4

typedef enum
{
  SM_TILING_REPEAT,
  SM_TILING_CLAMP,
  SM_TILING_MIRROR,
} SmTiling;

/* Which texels of a cut-out material are there at all. */
typedef struct
{
  gint   width;
  gint   height;
  guint8 bits[]; /* row after row, lowest bit first */
} SmCutout;

typedef struct
{
  gchar  *name;
  gfloat  color[4];     /* the base color in linear light, for where there is no texture */
  GBytes *texture;      /* an encoded image that the model's file holds, or NULL */
  GFile  *texture_file; /* an image that it refers to, or NULL */

  SmTiling  wrap[2];      /* along U and V */
  gboolean  single_sided; /* a face is not there when seen from behind */
  SmCutout *cutout;       /* NULL where the whole surface is there */
} SmMaterial;

void sm_material_clear (SmMaterial *material);

/* Brings a coordinate into 0 to 1, give or take SM_UV_SLACK. */
static inline gdouble
sm_wrap (SmTiling wrap, gdouble coordinate)
{
  if (G_LIKELY (fabs (coordinate - 0.5) <= 0.5 + SM_UV_SLACK))
    return coordinate;

  return wrap == SM_TILING_CLAMP    ? coordinate > 0
         : wrap == SM_TILING_MIRROR ? fabs (coordinate - 2 * round (coordinate / 2))
                                    : coordinate - floor (coordinate);
}

/* The texel among @size in which a wrapped coordinate lies. */
static inline gint
sm_texel_at (gdouble coordinate, gint size)
{
  return CLAMP ((gint) (coordinate * size), 0, size - 1);
}

static inline gboolean
sm_cutout_covers (const SmCutout *cutout, gdouble u, gdouble v)
{
  gsize bit =
      (gsize) sm_texel_at (v, cutout->height) * cutout->width + sm_texel_at (u, cutout->width);

  return cutout->bits[bit / 8] >> bit % 8 & 1;
}
