/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A skin made ready for the kernels. Filtering is in linear light with premultiplied alpha.
 *
 * Mip levels lie one below the other, all with the skin's width as their stride, so that one
 * index names a texel of any level. */

#pragma once

#include "core/base/raster.h"
#include "core/lookup/kernels/kernels.h"

#define SM_MAX_MIP_LEVELS 15

typedef struct
{
  gint width;
  gint height;
  gint first_row;
} SmMipLevel;

/* Returns the number of levels, down to one texel. */
gint sm_mip_levels (gint width, gint height, SmMipLevel levels[SM_MAX_MIP_LEVELS]);

typedef struct
{
  const SmRaster *skin;
  gfloat         *linear;   /* NULL where the kernels can read the skin itself */
  gint            n_levels; /* in @linear */
} SmTexels;

/* Prepares @texels for taps that reach @n_levels mip levels; 0 is for a plan that only gathers.
 * Before the first call, set only the skin of @texels. A later call that needs no more levels costs
 * nothing. */
gboolean sm_texels_prepare (SmTexels *texels, gint n_levels, gboolean many_taps, GError **error);
void     sm_texels_clear (SmTexels *texels);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmTexels, sm_texels_clear)

/* The kernels, for any depth. Results have the skin's depth and curve. */
void         sm_texels_gather (const SmTexels *texels,
                               const guint32  *indices,
                               const guint16  *coverage,
                               gint            count,
                               gpointer        out);
const SmTap *sm_texels_blend (const SmTexels *texels,
                              const SmTap    *taps,
                              const guint16  *counts,
                              gint            count,
                              gfloat         *out);

/* Stores premultiplied linear @pixels, which it overwrites, in a row of @result. */
void sm_texels_encode (gfloat *pixels, gint count, SmRaster *result, gint x, gint y);
