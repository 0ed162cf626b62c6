/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/detect/inspect.h"

#include <glib/gi18n-lib.h>

#include "core/base/srgb.h"
#include "core/detect/measure.h"

/* The share of pixels that may overshoot the skin without changing how a map is read. */
#define STRAY_SHARE 0.005

#define JPEG_NOISE 24

/* What Blender's Filmic view makes of full blue. */
#define FILMIC_WHITE 206

/* Slopes of sm_measure_curve() past which a curve is suspected. */
#define SRGB_SLOPE       (-0.6f)
#define LINEARIZED_SLOPE 0.35f

/* Clean renders reach about -0.2, so a slope this steep needs no second witness. A model of a few
 * flat faces has none to offer: its slopes for each channel are mostly foreshortening. */
#define SURE_SRGB_SLOPE (-0.9f)

/* Where fewer neighbors than this share a surface, few blended pixels have a clean one nearby. */
#define MENDABLE_SMOOTHNESS 0.8f

/* Partial coverage averages 0.5, and 0.65 once it has been through the sRGB curve. */
#define ENCODED_EDGE_MEAN 0.58f

static guint64
sum_levels (const guint64 *levels, gint first, gint last)
{
  guint64 sum = 0;

  for (gint code = first; code <= last; code++)
    sum += levels[code];

  return sum;
}

static const SmLevels *
settle_depth (const SmSurvey *survey, SmReading *reading)
{
  gboolean promoted = survey->stored.exact && survey->stored.telling;

  reading->linear_codes = survey->depth != SM_DEPTH_U8 && ! promoted && survey->encoded.exact &&
                          survey->encoded.telling;
  reading->eight_bit = survey->depth == SM_DEPTH_U8 || promoted || reading->linear_codes;
  reading->quantum = reading->eight_bit              ? 1.0f / 255
                     : survey->depth == SM_DEPTH_U16 ? 1.0f / G_MAXUINT16
                                                     : 0x1p-21f;

  return reading->linear_codes ? &survey->encoded : &survey->stored;
}

/* Dither moves much of the background, or of the inside, by one code and no further. */
static gboolean
is_dithered (const guint64 *blue)
{
  return (blue[1] >= 32 && blue[1] > blue[0] / 8 && blue[1] > 4 * sum_levels (blue, 2, 5)) ||
         (blue[254] >= 32 && blue[255] > blue[254] / 8 && blue[254] > blue[255] / 8 &&
          blue[254] > 4 * sum_levels (blue, 250, 253));
}

static gint
highest_level (const guint64 *levels, gdouble ignored_share)
{
  gdouble ignored = ignored_share * sum_levels (levels, 0, 255);
  gint    code = 255;

  for (guint64 passed = levels[code]; code > 0 && passed <= ignored; passed += levels[code])
    code--;

  return code;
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

      highest = highest_level (counts, STRAY_SHARE) / 255.0f;
      if (reading->transfer == SM_TRANSFER_SRGB)
        highest = sm_srgb_decode (highest);
      else if (reading->transfer == SM_TRANSFER_LINEARIZED)
        highest = sm_srgb_encode (highest);
      inspection->highest[c] = sm_round (255 * highest);
    }
}

static void
keep_samples (const SmSample *sample, SmInspection *inspection)
{
  gint              n_cells = sample->n_blocks * SM_SURVEY_BLOCK * SM_SURVEY_BLOCK;
  const SmMapPixel *cells = (const SmMapPixel *) sample->cells;
  gint              n_solid = 0;

  for (gint i = 0; i < n_cells; i++)
    n_solid += cells[i].coverage >= sample->solid;

  for (gint i = 0, seen = 0; i < n_cells; i++)
    if (cells[i].coverage >= sample->solid &&
        (gint64) seen++ * SM_INSPECTION_SAMPLES >= (gint64) inspection->n_samples * n_solid)
      {
        inspection->samples[inspection->n_samples][0] = cells[i].u;
        inspection->samples[inspection->n_samples++][1] = cells[i].v;
      }
}

/* What the map shows before anything is undone. */
typedef struct
{
  SmCoverageMeasures coverage;
  SmSurfaceMeasures  surface;
  SmCurveMeasures    curve;
} Evidence;

static SmDamage
judge_damage (const SmSurvey  *survey,
              const SmLevels  *levels,
              const SmReading *reading,
              const Evidence  *evidence)
{
  const SmCoverageMeasures *signs = &evidence->coverage;
  guint64                   visible = sum_levels (levels->blue, 0, 255);
  guint64                   covered = sum_levels (levels->blue, JPEG_NOISE, 255);
  gint                      peak = highest_level (levels->blue, 0.0005);
  gboolean bright = sum_levels (levels->blue, MAX (peak - 32, 0), 255) > covered / 2;

  if (visible == 0 ||
      (! survey->has_blue && ! survey->colorful && reading->coverage == SM_COVERAGE_AUTO))
    return SM_DAMAGE_EMPTY;
  if (! survey->colorful && covered >= 64)
    return SM_DAMAGE_GRAY;
  if (covered < 256 || ! bright || evidence->surface.smoothness < 0.7f || reading->divide_by_alpha)
    return SM_DAMAGE_NONE;
  if (signs->speckled > 0.04f && peak == 255)
    return SM_DAMAGE_JPEG;

  /* A translucent sprite lacks full blue too, but its blue is even and its red and green straight.
   */
  if (peak > 160 && peak < 232 &&
      (signs->uneven > 0.3f || evidence->curve.slope < SRGB_SLOPE / 2 ||
       (signs->soft >= 100 && signs->soft_mean > ENCODED_EDGE_MEAN * peak / 255)))
    return SM_DAMAGE_TONE_MAPPED;
  if (abs (peak - FILMIC_WHITE) <= 1)
    return SM_DAMAGE_MAYBE_TONE_MAPPED;
  if (peak >= 232 && signs->uneven > 0.3f && levels->blue[255] < covered / 2 && reading->noise == 0)
    return SM_DAMAGE_COLOR_CONVERTED;

  return SM_DAMAGE_NONE;
}

/* A curve on the coordinates cannot be told from a warp by itself. It is undone only where the
 * map is plainly a render, and for sRGB only where the edges do not speak against it. */
static SmTransfer
judge_transfer (const Evidence *evidence, SmInspection *inspection)
{
  const SmCoverageMeasures *signs = &evidence->coverage;
  gboolean blue_edges = ! inspection->reading.divide_by_alpha && signs->soft >= 80 &&
                        signs->soft_levels >= 12 && signs->soft_commonest < 0.25f;
  gboolean encoded_edges =
      blue_edges && inspection->reading.premultiplied && signs->soft_mean > ENCODED_EDGE_MEAN;
  gboolean has_islands = evidence->surface.blended_seams >= 8;
  gfloat   slope = evidence->curve.slope;
  gfloat   weaker = evidence->curve.weaker_slope;
  gfloat   doubt = 2 * evidence->curve.error;

  if (inspection->damage != SM_DAMAGE_NONE)
    return SM_TRANSFER_NONE;

  if (encoded_edges)
    return slope < SRGB_SLOPE ? SM_TRANSFER_SRGB : SM_TRANSFER_SRGB_EDGES;

  if (slope + doubt < SURE_SRGB_SLOPE ||
      (slope < SRGB_SLOPE && slope + doubt < 0 && weaker < SRGB_SLOPE / 2))
    inspection->suspected = SM_TRANSFER_SRGB;
  else if (slope > LINEARIZED_SLOPE && slope - doubt > 0 && weaker > LINEARIZED_SLOPE / 2)
    inspection->suspected = SM_TRANSFER_LINEARIZED;

  if (! inspection->antialiased || ! has_islands)
    return SM_TRANSFER_NONE;

  if ((inspection->suspected == SM_TRANSFER_SRGB && ! blue_edges && slope + doubt < SRGB_SLOPE) ||
      (inspection->suspected == SM_TRANSFER_LINEARIZED && slope - doubt / 2 > LINEARIZED_SLOPE &&
       weaker > LINEARIZED_SLOPE && slope - doubt < 2 * LINEARIZED_SLOPE))
    {
      SmTransfer certain = inspection->suspected;

      inspection->suspected = SM_TRANSFER_AUTO;
      return certain;
    }

  return SM_TRANSFER_NONE;
}

static void
gather_evidence (const SmSurvey *survey, const SmReading *reading, Evidence *evidence)
{
  g_auto (SmSample) sample = { 0 };

  sm_sample_init (&sample, survey, reading);
  sm_measure_coverage (&sample, &evidence->coverage);
  sm_measure_surface (&sample, reading->quantum, &evidence->surface);
  if (evidence->surface.smoothness > 0.7f)
    sm_measure_curve (&sample, evidence->surface.step, reading->quantum, &evidence->curve);
}

static gboolean
is_premultiplied (const Evidence *evidence, SmDamage damage)
{
  const SmCoverageMeasures *signs = &evidence->coverage;

  /* Lossy formats smear every edge into the black background. */
  if (damage == SM_DAMAGE_JPEG)
    return TRUE;

  return damage != SM_DAMAGE_GRAY && evidence->surface.smoothness > 0.5f && signs->pairs >= 8 &&
         signs->premultiplied > 0.4f * signs->pairs;
}

static gboolean
is_antialiased (const Evidence *evidence, gboolean premultiplied)
{
  const SmSurfaceMeasures *surface = &evidence->surface;
  gint                     needed_seams = evidence->coverage.soft_levels >= 8 ? 4 : 40;

  return (premultiplied && evidence->coverage.soft > 0) ||
         (surface->smoothness > 0.5f && surface->blended_seams >= needed_seams &&
          2 * surface->blended_seams > surface->sharp_seams);
}

void
sm_inspect (const SmSurvey *survey, const SmLookupOptions *options, SmInspection *inspection)
{
  SmReading        *reading = &inspection->reading;
  const SmLevels   *levels;
  g_auto (SmSample) sample = { 0 };
  Evidence          evidence = { 0 };
  SmSurfaceMeasures surface;
  gboolean          all_black;

  memset (inspection, 0, sizeof *inspection);
  levels = settle_depth (survey, reading);
  all_black = ! survey->colorful && survey->pixels > 1 && levels->blue[0] == survey->pixels;

  reading->transfer = SM_TRANSFER_NONE;
  reading->coverage = options->coverage == SM_COVERAGE_AUTO && ! survey->has_blue && ! all_black
                          ? SM_COVERAGE_ALPHA
                          : options->coverage;
  reading->noise =
      reading->eight_bit && options->repair != SM_REPAIR_OFF && is_dithered (levels->blue);
  reading->divide_by_alpha =
      reading->coverage == SM_COVERAGE_ALPHA ||
      (reading->coverage == SM_COVERAGE_AUTO && sum_levels (levels->blue, 2, 253) == 0);
  inspection->has_background =
      sum_levels (levels->blue, survey->has_blue ? 2 : 0, 255) < survey->pixels;

  gather_evidence (survey, reading, &evidence);
  inspection->damage = judge_damage (survey, levels, reading, &evidence);

  if (options->edges == SM_EDGES_AUTO)
    reading->premultiplied = is_premultiplied (&evidence, inspection->damage);
  else
    reading->premultiplied = options->edges == SM_EDGES_PREMULTIPLIED;

  inspection->antialiased = is_antialiased (&evidence, reading->premultiplied);
  inspection->mostly_seams =
      inspection->antialiased && evidence.surface.smoothness < MENDABLE_SMOOTHNESS;
  reading->transfer = options->transfer == SM_TRANSFER_AUTO ? judge_transfer (&evidence, inspection)
                                                            : options->transfer;
  if (inspection->damage == SM_DAMAGE_JPEG && options->repair != SM_REPAIR_OFF)
    reading->noise = JPEG_NOISE;

  sm_sample_init (&sample, survey, reading);
  surface = evidence.surface;
  if (reading->premultiplied || reading->transfer != SM_TRANSFER_NONE)
    sm_measure_surface (&sample, reading->quantum, &surface);
  reading->step = surface.step;

  keep_samples (&sample, inspection);
  find_highest (levels, inspection);
}

void
sm_inspection_warn (const SmInspection *inspection, gboolean maybe_converted, SmReport *report)
{
  static const gchar *const damages[] = {
    [SM_DAMAGE_EMPTY] =
        N_ ("The map is empty: no pixel has coverage. Check that the right layer is the map."),
    [SM_DAMAGE_GRAY] = N_ ("The map holds only grays, so it has no coordinates. Check that the "
                           "right layer is the map."),
    [SM_DAMAGE_JPEG] = N_ ("The map has been through JPEG or another lossy format, which cannot be "
                           "undone. Render it again as PNG."),
    [SM_DAMAGE_TONE_MAPPED] =
        N_ ("The map seems to have been rendered through AgX or Filmic, which cannot be undone. In "
            "Blender, set Color Management > View Transform to Raw and render again."),
    [SM_DAMAGE_MAYBE_TONE_MAPPED] =
        N_ ("The map’s blue never reaches its maximum. Unless the sprite is meant to be "
            "translucent, the cause may be Filmic or AgX: render with the Raw view transform."),
    [SM_DAMAGE_COLOR_CONVERTED] =
        N_ ("The map seems to have been converted to another color profile, which cannot be "
            "undone. Open its file again, and keep its profile if GIMP asks."),
  };
  SmTransfer curve = inspection->suspected ? inspection->suspected : inspection->reading.transfer;

  if (inspection->damage != SM_DAMAGE_NONE)
    sm_report_warn (report, "%s", _ (damages[inspection->damage]));
  else if (inspection->mostly_seams)
    sm_report_warn (
        report,
        _ ("The map’s UV islands are too small for its anti-aliasing to be mended well. Render it "
           "at four times the size, with no anti-aliasing and the Raw view transform."));

  if (inspection->suspected == SM_TRANSFER_SRGB)
    sm_report_warn (
        report,
        _ ("The map may carry an sRGB curve; its values were left alone. If the skin lands in the "
           "wrong places, set Curve to sRGB, or render with the Raw view transform."));
  else if (inspection->suspected == SM_TRANSFER_LINEARIZED)
    sm_report_warn (
        report,
        _ ("The map may have been linearized; its values were left alone. If the skin lands in the "
           "wrong places, set Curve to Linearized, or render with the gradient as Non-Color."));

  if (maybe_converted && (inspection->damage == SM_DAMAGE_COLOR_CONVERTED ||
                          curve == SM_TRANSFER_SRGB || curve == SM_TRANSFER_LINEARIZED))
    sm_report_warn (report,
                    _ ("Open as Layers converts a map to the image’s profile and precision, and "
                       "may have changed this one. Open the map as an image of its own."));
}

gfloat
sm_map_likeness (const SmRaster *pixels)
{
  /* What an empty frame or one flat color gets. */
  const gfloat           undecided = 0.15f;
  g_autofree gfloat     *row = g_new (gfloat, 4 * pixels->width);
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  gint                   visible = 0, full_blue = 0, no_blue = 0;
  gfloat                 extreme, variety;

  for (gint y = 0; y < pixels->height; y++)
    {
      sm_raster_get (pixels, 0, y, pixels->width, row);
      for (const gfloat *rgba = row; rgba < row + 4 * pixels->width; rgba += 4)
        if (rgba[3] > 0 && rgba[0] + rgba[1] + rgba[2] > 0.02f)
          {
            visible++;
            full_blue += rgba[2] > 0.98f && MIN (rgba[0], rgba[1]) < 0.98f;
            no_blue += rgba[2] == 0;
            g_hash_table_add (places, GINT_TO_POINTER (sm_round (255 * sm_saturate (rgba[0])) << 8 |
                                                       sm_round (255 * sm_saturate (rgba[1]))));
          }
    }

  if (visible == 0)
    return undecided;

  /* Blue is at one extreme while red and green vary, which no painted skin does. A map that
   * fills its layer is more likely the gradient itself. */
  extreme = no_blue == visible ? 0.8f : MIN (1, 1.3f * full_blue / visible);
  variety = CLAMP (8.0f * (g_hash_table_size (places) - 1) / MIN (visible, 256), undecided, 1);

  return extreme * variety * (visible == pixels->width * pixels->height ? 0.7f : 1);
}
