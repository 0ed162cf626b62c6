/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Colors in Oklab, where distance is how different they look, and the shades of a color. */

#pragma once

#include <glib.h>

typedef struct
{
  gfloat l, a, b;
} SmLab;

/* An SmRgb is 8-bit sRGB, 0xRRGGBB. */
typedef guint32 SmRgb;

static inline SmRgb
sm_rgb_read (const guint8 *pixel)
{
  return (SmRgb) pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static inline void
sm_rgb_write (SmRgb rgb, guint8 *pixel)
{
  pixel[0] = rgb >> 16;
  pixel[1] = rgb >> 8;
  pixel[2] = rgb;
}

SmLab sm_lab_from_rgb (SmRgb rgb);

/* A color that sRGB cannot show loses chroma until it can. */
SmRgb sm_lab_to_rgb (SmLab color);

/* Returns the squared distance. From black to white it is 1. */
static inline gfloat
sm_lab_distance2 (SmLab x, SmLab y)
{
  return (x.l - y.l) * (x.l - y.l) + (x.a - y.a) * (x.a - y.a) + (x.b - y.b) * (x.b - y.b);
}

/* The same for hue and chroma alone. */
static inline gfloat
sm_lab_tint_distance2 (SmLab x, SmLab y)
{
  return (x.a - y.a) * (x.a - y.a) + (x.b - y.b) * (x.b - y.b);
}

/* The color that lies a @share of the way from @x to @y. */
static inline SmLab
sm_lab_mix (SmLab x, SmLab y, gfloat share)
{
  return (SmLab) { x.l + share * (y.l - x.l), x.a + share * (y.a - x.a),
                   x.b + share * (y.b - x.b) };
}

/* The distance in Oklab by which a detail must stand out. */
#define SM_DETAIL_CONTRAST 0.16f

/* Whether two colors stand out from each other. Hue and chroma count double, because they differ by
 * smaller numbers than lightness does, but are just as visible. */
static inline gboolean
sm_colors_contrast (SmLab x, SmLab y)
{
  return sm_lab_distance2 (x, y) + sm_lab_tint_distance2 (x, y) >
         SM_DETAIL_CONTRAST * SM_DETAIL_CONTRAST;
}

/* The difference in lightness from one shade to the next, as in drawn sprites with four or five
 * shades per color. */
#define SM_SHADE_STEP 0.13f

/* Returns @base made @steps shades lighter and warmer, as a painter would mix it. Negative @steps
 * make it darker and cooler. */
SmLab sm_color_shade (SmLab base, gfloat steps);

/* The same for a material in light. Gray has no hue to show light with, so that steel would look
 * dull: its lights are brighter and warmer, and its shadows more violet. */
SmLab sm_color_light (SmLab base, gfloat steps);

/* The outline that goes with @base: dark, in its hue. */
SmLab sm_color_ink (SmLab base);

/* What a shade or an ink multiplies a middle gray by, in linear light. */
void sm_color_multipliers (SmLab of_gray, gfloat *rgb);

#define SM_MIDDLE_GRAY ((SmLab) { .l = 0.62f })
