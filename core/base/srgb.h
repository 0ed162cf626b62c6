/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The sRGB curve. Negative values follow its straight part. */

#pragma once

#include <glib.h>
#include <math.h>

static inline gfloat
sm_srgb_decode (gfloat value)
{
  return value <= 0.04045f ? value / 12.92f : powf ((value + 0.055f) / 1.055f, 2.4f);
}

static inline gfloat
sm_srgb_encode (gfloat value)
{
  return value <= 0.0031308f ? value * 12.92f : 1.055f * powf (value, 1 / 2.4f) - 0.055f;
}
