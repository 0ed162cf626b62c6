/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Decides which curve a renderer left on a map. Blended pixels show whether the sRGB curve was put
 * on after blending. Only the layout shows whether the coordinates themselves are bent: by its
 * slope, and less surely by its paleness.
 *
 * The thresholds were set on tests/renders and on the fitted models of tests/mending. */

#include "core/lookup/detect/measure.h"

#include <math.h>

/* What it takes to judge by the sprite's outline: so many soft pixels, at so many coverages, none
 * of which has more than this share, as the one half-tone of a drawn outline has. */
#define ENOUGH_SOFT        80
#define ENOUGH_SOFT_LEVELS 12
#define COMMONEST_SOFT     0.25f

/* Faint pixels that tell whether the sRGB curve is on them, and the share that must say so. On the
 * fitted models, under 0.2 do without the curve, and over 0.8 with it. */
#define ENOUGH_TELLING 30
#define ENCODED_SHARE  0.6f

/* The votes by which one side must lead among the mixtures at seams, where up to 0.3 vote wrong. */
#define SEAM_LEAD 6

/* The slope past which linearizing is suspected: about two thirds of theory's. */
#define LINEARIZED_SLOPE 0.35f

/* Clean renders reach about -0.2, so a slope this steep needs no second witness. A model of a few
 * flat faces has none to offer: its slopes for each channel are mostly foreshortening. */
#define SURE_SRGB_SLOPE (-0.9f)

/* Standard errors by which a slope is doubted. */
#define SLOPE_DOUBT 2

/* Blended seams that show a model with islands rather than a warp. */
#define SEAMS_OF_ISLANDS 8

/* Odds are natural logarithms. From the first on, 55 to 1, no other reading is offered. From the
 * second on, a curve that nothing else speaks for is warned of. */
#define SURE_ODDS    4
#define SUSPECT_ODDS 2

/* The odds for each unit of paleness, whose standard deviation among models is 0.1. They are
 * limited, so that paleness alone is never sure: a prop may use one corner of a shared skin. */
#define PALENESS_ODDS      25
#define MOST_PALENESS_ODDS 3

/* The mean slope of clean renders. */
#define CLEAN_SLOPE 0.05f

typedef struct
{
  gfloat slope;
  gfloat spread;   /* the standard deviation of that among layouts, beyond its own error */
  gfloat paleness; /* where the curve is as steep as no curve, so that both are equally likely */
} Bend;

static const Bend srgb_bend = { -1.15f, 0.25f, 0.53f };
static const Bend linearized_bend = { 0.55f, 0.15f, 0.245f };

static gboolean
has_slope (const SmCurveMeasures *curve)
{
  return curve->slope != 0 || curve->error != 0;
}

/* The odds that the coordinates are bent in this way rather than straight. */
static gfloat
weigh (const SmCurveMeasures *curve, const Bend *bend)
{
  /* A smaller gradient darkens a map, and its highest value makes up for that. But a layout too
   * small to have a slope would then always be pale. */
  gfloat range = has_slope (curve) || bend->slope > 0 ? curve->highest : 1;
  gfloat paler = PALENESS_ODDS * (curve->paleness / range - bend->paleness);
  gfloat odds = CLAMP (bend->slope < 0 ? paler : -paler, -MOST_PALENESS_ODDS, MOST_PALENESS_ODDS);

  if (has_slope (curve))
    odds += (bend->slope - CLEAN_SLOPE) * (curve->slope - (bend->slope + CLEAN_SLOPE) / 2) /
            (curve->error * curve->error + bend->spread * bend->spread);

  return odds;
}

typedef enum
{
  BLENDS_UNKNOWN,
  BLENDS_PLAIN,
  BLENDS_ENCODED,
} Blends;

/* An outline on black tells best. On transparency it has no curve, and only the seams tell. */
static Blends
judge_blends (const SmEvidence *evidence, const SmInspection *inspection)
{
  const SmCoverageMeasures *coverage = &evidence->coverage;
  const SmSurfaceMeasures  *seams = &evidence->surface;
  const SmReading          *reading = &inspection->reading;
  gint                      lead = 2 * seams->encoded - seams->telling;

  if (! reading->divide_by_alpha)
    {
      gboolean varied = coverage->soft >= ENOUGH_SOFT &&
                        coverage->soft_levels >= ENOUGH_SOFT_LEVELS &&
                        coverage->soft_commonest < COMMONEST_SOFT;
      gboolean encoded = coverage->telling >= ENOUGH_TELLING
                             ? coverage->encoded > ENCODED_SHARE * coverage->telling
                             : varied && coverage->soft_mean > SM_ENCODED_EDGE_MEAN;

      if (reading->premultiplied && encoded)
        return BLENDS_ENCODED;
      if (varied)
        return BLENDS_PLAIN;
    }

  if (inspection->antialiased && lead >= SEAM_LEAD &&
      seams->encoded > ENCODED_SHARE * seams->telling)
    return BLENDS_ENCODED;

  return lead <= -SEAM_LEAD ? BLENDS_PLAIN : BLENDS_UNKNOWN;
}

/* A curve that the blends do not give away cannot be told from a warp by itself. It is undone only
 * where the map is plainly a render of islands. */
static SmCurveVerdict
judge_layout (const SmEvidence *evidence, gboolean antialiased, Blends blends)
{
  const SmCurveMeasures *curve = &evidence->curve;
  gfloat                 slope = curve->slope, weaker = curve->weaker_slope;
  gfloat                 doubt = SLOPE_DOUBT * curve->error;
  gfloat                 linearized = weigh (curve, &linearized_bend);
  gboolean       islands = antialiased && evidence->surface.blended_seams >= SEAMS_OF_ISLANDS;
  SmCurveVerdict verdict = { SM_TRANSFER_NONE };
  gboolean       sure = FALSE;

  if (slope + doubt < SURE_SRGB_SLOPE ||
      (slope < SM_SRGB_SLOPE && slope + doubt < 0 && weaker < SM_SRGB_SLOPE / 2) ||
      (islands && blends == BLENDS_UNKNOWN && weigh (curve, &srgb_bend) > SURE_ODDS))
    {
      verdict.other = SM_TRANSFER_SRGB;
      sure = blends == BLENDS_UNKNOWN && slope + doubt < SM_SRGB_SLOPE;
    }
  else if (slope > LINEARIZED_SLOPE && slope - doubt > 0 && weaker > LINEARIZED_SLOPE / 2 &&
           linearized > 0)
    {
      verdict.other = SM_TRANSFER_LINEARIZED;
      sure = slope - doubt / 2 > LINEARIZED_SLOPE && weaker > LINEARIZED_SLOPE &&
             slope - doubt < 2 * LINEARIZED_SLOPE && linearized > SUSPECT_ODDS;
    }
  else if (islands && linearized > SUSPECT_ODDS)
    verdict.other = SM_TRANSFER_LINEARIZED;
  else
    verdict.unchecked =
        antialiased && (linearized > -SURE_ODDS ||
                        (blends == BLENDS_UNKNOWN && weigh (curve, &srgb_bend) > -SURE_ODDS));

  return sure && islands ? (SmCurveVerdict) { verdict.other } : verdict;
}

SmCurveVerdict
sm_classify_curve (const SmEvidence *evidence, const SmInspection *inspection)
{
  Blends blends = judge_blends (evidence, inspection);
  gfloat odds = weigh (&evidence->curve, &srgb_bend);

  if (inspection->damage != SM_DAMAGE_NONE)
    return (SmCurveVerdict) { SM_TRANSFER_NONE };
  if (blends != BLENDS_ENCODED)
    return judge_layout (evidence, inspection->antialiased, blends);

  return (SmCurveVerdict) {
    .likely = odds > 0 ? SM_TRANSFER_SRGB : SM_TRANSFER_SRGB_EDGES,
    .other = fabsf (odds) > SURE_ODDS ? SM_TRANSFER_AUTO
             : odds > 0               ? SM_TRANSFER_SRGB_EDGES
                                      : SM_TRANSFER_SRGB,
  };
}
