/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Unless a threshold says otherwise, it was set between what the right and the wrong renders of
 * tests/renders measure. tests/mending/report.py holds them all against other models. */

#include "core/lookup/detect/measure.h"

/* Pixels: a smaller sprite may be all gray by chance, or have any blue. */
#define ENOUGH_FOR_GRAY   64
#define ENOUGH_FOR_DAMAGE 256

/* Codes of blue. The peak is what all but a share of stray pixels stay within. */
#define PEAK_STRAYS       0.0005
#define FAINT_PEAK        12  /* under 5% opaque, which nobody means */
#define BRIGHT_BAND       32  /* below the peak: where most of an opaque sprite lies */
#define LOWEST_TONE_PEAK  160 /* AgX and Filmic leave full blue between these two */
#define HIGHEST_TONE_PEAK 232
#define FILMIC_WHITE      206 /* exactly what Blender's Filmic view makes of it */

/* Shares of the sprite's pixels: see SmCoverageMeasures. */
#define JPEG_SPECKLED 0.04f
#define UNEVEN_BLUE   0.3f

/* What it takes to judge by the sprite's outline: so many soft pixels, at so many coverages, none
 * of which has more than this share, as the one half-tone of a drawn outline has. */
#define ENOUGH_SOFT        80
#define ENOUGH_SOFT_LEVELS 12
#define COMMONEST_SOFT     0.25f

/* Partial coverage averages 0.5, and with up to 64 samples 0.65 once it is through the sRGB curve.
 * Tone mapping, which warns and changes nothing, is only suspected from this many soft pixels. */
#define ENCODED_EDGE_MEAN 0.58f
#define ENOUGH_TONED_SOFT 100

/* Faint pixels that tell whether the sRGB curve is on them, and the share that must say so. On the
 * fitted models, under 0.2 do without the curve, and over 0.8 with it. */
#define ENOUGH_TELLING 30
#define ENCODED_SHARE  0.6f

/* Slopes of SmCurveMeasures past which a curve is suspected: about half of theory's. */
#define SRGB_SLOPE       (-0.6f)
#define LINEARIZED_SLOPE 0.35f

/* Clean renders reach about -0.2, so a slope this steep needs no second witness. A model of a few
 * flat faces has none to offer: its slopes for each channel are mostly foreshortening. */
#define SURE_SRGB_SLOPE (-0.9f)

/* Standard errors by which a slope is doubted. */
#define SLOPE_DOUBT 2

/* Pairs of neighbors, and the share of them that must agree only once divided by coverage. */
#define ENOUGH_PAIRS        8
#define PREMULTIPLIED_SHARE 0.4f

/* Blended seams that show anti-aliasing: with an outline of so many coverages, and without; and
 * that show a model with islands rather than a warp. */
#define SOFT_OUTLINE_LEVELS 8
#define SEAMS_IF_SOFT       4
#define SEAMS_IF_HARD       40
#define SEAMS_OF_ISLANDS    8

SmDamage
sm_classify_damage (const SmSurvey   *survey,
                    const SmLevels   *levels,
                    const SmReading  *reading,
                    const SmEvidence *evidence)
{
  const SmCoverageMeasures *coverage = &evidence->coverage;
  guint64                   visible = sm_levels_sum (levels->blue, 0, 255);
  guint64                   covered = sm_levels_sum (levels->blue, SM_JPEG_NOISE, 255);
  gint                      peak = sm_levels_highest (levels->blue, PEAK_STRAYS);
  gboolean bright = sm_levels_sum (levels->blue, MAX (peak - BRIGHT_BAND, 0), 255) > covered / 2;

  if (visible == 0 ||
      (! survey->has_blue && ! survey->colorful && reading->coverage == SM_COVERAGE_AUTO))
    return SM_DAMAGE_EMPTY;
  if (! survey->colorful && covered >= ENOUGH_FOR_GRAY)
    return SM_DAMAGE_GRAY;
  if (reading->coverage == SM_COVERAGE_AUTO && sm_levels_sum (levels->blue, FAINT_PEAK, 255) == 0)
    return SM_DAMAGE_FAINT;
  if (covered < ENOUGH_FOR_DAMAGE || ! bright || evidence->surface.smoothness < SM_MOSTLY_SURFACE ||
      reading->divide_by_alpha)
    return SM_DAMAGE_NONE;
  if (coverage->speckled > JPEG_SPECKLED && peak == 255)
    return SM_DAMAGE_JPEG;

  /* A translucent sprite lacks full blue too, but its blue is even, its red and green straight. */
  if (peak > LOWEST_TONE_PEAK && peak < HIGHEST_TONE_PEAK &&
      (coverage->uneven > UNEVEN_BLUE || evidence->curve.slope < SRGB_SLOPE / 2 ||
       (coverage->soft >= ENOUGH_TONED_SOFT &&
        coverage->soft_mean > ENCODED_EDGE_MEAN * peak / 255)))
    return SM_DAMAGE_TONE_MAPPED;
  if (abs (peak - FILMIC_WHITE) <= 1)
    return SM_DAMAGE_MAYBE_TONE_MAPPED;
  if (peak >= HIGHEST_TONE_PEAK && coverage->uneven > UNEVEN_BLUE &&
      levels->blue[255] < covered / 2 && reading->noise == 0)
    return SM_DAMAGE_COLOR_CONVERTED;

  return SM_DAMAGE_NONE;
}

/* A curve on the coordinates cannot be told from a warp by itself. It is undone only where the
 * map is plainly a render, and for sRGB only where the edges do not speak against it. */
SmTransfer
sm_classify_transfer (const SmEvidence *evidence, SmInspection *inspection)
{
  const SmCoverageMeasures *coverage = &evidence->coverage;
  gboolean blue_edges = ! inspection->reading.divide_by_alpha && coverage->soft >= ENOUGH_SOFT &&
                        coverage->soft_levels >= ENOUGH_SOFT_LEVELS &&
                        coverage->soft_commonest < COMMONEST_SOFT;
  gboolean encoded_edges =
      coverage->telling >= ENOUGH_TELLING && ! inspection->reading.divide_by_alpha
          ? coverage->encoded > ENCODED_SHARE * coverage->telling
          : blue_edges && coverage->soft_mean > ENCODED_EDGE_MEAN;
  gfloat slope = evidence->curve.slope;
  gfloat weaker = evidence->curve.weaker_slope;
  gfloat doubt = SLOPE_DOUBT * evidence->curve.error;

  if (inspection->damage != SM_DAMAGE_NONE)
    return SM_TRANSFER_NONE;

  if (inspection->reading.premultiplied && encoded_edges)
    return slope < SRGB_SLOPE ? SM_TRANSFER_SRGB : SM_TRANSFER_SRGB_EDGES;

  if (slope + doubt < SURE_SRGB_SLOPE ||
      (slope < SRGB_SLOPE && slope + doubt < 0 && weaker < SRGB_SLOPE / 2))
    inspection->suspected = SM_TRANSFER_SRGB;
  else if (slope > LINEARIZED_SLOPE && slope - doubt > 0 && weaker > LINEARIZED_SLOPE / 2)
    inspection->suspected = SM_TRANSFER_LINEARIZED;

  if (! inspection->antialiased || evidence->surface.blended_seams < SEAMS_OF_ISLANDS)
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

gboolean
sm_classify_premultiplied (const SmEvidence *evidence, SmDamage damage)
{
  const SmCoverageMeasures *coverage = &evidence->coverage;

  /* Lossy formats smear every edge into the black background. */
  if (damage == SM_DAMAGE_JPEG)
    return TRUE;

  return damage != SM_DAMAGE_GRAY && evidence->surface.smoothness > SM_SOME_SURFACE &&
         coverage->pairs >= ENOUGH_PAIRS &&
         coverage->premultiplied > PREMULTIPLIED_SHARE * coverage->pairs;
}

gboolean
sm_classify_antialiased (const SmEvidence *evidence, gboolean premultiplied)
{
  const SmSurfaceMeasures *surface = &evidence->surface;
  gint                     needed_seams =
      evidence->coverage.soft_levels >= SOFT_OUTLINE_LEVELS ? SEAMS_IF_SOFT : SEAMS_IF_HARD;

  return (premultiplied && evidence->coverage.soft > 0) ||
         (surface->smoothness > SM_SOME_SURFACE && surface->blended_seams >= needed_seams &&
          2 * surface->blended_seams > surface->sharp_seams);
}
