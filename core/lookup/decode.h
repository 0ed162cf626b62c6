/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From a map's stored values to coordinates and coverage. */

#pragma once

#include "core/base/source.h"
#include "core/lookup/options.h"

/* How stored values are read. Only @coverage can still be "auto": blue times alpha. */
typedef struct
{
  gboolean   eight_bit;    /* holds 256 levels, whatever the precision of its image */
  gboolean   linear_codes; /* those levels went through a conversion to linear light */
  SmCoverage coverage;
  gboolean   premultiplied;
  gboolean   divide_by_alpha; /* and not by blue */
  SmTransfer transfer;
  gint       noise;   /* blue within this many codes of empty or full is dither or JPEG noise */
  gfloat     bias;    /* what dither added to every value, on average */
  gfloat     quantum; /* the step between stored values */
  gfloat     step;    /* the typical change of coordinates from a pixel to the next */
} SmReading;

gboolean sm_reading_equal (const SmReading *a, const SmReading *b);

typedef enum
{
  SM_PIXEL_EMPTY,
  SM_PIXEL_INVALID, /* covered, but its coordinates are not numbers of any use */
  SM_PIXEL_SUSPECT, /* probably a blend of unrelated coordinates */
  SM_PIXEL_SOUND,
} SmPixelState;

/* A pixel of the map. Coordinates are in the map's own units: 1 is the highest stored value. */
typedef struct
{
  gfloat       u, v;
  gfloat       coverage;
  gfloat       quantum; /* the step between the coordinates that this pixel could have stored */
  SmPixelState state;
} SmMapPixel;

void sm_decode_row (const SmReading *reading,
                    const SmSource  *map,
                    gint             x,
                    gint             y,
                    gint             count,
                    SmMapPixel      *pixels);

/* Whether stored values are taken as they are. */
static inline gboolean
sm_reading_is_plain (const SmReading *reading)
{
  return ! reading->premultiplied && reading->transfer == SM_TRANSFER_NONE && reading->noise == 0;
}

/* Whether the renderer blended coordinates in linear light, and not as they are. */
static inline gboolean
sm_reading_blends_linear (const SmReading *reading)
{
  return reading->transfer == SM_TRANSFER_SRGB_EDGES || reading->transfer == SM_TRANSFER_LINEARIZED;
}
