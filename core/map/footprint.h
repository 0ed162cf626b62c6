/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From a point of a surface to texels: scaling, wrapping and filtering. */

#pragma once

#include <math.h>

#include "core/map/field.h"
#include "core/skin/texels.h"

/* The most taps that one patch becomes: 9 x 3 samples, each split four ways at a wrapped corner. */
#define SM_MAX_PATCH_TAPS 108

typedef struct
{
  const SmLookup *lookup;
  SmMipLevel      levels[SM_MAX_MIP_LEVELS];
  gint            n_levels;
  gint            levels_used;
} SmSampler;

void sm_sampler_init (SmSampler *sampler, const SmLookup *lookup);

/* Brings a position that is outside the skin back by the wrap mode, if that allows it. */
gboolean sm_sampler_wrap (const SmLookup *lookup, gint axis, gfloat *position);

/* The position on the skin in texels, within its bounds. Returns FALSE if there is none. */
static inline gboolean
sm_sampler_locate (const SmLookup *lookup, gfloat u, gfloat v, gfloat position[2])
{
  position[0] = u * lookup->scale[0] + lookup->offset[0];
  position[1] = v * lookup->scale[1] + lookup->offset[1];

  for (gint axis = 0; axis < 2; axis++)
    if (G_UNLIKELY (position[axis] < 0 || position[axis] >= lookup->skin_size[axis]) &&
        ! sm_sampler_wrap (lookup, axis, &position[axis]))
      return FALSE;

  return TRUE;
}

/* The same for an ingredient of @cell. Those of a suspect cell are estimates, which may overshoot
 * the border of an island that reaches the skin's. */
gboolean sm_sampler_locate_patch (const SmLookup *lookup,
                                  const SmCell   *cell,
                                  const SmPatch  *patch,
                                  gfloat          position[2]);

static inline guint32
sm_sampler_nearest (const SmLookup *lookup, const gfloat position[2])
{
  return (guint32) position[1] * lookup->skin_size[0] + (guint32) position[0];
}

/* Whether the lookup takes a single texel for @patch. */
gboolean sm_sampler_is_crisp (const SmLookup *lookup, const SmPatch *patch);

/* Writes the taps for @patch, located at @position, and returns their number. */
gint sm_sampler_taps (SmSampler     *sampler,
                      const SmPatch *patch,
                      const gfloat   position[2],
                      gfloat         weight,
                      SmTap         *taps);
