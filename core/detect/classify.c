/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/detect/classify.h"

/* What Blender's Filmic view makes of full blue. */
#define FILMIC_WHITE 206

/* Slopes of sm_measure_curve() past which a curve is suspected. */
#define SRGB_SLOPE       (-0.6f)
#define LINEARIZED_SLOPE 0.35f

/* Clean renders reach about -0.2, so a slope this steep needs no second witness. A model of a few
 * flat faces has none to offer: its slopes for each channel are mostly foreshortening. */
#define SURE_SRGB_SLOPE (-0.9f)

/* Partial coverage averages 0.5, and 0.65 once it has been through the sRGB curve. */
#define ENCODED_EDGE_MEAN 0.58f

void
sm_evidence_gather (const SmSurvey *survey, const SmReading *reading, SmEvidence *evidence)
{
  g_auto (SmSample) sample = { 0 };

  sm_sample_init (&sample, survey, reading);
  sm_measure_coverage (&sample, &evidence->coverage);
  sm_measure_surface (&sample, reading->quantum, &evidence->surface);
  if (evidence->surface.smoothness > 0.7f)
    sm_measure_curve (&sample, evidence->surface.step, reading->quantum, &evidence->curve);
}

SmDamage
sm_classify_damage (const SmSurvey   *survey,
                    const SmLevels   *levels,
                    const SmReading  *reading,
                    const SmEvidence *evidence)
{
  const SmCoverageMeasures *coverage = &evidence->coverage;
  guint64                   visible = sm_levels_sum (levels->blue, 0, 255);
  guint64                   covered = sm_levels_sum (levels->blue, SM_JPEG_NOISE, 255);
  gint                      peak = sm_levels_highest (levels->blue, 0.0005);
  gboolean bright = sm_levels_sum (levels->blue, MAX (peak - 32, 0), 255) > covered / 2;

  if (visible == 0 ||
      (! survey->has_blue && ! survey->colorful && reading->coverage == SM_COVERAGE_AUTO))
    return SM_DAMAGE_EMPTY;
  if (! survey->colorful && covered >= 64)
    return SM_DAMAGE_GRAY;
  if (covered < 256 || ! bright || evidence->surface.smoothness < 0.7f || reading->divide_by_alpha)
    return SM_DAMAGE_NONE;
  if (coverage->speckled > 0.04f && peak == 255)
    return SM_DAMAGE_JPEG;

  /* A translucent sprite lacks full blue too, but its blue is even and its red and green straight.
   */
  if (peak > 160 && peak < 232 &&
      (coverage->uneven > 0.3f || evidence->curve.slope < SRGB_SLOPE / 2 ||
       (coverage->soft >= 100 && coverage->soft_mean > ENCODED_EDGE_MEAN * peak / 255)))
    return SM_DAMAGE_TONE_MAPPED;
  if (abs (peak - FILMIC_WHITE) <= 1)
    return SM_DAMAGE_MAYBE_TONE_MAPPED;
  if (peak >= 232 && coverage->uneven > 0.3f && levels->blue[255] < covered / 2 &&
      reading->noise == 0)
    return SM_DAMAGE_COLOR_CONVERTED;

  return SM_DAMAGE_NONE;
}

/* A curve on the coordinates cannot be told from a warp by itself. It is undone only where the
 * map is plainly a render, and for sRGB only where the edges do not speak against it. */
SmTransfer
sm_classify_transfer (const SmEvidence *evidence, SmInspection *inspection)
{
  const SmCoverageMeasures *coverage = &evidence->coverage;
  gboolean blue_edges = ! inspection->reading.divide_by_alpha && coverage->soft >= 80 &&
                        coverage->soft_levels >= 12 && coverage->soft_commonest < 0.25f;
  gboolean encoded_edges =
      blue_edges && inspection->reading.premultiplied && coverage->soft_mean > ENCODED_EDGE_MEAN;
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

gboolean
sm_classify_premultiplied (const SmEvidence *evidence, SmDamage damage)
{
  const SmCoverageMeasures *coverage = &evidence->coverage;

  /* Lossy formats smear every edge into the black background. */
  if (damage == SM_DAMAGE_JPEG)
    return TRUE;

  return damage != SM_DAMAGE_GRAY && evidence->surface.smoothness > 0.5f && coverage->pairs >= 8 &&
         coverage->premultiplied > 0.4f * coverage->pairs;
}

gboolean
sm_classify_antialiased (const SmEvidence *evidence, gboolean premultiplied)
{
  const SmSurfaceMeasures *surface = &evidence->surface;
  gint                     needed_seams = evidence->coverage.soft_levels >= 8 ? 4 : 40;

  return (premultiplied && evidence->coverage.soft > 0) ||
         (surface->smoothness > 0.5f && surface->blended_seams >= needed_seams &&
          2 * surface->blended_seams > surface->sharp_seams);
}
