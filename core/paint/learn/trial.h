/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Predicts one outfit from the others, on some of the @targets: the frames that are not keys. */

#pragma once

#include "core/paint/learn/match.h"

/* Trusts the corrections. One need not be announced: it shows as an outfit that has few frames
 * besides the keys, or one that a map made. */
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
