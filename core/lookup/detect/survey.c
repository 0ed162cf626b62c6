/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/detect/survey.h"

#include "core/base/srgb.h"

/* Some twenty frames of a character at 128 pixels. */
#define MAX_BLOCKS 192

/* One block-high row of the map, surveyed on its own and then merged. */
typedef struct
{
  SmSurvey       *total;
  GMutex         *lock;
  const SmSource *map;
  gint            top;
  guint32         salt;
} Strip;

static void
clear_block (gpointer block)
{
  sm_raster_unref (((SmSurveyBlock *) block)->pixels);
}

SmSurvey *
sm_survey_new (void)
{
  SmSurvey *survey = g_new0 (SmSurvey, 1);

  survey->stored.exact = survey->encoded.exact = TRUE;
  survey->blocks = g_array_new (FALSE, FALSE, sizeof (SmSurveyBlock));
  g_array_set_clear_func (survey->blocks, clear_block);

  return survey;
}

void
sm_survey_free (SmSurvey *survey)
{
  g_array_unref (survey->blocks);
  g_free (survey);
}

static inline void
count_codes (SmLevels *levels, const guint8 *codes, gint repeats)
{
  gboolean covered = codes[2] > SM_DITHER_REACH;

  levels->blue[codes[2]] += repeats;
  levels->coordinate[covered][0][codes[0]] += repeats;
  levels->coordinate[covered][1][codes[1]] += repeats;
}

/* Whether @value is @level as 16 bits or a half float would hold it. */
static gboolean
is_level (gfloat value, gfloat level)
{
  guint32 bits;

  memcpy (&bits, &value, sizeof bits);

  return fabsf (value - level) <= MAX (0.6f / G_MAXUINT16, (bits & 0x1fff) == 0 ? value / 1024 : 0);
}

static void
count_values (SmLevels *levels, const gfloat *rgba, gboolean encode, gint repeats)
{
  guint8 codes[3];

  for (gint c = 0; c < 3; c++)
    {
      codes[c] = sm_round (255 * sm_saturate (encode ? sm_srgb_encode (rgba[c]) : rgba[c]));
      if (! levels->exact)
        continue;

      levels->exact =
          is_level (rgba[c], encode ? sm_srgb_decode (codes[c] / 255.0f) : codes[c] / 255.0f);
      levels->telling |= c < 2 && codes[c] % (255 / 5) != 0 && codes[c] % (255 / 3) != 0;
    }
  count_codes (levels, codes, repeats);
}

/* Counts a run of equal pixels, and returns whether they are more than background. */
static gboolean
count_run (SmSurvey *survey, const SmSource *map, gint x, gint y, gint repeats)
{
  gfloat rgba[4];

  sm_source_get (map, x, y, 1, rgba);
  if (! (rgba[3] > 0))
    return FALSE;

  count_values (&survey->stored, rgba, FALSE, repeats);
  if (survey->encoded.exact)
    count_values (&survey->encoded, rgba, TRUE, repeats);
  survey->colorful |= rgba[0] != rgba[1] || rgba[1] != rgba[2];
  survey->has_blue |= rgba[2] > (SM_DITHER_REACH + 0.5f) / 255;

  return rgba[0] + rgba[1] + rgba[2] > 0;
}

static gboolean
count_deep_row (SmSurvey *survey, const SmSource *map, const SmRect *block, gint y)
{
  const guint8 *row = sm_source_at (map, block->x, y);
  gsize         size = sm_depth_pixel_size (map->depth);
  gboolean      occupied = FALSE;

  for (gint x = 0, end = 1; x < block->width; x = end++)
    {
      while (end < block->width && memcmp (row + x * size, row + end * size, size) == 0)
        end++;
      occupied |= count_run (survey, map, block->x + x, y, end - x);
    }

  return occupied;
}

/* The same for 8 bits, where this pass is a large part of a whole classic lookup. */
static gboolean
count_byte_row (SmSurvey *survey, const guint8 *codes, gint width)
{
  guint any = 0, blue = 0, color = 0;
  gint  repeats = memcmp (codes, codes + 4, 4 * (width - 1)) == 0 ? width : 1;

  for (const guint8 *end = codes + 4 * width; codes < end; codes += 4 * repeats)
    {
      guint8 pixel[] = { codes[0], codes[1], codes[2] };

      if (codes[3] == 0)
        {
          survey->hidden_blue[MIN (codes[2], 2)] += repeats;
          continue;
        }

      count_codes (&survey->stored, pixel, repeats);
      any |= pixel[0] | pixel[1];
      blue |= pixel[2];
      color |= (pixel[0] ^ pixel[1]) | (pixel[1] ^ pixel[2]);
    }

  survey->colorful |= color != 0;
  survey->has_blue |= blue > SM_DITHER_REACH;

  return (any | blue) > SM_DITHER_REACH;
}

static guint32
scramble (guint32 value)
{
  value = (value ^ (value >> 16)) * 0x7feb352dU;
  value = (value ^ (value >> 15)) * 0x846ca68bU;

  return value ^ (value >> 16);
}

/* Keeps the blocks of the lowest ranks in order, so that threads cannot change the sample. */
static void
offer_block (const Strip *strip, const SmRect *rect)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (strip->lock);
  GArray                  *blocks = strip->total->blocks;
  SmSurveyBlock            block = { scramble (strip->salt + (rect->y / SM_SURVEY_BLOCK << 16) +
                                               rect->x / SM_SURVEY_BLOCK) };
  guint                    position = blocks->len;

  while (position > 0 && g_array_index (blocks, SmSurveyBlock, position - 1).rank > block.rank)
    position--;
  if (position == MAX_BLOCKS)
    return;

  block.pixels = sm_raster_crop (
      strip->map->pixels,
      &(SmRect) { rect->x, rect->y - strip->map->top, rect->width, rect->height }, NULL);
  if (block.pixels)
    g_array_insert_val (blocks, position, block);
  if (blocks->len > MAX_BLOCKS)
    g_array_set_size (blocks, MAX_BLOCKS);
}

static void
merge_levels (SmLevels *total, const SmLevels *part)
{
  for (gint code = 0; code < 256; code++)
    {
      total->blue[code] += part->blue[code];
      for (gint i = 0; i < 4; i++)
        total->coordinate[i / 2][i % 2][code] += part->coordinate[i / 2][i % 2][code];
    }
  total->exact &= part->exact;
  total->telling |= part->telling;
}

static void
survey_blocks (gint index, gpointer data)
{
  const Strip         *strip = data;
  const SmSource      *map = strip->map;
  g_autoptr (SmSurvey) part = sm_survey_new ();
  SmRect               block = { 0, strip->top + index * SM_SURVEY_BLOCK };

  block.height = MIN (SM_SURVEY_BLOCK, map->height - block.y);
  for (; block.x < map->width; block.x += SM_SURVEY_BLOCK)
    {
      gboolean occupied = FALSE;

      block.width = MIN (SM_SURVEY_BLOCK, map->width - block.x);
      for (gint y = block.y; y < block.y + block.height; y++)
        occupied |= map->depth == SM_DEPTH_U8
                        ? count_byte_row (part, sm_source_at (map, block.x, y), block.width)
                        : count_deep_row (part, map, &block, y);
      if (occupied)
        offer_block (strip, &block);
    }

  g_mutex_lock (strip->lock);
  merge_levels (&strip->total->stored, &part->stored);
  merge_levels (&strip->total->encoded, map->depth == SM_DEPTH_U8 ? &part->stored : &part->encoded);
  for (gsize i = 0; i < G_N_ELEMENTS (part->hidden_blue); i++)
    strip->total->hidden_blue[i] += part->hidden_blue[i];
  strip->total->colorful |= part->colorful;
  strip->total->has_blue |= part->has_blue;
  g_mutex_unlock (strip->lock);
}

gboolean
sm_survey_add (SmSurvey *survey, SmSource *map, const SmProgress *progress, GError **error)
{
  g_auto (GMutex) lock;
  Strip           strip = { survey, &lock, map, .salt = scramble (survey->pixels) };
  gint            rows = sm_source_strip_rows (map);

  g_mutex_init (&lock);
  survey->depth = MAX (survey->depth, map->depth);
  survey->pixels += (guint64) map->width * map->height;

  for (; strip.top < map->height; strip.top += rows)
    {
      if (! sm_progress_step (progress, (gdouble) strip.top / map->height, error) ||
          ! sm_source_fetch (map, strip.top, strip.top + rows, error))
        return FALSE;

      sm_parallel_for ((MIN (rows, map->height - strip.top) - 1) / SM_SURVEY_BLOCK + 1,
                       survey_blocks, &strip);
    }

  return TRUE;
}

guint64
sm_levels_sum (const guint64 *levels, gint first, gint last)
{
  guint64 sum = 0;

  for (gint code = first; code <= last; code++)
    sum += levels[code];

  return sum;
}

gint
sm_levels_highest (const guint64 *levels, gdouble ignored_share)
{
  gdouble ignored = ignored_share * sm_levels_sum (levels, 0, 255);
  gint    code = 255;

  for (guint64 passed = levels[code]; code > 0 && passed <= ignored; passed += levels[code])
    code--;

  return code;
}
