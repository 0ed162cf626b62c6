/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From a point of a surface to texels: scaling, wrapping and filtering. */

#pragma once

#include <math.h>

#include "core/lookup/kernels/texels.h"
#include "core/lookup/plan/surfaces.h"

/* The most taps that one patch becomes: 9 x 3 samples, each split four ways at a wrapped corner. */
#define SM_MAX_PATCH_TAPS 108

typedef struct
{
  const SmLookup *lookup;
  SmMipLevel      levels[SM_MAX_MIP_LEVELS];
  gint            n_levels;
  gint            levels_used;
} SmSampler;

/* Brings a position that is outside the skin back by the wrap mode, if that allows it. */
gboolean sm_sampler_wrap (const SmLookup *lookup, gint axis, gfloat *position);

static inline gboolean
sm_sampler_locate_axis (const SmLookup *lookup, gint axis, gfloat coordinate, gfloat *position)
{
  *position = coordinate * lookup->scale[axis] + lookup->offset[axis];

  return G_LIKELY (*position >= 0 && *position < lookup->skin_size[axis]) ||
         sm_sampler_wrap (lookup, axis, position);
}

/* The position on the skin in texels, within its bounds. Returns FALSE if there is none. */
static inline gboolean
sm_sampler_locate (const SmLookup *lookup, gfloat u, gfloat v, gfloat position[2])
{
  gboolean across = sm_sampler_locate_axis (lookup, 0, u, &position[0]);

  return sm_sampler_locate_axis (lookup, 1, v, &position[1]) && across;
}

/* Like sm_sampler_locate(), for one ingredient of @pixel. The ingredients of a suspect pixel are
 * estimates, so they may overshoot where an island touches the border of the skin. */
gboolean sm_sampler_locate_patch (const SmLookup   *lookup,
                                  const SmMapPixel *pixel,
                                  const SmPatch    *patch,
                                  gfloat            position[2]);

/* Whether the lookup takes a single texel for @patch. */
gboolean sm_sampler_is_crisp (const SmLookup *lookup, const SmPatch *patch);

/* Writes the taps for @patch, located at @position, and returns their number. */
gint sm_sampler_taps (SmSampler     *sampler,
                      const SmPatch *patch,
                      const gfloat   position[2],
                      gfloat         weight,
                      SmTap         *taps);
