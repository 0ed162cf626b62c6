/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/detect/inspect.h"

#include <math.h>

#include "core/base/srgb.h"
#include "core/lookup/detect/measure.h"

/* The share of pixels that may overshoot the skin without changing how a map is read. */
#define STRAY_SHARE 0.005

/* Where fewer neighbors than this share a surface, few blended pixels have a clean one nearby. */
#define MENDABLE_SMOOTHNESS 0.8f

/* Blender's default dither raises 41% of a black background by one code, and one that is centered
 * on 0 raises 8%. It takes so many pixels, at this share of those left alone, and so many times
 * those of the next four codes, which a soft outline fills about as much. */
#define DITHERED_PIXELS 32
#define DITHERED_SHARE  0.06
#define DITHER_DROP     4

/* From this share on it is Blender's, which adds this many codes on average: 0.5 x 0.0033 x 255 by
 * its source, and 0.41 as measured on tests/renders. */
#define BIASED_SHARE 0.2
#define DITHER_BIAS  0.42f

/* A float's step just below 1, with room for the arithmetic that made it. */
#define FLOAT_QUANTUM 0x1p-21f

/* The fractions of its multiples spread evenly and never repeat. */
#define GOLDEN_RATIO 1.6180339887

static const SmLevels *
settle_depth (const SmSurvey *survey, SmReading *reading)
{
  gboolean promoted = survey->stored.exact && survey->stored.telling;

  reading->linear_codes = survey->depth != SM_DEPTH_U8 && ! promoted && survey->encoded.exact &&
                          survey->encoded.telling;
  reading->eight_bit = survey->depth == SM_DEPTH_U8 || promoted || reading->linear_codes;
  reading->quantum = reading->eight_bit              ? 1.0f / 255
                     : survey->depth == SM_DEPTH_U16 ? 1.0f / G_MAXUINT16
                                                     : FLOAT_QUANTUM;

  return reading->linear_codes ? &survey->encoded : &survey->stored;
}

/* Whether @moved pixels lie one code from @kept ones, and next to none go further. */
static gboolean
is_scattered (guint64 kept, guint64 moved, guint64 further)
{
  return moved >= DITHERED_PIXELS && moved > DITHERED_SHARE * kept && moved > DITHER_DROP * further;
}

/* Dither shows in the background, be that black or transparent, and some kinds in full blue. */
static void
settle_dither (const SmSurvey *survey, const guint64 *blue, SmReading *reading)
{
  guint64  kept = blue[0] + survey->hidden_blue[0], raised = blue[1] + survey->hidden_blue[1];
  gboolean in_background =
      is_scattered (kept, raised, sm_levels_sum (blue, 2, 5) + survey->hidden_blue[2]);
  gboolean inside = blue[255] > DITHERED_SHARE * blue[254] &&
                    is_scattered (2 * blue[255], blue[254], sm_levels_sum (blue, 250, 253));

  reading->noise = in_background || inside;
  reading->bias = in_background && raised > BIASED_SHARE * kept ? DITHER_BIAS / 255 : 0;
}

static void
find_highest (const SmLevels *levels, SmInspection *inspection)
{
  const SmReading *reading = &inspection->reading;
  gboolean         blue_counts =
      reading->coverage == SM_COVERAGE_AUTO || reading->coverage == SM_COVERAGE_BLUE;

  for (gint c = 0; c < 2; c++)
    {
      guint64 counts[256];
      gfloat  highest;

      for (gint code = 0; code < 256; code++)
        counts[code] = levels->coordinate[TRUE][c][code] +
                       (blue_counts ? 0 : levels->coordinate[FALSE][c][code]);

      highest = sm_levels_highest (counts, STRAY_SHARE) / 255.0f;
      if (reading->transfer == SM_TRANSFER_SRGB)
        highest = sm_srgb_decode (highest);
      else if (reading->transfer == SM_TRANSFER_LINEARIZED)
        highest = sm_srgb_encode (highest);
      inspection->highest[c] = sm_round (255 * highest);
    }
}

/* Takes one pixel from each equal stretch of the solid ones. Its place in the stretch varies, since
 * a fixed one may fall on the same column of every block, and so between the frames of a sheet. */
static void
keep_samples (const SmMapSample *sample, SmInspection *inspection)
{
  gint              n_pixels = sample->n_blocks * SM_SURVEY_BLOCK * SM_SURVEY_BLOCK;
  const SmMapPixel *pixels = (const SmMapPixel *) sample->pixels;
  gint              n_solid = 0;
  gdouble           stretch, next = 0;

  for (gint i = 0; i < n_pixels; i++)
    n_solid += pixels[i].coverage >= sample->solid;
  stretch = (gdouble) n_solid / SM_INSPECTION_SAMPLES;

  for (gint i = 0, seen = 0; i < n_pixels && inspection->n_samples < SM_INSPECTION_SAMPLES; i++)
    if (pixels[i].coverage >= sample->solid && ++seen > next)
      {
        inspection->samples[inspection->n_samples][0] = pixels[i].u;
        inspection->samples[inspection->n_samples++][1] = pixels[i].v;
        next = stretch * (inspection->n_samples + fmod (inspection->n_samples * GOLDEN_RATIO, 1));
      }
}

/* Only what the user says departs from the record. */
static void
read_as_recorded (const SmLevels *levels, const SmLookupOptions *options, SmInspection *inspection)
{
  SmReading *reading = &inspection->reading;

  reading->coverage = options->coverage;
  reading->divide_by_alpha = options->coverage == SM_COVERAGE_ALPHA;
  reading->premultiplied = options->edges == SM_EDGES_PREMULTIPLIED;
  reading->transfer = options->transfer == SM_TRANSFER_AUTO ? SM_TRANSFER_NONE : options->transfer;
  inspection->recorded = TRUE;
  if (options->coverage == SM_COVERAGE_AUTO && sm_levels_sum (levels->blue, 1, 255) == 0)
    inspection->damage = SM_DAMAGE_EMPTY;
}

static void
detect (SmMapSample           *sample,
        const SmSurvey        *survey,
        const SmLevels        *levels,
        const SmLookupOptions *options,
        SmInspection          *inspection)
{
  SmReading *reading = &inspection->reading;
  SmEvidence evidence = { 0 };
  gboolean   all_black = ! survey->colorful && survey->pixels > 1 &&
                       sm_levels_sum (levels->blue, 0, SM_DITHER_REACH) == survey->pixels;

  reading->transfer = SM_TRANSFER_NONE;
  reading->coverage = options->coverage == SM_COVERAGE_AUTO && ! survey->has_blue && ! all_black
                          ? SM_COVERAGE_ALPHA
                          : options->coverage;
  if (reading->eight_bit && options->repair != SM_REPAIR_OFF)
    settle_dither (survey, levels->blue, reading);
  reading->divide_by_alpha =
      reading->coverage == SM_COVERAGE_ALPHA ||
      (reading->coverage == SM_COVERAGE_AUTO &&
       sm_levels_sum (levels->blue, SM_DITHER_REACH + 1, 254 - SM_DITHER_REACH) == 0);

  sm_map_sample_init (sample, survey, reading);
  sm_evidence_gather (sample, reading, &evidence);
  reading->step = evidence.surface.step;
  inspection->damage = sm_classify_damage (survey, levels, reading, &evidence);

  if (options->edges == SM_EDGES_AUTO)
    reading->premultiplied = sm_classify_premultiplied (&evidence, inspection->damage);
  else
    reading->premultiplied = options->edges == SM_EDGES_PREMULTIPLIED;

  inspection->antialiased = sm_classify_antialiased (&evidence, reading);
  inspection->mostly_seams =
      inspection->antialiased && evidence.surface.smoothness < MENDABLE_SMOOTHNESS;
  inspection->seamless = evidence.surface.smoothness > SM_MOSTLY_SURFACE &&
                         evidence.surface.sharp_seams + evidence.surface.blended_seams == 0;
  inspection->curve = sm_classify_curve (&evidence, inspection);
  inspection->curve_given = options->transfer != SM_TRANSFER_AUTO;
  reading->transfer = inspection->curve_given ? options->transfer : inspection->curve.likely;
  if (inspection->damage == SM_DAMAGE_JPEG && options->repair != SM_REPAIR_OFF)
    reading->noise = SM_JPEG_NOISE;
}

static void
take_from_record (const SmRecord *record, SmInspection *inspection)
{
  SmAddressing *addressing = &inspection->addressing;

  *addressing = record->addressing;
  inspection->scaled = record->sheet.scaled || addressing->encoding == SM_ENCODING_SCALED;

  /* Half a size says nothing. */
  if (addressing->skin_size[0] == 0 || addressing->skin_size[1] == 0)
    *addressing = (SmAddressing) { .encoding = addressing->encoding };
}

void
sm_inspect (const SmSurvey        *survey,
            const SmRecord        *record,
            const SmLookupOptions *options,
            SmInspection          *inspection)
{
  SmReading           *reading = &inspection->reading;
  const SmLevels      *levels;
  g_auto (SmMapSample) sample = { 0 };

  memset (inspection, 0, sizeof *inspection);
  if (record)
    take_from_record (record, inspection);
  levels = settle_depth (survey, reading);
  inspection->has_background =
      sm_levels_sum (levels->blue, survey->has_blue ? SM_DITHER_REACH + 1 : 0, 255) <
      survey->pixels;

  if (inspection->addressing.encoding != SM_ENCODING_UNKNOWN)
    read_as_recorded (levels, options, inspection);
  else
    detect (&sample, survey, levels, options, inspection);

  /* The sample that was judged serves, unless the verdict is to read the map another way. */
  if (inspection->recorded || reading->premultiplied || reading->transfer != SM_TRANSFER_NONE ||
      reading->noise == SM_JPEG_NOISE)
    {
      sm_map_sample_clear (&sample);
      sm_map_sample_init (&sample, survey, reading);
      reading->step = sm_measure_step (&sample, NULL);
    }

  if (inspection->antialiased || options->repair == SM_REPAIR_ON)
    sm_shown_learn (&inspection->shown, &sample, reading->step, reading->quantum);

  keep_samples (&sample, inspection);
  find_highest (levels, inspection);
}

gboolean
sm_inspection_codes_fit (const SmInspection *inspection, gint width, gint height)
{
  return inspection->reading.eight_bit && inspection->highest[0] < width &&
         inspection->highest[1] < height;
}
