/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a surface looks like without light. */

#pragma once

#include <math.h>

#include "core/base/report.h"
#include "core/model/texture.h"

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

typedef enum
{
  SM_ALPHA_IGNORED,
  SM_ALPHA_CUT_OUT,
  SM_ALPHA_BLENDED,
  SM_ALPHA_UNSTATED, /* by the file; sm_material_find_cutout() goes by the texture */
} SmAlphaMode;

/* Colors are in linear light. All textures lie on the same UVs. */
typedef struct
{
  gchar    *name;
  gfloat    color[4]; /* stands in for a texture that is missing; its alpha always counts */
  SmTexture base;
  gboolean  tinted; /* the color multiplies the base texture */
  gfloat    emission[3];
  SmTexture glow;    /* which the emission multiplies */
  SmTexture opacity; /* takes the place of the base texture's alpha */

  SmTiling    wrap[2];      /* along U and V */
  gboolean    single_sided; /* a face is not there when seen from behind */
  gboolean    pixelated;    /* the file asks for its texels to be drawn as squares */
  SmAlphaMode alpha;
  gboolean    faint;  /* it is drawn only where no other surface lies behind it */
  gfloat      cutoff; /* the alpha below which the surface is not there */
  SmCutout   *cutout; /* NULL where all of it is there */
} SmMaterial;

void sm_material_clear (SmMaterial *material);

/* Completes a material that a reader has filled in. This and the next fail only when memory is
 * short: a texture that cannot be read is a warning. */
gboolean sm_material_find_cutout (SmMaterial *material, SmReport *report, GError **error);

/* All of the material as one 8-bit sRGB texture, which for a flat color is one texel. */
SmRaster *sm_material_paint (const SmMaterial *material, SmReport *report, GError **error);

static inline gboolean
sm_material_has_texture (const SmMaterial *material)
{
  return sm_texture_is_set (&material->base) || sm_texture_is_set (&material->glow) ||
         sm_texture_is_set (&material->opacity);
}

static inline gboolean
sm_material_is_gray (const SmMaterial *material)
{
  return material->color[0] == material->color[1] && material->color[1] == material->color[2];
}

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
