/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/footprint.h"

/* The standard deviation, in pixels, of the 3-pixel Blackman-Harris window that renderers use. */
#define PIXEL_SIGMA 0.42f

/* A downscale brings that window itself, so less than a map pixel's box is enough before it. */
#define SUBPIXEL_SIGMA 0.22f

#define MAX_SAMPLES_ALONG  9
#define MAX_SAMPLES_ACROSS 3

/* The skin counts as shrunk from this many texels a pixel. */
#define SHRUNK 1.25f

void
sm_sampler_init (SmSampler *sampler, const SmLookup *lookup)
{
  sampler->lookup = lookup;
  sampler->n_levels = sm_mip_levels (lookup->skin_size[0], lookup->skin_size[1], sampler->levels);
  sampler->levels_used = 0;
}

/* Folds any position into the skin; "transparent" clamps here, so a border never fades. */
static gfloat
fold (SmWrap wrap, gfloat position, gint size)
{
  if (wrap == SM_WRAP_REPEAT)
    position -= size * floorf (position / size);
  else if (wrap == SM_WRAP_MIRROR)
    position = size - fabsf (position - 2 * size * floorf (position / (2 * size)) - size);

  return CLAMP (position, 0, size * (1 - 0x1p-22f));
}

gboolean
sm_sampler_wrap (const SmLookup *lookup, gint axis, gfloat *position)
{
  const SmReading *reading = &lookup->reading;
  gint             size = lookup->skin_size[axis];

  /* 0 and 1 are inside, and mending may overshoot the border by a pixel's worth. */
  gfloat slack =
      fabsf (lookup->scale[axis]) *
      (reading->quantum / 4 + (lookup->repair ? 2 * (reading->step + reading->quantum) : 0));

  if (lookup->wrap == SM_WRAP_TRANSPARENT && (*position < -slack || *position > size + slack))
    return FALSE;

  *position = fold (lookup->wrap, *position, size);

  return TRUE;
}

gboolean
sm_sampler_locate_patch (const SmLookup   *lookup,
                         const SmMapPixel *pixel,
                         const SmPatch    *patch,
                         gfloat            position[2])
{
  gfloat overshoot;

  if (sm_sampler_locate (lookup, patch->u, patch->v, position))
    return TRUE;

  overshoot = 2 * (pixel->quantum + lookup->reading.step + hypotf (patch->du[0], patch->du[1]) +
                   hypotf (patch->dv[0], patch->dv[1]));

  for (gint axis = 0; axis < 2; axis++)
    {
      gfloat inside = fold (SM_WRAP_CLAMP, position[axis], lookup->skin_size[axis]);

      if (pixel->state != SM_PIXEL_SUSPECT ||
          fabsf (inside - position[axis]) > overshoot * fabsf (lookup->scale[axis]))
        return FALSE;
      position[axis] = inside;
    }

  return TRUE;
}

/* The ellipse that one pixel covers on the skin: its long axis, and both radii in texels. */
typedef struct
{
  gfloat axis[2];
  gfloat along;
  gfloat across;
} Ellipse;

static Ellipse
ellipse_of (const SmLookup *lookup, const SmPatch *patch)
{
  gfloat ux = patch->du[0] * lookup->scale[0], uy = patch->du[1] * lookup->scale[0];
  gfloat vx = patch->dv[0] * lookup->scale[1], vy = patch->dv[1] * lookup->scale[1];
  gfloat uu = ux * ux + uy * uy, uv = ux * vx + uy * vy, vv = vx * vx + vy * vy;
  gfloat spread = sqrtf ((uu - vv) * (uu - vv) / 4 + uv * uv);
  gfloat major = (uu + vv) / 2 + spread;
  gfloat x = uu > vv ? major - vv : uv;
  gfloat y = uu > vv ? uv : major - uu;
  gfloat length = sqrtf (x * x + y * y);

  return (Ellipse) { { length > 1e-9f ? x / length : 1, length > 1e-9f ? y / length : 0 },
                     sqrtf (major),
                     sqrtf (MAX (major - 2 * spread, 0)) };
}

gboolean
sm_sampler_is_crisp (const SmLookup *lookup, const SmPatch *patch)
{
  return lookup->sampling == SM_SAMPLING_NEAREST ||
         (lookup->crisp && ellipse_of (lookup, patch).along * lookup->downscale < SHRUNK);
}

/* Two adjacent texels along one axis. A sample needs two of these where it wraps around. */
typedef struct
{
  gint   first;
  gfloat weights[2];
} Pair;

static inline Pair
single (gint texel, gint size, gfloat weight)
{
  /* The last texel is the second of its pair, so that the pair lies inside the level. */
  return texel > 0 && texel == size - 1 ? (Pair) { texel - 1, { 0, weight } }
                                        : (Pair) { texel, { weight, 0 } };
}

static inline gint
interpolate (SmWrap wrap, gfloat position, gint size, Pair pairs[2])
{
  gint   first = (gint) (position + 0.5f) - 1;
  gfloat fraction = position - 0.5f - first;

  if (G_LIKELY (first >= 0 && first < size - 1))
    {
      pairs[0] = (Pair) { first, { 1 - fraction, fraction } };
      return 1;
    }

  if (wrap != SM_WRAP_REPEAT)
    {
      pairs[0] = single (first < 0 ? 0 : size - 1, size, 1);
      return 1;
    }

  pairs[0] = single (size - 1, size, 1 - fraction);
  pairs[1] = single (0, size, fraction);

  return 2;
}

static inline SmTap
tap_of (const SmSampler *sampler, gint level, const Pair *x, const Pair *y, gfloat weight)
{
  gfloat upper = weight * y->weights[0], lower = weight * y->weights[1];

  return (SmTap) {
    (guint32) (sampler->levels[level].first_row + y->first) * sampler->levels[0].width + x->first,
    { upper * x->weights[0], upper * x->weights[1], lower * x->weights[0], lower * x->weights[1] }
  };
}

static inline gint
add_bilinear (const SmSampler *sampler, gint level, gfloat x, gfloat y, gfloat weight, SmTap *taps)
{
  const SmLookup *lookup = sampler->lookup;
  gfloat          shrink = 1.0f / (1 << level);
  Pair            columns[2], rows[2];
  gint n_columns = interpolate (lookup->wrap, fold (lookup->wrap, x, lookup->skin_size[0]) * shrink,
                                sampler->levels[level].width, columns);
  gint n_rows = interpolate (lookup->wrap, fold (lookup->wrap, y, lookup->skin_size[1]) * shrink,
                             sampler->levels[level].height, rows);

  for (gint row = 0; row < n_rows; row++)
    for (gint column = 0; column < n_columns; column++)
      *taps++ = tap_of (sampler, level, &columns[column], &rows[row], weight);

  return n_rows * n_columns;
}

/* Evenly spaced samples with binomial weights, which have the variance of a Gaussian. */
typedef struct
{
  gint   count;
  gfloat spacing;
  gfloat weights[MAX_SAMPLES_ALONG];
} Comb;

static Comb
comb_for (gfloat variance, gint level, gint most)
{
  gfloat widest = 1 << level;
  Comb   comb = { 1, 0, { 1 } };

  if (variance < 0.03f * (1 << 2 * level))
    return comb;

  comb.count = MIN (2 + (gint) MIN (4 * variance / (widest * widest), most), most);
  comb.spacing = sqrtf (4 * variance / (comb.count - 1));
  comb.weights[0] = 1.0f / (1 << (comb.count - 1));
  for (gint i = 1; i < comb.count; i++)
    comb.weights[i] = comb.weights[i - 1] * (comb.count - i) / i;

  return comb;
}

/* The variance that bilinear sampling on a mip level adds to that on the skin itself. */
static gfloat
level_variance (gint level)
{
  return ((1 << 2 * level) - 1) / 4.0f;
}

static gint
add_footprint (SmSampler     *sampler,
               const SmPatch *patch,
               const gfloat   position[2],
               gfloat         weight,
               SmTap         *taps)
{
  Ellipse ellipse = ellipse_of (sampler->lookup, patch);
  gfloat  sigma = sampler->lookup->downscale > 1 ? SUBPIXEL_SIGMA : PIXEL_SIGMA;
  gfloat  long_variance = sigma * sigma * ellipse.along * ellipse.along;
  gfloat  short_variance = sigma * sigma * ellipse.across * ellipse.across;
  gint    level = 0, count = 0;
  Comb    along, across;

  /* The level of the short axis, unless the long one would then need too many samples. */
  while (level + 1 < sampler->n_levels &&
         level_variance (level + 1) < MAX (0.6f * short_variance, long_variance / 16))
    level++;
  sampler->levels_used = MAX (sampler->levels_used, level + 1);

  along = comb_for (long_variance - level_variance (level), level, MAX_SAMPLES_ALONG);
  across = comb_for (short_variance - level_variance (level), level, MAX_SAMPLES_ACROSS);

  for (gint i = 0; i < along.count; i++)
    for (gint j = 0; j < across.count; j++)
      {
        gfloat a = (i - (along.count - 1) / 2.0f) * along.spacing;
        gfloat b = (j - (across.count - 1) / 2.0f) * across.spacing;

        count +=
            add_bilinear (sampler, level, position[0] + a * ellipse.axis[0] - b * ellipse.axis[1],
                          position[1] + a * ellipse.axis[1] + b * ellipse.axis[0],
                          weight * along.weights[i] * across.weights[j], taps + count);
      }

  return count;
}

/* A coordinate within half a stored step of a texel's center is that center. */
static gfloat
snap (const SmLookup *lookup, gint axis, gfloat position)
{
  gfloat   center = floorf (position) + 0.5f;
  gfloat   step = fabsf (lookup->scale[axis]) * lookup->reading.quantum;
  gboolean refined = lookup->reading.eight_bit && sm_surfaces_margin (lookup) > 0;

  return ! refined && step < 1.001f && fabsf (position - center) <= 0.51f * step ? center
                                                                                 : position;
}

gint
sm_sampler_taps (SmSampler     *sampler,
                 const SmPatch *patch,
                 const gfloat   position[2],
                 gfloat         weight,
                 SmTap         *taps)
{
  const SmLookup *lookup = sampler->lookup;

  sampler->levels_used = MAX (sampler->levels_used, 1);

  if (sm_sampler_is_crisp (lookup, patch))
    {
      Pair column = single (position[0], lookup->skin_size[0], 1);
      Pair row = single (position[1], lookup->skin_size[1], 1);

      *taps = tap_of (sampler, 0, &column, &row, weight);
      return 1;
    }

  if (lookup->sampling == SM_SAMPLING_BILINEAR)
    return add_bilinear (sampler, 0, snap (lookup, 0, position[0]), snap (lookup, 1, position[1]),
                         weight, taps);

  return add_footprint (sampler, patch, position, weight, taps);
}
