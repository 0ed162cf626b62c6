/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/drawn/grid-guess.h"

#include <math.h>

/* In pixels. Sheets in the wild stay well within these. */
#define MIN_PITCH   4
#define MAX_PITCH   1024
#define MAX_PADDING 32

/* A picture with fewer clear pixels than this share has no transparency to speak of. */
#define FEW_CLEAR 0.01

/* The least share of the picture, and of its rim, that a background takes. The rim is two pixels
 * deep, since the outer one may be a grid line. */
#define MIN_BACKGROUND 0.15
#define RIM            2

/* A pitch is rated by how much better the art matches itself when moved by it than by half of it,
 * from 0 to 1. Parts of one figure rate below the first, and rows of frames mostly above the
 * second. */
#define MIN_RATING  0.08
#define SURE_RATING 0.2

/* Sprites may touch, so a cut may sever this share of what an average line would. */
#define MAX_SEVERED 0.75

/* A pitch gives way to a whole fraction of it that has at least this share of its rating. */
#define FRACTION_SHARE 0.45

/* Of a brightness from 0 to 1020: less than the step between two shades of pixel art. */
#define LIKE_BRIGHTNESS 64

/* Rows for several directions may match each other badly. Cuts that sever less than this share
 * count for this much of a rating. */
#define CLEAN_CUT      0.15
#define CLEAN_CUT_GAIN 0.12

/* A frame that is more times as long as it is wide than this is probably several. */
#define MAX_SURE_SHAPE 2.2

#define MAX_CANDIDATES 8

/* Points that a layout scores along each axis. They only rank layouts that cut no art. */
#define POINTS_FOR_RATING      8.0
#define POINTS_FOR_EVEN_MARGIN 3.0
#define POINTS_FOR_OTHER_FIT   2.0
#define POINTS_FOR_16          3.0 /* a frame whose side is a multiple of 16 */
#define POINTS_FOR_ROUND       2.5 /* of 8 or 10 */
#define POINTS_FOR_TIGHT       1.0
#define POINTS_PER_PADDING     (-0.01)

typedef struct
{
  gint    pitch; /* 0 for a single cell */
  gdouble rating;
} Candidate;

/* The sheet as lines, which are its columns or its rows. */
typedef struct
{
  gint     length;      /* the number of lines */
  gint     words;       /* in each */
  guint64 *bits;        /* for each line, where something is drawn, and then where that is dark */
  gint    *covered;     /* how many of those bits are set */
  gint    *joined;      /* pixels that go on from the line before in a like color */
  guint8  *ruled;       /* the line is a grid line */
  gint     first, last; /* of those that have something */
  GArray  *candidates;
} Axis;

static guint32
read_rgba (const SmRaster *picture, gint x, gint y)
{
  const guint8 *pixel = sm_raster_at (picture, x, y);

  return pixel[3] == 0 ? 0 : (guint32) pixel[3] << 24 | pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

/* Runs of one color are counted at once, since most of a sheet is such runs. */
static GHashTable *
count_colors (const SmRaster *picture)
{
  GHashTable *counts = g_hash_table_new (NULL, NULL);

  for (gint y = 0; y < picture->height; y++)
    for (gint x = 0, end = 0; x < picture->width; x = end)
      {
        gpointer color = GUINT_TO_POINTER (read_rgba (picture, x, y));

        while (end < picture->width && read_rgba (picture, end, y) == GPOINTER_TO_UINT (color))
          end++;
        g_hash_table_insert (
            counts, color,
            GINT_TO_POINTER (GPOINTER_TO_INT (g_hash_table_lookup (counts, color)) + end - x));
      }

  return counts;
}

static gdouble
share_of_rim (const SmRaster *picture, guint32 color)
{
  gint count = 0, total = 0;

  for (gint y = 0; y < picture->height; y++)
    for (gint x = 0; x < picture->width; x++)
      if (MIN (MIN (x, picture->width - 1 - x), MIN (y, picture->height - 1 - y)) < RIM)
        {
          total++;
          count += read_rgba (picture, x, y) == color;
        }

  return (gdouble) count / MAX (total, 1);
}

gint32
sm_guess_background (const SmRaster *picture)
{
  g_autoptr (GHashTable) counts = count_colors (picture);
  gdouble                area = (gdouble) picture->width * picture->height;
  guint32                best = 0;
  gint                   most = 0;
  GHashTableIter         iter;
  gpointer               color, count;

  if (GPOINTER_TO_INT (g_hash_table_lookup (counts, NULL)) > FEW_CLEAR * area)
    return SM_NO_BACKGROUND;

  g_hash_table_iter_init (&iter, counts);
  while (g_hash_table_iter_next (&iter, &color, &count))
    if (GPOINTER_TO_INT (count) > MAX (most, MIN_BACKGROUND * area) &&
        GPOINTER_TO_UINT (color) >> 24 == G_MAXUINT8 &&
        share_of_rim (picture, GPOINTER_TO_UINT (color)) >= MIN_BACKGROUND)
      {
        best = GPOINTER_TO_UINT (color);
        most = GPOINTER_TO_INT (count);
      }

  return most > 0 && most < area ? (gint32) (best & 0xffffff) : SM_NO_BACKGROUND;
}

static void
axis_init (Axis *axis, gint length, gint breadth)
{
  *axis =
      (Axis) { .length = length, .words = 2 * ((breadth + 63) / 64), .first = length, .last = -1 };
  axis->bits = g_new0 (guint64, (gsize) length * axis->words);
  axis->covered = g_new0 (gint, length);
  axis->joined = g_new0 (gint, length);
  axis->ruled = g_new0 (guint8, length);
  axis->candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
}

static void
axis_clear (Axis *axis)
{
  g_free (axis->bits);
  g_free (axis->covered);
  g_free (axis->joined);
  g_free (axis->ruled);
  g_array_unref (axis->candidates);
}

/* The one color of a column (@along 0) or a row, or 0. */
static guint32
find_line_color (const SmRaster *sheet, gint along, gint line)
{
  guint32 color = read_rgba (sheet, along ? 0 : line, along ? line : 0);

  for (gint i = 1; color && i < (along ? sheet->width : sheet->height); i++)
    if (read_rgba (sheet, along ? i : line, along ? line : i) != color)
      return 0;

  return color;
}

/* Grid lines cross the whole sheet both ways, in one color. One way is enough for a color that the
 * art does not use. */
static void
find_grid_lines (const SmRaster *sheet, gint32 background, Axis axes[2])
{
  guint32  color = 0;
  gboolean found[2] = { FALSE, FALSE }, in_art = FALSE;

  for (gint along = 0; along < 2; along++)
    for (gint i = 0; i < axes[along].length; i++)
      {
        guint32 own = find_line_color (sheet, along, i);

        if (own && (gint32) (own & 0xffffff) != background && (! color || own == color))
          {
            color = own;
            found[along] = axes[along].ruled[i] = TRUE;
          }
      }

  for (gint y = 0; color && y < sheet->height; y++)
    for (gint x = 0; x < sheet->width; x++)
      in_art |= read_rgba (sheet, x, y) == color && ! axes[0].ruled[x] && ! axes[1].ruled[y];

  for (gint along = 0; in_art && ! (found[0] && found[1]) && along < 2; along++)
    memset (axes[along].ruled, 0, axes[along].length);
}

static gint
count_shared (const Axis *axis, gint a, gint b)
{
  const guint64 *first = axis->bits + (gsize) a * axis->words,
                *second = axis->bits + (gsize) b * axis->words;
  gint count = 0;

  for (gint i = 0; axis->covered[a] && axis->covered[b] && i < axis->words; i++)
    if (first[i] & second[i])
      count += __builtin_popcountll (first[i] & second[i]);

  return count;
}

static void
mark (Axis *axis, gint line, gint place, gboolean is_dark)
{
  for (gint plane = 0; plane <= is_dark; plane++)
    {
      axis->bits[(gsize) line * axis->words + plane * axis->words / 2 + place / 64] |=
          G_GUINT64_CONSTANT (1) << place % 64;
      axis->covered[line]++;
    }
  axis->first = MIN (axis->first, line);
  axis->last = MAX (axis->last, line);
}

static gint
get_brightness (const guint8 *pixel)
{
  return pixel[0] + 2 * pixel[1] + pixel[2];
}

static gdouble
find_mean_brightness (const SmRaster *sheet, gint32 background)
{
  gint64 sum = 0, count = 0;

  for (gsize i = 0; i < sm_raster_size (sheet); i += 4)
    if (sm_pixel_is_drawn (sheet->data + i, background))
      {
        sum += get_brightness (sheet->data + i);
        count++;
      }

  return (gdouble) sum / MAX (count, 1);
}

static gboolean
goes_on (const guint8 *pixel, const guint8 *before, gint32 background)
{
  return sm_pixel_is_drawn (before, background) &&
         ABS (get_brightness (pixel) - get_brightness (before)) <= LIKE_BRIGHTNESS;
}

static void
read_sheet (const SmRaster *sheet, gint32 background, Axis axes[2])
{
  gdouble mean = find_mean_brightness (sheet, background);

  axis_init (&axes[0], sheet->width, sheet->height);
  axis_init (&axes[1], sheet->height, sheet->width);
  find_grid_lines (sheet, background, axes);

  for (gint y = 0; y < sheet->height; y++)
    for (gint x = 0; x < sheet->width; x++)
      {
        const guint8 *pixel = sm_raster_at (sheet, x, y);

        if (! sm_pixel_is_drawn (pixel, background) || axes[0].ruled[x] || axes[1].ruled[y])
          continue;

        mark (&axes[0], x, y, get_brightness (pixel) < mean);
        mark (&axes[1], y, x, get_brightness (pixel) < mean);
        axes[0].joined[x] +=
            x > 0 && ! axes[0].ruled[x - 1] && goes_on (pixel, pixel - 4, background);
        axes[1].joined[y] += y > 0 && ! axes[1].ruled[y - 1] &&
                             goes_on (pixel, pixel - sm_raster_stride (sheet), background);
      }
}

/* How well the art matches itself when it is moved by @shift, from 0 to 1. */
static gdouble
measure_match (const Axis *axis, gint shift)
{
  gint64 shared = 0, covered = 0;

  for (gint i = 0; i + shift < axis->length; i++)
    {
      shared += count_shared (axis, i, i + shift);
      covered += axis->covered[i] + axis->covered[i + shift];
    }

  return covered > 0 ? 2.0 * shared / covered : 0;
}

/* What the best cuts at this @pitch sever, as a share of what an average line would. */
static gdouble
measure_severed (const Axis *axis, gint pitch)
{
  gdouble least = INFINITY, total = 0;

  for (gint start = axis->first + 1; start <= MIN (axis->first + pitch, axis->last); start++)
    {
      gint64 severed = 0;
      gint   cuts = 0;

      for (gint i = start; i <= axis->last; i += pitch, cuts++)
        severed += axis->joined[i];
      total += severed;
      least = fmin (least, (gdouble) severed / cuts);
    }

  return least * (axis->last - axis->first) / fmax (total, 1);
}

/* Whether cells that start at the edge each hold something, and are cut where almost nothing is. */
static gboolean
is_cut_cleanly (const Axis *axis, gint pitch)
{
  gint64 severed = 0, total = 0;

  for (gint start = 0; start < axis->length; start += pitch)
    {
      gint64 inside = 0;

      for (gint i = start + 1; i < start + pitch; i++)
        inside += axis->joined[i];
      if (inside == 0)
        return FALSE;

      severed += axis->joined[start];
      total += inside;
    }

  return severed * pitch <= CLEAN_CUT * total;
}

static gdouble
rate_pitch (const Axis *axis, gint pitch)
{
  gdouble severed =
      pitch <= axis->last - axis->first + pitch / 2 ? measure_severed (axis, pitch) : INFINITY;
  gdouble gain;

  if (severed > MAX_SEVERED)
    return 0;

  gain = measure_match (axis, pitch) - measure_match (axis, pitch / 2);
  if (axis->first <= 1 && axis->length % pitch == 0 && axis->length > 2 * pitch &&
      is_cut_cleanly (axis, pitch))
    gain += CLEAN_CUT_GAIN;

  return gain * (1 - severed / 2);
}

static gint
compare_ratings (gconstpointer a, gconstpointer b)
{
  gdouble first = ((const Candidate *) a)->rating, second = ((const Candidate *) b)->rating;

  return (first < second) - (first > second);
}

static void
find_candidates (Axis *axis)
{
  gint most = MIN ((axis->length + MAX_PADDING) / 2, MIN (MAX_PITCH, axis->length - MIN_PITCH));
  g_autofree gdouble *ratings = g_new0 (gdouble, MAX (most, 0) + 1);

  for (gint pitch = MIN_PITCH; pitch <= most && axis->last > axis->first; pitch++)
    {
      gboolean has_fraction = FALSE;

      ratings[pitch] = rate_pitch (axis, pitch);

      /* A pitch that is a pixel off a multiple matches nearly as well as that multiple. */
      for (gint part = MIN_PITCH; 2 * part <= pitch + 1 && ratings[pitch] >= MIN_RATING; part++)
        has_fraction |= (pitch + 1) % part <= 2 && ratings[part] >= FRACTION_SHARE * ratings[pitch];
      if (ratings[pitch] >= MIN_RATING && ! has_fraction)
        g_array_append_vals (axis->candidates, &(Candidate) { pitch, ratings[pitch] }, 1);
    }

  g_array_sort (axis->candidates, compare_ratings);
  g_array_set_size (axis->candidates, MIN (axis->candidates->len, MAX_CANDIDATES));
}

/* Whether all art lies in cells, and no grid line does. */
static gboolean
holds_art (const Axis *axis, const SmGrid *grid, gint along)
{
  gint pitch = grid->frame[along] + grid->spacing,
       count = sm_grid_count_along (grid, along, axis->length);

  for (gint i = 0; i < axis->length; i++)
    {
      gint     place = i - grid->margin;
      gboolean in_cell = place >= 0 && place / pitch < count && place % pitch < grid->frame[along];

      if (in_cell ? axis->ruled[i] : axis->covered[i] > 0)
        return FALSE;
    }

  return count > 0;
}

/* Tools end a sheet with its margin, with its spacing, with both or with nothing. */
static gdouble
rate_fit (const SmGrid *grid, gint along, gint length)
{
  gint count = sm_grid_count_along (grid, along, length);
  gint rest = length - grid->margin - count * (grid->frame[along] + grid->spacing) + grid->spacing;

  if (rest == grid->margin)
    return POINTS_FOR_EVEN_MARGIN;

  return rest == 0 || rest == grid->spacing || rest == grid->margin + grid->spacing
             ? POINTS_FOR_OTHER_FIT
             : 0;
}

static gdouble
rate_side (gint side)
{
  if (side % 16 == 0)
    return POINTS_FOR_16;

  return side % 8 == 0 || side % 10 == 0 ? POINTS_FOR_ROUND : 0;
}

/* The best frame along one axis, for the margin and spacing of @grid. */
typedef struct
{
  gint     side;
  gdouble  points;
  gboolean is_sure;
} Choice;

static void
try_side (Choice     *best,
          const Axis *axis,
          SmGrid      grid,
          gint        along,
          gint        side,
          gdouble     rating,
          gdouble     best_rating)
{
  gdouble fit, points;

  grid.frame[along] = side;
  if (side <= 0 || ! holds_art (axis, &grid, along))
    return;

  fit = rate_fit (&grid, along, axis->length);
  points = POINTS_FOR_RATING * rating / best_rating + fit + rate_side (side) +
           (grid.margin + grid.spacing == 0) * POINTS_FOR_TIGHT;
  if (points > best->points)
    *best = (Choice) { side, points, fit > 0 && rating >= SURE_RATING };
}

static Choice
choose_side (const Axis *axis, const SmGrid *grid, gint along)
{
  const GArray *candidates = axis->candidates;
  gdouble       top = candidates->len > 0 ? g_array_index (candidates, Candidate, 0).rating : 1;
  Choice        best = { 0, -INFINITY };

  if (grid->frame[along] > 0)
    {
      gdouble rating = 0;

      for (guint i = 0; i < candidates->len; i++)
        if (g_array_index (candidates, Candidate, i).pitch == grid->frame[along] + grid->spacing)
          rating = g_array_index (candidates, Candidate, i).rating;
      try_side (&best, axis, *grid, along, grid->frame[along], rating, top);
      best.is_sure = TRUE;
      return best;
    }

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);

      try_side (&best, axis, *grid, along, candidate->pitch - grid->spacing, candidate->rating,
                top);
    }

  /* One cell alone, where nothing repeats well enough. */
  for (gint end = 0; end < 2 && top < (candidates->len > 0 ? SURE_RATING : INFINITY); end++)
    try_side (&best, axis, *grid, along,
              axis->length - grid->margin - (end ? grid->spacing : grid->margin),
              candidates->len > 0 ? MIN_RATING : 1, top);

  return best;
}

static gboolean
has_grid_lines (const Axis *axis)
{
  return memchr (axis->ruled, TRUE, axis->length) != NULL;
}

static gboolean
choose_layout (const Axis axes[2], SmGrid *grid)
{
  SmGrid   given = *grid, tried = given;
  gboolean is_bare = axes[0].candidates->len + axes[1].candidates->len == 0 &&
                     given.frame[0] <= 0 && ! has_grid_lines (&axes[0]) &&
                     ! has_grid_lines (&axes[1]);
  gint     most = is_bare ? 0 : MAX_PADDING;
  gdouble  best = -INFINITY;
  gboolean is_sure = FALSE;

  /* This stands if no layout holds all the art. */
  *grid = (SmGrid) { { given.frame[0] > 0 ? given.frame[0] : axes[0].length,
                       given.frame[1] > 0 ? given.frame[1] : axes[1].length },
                     MAX (given.margin, 0),
                     MAX (given.spacing, 0) };

  for (tried.margin = MAX (given.margin, 0);
       tried.margin <= (given.margin < 0 ? most : given.margin); tried.margin++)
    for (tried.spacing = MAX (given.spacing, 0);
         tried.spacing <= (given.spacing < 0 ? most : given.spacing); tried.spacing++)
      {
        Choice across = choose_side (&axes[0], &tried, 0), down = choose_side (&axes[1], &tried, 1);
        gdouble points =
            across.points + down.points + POINTS_PER_PADDING * (tried.margin + tried.spacing);

        if (points > best)
          {
            best = points;
            *grid = (SmGrid) { { across.side, down.side }, tried.margin, tried.spacing };
            is_sure = across.is_sure && down.is_sure;
          }
      }

  return is_sure;
}

gboolean
sm_guess_grid (const SmRaster *sheet, gint32 background, SmGrid *grid)
{
  Axis     axes[2];
  gboolean is_sure, was_given = grid->frame[0] > 0;

  if (was_given && grid->margin >= 0 && grid->spacing >= 0)
    return TRUE;

  read_sheet (sheet, background, axes);
  find_candidates (&axes[0]);
  find_candidates (&axes[1]);
  is_sure = choose_layout (axes, grid) &&
            (was_given || MAX (grid->frame[0], grid->frame[1]) <=
                              MAX_SURE_SHAPE * MIN (grid->frame[0], grid->frame[1]));
  axis_clear (&axes[0]);
  axis_clear (&axes[1]);

  return is_sure;
}
