/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/paint/learn/match.h"

/* Frames on which an outfit is tried to see whether a map made it, and to score it left out. */
#define TRUST_FRAMES 10
#define SCORE_FRAMES 24

/* The most keys that are made again from the others. */
#define RETRACED_KEYS 24

/* A frame that a map made comes back this exactly. Of the drawn outfits that were tried, under half
 * of the frames do. */
#define MAPPED_SHARE 0.97

/* A correction touches no more than this share of the frames. */
#define PATCH_SHARE 0.25

/* Of the pixels that an outfit or its prediction covers, those that are equal. */
typedef struct
{
  gint64 equal;
  gint64 covered;
} Tally;

typedef struct
{
  const SmExamples *examples;
  gint              outfit;
  Tally            *tallies; /* for each frame */
} Trial;

static void
tally_pixel (gint frame, gint x, gint y, const SmOriginal *original, gpointer data)
{
  const Trial *trial = data;
  SmColor      drawn = sm_examples_color (trial->examples, trial->outfit, x, y);
  SmColor predicted = sm_examples_color (trial->examples, trial->outfit, original->x, original->y);

  trial->tallies[frame].covered += drawn || predicted;
  trial->tallies[frame].equal += drawn && drawn == predicted;
}

static gboolean
leave_out (const SmMatching *matching,
           gint              outfit,
           const gint       *cells,
           gint              count,
           Tally            *tallies,
           const SmProgress *progress,
           GError          **error)
{
  SmMatching without = *matching;
  Trial      trial = { .examples = matching->examples, .outfit = outfit, .tallies = tallies };

  without.wanted &= ~(1u << outfit);

  return sm_match_frames (&without, cells, count, tally_pixel, &trial, progress, error);
}

static gint
count_drawn_targets (const SmMatching *matching, const GArray *targets, gint example)
{
  gint count = 0;

  for (guint i = 0; i < targets->len; i++)
    count += matching->examples->items[example].drawn[g_array_index (targets, gint, i)];

  return count;
}

/* Up to @most targets in which @example is drawn, spread evenly. Returns how many. */
static gint
sample_targets (const SmMatching *matching,
                const GArray     *targets,
                gint              example,
                gint              most,
                gint             *cells)
{
  gint drawn = count_drawn_targets (matching, targets, example);
  gint count = MIN (most, drawn), seen = 0, picked = 0;

  for (guint i = 0; i < targets->len; i++)
    {
      gint cell = g_array_index (targets, gint, i);

      seen += matching->examples->items[example].drawn[cell];
      if (picked < count && (2 * picked + 1) * drawn < 2 * count * seen)
        cells[picked++] = cell;
    }

  return picked;
}

/* Sets @mapped to whether the other examples' map gives @outfit in all but a few frames. */
static gboolean
check_mapped (const SmMatching *matching,
              const GArray     *targets,
              gint              outfit,
              gboolean         *mapped,
              const SmProgress *progress,
              GError          **error)
{
  Tally tallies[TRUST_FRAMES] = { 0 };
  gint  cells[TRUST_FRAMES];
  gint  count = sample_targets (matching, targets, outfit, TRUST_FRAMES, cells);
  gint  spare = (gint) (PATCH_SHARE * count);

  for (gint done = 0; done < count && spare >= 0; done += 2)
    {
      if (! leave_out (matching, outfit, cells + done, MIN (2, count - done), tallies + done,
                       progress, error))
        return FALSE;
      for (gint i = done; i < MIN (done + 2, count); i++)
        spare -= (gdouble) tallies[i].equal < MAPPED_SHARE * (gdouble) tallies[i].covered;
    }
  *mapped = spare >= 0;

  return TRUE;
}

gboolean
sm_trial_find_trusted (SmMatching       *matching,
                       const GArray     *targets,
                       const SmProgress *progress,
                       GError          **error)
{
  const SmExamples *examples = matching->examples;

  for (gint i = 1; i < examples->count; i++)
    {
      SmProgressPart part;
      gboolean       trusted =
          examples->items[i].corrected ||
          count_drawn_targets (matching, targets, i) <= MAX (PATCH_SHARE * targets->len, 1);

      if (! trusted &&
          ! check_mapped (matching, targets, i, &trusted,
                          sm_progress_part (&part, progress, (gdouble) i / examples->count, 0),
                          error))
        return FALSE;
      if (trusted && ! sm_matching_trust (matching, i, error))
        return FALSE;
    }

  return TRUE;
}

/* The topmost of the outfits with the most frames; one that a map made would flatter it. */
static gint
choose_left_out (const SmMatching *matching, const GArray *targets)
{
  gint chosen = 0, best = 0;

  for (gint i = 1; i < matching->examples->count; i++)
    {
      gint frames = count_drawn_targets (matching, targets, i);
      gint merit =
          frames > 0 && ! (matching->trusted >> i & 1) ? SM_MAX_LEARN_FRAMES + frames : frames;

      if (merit > 0 && merit >= best && ! matching->examples->items[i].corrected)
        {
          chosen = i;
          best = merit;
        }
    }

  return chosen;
}

gboolean
sm_trial_score_left_out (const SmMatching *matching,
                         const GArray     *targets,
                         SmReport         *report,
                         const SmProgress *progress,
                         GError          **error)
{
  gint   outfit = choose_left_out (matching, targets);
  Tally  tallies[SCORE_FRAMES] = { 0 };
  gint   cells[SCORE_FRAMES];
  gint   count = sample_targets (matching, targets, outfit, SCORE_FRAMES, cells);
  gint64 equal = 0, covered = 0;

  if (outfit == 0)
    {
      if (matching->examples->count > 1)
        sm_report_note (report, _ ("The map could not be tested. That needs an outfit which is "
                                   "also drawn in frames other than the key frames."));
      return TRUE;
    }

  if (! leave_out (matching, outfit, cells, count, tallies, progress, error))
    return FALSE;

  for (gint i = 0; i < count; i++)
    {
      equal += tallies[i].equal;
      covered += tallies[i].covered;
    }
  sm_report_note (
      report,
      ngettext ("Left out as a test, “%s” is predicted exactly in %.0f%% of its pixels, "
                "over %d frame.",
                "Left out as a test, “%s” is predicted exactly in %.0f%% of its pixels, "
                "over %d frames.",
                count),
      matching->examples->items[outfit].name, 100.0 * (gdouble) equal / (gdouble) covered, count);

  return TRUE;
}

gboolean
sm_trial_retrace_keys (const SmMatching *matching,
                       gboolean          mirror,
                       SmOriginalFunc    func,
                       gpointer          pieced,
                       gpointer          pasted,
                       const SmProgress *progress,
                       GError          **error)
{
  g_autoptr (GArray) keys = sm_kinship_list_keys (matching->kinship);
  guint              count = keys->len > 1 ? MIN (keys->len, RETRACED_KEYS) : 0;
  SmExamples         only_keys = *matching->examples;

  only_keys.frames = keys;
  for (guint i = 0; i < count; i++)
    {
      guint                 index = i * keys->len / count;
      const gint           *cell = &g_array_index (keys, gint, index);
      g_autoptr (GArray)    others = g_array_remove_index (g_array_copy (keys), index);
      g_autoptr (SmKinship) kinship =
          sm_kinship_new (&only_keys, matching->extras, others, 0, mirror, NULL, error);
      SmMatching piecing = { &only_keys, kinship, matching->extras, .wanted = 1 };
      SmMatching pasting = piecing;

      pasting.pastes = TRUE;
      if (! kinship || ! sm_progress_step (progress, (gdouble) i / count, error) ||
          ! sm_match_frames (&piecing, cell, 1, func, pieced, NULL, error) ||
          ! sm_match_frames (&pasting, cell, 1, func, pasted, NULL, error))
        return FALSE;
    }

  return TRUE;
}
