/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/detect/measure.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/srgb.h"

#define SIDE SM_SURVEY_BLOCK

/* Steps are histogrammed by their logarithm, from 2^-20 to 2^4. */
#define STEP_BINS_PER_OCTAVE 8
#define STEP_OCTAVES         24
#define STEP_LOWEST          (-20)
#define STEP_BINS            (STEP_OCTAVES * STEP_BINS_PER_OCTAVE)

/* Neighbors this close, as a part of the skin, are on one surface at any useful sprite size. */
#define NEAR 0.08f

/* The thresholds from here on were set on tests/renders, like those of classify.c. */

/* In codes of coverage: a commonest level below the first is an outline's; and how far below full
 * coverage, or a translucent sprite's level, a pixel is still inside. */
#define LEAST_SOLID        32
#define OPAQUE_MARGIN      1.5f
#define TRANSLUCENT_MARGIN 8

/* A pixel votes on its edge from this coverage on, below which rounding decides, and up to this
 * share of its neighbor's. Dividing by coverage must cut their distance to the last share. */
#define FAINTEST_VOTER 0.1f
#define WEAKER_SHARE   0.75f
#define CLOSER_SHARE   0.7f

/* The sRGB curve is no pure power near black, so it darkens the coordinates of pixels with a
 * coverage between these. One tells if that is by this many codes. */
#define FAINTEST_TELLING  0.05f
#define STRONGEST_TELLING 0.4f
#define TELLING_CODES     2
#define MOST_TELLING      400 /* more would only cost time */

/* Coverage: a peak or dip between these is a speckle. Dither stays below the first. */
#define LEAST_SPECKLE (2.5f / 255)
#define MOST_SPECKLE  0.1f

/* The smallest share of steps that make the typical one, and what makes up for the longer ones. */
#define TYPICAL_SHARE 0.75
#define TYPICAL_GAIN  1.15f

/* Steps on a surface stay below this many typical ones, and a seam is so many times longer. */
#define CALM_STEPS 2
#define SEAM_CALMS 3

/* Pixels from a faint one: from here on, anti-aliasing has no part in the coordinates. */
#define OUTLINE_DEPTH 3

/* The curve is fitted to regions of the skin, not to pixels: pixels of one face are one witness. */
#define REGIONS           12
#define MIN_REGION_PIXELS 6
#define MIN_REGIONS       10

/* Below this coordinate the sRGB curve is straight. A channel's speed counts as at least this many
 * steps. Below the last determinant, the regions lie in one line. */
#define CURVE_TOE         0.02f
#define LEAST_SPEED       0.1f
#define LEAST_DETERMINANT 1e-3

/* Pixels: more would only cost time. It shares no factor with a block's side. */
#define PALENESS_STRIDE 3

/* A pixel of the sample, and the distance in memory to its neighbor along a row or a column. */
typedef void (*LineFunc) (const SmMapSample *sample,
                          const SmMapPixel  *pixel,
                          gint               stride,
                          gpointer           data);

/* Calls @func along rows and columns for each covered pixel that has @reach neighbors on both
 * sides. */
static inline void
for_each_line (const SmMapSample *sample, gint reach, LineFunc func, gpointer data)
{
  for (gint block = 0; block < sample->n_blocks; block++)
    for (gint across = 0; across < SIDE; across++)
      for (gint along = reach; along < SIDE - reach; along++)
        {
          const SmMapPixel *pixels = sample->pixels[block][0];

          if (pixels[across * SIDE + along].coverage > 0)
            func (sample, pixels + across * SIDE + along, 1, data);
          if (pixels[along * SIDE + across].coverage > 0)
            func (sample, pixels + along * SIDE + across, SIDE, data);
        }
}

static inline gfloat
distance (const SmMapPixel *a, const SmMapPixel *b)
{
  return sqrtf ((a->u - b->u) * (a->u - b->u) + (a->v - b->v) * (a->v - b->v));
}

static inline gboolean
is_solid (const SmMapSample *sample, const SmMapPixel *pixel)
{
  return pixel->coverage >= sample->solid;
}

void
sm_map_sample_init (SmMapSample *sample, const SmSurvey *survey, const SmReading *reading)
{
  gint levels[256] = { 0 };
  gint commonest = 255;

  sample->n_blocks = survey->blocks->len;
  sample->pixels = g_malloc_n (sample->n_blocks, sizeof *sample->pixels);

  for (gint block = 0; block < sample->n_blocks; block++)
    {
      g_autoptr (SmSource) source =
          sm_source_new_for_raster (g_array_index (survey->blocks, SmSurveyBlock, block).pixels);

      for (gint y = 0; y < SIDE; y++)
        {
          SmMapPixel *row = sample->pixels[block][y];
          gint        width = y < source->height ? source->width : 0;

          sm_decode_row (reading, source, 0, y, width, row);
          for (gint x = 0; x < SIDE; x++)
            if (x < width)
              levels[sm_round (255 * row[x].coverage)]++;
            else
              row[x] = (SmMapPixel) { .state = SM_PIXEL_INVALID };
        }
    }

  /* A translucent or tone-mapped sprite never reaches full coverage. */
  for (gint level = 254; level >= LEAST_SOLID; level--)
    if (levels[level] > levels[commonest])
      commonest = level;
  sample->solid = (commonest - (commonest == 255 ? OPAQUE_MARGIN : TRANSLUCENT_MARGIN)) / 255;
}

void
sm_map_sample_clear (SmMapSample *sample)
{
  g_clear_pointer (&sample->pixels, g_free);
}

typedef struct
{
  SmCoverageMeasures *measures;
  gint                soft[256];
  gint                inside[256];
  gint                covered;
  gint                speckles;
} CoverageCounts;

static inline void
vote_on_edge (const SmMapPixel *faint, const SmMapPixel *strong, SmCoverageMeasures *measures)
{
  SmMapPixel raised, reference;
  gfloat     divided;

  if (faint->coverage < FAINTEST_VOTER || faint->coverage > WEAKER_SHARE * strong->coverage)
    return;

  raised = (SmMapPixel) { faint->u / faint->coverage, faint->v / faint->coverage };
  reference = (SmMapPixel) { strong->u / strong->coverage, strong->v / strong->coverage };
  divided = distance (&raised, &reference);

  measures->pairs++;
  measures->premultiplied +=
      divided < 2 * NEAR && divided < CLOSER_SHARE * distance (faint, strong);
}

/* Which predicts a faint pixel better from its neighbor: coverage as it is, or through the curve.
 */
static void
vote_on_curve (const SmMapPixel *faint, const SmMapPixel *strong, SmCoverageMeasures *measures)
{
  gfloat     share = sm_srgb_decode (faint->coverage) / sm_srgb_decode (strong->coverage);
  SmMapPixel plain = { strong->u * faint->coverage / strong->coverage,
                       strong->v * faint->coverage / strong->coverage };
  SmMapPixel encoded = { sm_srgb_encode (share * sm_srgb_decode (strong->u)),
                         sm_srgb_encode (share * sm_srgb_decode (strong->v)) };
  gfloat     apart = distance (&plain, &encoded);

  if (apart > TELLING_CODES / 255.0f &&
      MIN (distance (faint, &plain), distance (faint, &encoded)) < apart)
    {
      measures->telling++;
      measures->encoded += distance (faint, &encoded) < distance (faint, &plain);
    }
}

/* For a pixel that has two neighbors on both sides in its row. Its column counts too, or the whole
 * length of a thin part would be inside. */
static inline gboolean
is_deep_inside (const SmMapSample *sample, const SmMapPixel *pixel)
{
  gint y = (pixel - sample->pixels[0][0]) / SIDE % SIDE;

  return y >= 2 && y < SIDE - 2 && pixel->coverage > 0.5f && pixel[-2].coverage > 0.5f &&
         pixel[2].coverage > 0.5f && pixel[-2 * SIDE].coverage > 0.5f &&
         pixel[2 * SIDE].coverage > 0.5f;
}

static inline void
count_coverage (const SmMapSample *sample, const SmMapPixel *pixel, gint stride, gpointer data)
{
  CoverageCounts *counts = data;
  gint            level = sm_round (255 * pixel->coverage);
  gfloat          before = pixel->coverage - pixel[-stride].coverage;
  gfloat          after = pixel->coverage - pixel[stride].coverage;

  counts->covered++;
  /* Partial coverage along an outline varies with the renderer's rays, so it does not count. */
  counts->speckles += before * after > 0 &&
                      MIN (pixel->coverage, 1 - pixel->coverage) < MOST_SPECKLE &&
                      MAX (fabsf (before), fabsf (after)) < MOST_SPECKLE &&
                      MAX (fabsf (before), fabsf (after)) > LEAST_SPECKLE;
  if (stride == 1 && is_deep_inside (sample, pixel))
    counts->inside[level]++;

  for (gint side = -stride; side <= stride; side += 2 * stride)
    {
      vote_on_edge (pixel, pixel + side, counts->measures);
      if (pixel->coverage > FAINTEST_TELLING && pixel->coverage < STRONGEST_TELLING &&
          pixel[side].coverage > 2 * pixel->coverage && counts->measures->telling < MOST_TELLING)
        vote_on_curve (pixel, pixel + side, counts->measures);
      if (level > SM_DITHER_REACH && ! is_solid (sample, pixel) &&
          (pixel[side].state == SM_PIXEL_EMPTY || pixel[2 * side].state == SM_PIXEL_EMPTY) &&
          (is_solid (sample, pixel - side) || is_solid (sample, pixel - 2 * side)))
        counts->soft[level]++;
    }
}

static void
measure_coverage (const SmMapSample *sample, SmCoverageMeasures *measures)
{
  CoverageCounts counts = { measures };
  gint           inside = 0, commonest_inside = 0, commonest_soft = 0;
  gdouble        soft_sum = 0;

  for_each_line (sample, 2, count_coverage, &counts);

  for (gint level = 0; level < 256; level++)
    {
      measures->soft += counts.soft[level];
      measures->soft_levels += counts.soft[level] > 0;
      soft_sum += counts.soft[level] * (level / 255.0);
      commonest_soft = MAX (commonest_soft, counts.soft[level]);
      inside += counts.inside[level];
      commonest_inside = MAX (commonest_inside, counts.inside[level]);
    }

  measures->soft_mean = soft_sum / MAX (measures->soft, 1);
  measures->soft_commonest = (gfloat) commonest_soft / MAX (measures->soft, 1);
  measures->speckled = (gfloat) counts.speckles / MAX (counts.covered, 1);
  measures->uneven = (gfloat) (inside - commonest_inside) / MAX (inside, 1);
}

typedef struct
{
  gint    counts[STEP_BINS];
  gdouble sums[STEP_BINS];
  gint    total;
  gint    near;
} Steps;

static void
count_step (const SmMapPixel *a, const SmMapPixel *b, Steps *steps)
{
  gfloat  step = distance (a, b);
  guint32 bits;
  gint    bin;

  /* A float's exponent and first three bits are a logarithm. */
  memcpy (&bits, &step, sizeof bits);
  bin = CLAMP ((gint) (bits >> 20) - (127 + STEP_LOWEST) * STEP_BINS_PER_OCTAVE, 0, STEP_BINS - 1);

  steps->counts[bin]++;
  steps->sums[bin] += step;
  steps->total++;
  steps->near += step < NEAR;
}

/* The mean of the smaller steps, which leaves seams out. */
static gfloat
typical_step (const Steps *steps)
{
  gint    wanted = (gint) ceil (TYPICAL_SHARE * steps->total);
  gdouble sum = 0;

  for (gint bin = 0, left = wanted; left > 0; left -= steps->counts[bin++])
    if (steps->counts[bin] > 0)
      sum += steps->sums[bin] * MIN (left, steps->counts[bin]) / steps->counts[bin];

  return TYPICAL_GAIN * sum / MAX (wanted, 1);
}

/* The height at x[1] of the line through the first and the last point. */
static inline gfloat
interpolate (const gfloat x[3], const gfloat y[3])
{
  return y[0] + (y[2] - y[0]) * (x[1] - x[0]) / (x[2] - x[0]);
}

/* A mixture lies on the straight line between the two sides of its seam, in the values that were
 * blended. The channel that changes more gives its place on that line, and the other one votes. */
static void
vote_on_mixture (const SmMapPixel  *a,
                 const SmMapPixel  *mixture,
                 const SmMapPixel  *b,
                 SmSurfaceMeasures *measures)
{
  gfloat  values[2][3] = { { a->u, mixture->u, b->u }, { a->v, mixture->v, b->v } };
  gint    leading = fabsf (b->v - a->v) > fabsf (b->u - a->u);
  gfloat *lead = values[leading], *other = values[! leading];
  gfloat  stored = other[1];
  gfloat  plain, encoded, apart;

  if ((lead[1] - lead[0]) * (lead[2] - lead[1]) <= 0)
    return;

  plain = interpolate (lead, other);
  for (gint i = 0; i < 3; i++)
    {
      lead[i] = sm_srgb_decode (lead[i]);
      other[i] = sm_srgb_decode (other[i]);
    }
  encoded = sm_srgb_encode (interpolate (lead, other));
  apart = fabsf (plain - encoded);

  if (apart > measures->calm / CALM_STEPS &&
      MIN (fabsf (stored - plain), fabsf (stored - encoded)) < apart / 2)
    {
      measures->telling++;
      measures->encoded += fabsf (stored - encoded) < fabsf (stored - plain);
    }
}

/* Looks at six pixels whose middle step is the longest, and whose outer steps are calm. */
static inline void
count_seam (const SmMapSample *sample, const SmMapPixel *pixel, gint stride, gpointer data)
{
  SmSurfaceMeasures *measures = data;
  gfloat             middle = distance (pixel, pixel + stride);
  gfloat             before, after;

  if (middle < SEAM_CALMS * measures->calm)
    return;
  for (gint i = -2; i <= 3; i++)
    if (! is_solid (sample, pixel + i * stride))
      return;

  before = distance (pixel - stride, pixel);
  after = distance (pixel + stride, pixel + 2 * stride);
  if (before > middle || after > middle ||
      distance (pixel - 2 * stride, pixel - stride) > measures->calm ||
      distance (pixel + 2 * stride, pixel + 3 * stride) > measures->calm)
    return;

  if (MAX (before, after) > measures->calm && measures->telling < MOST_TELLING)
    vote_on_mixture (pixel - stride, before > after ? pixel : pixel + stride, pixel + 2 * stride,
                     measures);

  if (MAX (before, after) <= measures->calm)
    measures->sharp_seams++;
  else if (distance (pixel - stride, pixel + 2 * stride) > before + middle + after - measures->calm)
    measures->blended_seams++;
}

/* The step from @pixel's inner neighbor to @pixel, along the unit vector @way. */
static inline gfloat
step_along (const SmMapPixel *pixel, gint inward, const SmMapPixel *way)
{
  return (pixel->u - pixel[inward].u) * way->u + (pixel->v - pixel[inward].v) * way->v;
}

/* Leaves sums in the measures, and a sum of squares in the error. */
static inline void
count_outline (const SmMapSample *sample, const SmMapPixel *pixel, gint stride, gpointer data)
{
  SmOutlineMeasures *measures = data;

  if (pixel->coverage <= FAINTEST_TELLING || pixel->coverage > 0.5f)
    return;

  for (gint inward = -stride; inward <= stride; inward += 2 * stride)
    {
      const SmMapPixel *near = pixel + OUTLINE_DEPTH * inward, *far = near + OUTLINE_DEPTH * inward;
      gfloat            length = distance (near, far), last, before;
      SmMapPixel        way = { (near->u - far->u) / MAX (length, FLT_MIN),
                                (near->v - far->v) / MAX (length, FLT_MIN) };

      if (pixel[inward].coverage < 0.5f || ! is_solid (sample, near) || ! is_solid (sample, far) ||
          distance (pixel, pixel + inward) > NEAR || distance (pixel + inward, far) > 4 * NEAR)
        continue;

      measures->lines++;
      measures->copies += distance (pixel, pixel + inward) == 0;
      measures->step += length / OUTLINE_DEPTH;
      last = step_along (pixel, inward, &way);
      before = step_along (pixel + inward, inward, &way);
      measures->shortfall += before - last;
      measures->error += (before - last) * (before - last);
      measures->excess += before + last - 2 * length / OUTLINE_DEPTH;
    }
}

static void
measure_outline (const SmMapSample *sample, SmOutlineMeasures *measures)
{
  gint lines;

  for_each_line (sample, 2 * OUTLINE_DEPTH, count_outline, measures);
  lines = MAX (measures->lines, 1);
  measures->step /= lines;
  measures->shortfall /= lines;
  measures->excess /= lines;
  measures->error =
      sqrtf (MAX (measures->error / lines - measures->shortfall * measures->shortfall, 0) / lines);

  /* Where steps grow steadily, as on a round shape, the last one is due to be longer. Their middles
   * lie 0.5 and 1.5 pixels in, and that of the steps further in at 1.5 times the depth. */
  measures->shortfall += MAX (measures->excess, 0) / (3 * OUTLINE_DEPTH - 2);
}

gfloat
sm_measure_step (const SmMapSample *sample, gfloat *smoothness)
{
  Steps steps = { 0 };

  for (gint block = 0; block < sample->n_blocks; block++)
    for (gint i = 0; i < SIDE * SIDE; i++)
      {
        const SmMapPixel *pixel = &sample->pixels[block][i / SIDE][i % SIDE];
        const SmMapPixel *above = &sample->pixels[block][MAX (i / SIDE - 1, 0)][i % SIDE];

        if (is_solid (sample, pixel) && i % SIDE > 0 && is_solid (sample, pixel - 1))
          count_step (pixel, pixel - 1, &steps);
        if (is_solid (sample, pixel) && i >= SIDE && is_solid (sample, above))
          count_step (pixel, above, &steps);
      }

  if (smoothness)
    *smoothness = (gfloat) steps.near / MAX (steps.total, 1);

  return typical_step (&steps);
}

typedef struct
{
  gdouble sums[3]; /* of log R, of -log G, and of log (|grad R| / |grad G|) */
  gint    pixels;
} Region;

/* The squared rate of each channel along a line, if five pixels of it lie on one surface. */
static gboolean
add_speeds (const SmMapSample *sample,
            const SmMapPixel  *pixel,
            gint               stride,
            gfloat             tolerance,
            gfloat             speeds[2])
{
  const SmMapPixel *first = pixel - 2 * stride;
  const SmMapPixel *last = pixel + 2 * stride;
  SmMapPixel        middle = { (first->u + last->u) / 2, (first->v + last->v) / 2 };

  speeds[0] += (last->u - first->u) * (last->u - first->u);
  speeds[1] += (last->v - first->v) * (last->v - first->v);

  return is_solid (sample, first) && is_solid (sample, last) &&
         distance (&middle, pixel) < tolerance && distance (first, last) < 4 * NEAR;
}

static void
fill_regions (const SmMapSample *sample,
              gfloat             step,
              gfloat             quantum,
              Region             regions[REGIONS * REGIONS])
{
  gfloat floor = quantum * quantum / 3 + LEAST_SPEED * step * LEAST_SPEED * step + FLT_MIN;

  for (gint block = 0; block < sample->n_blocks; block++)
    for (gint y = 2; y < SIDE - 2; y++)
      for (gint x = 2 + y % 2; x < SIDE - 2; x += 2)
        {
          const SmMapPixel *pixel = &sample->pixels[block][y][x];
          gfloat            speeds[2] = { floor, floor };
          Region           *region;

          if (! is_solid (sample, pixel) || MIN (pixel->u, pixel->v) < CURVE_TOE ||
              MAX (pixel->u, pixel->v) >= 1 ||
              ! add_speeds (sample, pixel, 1, step / 2 + quantum, speeds) ||
              ! add_speeds (sample, pixel, SIDE, step / 2 + quantum, speeds))
            continue;

          region = &regions[(gint) (pixel->v * REGIONS) * REGIONS + (gint) (pixel->u * REGIONS)];
          region->sums[0] += logf (pixel->u);
          region->sums[1] -= logf (pixel->v);
          region->sums[2] += logf (speeds[0] / speeds[1]) / 2;
          region->pixels++;
        }
}

/* The regions' sums of products about their means. Returns the number of regions. */
static gint
scatter (const Region *regions, gdouble products[3][3])
{
  gdouble totals[3] = { 0 };
  gint    count = 0;

  for (const Region *region = regions; region < regions + REGIONS * REGIONS; region++)
    {
      if (region->pixels < MIN_REGION_PIXELS)
        continue;

      count++;
      for (gint i = 0; i < 3; i++)
        {
          totals[i] += region->sums[i] / region->pixels;
          for (gint j = 0; j < 3; j++)
            products[i][j] += region->sums[i] / region->pixels * region->sums[j] / region->pixels;
        }
    }

  for (gint i = 0; i < 3; i++)
    for (gint j = 0; j < 3; j++)
      products[i][j] -= totals[i] * totals[j] / MAX (count, 1);

  return count;
}

static void
measure_curve (const SmMapSample *sample, gfloat step, gfloat quantum, SmCurveMeasures *measures)
{
  Region  regions[REGIONS * REGIONS] = { 0 };
  gdouble s[3][3] = { 0 };
  gdouble determinant, spread, covariance, red, green;
  gint    count;

  fill_regions (sample, step, quantum, regions);
  count = scatter (regions, s);
  determinant = s[0][0] * s[1][1] - s[0][1] * s[0][1];
  if (count < MIN_REGIONS || determinant < LEAST_DETERMINANT)
    return;

  spread = s[0][0] + 2 * s[0][1] + s[1][1];
  covariance = s[0][2] + s[1][2];
  measures->slope = covariance / spread;
  measures->error =
      sqrt (MAX (s[2][2] - covariance * covariance / spread, 0) / (count - 2) / spread);

  red = (s[0][2] * s[1][1] - s[1][2] * s[0][1]) / determinant;
  green = (s[1][2] * s[0][0] - s[0][2] * s[0][1]) / determinant;
  measures->weaker_slope = measures->slope > 0 ? MIN (red, green) : MAX (red, green);
}

static void
measure_paleness (const SmMapSample *sample, SmCurveMeasures *measures)
{
  const SmMapPixel *pixels = (const SmMapPixel *) sample->pixels;
  gdouble           sum = 0;
  gfloat            highest = CURVE_TOE;
  gint              count = 0;

  for (gint i = 0; i < sample->n_blocks * SIDE * SIDE; i += PALENESS_STRIDE)
    if (is_solid (sample, pixels + i))
      {
        gfloat u = CLAMP (pixels[i].u, CURVE_TOE, 1), v = CLAMP (pixels[i].v, CURVE_TOE, 1);

        sum += logf (u * v);
        highest = MAX (highest, MAX (u, v));
        count += 2;
      }

  measures->paleness = exp (sum / MAX (count, 1));
  measures->highest = highest;
}

void
sm_evidence_gather (const SmMapSample *sample, const SmReading *reading, SmEvidence *evidence)
{
  SmSurfaceMeasures *surface = &evidence->surface;

  measure_coverage (sample, &evidence->coverage);
  surface->step = sm_measure_step (sample, &surface->smoothness);
  surface->calm = CALM_STEPS * (surface->step + reading->quantum);
  for_each_line (sample, 3, count_seam, surface);
  measure_outline (sample, &evidence->outline);
  measure_paleness (sample, &evidence->curve);
  if (surface->smoothness > SM_MOSTLY_SURFACE)
    measure_curve (sample, surface->step, reading->quantum, &evidence->curve);
}
