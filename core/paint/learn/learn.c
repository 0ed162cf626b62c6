/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/learn.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/lookup/gradient.h"
#include "core/paint/learn/key-list.h"
#include "core/paint/learn/match.h"

/* The shares of the time that the steps take. */
#define KINSHIP_TIME 0.15
#define TRUST_TIME   0.08
#define SCORE_TIME   0.15
#define PASTE_TIME   0.2

static const guint8 unsure_color[] = { 255, 0, 255, 255 };

typedef struct
{
  const SmExamples *examples;
  const SmKinship  *kinship;
  SmExtras          extras;
  SmLearned        *learned;
  SmRaster         *gradient; /* the map in which every pixel shows itself */
  GArray           *targets;  /* of gint: the frames that are not keys */
  gint             *unmet;    /* for each target, the pixels of a correction that no key can give */
} Learning;

typedef struct
{
  const SmRaster *gradient;
  SmRaster       *map;
} Writing;

static void
write_origin (gint frame, gint x, gint y, const SmOriginal *original, gpointer data)
{
  const Writing *writing = data;

  if (original->x >= 0)
    memcpy (sm_raster_at (writing->map, x, y),
            sm_raster_at (writing->gradient, original->x, original->y),
            sm_depth_pixel_size (writing->map->depth));
}

static void
write_pixel (gint frame, gint x, gint y, const SmOriginal *original, gpointer data)
{
  const Learning *learning = data;

  write_origin (frame, x, y, original, &(Writing) { learning->gradient, learning->learned->map });
  learning->unmet[frame] += original->unmet;
  if (original->unsure || original->unmet)
    memcpy (sm_raster_at (learning->learned->unsure, x, y), unsure_color, sizeof unsure_color);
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
            drawn |= sm_examples_color (examples, example, x, y);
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
      gint first = row * columns, end = first + columns;

      while (first < end && ! drawn[first])
        first++;
      while (first < end && ! drawn[end - 1])
        end--;
      if (first < end)
        {
          g_autofree gchar *name = g_strdup_printf (_ ("Frames %d-%d"), first, end - 1);

          sm_record_add_clip (record, name, 0, TRUE, end - first, first, 0);
        }
    }
}

static SmRecord *
describe (const SmExamples *examples, const GArray *keys, SmDepth depth)
{
  SmRecord *record = sm_record_new (&examples->sheet);

  record->sheet.supersample = 1;
  record->sheet.scaled = depth != SM_DEPTH_U8;
  record->addressing.encoding = depth == SM_DEPTH_U8 ? SM_ENCODING_TEXEL : SM_ENCODING_SCALED;
  record->addressing.skin_size[0] = examples->sheet.width;
  record->addressing.skin_size[1] = examples->sheet.height;
  record->addressing.whole_texels = TRUE;
  record->addressing.never_stretch = TRUE;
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
          if (sm_examples_color (examples, 0, x, y))
            {
              drawn++;
              unsure += *(const guint8 *) sm_raster_at (learned->unsure, x, y) != 0;
            }
    }

  if (drawn > 0)
    sm_report_note (report, _ ("The map is unsure of %.0f%% of the body in the other frames."),
                    100.0 * (gdouble) unsure / (gdouble) drawn);
  if (learned->next_key >= 0)
    sm_report_note (
        report,
        _ ("Frame %d (row %d, column %d, counted from 0) would help most as a further key."),
        learned->next_key, learned->next_key / columns, learned->next_key % columns);
}

/* A correction can only be made of what the keys have. */
static void
warn_of_new_colors (const Learning *learning, SmReport *report)
{
  for (guint i = 0; i < learning->targets->len; i++)
    if (learning->unmet[i] > 0)
      {
        sm_report_warn (report,
                        ngettext ("In frame %d, %d corrected pixel has a color that is on none of "
                                  "the outfit’s key frames. Make that frame a key to keep it.",
                                  "In frame %d, %d corrected pixels have colors that are on none "
                                  "of the outfit’s key frames. Make that frame a key to keep them.",
                                  learning->unmet[i]),
                        g_array_index (learning->targets, gint, i), learning->unmet[i]);
        return;
      }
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

GArray *
sm_learn_find_keys (const SmExamples     *examples,
                    const SmLearnOptions *options,
                    const SmProgress     *progress,
                    GError              **error)
{
  g_autoptr (GArray)    given = sm_learn_check (examples, options, error);
  g_autoptr (SmKinship) kinship = NULL;
  SmExtras              extras;

  if (! given || given->len > 0)
    return g_steal_pointer (&given);

  sm_extras_find (&extras, examples);
  kinship = sm_kinship_new (examples, &extras, given, options->key_count, options->mirror, progress,
                            error);

  return kinship ? sm_kinship_list_keys (kinship) : NULL;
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
fill_pasted (const Learning   *learning,
             SmMatching       *matching,
             gboolean          mirror,
             const SmProgress *progress,
             GError          **error)
{
  SmLearned      *learned = learning->learned;
  const SmRaster *map = learned->map;
  Writing         pasted = { learning->gradient }, retraced = { learning->gradient };
  SmProgressPart  part;

  learned->pasted = pasted.map = sm_raster_new (map->width, map->height, map->depth, error);
  learned->retraced = retraced.map =
      pasted.map ? sm_raster_new (map->width, map->height, map->depth, error) : NULL;
  matching->pastes = TRUE;

  return retraced.map &&
         sm_trial_retrace_keys (matching, mirror, write_origin, &retraced, &pasted,
                                sm_progress_part (&part, progress, 0, 0.5), error) &&
         sm_match_frames (matching, &g_array_index (learning->targets, gint, 0),
                          (gint) learning->targets->len, write_origin, &pasted,
                          sm_progress_part (&part, progress, 0.5, 0.5), error);
}

static gboolean
fill_map (Learning             *learning,
          const SmLearnOptions *options,
          SmReport             *report,
          const SmProgress     *progress,
          GError              **error)
{
  g_auto (SmMatching) matching = { learning->examples, learning->kinship, &learning->extras,
                                   .wanted = G_MAXUINT };
  const GArray       *targets = learning->targets;
  gdouble             start = KINSHIP_TIME + TRUST_TIME + SCORE_TIME;
  gdouble             end = options->pastes ? 1 - PASTE_TIME : 1;
  SmProgressPart      part;

  return sm_matching_stock_extras (&matching, error) &&
         sm_trial_find_trusted (&matching, targets,
                                sm_progress_part (&part, progress, KINSHIP_TIME, TRUST_TIME),
                                error) &&
         sm_trial_score_left_out (
             &matching, targets, report,
             sm_progress_part (&part, progress, start - SCORE_TIME, SCORE_TIME), error) &&
         sm_match_frames (&matching, &g_array_index (targets, gint, 0), (gint) targets->len,
                          write_pixel, learning,
                          sm_progress_part (&part, progress, start, end - start), error) &&
         (! options->pastes ||
          fill_pasted (learning, &matching, options->mirror,
                       sm_progress_part (&part, progress, end, 1 - end), error));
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
  g_autofree gint      *unmet = g_new0 (gint, examples->frames->len);
  g_autofree gchar     *found = sm_examples_describe (examples);
  SmProgressPart        part;
  Learning              learning = { .examples = examples, .learned = learned, .unmet = unmet };

  if (! given)
    return FALSE;

  sm_extras_find (&learning.extras, examples);
  learning.kinship = kinship =
      sm_kinship_new (examples, &learning.extras, given, given->len ? 0 : options->key_count,
                      options->mirror, sm_progress_part (&part, progress, 0, KINSHIP_TIME), error);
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
  if (targets->len > 0 && ! fill_map (&learning, options, report, progress, error))
    return FALSE;

  report_result (&learning, report);
  warn_of_new_colors (&learning, report);

  return TRUE;
}

void
sm_learned_clear (SmLearned *learned)
{
  g_clear_pointer (&learned->map, sm_raster_unref);
  g_clear_pointer (&learned->record, sm_record_unref);
  g_clear_pointer (&learned->unsure, sm_raster_unref);
  g_clear_pointer (&learned->pasted, sm_raster_unref);
  g_clear_pointer (&learned->retraced, sm_raster_unref);
}
