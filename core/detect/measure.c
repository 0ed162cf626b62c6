/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/detect/measure.h"

#include <math.h>
#include <stdlib.h>

#define SIDE SM_SURVEY_BLOCK

/* Steps are histogrammed by their logarithm, from 2^-20 to 2^4. */
#define STEP_BINS_PER_OCTAVE 8
#define STEP_OCTAVES         24
#define STEP_LOWEST          (-20)
#define STEP_BINS            (STEP_OCTAVES * STEP_BINS_PER_OCTAVE)

/* Neighbors this close, as a part of the skin, are on one surface at any useful sprite size. */
#define NEAR 0.08f

/* The curve is fitted to regions of the skin, not to pixels: pixels of one face are one witness. */
#define REGIONS           12
#define MIN_REGION_PIXELS 6
#define MIN_REGIONS       10

/* A cell of the sample, and the distance in memory to its neighbor along a row or a column. */
typedef void (*LineFunc) (const SmSample   *sample,
                          const SmMapPixel *cell,
                          gint              stride,
                          gpointer          data);

/* Calls @func along rows and columns for each cell that has @reach neighbors on both sides. */
static inline void
for_each_line (const SmSample *sample, gint reach, LineFunc func, gpointer data)
{
  for (gint block = 0; block < sample->n_blocks; block++)
    for (gint across = 0; across < SIDE; across++)
      for (gint along = reach; along < SIDE - reach; along++)
        {
          const SmMapPixel *cells = sample->cells[block][0];

          func (sample, cells + across * SIDE + along, 1, data);
          func (sample, cells + along * SIDE + across, SIDE, data);
        }
}

static inline gfloat
distance (const SmMapPixel *a, const SmMapPixel *b)
{
  return sqrtf ((a->u - b->u) * (a->u - b->u) + (a->v - b->v) * (a->v - b->v));
}

static inline gboolean
is_solid (const SmSample *sample, const SmMapPixel *cell)
{
  return cell->coverage >= sample->solid;
}

void
sm_sample_init (SmSample *sample, const SmSurvey *survey, const SmReading *reading)
{
  gint levels[256] = { 0 };
  gint commonest = 255;

  sample->n_blocks = survey->blocks->len;
  sample->cells = g_malloc_n (sample->n_blocks, sizeof *sample->cells);

  for (gint block = 0; block < sample->n_blocks; block++)
    {
      g_autoptr (SmSource) source =
          sm_source_new_for_raster (g_array_index (survey->blocks, SmBlock, block).pixels);

      for (gint y = 0; y < SIDE; y++)
        {
          SmMapPixel *row = sample->cells[block][y];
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
  for (gint level = 254; level >= 32; level--)
    if (levels[level] > levels[commonest])
      commonest = level;
  sample->solid = (commonest - (commonest == 255 ? 1.5f : 8)) / 255;
}

void
sm_sample_clear (SmSample *sample)
{
  g_clear_pointer (&sample->cells, g_free);
}

typedef struct
{
  SmCoverageMeasures *signs;
  gint                soft[256];
  gint                inside[256];
  gint                covered;
  gint                speckles;
} CoverageCounts;

static inline void
vote_on_edge (const SmMapPixel *faint, const SmMapPixel *strong, SmCoverageMeasures *signs)
{
  SmMapPixel raised, reference;
  gfloat     divided;

  if (faint->coverage < 0.1f || faint->coverage > 0.75f * strong->coverage)
    return;

  raised = (SmMapPixel) { faint->u / faint->coverage, faint->v / faint->coverage };
  reference = (SmMapPixel) { strong->u / strong->coverage, strong->v / strong->coverage };
  divided = distance (&raised, &reference);

  signs->pairs++;
  signs->premultiplied += divided < 2 * NEAR && divided < 0.7f * distance (faint, strong);
}

static inline void
count_coverage (const SmSample *sample, const SmMapPixel *cell, gint stride, gpointer data)
{
  CoverageCounts *counts = data;
  gint            level = sm_round (255 * cell->coverage);
  gfloat          before = cell->coverage - cell[-stride].coverage;
  gfloat          after = cell->coverage - cell[stride].coverage;

  if (cell->coverage == 0)
    return;

  counts->covered++;
  counts->speckles += before * after > 0 && MAX (fabsf (before), fabsf (after)) < 0.1f &&
                      MAX (fabsf (before), fabsf (after)) > 2.5f / 255;
  if (cell->coverage > 0.5f && cell[-2 * stride].coverage > 0.5f &&
      cell[2 * stride].coverage > 0.5f)
    counts->inside[level]++;

  for (gint side = -stride; side <= stride; side += 2 * stride)
    {
      vote_on_edge (cell, cell + side, counts->signs);
      if (level > 1 && ! is_solid (sample, cell) &&
          (cell[side].state == SM_PIXEL_EMPTY || cell[2 * side].state == SM_PIXEL_EMPTY) &&
          (is_solid (sample, cell - side) || is_solid (sample, cell - 2 * side)))
        counts->soft[level]++;
    }
}

void
sm_measure_coverage (const SmSample *sample, SmCoverageMeasures *signs)
{
  CoverageCounts counts = { signs };
  gint           inside = 0, commonest_inside = 0, commonest_soft = 0;
  gdouble        soft_sum = 0;

  *signs = (SmCoverageMeasures) { 0 };
  for_each_line (sample, 2, count_coverage, &counts);

  for (gint level = 0; level < 256; level++)
    {
      signs->soft += counts.soft[level];
      signs->soft_levels += counts.soft[level] > 0;
      soft_sum += counts.soft[level] * (level / 255.0);
      commonest_soft = MAX (commonest_soft, counts.soft[level]);
      inside += counts.inside[level];
      commonest_inside = MAX (commonest_inside, counts.inside[level]);
    }

  signs->soft_mean = soft_sum / MAX (signs->soft, 1);
  signs->soft_commonest = (gfloat) commonest_soft / MAX (signs->soft, 1);
  signs->speckled = (gfloat) counts.speckles / MAX (counts.covered, 1);
  signs->uneven = (gfloat) (inside - commonest_inside) / MAX (inside, 1);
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

/* The mean of the smallest three quarters, which leaves seams out. */
static gfloat
typical_step (const Steps *steps)
{
  gint    wanted = (3 * steps->total + 3) / 4;
  gdouble sum = 0;

  for (gint bin = 0, left = wanted; left > 0; left -= steps->counts[bin++])
    if (steps->counts[bin] > 0)
      sum += steps->sums[bin] * MIN (left, steps->counts[bin]) / steps->counts[bin];

  return 1.15f * sum / MAX (wanted, 1);
}

typedef struct
{
  SmSurfaceMeasures *signs;
  gfloat             calm; /* steps below this are on a surface */
} SeamCounts;

/* Looks at six pixels whose middle step is the longest, and whose outer steps are calm. */
static inline void
count_seam (const SmSample *sample, const SmMapPixel *cell, gint stride, gpointer data)
{
  const SeamCounts *counts = data;
  gfloat            middle = distance (cell, cell + stride);
  gfloat            before, after;

  if (middle < 3 * counts->calm)
    return;
  for (gint i = -2; i <= 3; i++)
    if (! is_solid (sample, cell + i * stride))
      return;

  before = distance (cell - stride, cell);
  after = distance (cell + stride, cell + 2 * stride);
  if (before > middle || after > middle ||
      distance (cell - 2 * stride, cell - stride) > counts->calm ||
      distance (cell + 2 * stride, cell + 3 * stride) > counts->calm)
    return;

  if (MAX (before, after) <= counts->calm)
    counts->signs->sharp_seams++;
  else if (distance (cell - stride, cell + 2 * stride) > before + middle + after - counts->calm)
    counts->signs->blended_seams++;
}

void
sm_measure_surface (const SmSample *sample, gfloat quantum, SmSurfaceMeasures *signs)
{
  Steps steps = { 0 };

  for (gint block = 0; block < sample->n_blocks; block++)
    for (gint i = 0; i < SIDE * SIDE; i++)
      {
        const SmMapPixel *cell = sample->cells[block][0] + i;

        if (is_solid (sample, cell) && i % SIDE > 0 && is_solid (sample, cell - 1))
          count_step (cell, cell - 1, &steps);
        if (is_solid (sample, cell) && i >= SIDE && is_solid (sample, cell - SIDE))
          count_step (cell, cell - SIDE, &steps);
      }

  *signs =
      (SmSurfaceMeasures) { typical_step (&steps), (gfloat) steps.near / MAX (steps.total, 1) };
  for_each_line (sample, 3, count_seam, &(SeamCounts) { signs, 2 * (signs->step + quantum) });
}

typedef struct
{
  gdouble sums[3]; /* of log R, of -log G, and of log (|grad R| / |grad G|) */
  gint    pixels;
} Region;

/* The squared rate of each channel along a line, if five pixels of it lie on one surface. */
static gboolean
add_speeds (const SmSample   *sample,
            const SmMapPixel *cell,
            gint              stride,
            gfloat            tolerance,
            gfloat            speeds[2])
{
  const SmMapPixel *first = cell - 2 * stride;
  const SmMapPixel *last = cell + 2 * stride;
  SmMapPixel        middle = { (first->u + last->u) / 2, (first->v + last->v) / 2 };

  speeds[0] += (last->u - first->u) * (last->u - first->u);
  speeds[1] += (last->v - first->v) * (last->v - first->v);

  return is_solid (sample, first) && is_solid (sample, last) &&
         distance (&middle, cell) < tolerance && distance (first, last) < 4 * NEAR;
}

static void
fill_regions (const SmSample *sample,
              gfloat          step,
              gfloat          quantum,
              Region          regions[REGIONS * REGIONS])
{
  gfloat floor = quantum * quantum / 3 + step * step / 100 + 1e-12f;

  for (gint block = 0; block < sample->n_blocks; block++)
    for (gint y = 2; y < SIDE - 2; y++)
      for (gint x = 2 + y % 2; x < SIDE - 2; x += 2)
        {
          const SmMapPixel *cell = sample->cells[block][0] + y * SIDE + x;
          gfloat            speeds[2] = { floor, floor };
          Region           *region;

          if (! is_solid (sample, cell) || MIN (cell->u, cell->v) < 0.02f ||
              MAX (cell->u, cell->v) >= 1 ||
              ! add_speeds (sample, cell, 1, step / 2 + quantum, speeds) ||
              ! add_speeds (sample, cell, SIDE, step / 2 + quantum, speeds))
            continue;

          region = &regions[(gint) (cell->v * REGIONS) * REGIONS + (gint) (cell->u * REGIONS)];
          region->sums[0] += logf (cell->u);
          region->sums[1] -= logf (cell->v);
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

void
sm_measure_curve (const SmSample *sample, gfloat step, gfloat quantum, SmCurveMeasures *signs)
{
  Region  regions[REGIONS * REGIONS] = { 0 };
  gdouble s[3][3] = { 0 };
  gdouble determinant, spread, covariance, red, green;
  gint    count;

  *signs = (SmCurveMeasures) { 0 };
  fill_regions (sample, step, quantum, regions);
  count = scatter (regions, s);
  determinant = s[0][0] * s[1][1] - s[0][1] * s[0][1];
  if (count < MIN_REGIONS || determinant < 1e-3)
    return;

  spread = s[0][0] + 2 * s[0][1] + s[1][1];
  covariance = s[0][2] + s[1][2];
  signs->slope = covariance / spread;
  signs->error = sqrt (MAX (s[2][2] - covariance * covariance / spread, 0) / (count - 2) / spread);

  red = (s[0][2] * s[1][1] - s[1][2] * s[0][1]) / determinant;
  green = (s[1][2] * s[0][0] - s[0][2] * s[0][1]) / determinant;
  signs->weaker_slope = signs->slope > 0 ? MIN (red, green) : MAX (red, green);
}
