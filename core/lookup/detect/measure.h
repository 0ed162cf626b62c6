/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Measurements of a survey's blocks, and the functions of classify.c that draw conclusions from
 * them. The measurements themselves decide nothing. */

#pragma once

#include "core/lookup/detect/inspect.h"

/* The sampled blocks, decoded one way. What lies beyond the map's edge is invalid. */
typedef struct
{
  gint n_blocks;
  SmMapPixel (*pixels)[SM_SURVEY_BLOCK][SM_SURVEY_BLOCK];
  gfloat solid; /* the coverage from which a pixel counts as inside the sprite */
} SmMapSample;

void sm_map_sample_init (SmMapSample *sample, const SmSurvey *survey, const SmReading *reading);
void sm_map_sample_clear (SmMapSample *sample);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmMapSample, sm_map_sample_clear)

typedef struct
{
  gint   pairs;         /* neighbors of clearly different coverage */
  gint   premultiplied; /* of those, the ones that agree only once divided by it */
  gint   telling;       /* faint pixels that show whether the sRGB curve is on them */
  gint   encoded;       /* of those, the ones that have it */
  gint   soft;          /* partly covered pixels between background and inside */
  gint   soft_levels;   /* the number of coverages that they have */
  gfloat soft_mean;
  gfloat soft_commonest; /* the share of the most frequent coverage */
  gfloat speckled;       /* the share of pixels whose coverage is a small peak or dip */
  gfloat uneven;         /* the share of inside pixels that lack the commonest coverage */
} SmCoverageMeasures;

typedef struct
{
  gfloat step;
  gfloat smoothness;
  gfloat calm;          /* steps below this are on a surface */
  gint   sharp_seams;   /* jumps from one pixel to the next */
  gint   blended_seams; /* jumps with a mixture in between */
  gint   telling;       /* mixtures that show whether the sRGB curve was put on after blending */
  gint   encoded;       /* of those, the ones that have it */
} SmSurfaceMeasures;

/* A rendered pixel holds the mean coordinates of its covered part, so the step to a faint pixel
 * falls short of the one before it. In a shape that was cut out of a map, it does not. */
typedef struct
{
  gint   lines;     /* that lead from inside the sprite to a faint pixel */
  gint   copies;    /* of those, the ones whose faint pixel only repeats its neighbor */
  gfloat step;      /* the mean step further in */
  gfloat shortfall; /* the mean by which the last step falls short */
  gfloat error;     /* its standard error */
  gfloat excess;    /* the mean by which the last two steps together differ from two further in */
} SmOutlineMeasures;

/* The typical change of coordinates from a pixel to the next. @smoothness may be NULL. */
gfloat sm_measure_step (const SmMapSample *sample, gfloat *smoothness);

/* Most UV layouts keep squares square, so red and green change equally fast. A power curve of
 * exponent g makes log (|grad R| / |grad G|) rise with log (R / G) at the slope 1 - 1 / g: about
 * -1.2 for the sRGB curve and 0.55 for its inverse. All are 0 where it cannot be measured. */
typedef struct
{
  gfloat slope;
  gfloat error; /* its standard error */

  /* The slope fitted to each channel apart, whichever is nearer 0. A curve shows in both; a
   * layout that is stretched along one axis, as a globe's is, shows in one. */
  gfloat weaker_slope;

  /* These two are always measured. A layout that fills its skin has a paleness of 0.37, which the
   * sRGB curve makes 0.65 and its inverse 0.17. */
  gfloat paleness; /* the geometric mean of the coordinates */
  gfloat highest;
} SmCurveMeasures;

/* Pass the @step and @quantum of the SmReading. */
void sm_shown_learn (SmShown *shown, const SmMapSample *sample, gfloat step, gfloat quantum);

/* Thresholds for the share of neighboring pixels that lie on one surface. Below the first, the map
 * is not a picture of a model. Below the second, its slopes and its blue channel are no
 * evidence. */
#define SM_SOME_SURFACE   0.5f
#define SM_MOSTLY_SURFACE 0.7f

/* How many 8-bit codes JPEG at quality 90 moves the blue beside an edge. */
#define SM_JPEG_NOISE 24

/* Partial coverage averages 0.5, and with up to 64 samples 0.65 once it is through the sRGB curve.
 */
#define SM_ENCODED_EDGE_MEAN 0.58f

/* The sRGB curve is suspected when the slope in SmCurveMeasures is past this, which is half of the
 * slope that theory predicts. */
#define SM_SRGB_SLOPE (-0.6f)

/* What the map shows before anything is undone. */
typedef struct
{
  SmCoverageMeasures coverage;
  SmSurfaceMeasures  surface;
  SmOutlineMeasures  outline;
  SmCurveMeasures    curve;
} SmEvidence;

/* @evidence starts zeroed. */
void sm_evidence_gather (const SmMapSample *sample, const SmReading *reading, SmEvidence *evidence);

SmDamage sm_classify_damage (const SmSurvey   *survey,
                             const SmLevels   *levels,
                             const SmReading  *reading,
                             const SmEvidence *evidence);
gboolean sm_classify_premultiplied (const SmEvidence *evidence, SmDamage damage);
gboolean sm_classify_antialiased (const SmEvidence *evidence, const SmReading *reading);

SmCurveVerdict sm_classify_curve (const SmEvidence *evidence, const SmInspection *inspection);
