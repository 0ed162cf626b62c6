/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the pixel of a key that each pixel of a frame shows. */

#pragma once

#include "core/paint/learn/kinship.h"

/* A pixel of the sheet. */
typedef struct
{
  gint     x; /* -1 where a piece has moved in from beyond its key's cell */
  gint     y;
  gboolean unsure;
} SmOriginal;

/* Each has a bit for each example. */
typedef struct
{
  guint wanted;  /* it counts; the body always does */
  guint trusted; /* it must come out as drawn wherever the keys have its colors */
} SmTrust;

/* One for each pixel of @cell, which is not a key, row by row; the caller frees them.
 * Threads may share the arguments. */
SmOriginal *
sm_match_frame (const SmExamples *examples, const SmKinship *kinship, gint cell, SmTrust trust);
