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

typedef struct
{
  const SmExamples *examples;
  const SmKinship  *kinship;

  /* Each has a bit for each example. */
  guint wanted;  /* it counts; the body always does */
  guint trusted; /* it must come out as drawn wherever the keys have its colors */
} SmMatching;

/* @x and @y are on the sheet, and @frame counts the cells that were given. Each frame has a thread
 * to itself. */
typedef void (
    *SmOriginalFunc) (gint frame, gint x, gint y, const SmOriginal *original, gpointer data);

/* Calls @func for each pixel of @cells, none of which is a key. */
gboolean sm_match_frames (const SmMatching *matching,
                          const gint       *cells,
                          gint              count,
                          SmOriginalFunc    func,
                          gpointer          data,
                          const SmProgress *progress,
                          GError          **error);
