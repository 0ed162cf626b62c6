/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/detect/second-map.h"

#include <math.h>

/* Coordinates lie between these values, and move by less than the last from a pixel to the next. */
#define NEAR_EMPTY  0.02f
#define NEAR_FULL   0.98f
#define SMOOTH_STEP 0.08f

/* The pixels, and the share of the visible ones, whose blue and alpha must both be like that. A
 * whole ST map has 0.92. Opacity is full or empty in one of the two, except at an outline. */
#define ENOUGH_PIXELS 64
#define ENOUGH_SHARE  0.5

/* The determinant of their covariance, which is 1 / 144 where they fill the whole range and 0 where
 * one is constant or follows the other. This is what a quarter of the range in each gives. */
#define LEAST_SPREAD (1.0 / 144 / 256)

static inline gboolean
is_coordinate (const gfloat *value)
{
  return *value > NEAR_EMPTY && *value < NEAR_FULL && fabsf (*value - value[-4]) < SMOOTH_STEP;
}

gboolean
sm_survey_has_second_map (const SmSurvey *survey)
{
  gdouble blue = 0, alpha = 0, blue_squared = 0, alpha_squared = 0, product = 0;
  gint    visible = 0, count = 0;

  for (guint block = 0; block < survey->blocks->len; block++)
    {
      const SmRaster *pixels = g_array_index (survey->blocks, SmSurveyBlock, block).pixels;
      gfloat          row[4 * SM_SURVEY_BLOCK];

      for (gint y = 0; y < pixels->height; y++)
        {
          sm_raster_get (pixels, 0, y, pixels->width, row);
          for (const gfloat *rgba = row + 4; rgba < row + 4 * pixels->width; rgba += 4)
            {
              visible += rgba[2] > 0 && rgba[3] > 0;
              if (! is_coordinate (rgba + 2) || ! is_coordinate (rgba + 3))
                continue;

              count++;
              blue += rgba[2];
              alpha += rgba[3];
              blue_squared += rgba[2] * rgba[2];
              alpha_squared += rgba[3] * rgba[3];
              product += rgba[2] * rgba[3];
            }
        }
    }

  if (count < ENOUGH_PIXELS || count < ENOUGH_SHARE * visible)
    return FALSE;

  blue_squared -= blue * blue / count;
  alpha_squared -= alpha * alpha / count;
  product -= blue * alpha / count;

  return (blue_squared * alpha_squared - product * product) / count / count > LEAST_SPREAD;
}
