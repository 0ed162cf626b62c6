/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/learn.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/learn/key-list.h"
#include "core/paint/learn/match.h"
#include "core/plan/gradient.h"
#include "core/plan/options.h"

/* Frames that are matched at once, each of which takes up to 50 MB. */
#define BATCH 8

/* Frames on which an outfit is tried to see whether a map made it, and to score it left out. */
#define TRUST_FRAMES 5
#define SCORE_FRAMES 24

/* An outfit that a map made comes back this exactly in most frames. Of the drawn ones that were
 * tried, a hood came closest, with 95%. */
#define MAPPED_SHARE 0.97

/* An outfit with no more than this share of the frames besides the keys is a correction to them. */
#define PATCH_SHARE 0.25

/* The shares of the time that the steps take. */
#define KINSHIP_TIME 0.15
#define TRUST_TIME   0.05
#define SCORE_TIME   0.15

static const guint8 unsure_color[] = { 255, 0, 255, 255 };

/* Of the pixels that an outfit or its prediction covers, those that are equal. */
typedef struct
{
  gint64 equal[SM_MAX_EXAMPLES];
  gint64 covered[SM_MAX_EXAMPLES];
} Tally;

typedef struct
{
  const SmExamples *examples;
  const SmKinship  *kinship;
  SmLearned        *learned;
  SmRaster         *gradient; /* the map in which every pixel shows itself */
  GArray           *targets;  /* of gint: the frames that are not keys */
} Learning;

/* Matches some frames, to fill either the map or a tally for each. */
typedef struct
{
  const Learning *learning;
  SmTrust         trust;
  const gint     *cells;
  Tally          *tallies;
} Round;

static SmColor
sheet_color (const SmExamples *examples, gint example, gint x, gint y)
{
  SmRect whole = { 0, 0, examples->sheet.width, examples->sheet.height };

  return sm_example_color (&examples->items[example], &whole, x, y);
}

static void
write_pixel (const Learning *learning, gint x, gint y, const SmOriginal *original)
{
  SmRaster *map = learning->learned->map;

  if (original->x >= 0)
    memcpy (sm_raster_at (map, x, y), sm_raster_at (learning->gradient, original->x, original->y),
            sm_depth_pixel_size (map->depth));
  if (original->unsure)
    memcpy (sm_raster_at (learning->learned->unsure, x, y), unsure_color, sizeof unsure_color);
}

static void
tally_pixel (Tally *tally, const SmExamples *examples, gint x, gint y, const SmOriginal *original)
{
  for (gint i = 1; i < examples->count; i++)
    {
      SmColor drawn = sheet_color (examples, i, x, y);
      SmColor predicted = sheet_color (examples, i, original->x, original->y);

      tally->covered[i] += drawn || predicted;
      tally->equal[i] += drawn && drawn == predicted;
    }
}

static void
match_one (gint index, gpointer data)
{
  const Round           *round = data;
  const SmExamples      *examples = round->learning->examples;
  SmRect                 cell = sm_grid_frame (&examples->sheet, round->cells[index], 1);
  g_autofree SmOriginal *originals =
      sm_match_frame (examples, round->learning->kinship, round->cells[index], round->trust);
  const SmOriginal *original = originals;

  for (gint y = cell.y; y < cell.y + cell.height; y++)
    for (gint x = cell.x; x < cell.x + cell.width; x++, original++)
      if (round->tallies)
        tally_pixel (&round->tallies[index], examples, x, y, original);
      else
        write_pixel (round->learning, x, y, original);
}

static gboolean
play (Round round, gint count, const SmProgress *progress, GError **error)
{
  for (gint done = 0; done < count; done += BATCH)
    {
      Round batch = round;

      if (! sm_progress_step (progress, (gdouble) done / count, error))
        return FALSE;

      batch.cells += done;
      batch.tallies = round.tallies ? round.tallies + done : NULL;
      sm_parallel_for (MIN (BATCH, count - done), match_one, &batch);
    }

  return TRUE;
}

static gint
count_drawn_targets (const Learning *learning, gint example)
{
  gint count = 0;

  for (guint i = 0; i < learning->targets->len; i++)
    count += learning->examples->items[example].drawn[g_array_index (learning->targets, gint, i)];

  return count;
}

/* Up to @most targets in which @example is drawn, spread evenly. Returns how many. */
static gint
sample_targets (const Learning *learning, gint example, gint most, gint *cells)
{
  gint drawn = count_drawn_targets (learning, example);
  gint count = MIN (most, drawn), seen = 0, picked = 0;

  for (guint i = 0; i < learning->targets->len; i++)
    {
      gint cell = g_array_index (learning->targets, gint, i);

      seen += learning->examples->items[example].drawn[cell];
      if (picked < count && (2 * picked + 1) * drawn < 2 * count * seen)
        cells[picked++] = cell;
    }

  return picked;
}

/* A correction need not be announced: it shows as an outfit that has few frames but the keys, or
 * one that a map explains nearly everywhere. */
static gboolean
find_trusted (const Learning *learning, SmTrust *trust, const SmProgress *progress, GError **error)
{
  const SmExamples *examples = learning->examples;
  Tally             tallies[TRUST_FRAMES] = { 0 };
  gint              cells[TRUST_FRAMES];
  gint count = examples->count > 1 ? sample_targets (learning, 0, TRUST_FRAMES, cells) : 0;

  if (! play ((Round) { .learning = learning, .trust = *trust, .cells = cells, .tallies = tallies },
              count, progress, error))
    return FALSE;

  for (gint i = 1; i < examples->count; i++)
    {
      gint explained = 0;

      for (gint j = 0; j < count; j++)
        explained +=
            examples->items[i].drawn[cells[j]] &&
            (gdouble) tallies[j].equal[i] >= MAPPED_SHARE * (gdouble) tallies[j].covered[i];
      if (examples->items[i].corrected || 2 * explained > count ||
          count_drawn_targets (learning, i) <= MAX (PATCH_SHARE * learning->targets->len, 1))
        trust->trusted |= 1u << i;
    }

  return TRUE;
}

/* The topmost of the outfits with the most frames; one that a map made would flatter it. */
static gint
choose_left_out (const Learning *learning, guint trusted)
{
  gint chosen = 0, best = 0;

  for (gint i = 1; i < learning->examples->count; i++)
    {
      gint frames = count_drawn_targets (learning, i);
      gint merit = frames > 0 && ! (trusted >> i & 1) ? SM_MAX_LEARN_FRAMES + frames : frames;

      if (merit > 0 && merit >= best && ! learning->examples->items[i].corrected)
        {
          chosen = i;
          best = merit;
        }
    }

  return chosen;
}

static gboolean
score_left_out (const Learning   *learning,
                SmTrust           trust,
                SmReport         *report,
                const SmProgress *progress,
                GError          **error)
{
  gint   outfit = choose_left_out (learning, trust.trusted);
  Tally  tallies[SCORE_FRAMES] = { 0 };
  gint   cells[SCORE_FRAMES];
  gint   count = sample_targets (learning, outfit, SCORE_FRAMES, cells);
  gint64 equal = 0, covered = 0;

  if (outfit == 0)
    {
      if (learning->examples->count > 1)
        sm_report_note (report, _ ("No outfit could be left out as a test: that takes one that is "
                                   "drawn in frames besides the keys."));
      return TRUE;
    }

  trust.wanted &= ~(1u << outfit);
  if (! play ((Round) { .learning = learning, .trust = trust, .cells = cells, .tallies = tallies },
              count, progress, error))
    return FALSE;

  for (gint i = 0; i < count; i++)
    {
      equal += tallies[i].equal[outfit];
      covered += tallies[i].covered[outfit];
    }
  sm_report_note (
      report,
      ngettext ("Left out as a test, “%s” is predicted exactly in %.0f%% of its pixels, "
                "over %d frame.",
                "Left out as a test, “%s” is predicted exactly in %.0f%% of its pixels, "
                "over %d frames.",
                count),
      learning->examples->items[outfit].name, 100.0 * (gdouble) equal / (gdouble) covered, count);

  return TRUE;
}

/* The value that shows a place in a key where nothing is drawn, as far out as possible, or NULL. */
static const guint8 *
find_background (const Learning *learning, const GArray *keys)
{
  const SmExamples *examples = learning->examples;

  for (guint i = 0; i < keys->len; i++)
    {
      SmRect cell = sm_grid_frame (&examples->sheet, g_array_index (keys, gint, i), 1);

      for (gint j = 0; j < cell.width * cell.height; j++)
        {
          gint    x = cell.x + j % cell.width, y = cell.y + j / cell.width;
          SmColor drawn = 0;

          for (gint example = 0; example < examples->count; example++)
            drawn |= sheet_color (examples, example, x, y);
          if (! drawn)
            return sm_raster_at (learning->gradient, x, y);
        }
    }

  return NULL;
}

/* Keys show themselves. On a background color, what nothing else covers shows that color. */
static void
start_map (const Learning *learning, const GArray *keys)
{
  SmRaster     *map = learning->learned->map;
  gsize         size = sm_depth_pixel_size (map->depth);
  const guint8 *blank =
      learning->examples->items[0].solid ? find_background (learning, keys) : NULL;

  for (gsize at = 0; blank && at < sm_raster_size (map); at += size)
    memcpy (map->data + at, blank, size);

  for (guint i = 0; i < keys->len; i++)
    {
      SmRect cell = sm_grid_frame (&learning->examples->sheet, g_array_index (keys, gint, i), 1);

      for (gint y = cell.y; y < cell.y + cell.height; y++)
        memcpy (sm_raster_at (map, cell.x, y), sm_raster_at (learning->gradient, cell.x, y),
                cell.width * size);
    }
}

/* Rows that end in empty cells are animations of their own. */
static void
add_row_clips (SmRecord *record, const SmExamples *examples)
{
  const guint8 *drawn = examples->items[0].drawn;
  gint          columns = examples->sheet.width / examples->sheet.frame_width;

  for (gint row = 0; row * columns < examples->sheet.frame_count; row++)
    {
      g_autofree gchar *name = g_strdup_printf (_ ("Row %d"), row + 1);
      gint              first = row * columns, end = first + columns;

      while (first < end && ! drawn[first])
        first++;
      while (first < end && ! drawn[end - 1])
        end--;
      if (first < end)
        sm_record_add_clip (record, name, 0, TRUE, end - first, first, 0);
    }
}

static SmRecord *
describe (const SmExamples *examples, const GArray *keys, SmDepth depth)
{
  SmRecord *record = sm_record_new (&examples->sheet);

  record->sheet.supersample = 1;
  record->sheet.scaled = depth != SM_DEPTH_U8;
  record->encoding = depth == SM_DEPTH_U8 ? SM_ENCODING_TEXEL : SM_ENCODING_SCALED;
  record->skin_width = examples->sheet.width;
  record->skin_height = examples->sheet.height;
  record->whole_texels = TRUE;
  record->never_stretch = TRUE;
  g_array_append_vals (record->key_frames, keys->data, keys->len);
  if ((gint) examples->frames->len < examples->sheet.frame_count)
    add_row_clips (record, examples);

  return record;
}

static void
report_result (const Learning *learning, SmReport *report)
{
  const SmExamples *examples = learning->examples;
  const SmLearned  *learned = learning->learned;
  const SmSheet    *sheet = &examples->sheet;
  gint              columns = sheet->width / sheet->frame_width;
  gint64            drawn = 0, unsure = 0;

  for (guint i = 0; i < learning->targets->len; i++)
    {
      SmRect cell = sm_grid_frame (sheet, g_array_index (learning->targets, gint, i), 1);

      for (gint y = cell.y; y < cell.y + cell.height; y++)
        for (gint x = cell.x; x < cell.x + cell.width; x++)
          if (sheet_color (examples, 0, x, y))
            {
              drawn++;
              unsure += *(const guint8 *) sm_raster_at (learned->unsure, x, y) != 0;
            }
    }

  if (drawn > 0)
    sm_report_note (report, _ ("Unsure of %.0f%% of the body in the other frames."),
                    100.0 * (gdouble) unsure / (gdouble) drawn);
  if (learned->next_key >= 0)
    sm_report_note (report, _ ("Frame %d (row %d, column %d) would help most as a further key."),
                    learned->next_key, learned->next_key / columns + 1,
                    learned->next_key % columns + 1);
}

static gboolean
check_choice (const SmExamples *examples, gint count, GError **error)
{
  gint first = g_array_index (examples->frames, gint, 0);

  if (count > (gint) examples->frames->len)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("%d key frames are too many: “%s” has %d frames. Ask for fewer."), count,
                    examples->items[0].name, (gint) examples->frames->len);

  for (guint i = 0; i < examples->frames->len; i++)
    if (! sm_examples_find_too_small (examples, g_array_index (examples->frames, gint, i)))
      return TRUE;

  return sm_fail (
      error, SM_ERROR_INPUT,
      _ ("“%s” is too small to hold any frame. Leave it out, or correct the frame size."),
      sm_examples_find_too_small (examples, first)->name);
}

GArray *
sm_learn_check (const SmExamples *examples, const SmLearnOptions *options, GError **error)
{
  g_autoptr (GArray) keys = sm_key_list_parse (options->key_frames, examples, error);

  if (keys && keys->len == 0 && ! check_choice (examples, options->key_count, error))
    return NULL;

  return g_steal_pointer (&keys);
}

static GArray *
list_targets (const SmExamples *examples, const GArray *keys)
{
  GArray *targets = g_array_new (FALSE, FALSE, sizeof (gint));

  for (guint i = 0, key = 0; i < examples->frames->len; i++)
    if (key < keys->len &&
        g_array_index (keys, gint, key) == g_array_index (examples->frames, gint, i))
      key++;
    else
      g_array_append_val (targets, g_array_index (examples->frames, gint, i));

  return targets;
}

static gboolean
fill_map (const Learning *learning, SmReport *report, const SmProgress *progress, GError **error)
{
  Round          round = { .learning = learning, .trust = { .wanted = G_MAXUINT } };
  gdouble        start = KINSHIP_TIME + TRUST_TIME + SCORE_TIME;
  SmProgressPart part;

  round.cells = &g_array_index (learning->targets, gint, 0);

  return find_trusted (learning, &round.trust,
                       sm_progress_part (&part, progress, KINSHIP_TIME, TRUST_TIME), error) &&
         score_left_out (learning, round.trust, report,
                         sm_progress_part (&part, progress, start - SCORE_TIME, SCORE_TIME),
                         error) &&
         play (round, (gint) learning->targets->len,
               sm_progress_part (&part, progress, start, 1 - start), error);
}

gboolean
sm_learn (SmLearned            *learned,
          const SmExamples     *examples,
          const SmLearnOptions *options,
          SmReport             *report,
          const SmProgress     *progress,
          GError              **error)
{
  const SmSheet *sheet = &examples->sheet;
  SmDepth depth = MAX (sheet->width, sheet->height) <= SM_CODE_RANGE ? SM_DEPTH_U8 : SM_DEPTH_U16;
  g_autoptr (GArray)    given = sm_learn_check (examples, options, error);
  g_autoptr (GArray)    keys = NULL;
  g_autoptr (GArray)    targets = NULL;
  g_autoptr (SmKinship) kinship = NULL;
  g_autoptr (SmRaster)  gradient = NULL;
  g_autofree gchar     *list = NULL;
  g_autofree gchar     *found = sm_examples_describe (examples);
  SmProgressPart        part;
  Learning              learning = { .examples = examples, .learned = learned };

  if (! given)
    return FALSE;

  learning.kinship = kinship =
      sm_kinship_new (examples, given, given->len ? 0 : options->key_count, options->mirror,
                      sm_progress_part (&part, progress, 0, KINSHIP_TIME), error);
  learning.gradient = gradient =
      kinship ? sm_raster_new (sheet->width, sheet->height, depth, error) : NULL;
  learned->map = gradient ? sm_raster_new (sheet->width, sheet->height, depth, error) : NULL;
  learned->unsure =
      learned->map ? sm_raster_new (sheet->width, sheet->height, SM_DEPTH_U8, error) : NULL;
  if (! learned->unsure)
    return FALSE;

  keys = sm_kinship_list_keys (kinship);
  list = sm_key_list_to_string (keys);
  learning.targets = targets = list_targets (examples, keys);
  learned->record = describe (examples, keys, depth);
  learned->next_key = sm_kinship_next_key (kinship);
  sm_report_note (report, "%s", found);
  sm_report_note (report, _ ("Key frames: %s."), list);

  sm_gradient_fill (gradient, 0, sheet->height, SM_ORIGIN_TOP_LEFT);
  start_map (&learning, keys);
  if (targets->len > 0 && ! fill_map (&learning, report, progress, error))
    return FALSE;

  report_result (&learning, report);

  return TRUE;
}

void
sm_learned_clear (SmLearned *learned)
{
  g_clear_pointer (&learned->map, sm_raster_unref);
  g_clear_pointer (&learned->record, sm_record_unref);
  g_clear_pointer (&learned->unsure, sm_raster_unref);
}
