/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads a skin as a pixel artist would: as a few materials, each one color in several shades. A
 * gradient that was painted into the skin becomes shades of its material, as light does. */

#pragma once

#include "core/base/raster.h"
#include "core/style/histogram.h"
#include "core/style/look.h"

/* Material 0 is nothing. A set of them fits 32 bits. */
#define SM_MAX_MATERIALS 32
#define SM_MAX_SWATCHES  128

/* Shades go this many bands either way from a material's color. */
#define SM_MAX_SHADE 7

typedef struct
{
  SmLab    color;
  gboolean rare;  /* it may be an eye or a face */
  guint32  foils; /* a bit for each material that a rare one stands out from */
} SmMaterialColor;

typedef struct
{
  gint16 material; /* 0 for a clear texel */
  gint16 tone;     /* from the material's color, in SM_LIGHT_UNITS */
} SmPaint;

typedef struct
{
  gint            count; /* material 0 included */
  SmMaterialColor materials[SM_MAX_MATERIALS];
  gint            n_swatches;
  SmSwatch        swatches[SM_MAX_SWATCHES];
  SmPaint         paints[SM_MAX_SWATCHES];
  guint8          numbers[SM_N_BINS]; /* each bin's swatch plus one, or 0 if it was not counted */
} SmSkinReading;

/* @self starts zeroed, and @skin is in 8-bit sRGB. */
void
sm_skin_reading_init (SmSkinReading *self, const SmLook *look, const SmRaster *skin, gboolean lit);

/* @texel is one of that skin's. */
SmPaint sm_skin_reading_get_paint (const SmSkinReading *self, const guint8 *texel);
