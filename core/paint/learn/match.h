/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the pixel of a key that each pixel of a frame shows. */

#pragma once

#include "core/paint/learn/kinship.h"
#include "core/paint/learn/stock.h"

/* A pixel of the sheet. */
typedef struct
{
  gint     x; /* -1 where a piece has moved in from beyond its key's cell */
  gint     y;
  gboolean unsure;
  gboolean unmet; /* a correction has a color here that no key has */
} SmOriginal;

typedef struct
{
  const SmExamples *examples;
  const SmKinship  *kinship;
  const SmExtras   *extras;

  /* The body's stock holds its extras; without that stock, no extra is used. A trusted outfit has a
   * stock too. */
  SmStock *stocks[SM_MAX_EXAMPLES];

  /* Each has a bit for each example. */
  guint wanted;  /* it counts; the body always does */
  guint trusted; /* it must match its drawing wherever the keys have its colors */

  gboolean pastes; /* a frame shows one whole key, unless it has been corrected */
} SmMatching;

gboolean sm_matching_stock_extras (SmMatching *matching, GError **error);
gboolean sm_matching_trust (SmMatching *matching, gint outfit, GError **error);
void     sm_matching_clear (SmMatching *matching);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmMatching, sm_matching_clear)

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

/* A trial predicts one outfit from the others, on some @targets: the frames that are not keys. */

/* Finds the examples that are corrections, and trusts them. A correction need not be marked as one:
 * it is recognized as an outfit that has few frames besides the keys, or as one that a map made. */
gboolean sm_trial_find_trusted (SmMatching       *matching,
                                const GArray     *targets,
                                const SmProgress *progress,
                                GError          **error);

/* Notes in @report how well an outfit is predicted. */
gboolean sm_trial_score_left_out (const SmMatching *matching,
                                  const GArray     *targets,
                                  SmReport         *report,
                                  const SmProgress *progress,
                                  GError          **error);

/* Calls @func for each pixel of some of the keys, as the other keys would give it from the body
 * alone: first with @pieced as its data, and then with @pasted for one whole key. */
gboolean sm_trial_retrace_keys (const SmMatching *matching,
                                gboolean          mirror,
                                SmOriginalFunc    func,
                                gpointer          pieced,
                                gpointer          pasted,
                                const SmProgress *progress,
                                GError          **error);
