/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Settles every option for one map and one skin. */

#pragma once

#include "core/lookup/detect/inspect.h"
#include "core/lookup/mending.h"

/* The largest skin: texels are addressed with 31 bits, mip levels included. */
#define SM_MAX_SKIN_SIDE 16384

/* Plain data, free to copy. Two equal lookups give the same plan. */
typedef struct
{
  SmReading  reading;
  gint       skin_size[2];
  gboolean   texel_numbers;
  gfloat     scale[2]; /* a texel position is coordinate x scale + offset; centers are at +0.5 */
  gfloat     offset[2];
  gboolean   repair;
  SmSampling sampling;
  gboolean   crisp; /* anisotropic sampling takes the nearest texel where the skin is not shrunk */
  SmWrap     wrap;
  gint       downscale;
  gint       frame_width; /* 0 for the whole map */
  gint       frame_height;

  const SmMending *mending; /* static */
  SmShown          shown;
} SmLookup;

gboolean sm_lookup_equal (const SmLookup *a, const SmLookup *b);

/* These set the errors that refuse a map or a skin called @name. The first always returns FALSE. */
gboolean sm_fail_gray_map (const gchar *name, GError **error);
gboolean sm_check_skin_size (const gchar *name, gint width, gint height, GError **error);

/* @paint is the part of the @width by @height skin that is painted. */
void sm_lookup_settle (SmLookup              *lookup,
                       const SmInspection    *inspection,
                       const SmLookupOptions *options,
                       gint                   width,
                       gint                   height,
                       const SmRect          *paint);

/* Settles @lookup from the skin's size alone, as for a skin that is yet to be painted. */
void sm_lookup_resolve_for_size (SmLookup              *lookup,
                                 const SmInspection    *inspection,
                                 const SmLookupOptions *options,
                                 gint                   width,
                                 gint                   height);
