/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/color.h"

#include "core/base/raster.h"
#include "core/base/srgb.h"

/* All of these were set by eye, on renders beside drawn sprites. Hues are in radians. */
#define SHADOW_HUE    (-1.15f) /* violet */
#define LIGHT_HUE     1.65f    /* yellow */
#define SHADOW_TURN   0.12f    /* of the hue, for each step */
#define LIGHT_TURN    0.15f
#define SHADOW_TINT   0.024f /* the chroma that gray gains with each step */
#define LIGHT_TINT    0.007f
#define GRAY_CHROMA   0.09f /* a color with more takes no tint, which would muddy it */
#define DARKEST       0.19f /* the lightness that shades approach */
#define INK_LIGHTNESS 0.235f
#define INK_CHROMA    0.055f

/* What a lit gray gains on top of that. */
#define GRAY_SHINE      0.5f  /* of a lighter step */
#define GRAY_TINT       0.01f /* of chroma, with each step */
#define GRAY_SHADOW_HUE (-0.8f)
#define NEUTRAL_GRAY    0.7f /* the lightness above which it is warm */

/* sRGB has no color that is both light and vivid, so a whole step would turn red to salmon. From
 * the first chroma to the second, a lit color's lighter steps lose up to that share. */
#define FULL_CHROMA  0.14f
#define VIVID_CHROMA 0.19f
#define VIVID_LOSS   0.3f

/* Yellows from here down darken through orange, which keeps gold from turning olive. */
#define WARMEST_GREEN 2.0f

#define GAMUT_HALVINGS 8

/* The matrices are those of Björn Ottosson's definition of Oklab. */
SmLab
sm_lab_from_rgb (SmRgb rgb)
{
  gfloat r = sm_srgb_decode ((rgb >> 16 & 255) / 255.0f);
  gfloat g = sm_srgb_decode ((rgb >> 8 & 255) / 255.0f);
  gfloat b = sm_srgb_decode ((rgb & 255) / 255.0f);
  gfloat l = cbrtf (0.4122214708f * r + 0.5363325363f * g + 0.0514459929f * b);
  gfloat m = cbrtf (0.2119034982f * r + 0.6806995451f * g + 0.1073969566f * b);
  gfloat s = cbrtf (0.0883024619f * r + 0.2817188376f * g + 0.6299787005f * b);

  return (SmLab) { .l = 0.2104542553f * l + 0.7936177850f * m - 0.0040720468f * s,
                   .a = 1.9779984951f * l - 2.4285922050f * m + 0.4505937099f * s,
                   .b = 0.0259040371f * l + 0.7827717662f * m - 0.8086757660f * s };
}

/* Returns whether sRGB has the color, give or take rounding. */
static gboolean
to_linear (SmLab color, gfloat chroma, gfloat *rgb)
{
  const gfloat slack = 0.002f;
  gfloat       l = color.l + chroma * (0.3963377774f * color.a + 0.2158037573f * color.b);
  gfloat       m = color.l - chroma * (0.1055613458f * color.a + 0.0638541728f * color.b);
  gfloat       s = color.l - chroma * (0.0894841775f * color.a + 1.2914855480f * color.b);

  l = l * l * l;
  m = m * m * m;
  s = s * s * s;
  rgb[0] = 4.0767416621f * l - 3.3077115913f * m + 0.2309699292f * s;
  rgb[1] = -1.2684380046f * l + 2.6097574011f * m - 0.3413193965f * s;
  rgb[2] = -0.0041960863f * l - 0.7034186147f * m + 1.7076147010f * s;

  return fminf (rgb[0], fminf (rgb[1], rgb[2])) > -slack &&
         fmaxf (rgb[0], fmaxf (rgb[1], rgb[2])) < 1 + slack;
}

SmRgb
sm_lab_to_rgb (SmLab color)
{
  gfloat rgb[3], inside = 0, outside = 1;
  SmRgb  packed = 0;

  if (! to_linear (color, 1, rgb))
    {
      for (gint i = 0; i < GAMUT_HALVINGS; i++)
        if (to_linear (color, (inside + outside) / 2, rgb))
          inside = (inside + outside) / 2;
        else
          outside = (inside + outside) / 2;
      to_linear (color, inside, rgb);
    }

  for (gint c = 0; c < 3; c++)
    packed = packed << 8 | sm_round (255 * sm_saturate (sm_srgb_encode (rgb[c])));

  return packed;
}

static gfloat
turn_toward (gfloat hue, gfloat goal, gfloat most)
{
  gfloat way = goal - hue;

  return hue + CLAMP (way, -most, most);
}

/* Between WARMEST_GREEN and a full turn below it. */
static gfloat
hue_of (SmLab color)
{
  gfloat hue = atan2f (color.b, color.a);

  return hue > WARMEST_GREEN ? hue - 2 * (gfloat) G_PI : hue;
}

static SmLab
mix (gfloat lightness, gfloat chroma, gfloat hue, gfloat tint, gfloat tint_hue)
{
  return (SmLab) { .l = lightness,
                   .a = chroma * cosf (hue) + tint * cosf (tint_hue),
                   .b = chroma * sinf (hue) + tint * sinf (tint_hue) };
}

SmLab
sm_color_shade (SmLab base, gfloat steps)
{
  gfloat chroma = hypotf (base.a, base.b), hue = hue_of (base);
  gfloat grayness = 1 - sm_saturate (chroma / GRAY_CHROMA);
  gfloat change = fabsf (steps) * SM_SHADE_STEP;
  gfloat room, lightness;

  if (steps == 0)
    return base;

  /* Near white and near black the steps shorten, so that they stay apart. */
  if (steps > 0)
    {
      room = fmaxf (1 - base.l, 0.01f);
      return mix (base.l + room * tanhf (change / room), chroma * (1 - 0.06f * steps),
                  turn_toward (hue, hue < SHADOW_HUE ? LIGHT_HUE - 2 * (gfloat) G_PI : LIGHT_HUE,
                               LIGHT_TURN * steps),
                  LIGHT_TINT * steps * grayness, LIGHT_HUE);
    }

  room = fmaxf (base.l - DARKEST, base.l / 3 + 0.01f);
  lightness = base.l - room * tanhf (change / room);

  /* Pale colors deepen in the shade; full ones have no room to. */
  return mix (lightness,
              chroma * powf (lightness / fmaxf (base.l, 0.01f), 0.55f - 1.6f * grayness * base.l),
              turn_toward (hue, SHADOW_HUE, SHADOW_TURN * -steps),
              SHADOW_TINT * fminf (-steps, 2.5f) * grayness * grayness, SHADOW_HUE - 0.35f);
}

SmLab
sm_color_light (SmLab base, gfloat steps)
{
  gfloat chroma = hypotf (base.a, base.b), grayness = 1 - sm_saturate (chroma / GRAY_CHROMA);
  gfloat vividness = sm_saturate ((chroma - FULL_CHROMA) / (VIVID_CHROMA - FULL_CHROMA));
  gfloat stride = steps > 0 ? 1 + GRAY_SHINE * grayness - VIVID_LOSS * vividness : 1;
  SmLab  shade = sm_color_shade (base, steps * stride);

  /* A dark gray's lights stay as cool as the shades of a pale one beside them. */
  gfloat warmth = steps > 0 ? CLAMP ((shade.l - NEUTRAL_GRAY) / SM_SHADE_STEP, -steps, steps) : 0;
  SmLab  tint = mix (0, GRAY_TINT * grayness * warmth, LIGHT_HUE,
                     GRAY_TINT * grayness * CLAMP (-steps, 0, 2.5f), GRAY_SHADOW_HUE);

  return (SmLab) { .l = shade.l, .a = shade.a + tint.a, .b = shade.b + tint.b };
}

SmLab
sm_color_ink (SmLab base)
{
  gfloat chroma = hypotf (base.a, base.b);
  gfloat color = sm_saturate (chroma / GRAY_CHROMA);

  return mix (INK_LIGHTNESS, INK_CHROMA * color,
              turn_toward (hue_of (base), SHADOW_HUE, 4 * SHADOW_TURN),
              0.7f * INK_CHROMA * (1 - color), SHADOW_HUE - 0.2f);
}

void
sm_color_multipliers (SmLab of_gray, gfloat *rgb)
{
  gfloat gray[3];

  to_linear (SM_MIDDLE_GRAY, 1, gray);
  to_linear (of_gray, 1, rgb);
  for (gint c = 0; c < 3; c++)
    rgb[c] = fmaxf (rgb[c], 0) / gray[c];
}
