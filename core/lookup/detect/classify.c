/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Unless a threshold says otherwise, it was set between what the right and the wrong renders of
 * tests/renders measure. tests/mending/report.py holds them all against other models. */

#include "core/lookup/detect/measure.h"

#include <math.h>

#include "core/lookup/detect/second-map.h"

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

/* Tone mapping, which warns and changes nothing, is only suspected from this many soft pixels. */
#define ENOUGH_TONED_SOFT 100

/* Pairs of neighbors, and the share of them that must agree only once divided by coverage. */
#define ENOUGH_PAIRS        8
#define PREMULTIPLIED_SHARE 0.4f

/* Blended seams that show anti-aliasing: with an outline of so many coverages, and without. A thin
 * sprite has room for few, so with such an outline two will do if they outnumber the sharp ones. */
#define SOFT_OUTLINE_LEVELS 8
#define SEAMS_IF_SOFT       4
#define SEAMS_IF_HARD       40

/* An outline tells from this many lines on, unless this share of them end in a copy, as an outline
 * does that was softened by hand. */
#define ENOUGH_LINES 12
#define COPIED_SHARE 0.8f

/* The shortfall that shows a render, in steps, once so many standard errors are taken off. Renders
 * of simple shapes have 0.2 to 0.4. */
#define SHORTFALL_STEPS 0.1f
#define SHORTFALL_DOUBT 2

/* In quanta: the most that rounding alone gives along a straight edge. The first is 1 in theory,
 * and the second was found on 300 cut-outs of scaled, turned and warped gradients. */
#define ROUNDING_SHORTFALL 1.05f
#define ROUNDING_EXCESS    0.4f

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
  if (reading->coverage == SM_COVERAGE_AUTO && sm_survey_has_second_map (survey))
    return SM_DAMAGE_SECOND_MAP;
  if (reading->coverage == SM_COVERAGE_AUTO && sm_levels_sum (levels->blue, FAINT_PEAK, 255) == 0)
    return SM_DAMAGE_FAINT;
  if (covered < ENOUGH_FOR_DAMAGE || ! bright || evidence->surface.smoothness < SM_MOSTLY_SURFACE ||
      reading->divide_by_alpha)
    return SM_DAMAGE_NONE;
  if (coverage->speckled > JPEG_SPECKLED && peak == 255)
    return SM_DAMAGE_JPEG;

  /* A translucent sprite lacks full blue too, but its blue is even, its red and green straight. */
  if (peak > LOWEST_TONE_PEAK && peak < HIGHEST_TONE_PEAK &&
      (coverage->uneven > UNEVEN_BLUE || evidence->curve.slope < SM_SRGB_SLOPE / 2 ||
       (coverage->soft >= ENOUGH_TONED_SOFT &&
        coverage->soft_mean > SM_ENCODED_EDGE_MEAN * peak / 255)))
    return SM_DAMAGE_TONE_MAPPED;
  if (abs (peak - FILMIC_WHITE) <= 1)
    return SM_DAMAGE_MAYBE_TONE_MAPPED;
  if (peak >= HIGHEST_TONE_PEAK && coverage->uneven > UNEVEN_BLUE &&
      levels->blue[255] < covered / 2 && reading->noise == 0)
    return SM_DAMAGE_COLOR_CONVERTED;

  return SM_DAMAGE_NONE;
}

/* Edges are premultiplied if their pixels agree with their neighbors only once they are divided
 * by their coverage. */
gboolean
sm_classify_premultiplied (const SmEvidence *evidence, SmDamage damage)
{
  const SmCoverageMeasures *coverage = &evidence->coverage;

  /* Lossy formats smear every edge into the black background. */
  if (damage == SM_DAMAGE_JPEG)
    return TRUE;

  return damage != SM_DAMAGE_GRAY && damage != SM_DAMAGE_SECOND_MAP &&
         evidence->surface.smoothness > SM_SOME_SURFACE && coverage->pairs >= ENOUGH_PAIRS &&
         coverage->premultiplied > PREMULTIPLIED_SHARE * coverage->pairs;
}

static gboolean
has_rendered_outline (const SmOutlineMeasures *outline, gfloat quantum)
{
  return outline->lines >= ENOUGH_LINES && outline->copies <= COPIED_SHARE * outline->lines &&
         outline->shortfall - SHORTFALL_DOUBT * outline->error > SHORTFALL_STEPS * outline->step &&
         (outline->shortfall > ROUNDING_SHORTFALL * quantum ||
          fabsf (outline->excess) > ROUNDING_EXCESS * quantum);
}

/* A map is anti-aliased if it has premultiplied edges, blended seams, or averaged coordinates at
 * a soft outline. A shape that was cut out with a soft selection has none of these. */
gboolean
sm_classify_antialiased (const SmEvidence *evidence, const SmReading *reading)
{
  const SmSurfaceMeasures *surface = &evidence->surface;
  gboolean                 soft = evidence->coverage.soft_levels >= SOFT_OUTLINE_LEVELS;

  if (reading->premultiplied && evidence->coverage.soft > 0)
    return TRUE;
  if (surface->smoothness <= SM_SOME_SURFACE ||
      surface->sharp_seams >= MAX (2 * surface->blended_seams, 1))
    return FALSE;

  if (! soft)
    return surface->blended_seams >= SEAMS_IF_HARD;

  return surface->blended_seams >= MIN (SEAMS_IF_SOFT, MAX (surface->sharp_seams, 1) + 1) ||
         has_rendered_outline (&evidence->outline, reading->quantum);
}
