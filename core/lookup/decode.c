/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/decode.h"

#include "core/base/srgb.h"
#include "core/lookup/kernels/kernels.h"

/* Far past any tiling, and still exact enough in a float to wrap. */
#define MAX_COORDINATE 1e4f
#define CHUNK          64

/* Half of the least that a plan can hold. Less is the noise of a compressed float. */
#define LEAST_COVERAGE (0.5f / G_MAXUINT16)

gboolean
sm_reading_equal (const SmReading *a, const SmReading *b)
{
  return a->eight_bit == b->eight_bit && a->linear_codes == b->linear_codes &&
         a->coverage == b->coverage && a->premultiplied == b->premultiplied &&
         a->divide_by_alpha == b->divide_by_alpha && a->transfer == b->transfer &&
         a->noise == b->noise && a->bias == b->bias && a->quantum == b->quantum &&
         a->step == b->step;
}

static gfloat
to_linear (const SmReading *reading, gfloat value)
{
  return reading->eight_bit && reading->bias == 0
             ? sm_curve_tables ()->decode[sm_round (255 * sm_saturate (value))]
             : sm_srgb_decode (value);
}

/* How much the sRGB curve magnifies a small step at linear @value. */
static gfloat
encode_slope (gfloat value)
{
  return MIN (12.92f, 0.44f / sqrtf (MAX (value, 1e-4f)));
}

static gfloat
denoise (const SmReading *reading, gfloat blue)
{
  gfloat margin = (reading->noise + 0.5f) / 255;

  /* Dither that only adds never takes full blue down. */
  if (reading->bias > 0 && blue > 1 - margin && blue < 1)
    return blue - reading->bias;

  return blue < margin ? 0 : blue > 1 - margin ? 1 : blue - reading->bias;
}

static inline SmMapPixel
decode_pixel (const SmReading *reading, const gfloat *rgba)
{
  gboolean encoded =
      reading->transfer == SM_TRANSFER_SRGB || reading->transfer == SM_TRANSFER_SRGB_EDGES;
  gfloat     blue = reading->noise ? denoise (reading, rgba[2]) : sm_saturate (rgba[2]);
  gfloat     alpha = sm_saturate (rgba[3]);
  SmMapPixel pixel = { rgba[0] - reading->bias, rgba[1] - reading->bias, 1, reading->quantum,
                       SM_PIXEL_SOUND };
  gfloat     divisor;

  if (encoded)
    blue = to_linear (reading, blue);
  if (reading->coverage == SM_COVERAGE_AUTO || reading->coverage == SM_COVERAGE_BLUE)
    pixel.coverage *= blue;
  if (reading->coverage == SM_COVERAGE_AUTO || reading->coverage == SM_COVERAGE_ALPHA)
    pixel.coverage *= alpha;
  if (pixel.coverage < LEAST_COVERAGE)
    return (SmMapPixel) { 0 };

  if (encoded)
    {
      pixel.u = to_linear (reading, pixel.u);
      pixel.v = to_linear (reading, pixel.v);
      pixel.quantum /= encode_slope (sm_reading_blends_linear (reading) ? MIN (pixel.u, pixel.v)
                                                                        : MAX (pixel.u, pixel.v));
    }

  divisor = reading->divide_by_alpha ? alpha : blue;
  if (reading->premultiplied && divisor > 0 && divisor < 1)
    {
      pixel.u /= divisor;
      pixel.v /= divisor;
      pixel.quantum /= divisor;
    }

  if (sm_reading_blends_linear (reading))
    {
      pixel.quantum *= encode_slope (MIN (pixel.u, pixel.v));
      pixel.u = sm_srgb_encode (pixel.u);
      pixel.v = sm_srgb_encode (pixel.v);
    }

  if (! (fabsf (pixel.u) < MAX_COORDINATE && fabsf (pixel.v) < MAX_COORDINATE))
    return (SmMapPixel) { .state = SM_PIXEL_INVALID };

  return pixel;
}

void
sm_decode_row (const SmReading *reading,
               const SmSource  *map,
               gint             x,
               gint             y,
               gint             count,
               SmMapPixel      *pixels)
{
  gboolean promoted = reading->eight_bit && map->depth != SM_DEPTH_U8;
  gfloat   rgba[4 * CHUNK];

  for (gint done = 0; done < count; done += CHUNK)
    {
      gint whole = MIN (CHUNK, count - done);
      gint length =
          sm_is_uniform (sm_source_at (map, x + done, y), whole, sm_depth_pixel_size (map->depth))
              ? 1
              : whole;

      sm_source_get (map, x + done, y, length, rgba);
      for (gint i = 0; promoted && i < 4 * length; i++)
        {
          gfloat value = reading->linear_codes && i % 4 < 3 && rgba[i] > 0
                             ? sm_srgb_encode (rgba[i])
                             : rgba[i];

          rgba[i] = sm_round (255 * sm_saturate (value)) / 255.0f;
        }

      for (gint i = 0; i < length; i++)
        pixels[done + i] = decode_pixel (reading, rgba + 4 * i);
      for (gint i = length; i < whole; i++)
        pixels[done + i] = pixels[done];
    }
}
