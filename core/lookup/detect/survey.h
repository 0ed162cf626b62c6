/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One pass over a map, or over every frame of an animation, that keeps what inspection needs:
 * exact histograms, and a bounded sample of small blocks. */

#pragma once

#include "core/base/parallel.h"
#include "core/base/source.h"

#define SM_SURVEY_BLOCK 32

/* How many 8-bit codes dither may move a value. */
#define SM_DITHER_REACH 1

/* Counts of 8-bit codes over the pixels that are not wholly transparent. */
typedef struct
{
  guint64  blue[256];
  guint64  coordinate[2][2][256]; /* [whether blue is above the dither's reach][red, green] */
  gboolean exact;                 /* every value is one of the 256 codes */
  gboolean telling; /* and some code is not a round fraction that a deep map may hold too */
} SmLevels;

typedef struct
{
  SmDepth  depth; /* the deepest that was added */
  guint64  pixels;
  gboolean colorful;       /* some pixel is not gray */
  gboolean has_blue;       /* more than the noise of dither or compression */
  guint64  hidden_blue[3]; /* transparent pixels of an 8-bit map with blue 0, 1 and more */
  SmLevels stored;
  SmLevels encoded; /* the same through the sRGB curve, for an 8-bit map in a linear image */
  GArray  *blocks;  /* of SmSurveyBlock, none of them empty */
} SmSurvey;

typedef struct
{
  guint32   rank; /* pseudo-random; the lowest are kept */
  SmRaster *pixels;
} SmSurveyBlock;

SmSurvey *sm_survey_new (void);
void      sm_survey_free (SmSurvey *survey);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmSurvey, sm_survey_free)

gboolean
sm_survey_add (SmSurvey *survey, SmSource *map, const SmProgress *progress, GError **error);

/* Both take a histogram of 256 codes. The first returns the sum of the counts from @first to @last.
 * The second returns the highest code, after ignoring the top @ignored_share of the counts. */
guint64 sm_levels_sum (const guint64 *levels, gint first, gint last);
gint    sm_levels_highest (const guint64 *levels, gdouble ignored_share);
