/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/light.h"

#include "core/base/srgb.h"
#include "core/style/color.h"

/* Cosines between the normal and the light. Most of what faces the viewer keeps its own color,
 * under a camera that looks down by up to 45 degrees. So does a flat front that is seen head-on,
 * whose cosine in the usual light is 0.77. Set by eye. */
#define DARKEST_COSINE (-0.45f)
#define SHADE_COSINE   0.33f
#define LIGHT_COSINE   0.8f

/* The lightness of a shading layer at the same three places. */
#define DARKEST_SHADING 0.45f
#define SHADE_SHADING   0.76f
#define LIGHT_SHADING   0.95f

#define USUAL_BANDS 4

/* Keeps a value from rounding out of the outermost bands. */
#define ALMOST_HALF 0.45f

/* Multipliers are tabulated at this many places in each band. */
#define SMOOTH_STEPS 64

static gint
count_bands (const SmLook *look)
{
  return look->bands ? look->bands : USUAL_BANDS;
}

gint
sm_light_highest (const SmLook *look)
{
  return (count_bands (look) - 1) / 2;
}

gint
sm_light_lowest (const SmLook *look)
{
  return sm_light_highest (look) + 1 - count_bands (look);
}

gfloat
sm_light_band_steps (const SmLook *look)
{
  return (gfloat) USUAL_BANDS / MAX (count_bands (look), USUAL_BANDS);
}

static gfloat
place_in_bands (const SmLook *look, gfloat value, gfloat darkest, gfloat shade, gfloat light)
{
  gfloat lowest = sm_light_lowest (look), highest = sm_light_highest (look);
  gfloat band = value < shade   ? -0.5f + lowest * (shade - value) / (shade - darkest)
                : value < light ? -0.5f + (value - shade) / (light - shade)
                                : 0.5f + highest * (value - light) / (1 - light);

  return fminf (fmaxf (band, lowest - ALMOST_HALF), highest + ALMOST_HALF);
}

gfloat
sm_light_of_normal (const SmLook *look, const gfloat *stored)
{
  gfloat cosine = 0;

  for (gint axis = 0; axis < 3; axis++)
    cosine += (2 * stored[axis] - 1) * look->light[axis];

  return stored[3] > 0 ? place_in_bands (look, cosine, DARKEST_COSINE, SHADE_COSINE, LIGHT_COSINE)
                       : 0;
}

gfloat
sm_light_of_shading (const SmLook *look, const gfloat *color, gboolean linear)
{
  gfloat gray = 0.2126f * color[0] + 0.7152f * color[1] + 0.0722f * color[2];
  gfloat lightness = cbrtf (linear ? gray : sm_srgb_decode (gray));

  return color[3] > 0
             ? place_in_bands (look, lightness, DARKEST_SHADING, SHADE_SHADING, LIGHT_SHADING)
             : 0;
}

gboolean
sm_light_uses_normals (const SmLook *look, const SmSource *normals, const SmSource *shading)
{
  return look->lit && normals && (look->aimed || ! shading);
}

typedef struct
{
  SmLook    look;
  SmSource *from;
  gboolean  from_normals;
  gfloat    multipliers[SM_MAX_BANDS * SMOOTH_STEPS + 1][4]; /* from half a band below the lowest */
} Lamp;

static gboolean
read_light (gpointer data, gint top, gint count, guint8 *rows, GError **error)
{
  const Lamp *lamp = data;
  gfloat     *pixel = (gfloat *) rows;
  gfloat      start = sm_light_lowest (&lamp->look) - 0.5f;

  if (! sm_source_fetch (lamp->from, top, top + count, error))
    return FALSE;

  for (gint y = top; y < top + count; y++)
    {
      sm_source_get (lamp->from, 0, y, lamp->from->width, pixel);
      for (gint x = 0; x < lamp->from->width; x++, pixel += 4)
        {
          gfloat band = lamp->from_normals
                            ? sm_light_of_normal (&lamp->look, pixel)
                            : sm_light_of_shading (&lamp->look, pixel, lamp->from->linear);

          memcpy (pixel, lamp->multipliers[sm_round ((band - start) * SMOOTH_STEPS)],
                  4 * sizeof *pixel);
        }
    }

  return TRUE;
}

SmSource *
sm_light_source_new (const SmLook *look, SmSource *normals, SmSource *shading)
{
  gboolean  from_normals = sm_light_uses_normals (look, normals, shading);
  Lamp     *lamp;
  SmSource *source;

  if (! from_normals && ! (shading && look->bands > 1))
    return NULL;

  lamp = g_new (Lamp, 1);
  *lamp = (Lamp) { .look = *look,
                   .from = from_normals ? normals : shading,
                   .from_normals = from_normals };
  for (gint i = 0; i <= count_bands (look) * SMOOTH_STEPS; i++)
    {
      gfloat band = sm_light_lowest (look) - 0.5f + (gfloat) i / SMOOTH_STEPS;

      sm_color_multipliers (sm_color_shade (SM_MIDDLE_GRAY, (look->bands ? roundf (band) : band) *
                                                                sm_light_band_steps (look)),
                            lamp->multipliers[i]);
      lamp->multipliers[i][3] = 1;
    }

  source = sm_source_new (lamp->from->width, lamp->from->height, SM_DEPTH_FLOAT, read_light, lamp,
                          g_free);
  source->linear = TRUE;

  return source;
}
