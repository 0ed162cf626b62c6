/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/plan/footprint.h"

/* A downscale brings a renderer's filter itself, so less than a map pixel's box is enough before
 * it. */
#define SUBPIXEL_SIGMA 0.22f

#define MAX_SAMPLES_ALONG  9
#define MAX_SAMPLES_ACROSS 3
#define MAX_BOX_SAMPLES    5

/* In a level's texels. Samples this far apart serve a mended map, whose places are rough anyway,
 * and a variance below the second is lost in their own. */
#define ROUGH_SPACING  1.4f
#define LEAST_VARIANCE 0.03f

/* Of the filter's variance: what a mip level may bring, whose blocks lie where they happen to. */
#define LEVEL_SHARE 0.6f

/* Shares of a pixel that get one sample, and two each way. With ROUGH_SPACING they halve
 * the time to compile, for 0.04 dB on the fitted models. */
#define FAINT_WEIGHT 0.04f
#define LIGHT_WEIGHT 0.3f

/* In a level's texels: the most that one bilinear sample can take in. */
#define TAP_WIDTH 3

/* In pixels: a little short of the next, since slopes are estimates. */
#define BOX_SIDE 0.8f

/* The skin counts as shrunk from this many texels a pixel. */
#define SHRUNK 1.25f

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

/* The texels on either side of @position, which is not negative. */
static inline Pair
between (gfloat position)
{
  gint   first = (gint) (position + 0.5f) - 1;
  gfloat fraction = position - 0.5f - first;

  return (Pair) { first, { 1 - fraction, fraction } };
}

static inline gint
interpolate (SmWrap wrap, gfloat position, gint size, Pair pairs[2])
{
  Pair   pair = between (position);
  gint   first = pair.first;
  gfloat fraction = pair.weights[1];

  if (G_LIKELY (first >= 0 && first < size - 1))
    {
      pairs[0] = pair;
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
add_bilinear (const SmSampler *sampler,
              const SmPatch   *patch,
              gint             level,
              gfloat           x,
              gfloat           y,
              gfloat           weight,
              SmTap           *taps)
{
  const SmLookup *lookup = sampler->lookup;
  gfloat          shrink = 1.0f / (1 << level);
  SmWrap          wrap_x = patch->ends[0] ? SM_WRAP_CLAMP : lookup->wrap;
  SmWrap          wrap_y = patch->ends[1] ? SM_WRAP_CLAMP : lookup->wrap;
  Pair            columns[2], rows[2];
  gint            n_columns = interpolate (wrap_x, fold (wrap_x, x, lookup->skin_size[0]) * shrink,
                                           sampler->levels[level].width, columns);
  gint            n_rows = interpolate (wrap_y, fold (wrap_y, y, lookup->skin_size[1]) * shrink,
                                        sampler->levels[level].height, rows);

  for (gint row = 0; row < n_rows; row++)
    for (gint column = 0; column < n_columns; column++)
      *taps++ = tap_of (sampler, level, &columns[column], &rows[row], weight);

  return n_rows * n_columns;
}

/* Samples in a row, evenly spaced around the middle. */
typedef struct
{
  gint          count;
  gfloat        spacing[2]; /* in texels */
  const gfloat *weights;
} Comb;

/* For 1 to 9 samples. They have the shape of a Gaussian. */
static const gfloat binomials[MAX_SAMPLES_ALONG][MAX_SAMPLES_ALONG] = {
  { 1 },
  { 1, 1 },
  { 1, 2, 1 },
  { 1, 3, 3, 1 },
  { 1, 4, 6, 4, 1 },
  { 1, 5, 10, 10, 5, 1 },
  { 1, 6, 15, 20, 15, 6, 1 },
  { 1, 7, 21, 35, 35, 21, 7, 1 },
  { 1, 8, 28, 56, 70, 56, 28, 8, 1 },
};

static const gfloat ones[MAX_BOX_SAMPLES] = { 1, 1, 1, 1, 1 };

/* @weight is that of a sample whose weights in both combs are 1. */
static gint
add_grid (SmSampler     *sampler,
          const SmPatch *patch,
          gint           level,
          const gfloat   middle[2],
          const Comb    *a,
          const Comb    *b,
          gfloat         weight,
          SmTap         *taps)
{
  const SmMipLevel *mip = &sampler->levels[level];
  const gint        size[] = { mip->width, mip->height };
  gfloat            shrink = 1.0f / (1 << level);
  gfloat            first[2];
  gboolean          inside = TRUE;
  gint              count = 0;

  sampler->levels_used = MAX (sampler->levels_used, level + 1);
  for (gint axis = 0; axis < 2; axis++)
    {
      gfloat half_a = (a->count - 1) * a->spacing[axis] / 2,
             half_b = (b->count - 1) * b->spacing[axis] / 2;
      gfloat reach = fabsf (half_a) + fabsf (half_b);

      first[axis] = middle[axis] - half_a - half_b;
      inside &= (middle[axis] - reach) * shrink > 0.6f &&
                (middle[axis] + reach) * shrink < size[axis] - 0.6f;
    }

  for (gint i = 0; i < a->count; i++)
    for (gint j = 0; j < b->count; j++)
      {
        gfloat x = first[0] + i * a->spacing[0] + j * b->spacing[0];
        gfloat y = first[1] + i * a->spacing[1] + j * b->spacing[1];
        gfloat own = weight * a->weights[i] * b->weights[j];

        if (G_LIKELY (inside))
          {
            Pair column = between (x * shrink), row = between (y * shrink);

            taps[count++] = tap_of (sampler, level, &column, &row, own);
          }
        else
          {
            count += add_bilinear (sampler, patch, level, x, y, own, taps + count);
          }
      }

  return count;
}

static inline Comb
gaussian_comb (gfloat variance, gint level, gfloat widest, gint most, gfloat x, gfloat y)
{
  gfloat in_level = variance / (1 << 2 * level);
  gint   count =
      in_level < LEAST_VARIANCE ? 1 : (gint) MIN (2 + 4 * in_level / (widest * widest), most);
  gfloat spacing = count > 1 ? sqrtf (4 * variance / (count - 1)) : 0;

  return (Comb) { count, { spacing * x, spacing * y }, binomials[count - 1] };
}

/* The variance that bilinear sampling on a mip level adds to that on the skin itself. */
static gfloat
level_variance (gint level)
{
  return ((1 << 2 * level) - 1) / 4.0f;
}

/* A renderer's filter. */
static gint
add_gaussian (SmSampler     *sampler,
              const SmPatch *patch,
              const gfloat   middle[2],
              gfloat         weight,
              SmTap         *taps)
{
  const SmLookup *lookup = sampler->lookup;
  Ellipse         ellipse = ellipse_of (lookup, patch);
  gfloat          sigma = lookup->downscale > 1 ? SUBPIXEL_SIGMA : lookup->mending->pixel_sigma;
  gfloat          doubt = patch->doubt * patch->doubt * fabsf (lookup->scale[0] * lookup->scale[1]);
  gfloat          long_variance = sigma * sigma * ellipse.along * ellipse.along + doubt;
  gfloat          short_variance = sigma * sigma * ellipse.across * ellipse.across + doubt;
  gfloat          widest = lookup->repair ? ROUGH_SPACING : 1;
  gint            most = weight < FAINT_WEIGHT ? 1 : weight < LIGHT_WEIGHT ? 2 : MAX_SAMPLES_ALONG;
  gint            level = 0;
  Comb            along, across;

  /* The short axis alone sets the level: a coarser one would reach sideways, off a narrow island.
   */
  while (level + 1 < sampler->n_levels && level_variance (level + 1) < LEVEL_SHARE * short_variance)
    level++;

  along = gaussian_comb (long_variance - level_variance (level), level, widest, most,
                         ellipse.axis[0], ellipse.axis[1]);
  across = gaussian_comb (short_variance - level_variance (level), level, widest,
                          MIN (most, MAX_SAMPLES_ACROSS), -ellipse.axis[1], ellipse.axis[0]);

  return add_grid (sampler, patch, level, middle, &along, &across,
                   weight / (1 << (along.count + across.count - 2)), taps);
}

/* The mean of what lies within the pixel, so that no two pixels of a hard-edged sprite share a
 * texel, and a stroke that is painted back stays as it was drawn. */
static gint
add_box (SmSampler     *sampler,
         const SmPatch *patch,
         gint           level,
         const gfloat   middle[2],
         gfloat         weight,
         SmTap         *taps)
{
  const SmLookup *lookup = sampler->lookup;
  Ellipse         ellipse = ellipse_of (lookup, patch);
  Comb            combs[2];

  while (level + 1 < sampler->n_levels && TAP_WIDTH * (2 << level) <= ellipse.across)
    level++;

  for (gint axis = 0; axis < 2; axis++)
    {
      gfloat x = patch->du[axis] * lookup->scale[0], y = patch->dv[axis] * lookup->scale[1];
      gfloat length = sqrtf (x * x + y * y);
      gfloat room = BOX_SIDE * length - (level > 0 ? TAP_WIDTH << level : 1);
      gint   count = room > 0 ? (gint) MIN (2 + room / (2 << level), MAX_BOX_SAMPLES) : 1;
      gfloat spacing = count > 1 ? room / (count - 1) / length : 0;

      combs[axis] = (Comb) { count, { spacing * x, spacing * y }, ones };
    }

  return add_grid (sampler, patch, level, middle, &combs[0], &combs[1],
                   weight / (combs[0].count * combs[1].count), taps);
}

/* At an island's border, only the half of the pixel that is toward the island is filtered. */
static gint
add_footprint (SmSampler     *sampler,
               const SmPatch *patch,
               const gfloat   position[2],
               gfloat         weight,
               SmTap         *taps)
{
  const SmLookup *lookup = sampler->lookup;
  SmPatch         part = *patch;
  gfloat          middle[] = { position[0], position[1] };

  /* A half pixel may be too narrow for the first mip level, which reaches no further than padding.
   */
  gint least_level = (patch->lean[0] || patch->lean[1]) && sampler->n_levels > 1 &&
                     ellipse_of (lookup, patch).across >= 2 * TAP_WIDTH;

  for (gint axis = 0; axis < 2; axis++)
    if (patch->lean[axis])
      {
        part.du[axis] /= 2;
        part.dv[axis] /= 2;
        middle[0] += patch->lean[axis] * BOX_SIDE / 2 * part.du[axis] * lookup->scale[0];
        middle[1] += patch->lean[axis] * BOX_SIDE / 2 * part.dv[axis] * lookup->scale[1];
      }

  return lookup->crisp ? add_box (sampler, &part, least_level, middle, weight, taps)
                       : add_gaussian (sampler, &part, middle, weight, taps);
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
    return add_bilinear (sampler, patch, 0, snap (lookup, 0, position[0]),
                         snap (lookup, 1, position[1]), weight, taps);

  return add_footprint (sampler, patch, position, weight, taps);
}
