/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The samples under a pixel vote for its material. */

#pragma once

#include "core/style/frame.h"

#define SM_MAX_CANDIDATES 4

/* The largest first. A candidate is the mean of the samples of one material on one part. */
typedef struct
{
  gfloat  cover;
  gint    count;
  gfloat  shares[SM_MAX_CANDIDATES]; /* of the pixel; 0 past @count */
  guint8  materials[SM_MAX_CANDIDATES];
  SmPick *candidates;
} SmBallot;

/* Fills in @ballot from the samples of one pixel. It must be zeroed, but for room for its
 * candidates. */
void sm_ballot_count (SmBallot          *ballot,
                      const SmArtSample *sample,
                      const SmArtSample *end,
                      const SmEasel     *easel);

static inline gfloat
sm_ballot_share (const SmBallot *ballot, gint material)
{
  gfloat share = 0;

  for (gint i = 0; i < SM_MAX_CANDIDATES; i++)
    share += ballot->shares[i] * (gfloat) (ballot->materials[i] == material);

  return share;
}
