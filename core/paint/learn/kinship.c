/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/kinship.h"

#include <math.h>

#include "core/base/error.h"

/* Frames are compared at this many places of a body that is shrunk to at most this size, each with
 * whatever lies within the radius in the other frame. */
#define PLACES    64
#define BODY_SIZE 64
#define RADIUS    3

/* Frames that are tried as keys. A longer sheet is sampled, which keeps the cost linear. */
#define CANDIDATES 128

/* The keys are chosen for a sample of this many frames. The others are compared only with the keys
 * and with this many candidates, through which they find their facing. */
#define JURORS 256
#define GUIDES 32

/* The constants below were found by leaving out one drawn outfit at a time; see docs/quality.md. */

/* A misfit runs from 0 to 255, and is halfway at this mean difference of tones. */
#define HALF_MISFIT 8.0f

/* The share of places, the best fitting, that tells which way a frame faces: limbs swing, but the
 * head and the trunk stay. */
#define STEADY_SHARE 0.5f

/* What is added to a key's misfits for each step that it faces away, and for being flipped. */
#define FACING_WEIGHT 1.0f
#define MIRROR_MISFIT 60.0f

/* The share of its misfit that is left to an extra whose color a key has. */
#define EXTRA_MISFIT 0.2f

/* The sheet's rows or columns are lines of one facing if their frames differ by less than this
 * share of what others do. A step to another line then counts this many times, and a key there is
 * stranger by this much. */
#define LINE_LIKENESS          0.9f
#define OTHER_LINE_STEP        1.5f
#define OTHER_LINE_STRANGENESS 0.3f

/* A key that faces away by this much more than the nearest is not used. */
#define OTHER_FACING 40.0f

/* A key is suggested while it removes this share of the misfit that the first key left, and that of
 * this many frames: on a short sheet any key would earn its place by its own frame. */
#define WORTH_DRAWING 0.012
#define WORTH_FRAMES  1.4

/* A frame against a view of a key or a candidate. */
typedef struct
{
  guint8 misfits[PLACES];
  guint8 facing; /* the largest step on the smoothest way from one to the other, through frames */
} Pair;

typedef struct
{
  gint     cell;
  gint     row; /* -1 for a key that was given */
  gboolean is_key;
} Column;

struct _SmKinship
{
  GArray *rows;    /* of gint: the cells that are not given as keys, the sample first */
  gint    jurors;  /* the rows in the sample */
  gint   *row_of;  /* for each cell */
  gint   *lines;   /* for each cell: its row or column of the sheet, if those keep to one facing */
  GArray *columns; /* of Column */
  gint    views;   /* of each column: 2 with mirroring */
  Pair   *pairs;   /* by row, column and view */
  guint8 *faced;   /* by row and place: 255 if it matters there how a key faces, or 0 in an extra */
};

/* A place at which a frame is compared. */
typedef struct
{
  gint   x;
  gint   y;
  gint   rare; /* the index of its color among the rare ones, or -1 */
  guint8 patch[SM_PATCH_BYTES];
} Probe;

typedef struct
{
  SmKinship        *kinship;
  const SmExamples *examples;
  const SmExtras   *extras;
  SmEasel           easel;
  gint              first_row;
  gint              end_row;
  gint             *columns; /* those that are being compared */
  Probe            *probes;  /* by row and place */
} Comparing;

static Column *
column_at (const SmKinship *kinship, gint column)
{
  return &g_array_index (kinship->columns, Column, column);
}

static Pair *
pair_at (const SmKinship *kinship, gint row, gint column, gint view)
{
  return &kinship->pairs[((gsize) row * kinship->columns->len + column) * kinship->views + view];
}

typedef struct
{
  gint    cell;
  guint64 turn;
} Turn;

static gint
compare_turns (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const Turn *) a)->turn, second = ((const Turn *) b)->turn;

  return (first > second) - (first < second);
}

static void
list_frames (SmKinship *kinship, const SmExamples *examples, const GArray *keys, gint count)
{
  g_autofree guint8 *given = g_new0 (guint8, examples->sheet.frame_count);
  g_autofree Turn   *turns = g_new (Turn, examples->frames->len);
  gint               rows = 0, eligible = 0;

  for (guint i = 0; i < keys->len; i++)
    given[g_array_index (keys, gint, i)] = TRUE;

  for (guint i = 0; i < examples->frames->len; i++)
    {
      gint     cell = g_array_index (examples->frames, gint, i);
      gboolean barred = keys->len == 0 && sm_examples_find_too_small (examples, cell);

      if (given[cell])
        continue;

      /* Steps of the golden ratio spread evenly and keep time with no layout. */
      turns[rows] =
          (Turn) { cell, (guint64) barred << 32 | (guint32) ((guint32) rows * 2654435769u) };
      rows++;
      eligible += ! barred;
    }
  qsort (turns, rows, sizeof (Turn), compare_turns);

  for (gint row = 0; row < rows; row++)
    {
      kinship->row_of[turns[row].cell] = row;
      g_array_append_val (kinship->rows, turns[row].cell);
      if (row < MIN (eligible, MAX (CANDIDATES, count)))
        g_array_append_vals (kinship->columns, &(Column) { turns[row].cell, row }, 1);
    }
  kinship->jurors = MIN (rows, MAX (JURORS, count));

  for (guint i = 0; i < keys->len; i++)
    g_array_append_vals (kinship->columns, &(Column) { g_array_index (keys, gint, i), -1, TRUE },
                         1);
}

static guint8
steady_misfit (const guint8 *misfits)
{
  gint counts[256] = { 0 };
  gint wanted = (gint) (STEADY_SHARE * PLACES), left = wanted, sum = 0;

  for (gint i = 0; i < PLACES; i++)
    counts[misfits[i]]++;
  for (gint misfit = 0; left > 0; misfit++)
    {
      sum += misfit * MIN (counts[misfit], left);
      left -= counts[misfit];
    }

  return (guint8) (sum / wanted);
}

static void
compare_pair (Pair *pair, const Probe *probes, const SmFigure *key, const guint8 *has_rare)
{
  for (gint i = 0; i < PLACES; i++)
    {
      gint best = G_MAXINT;

      for (gint x = probes[i].x - RADIUS; x <= probes[i].x + RADIUS && best > 0; x++)
        for (gint y = probes[i].y - RADIUS; y <= probes[i].y + RADIUS; y++)
          {
            gint difference = sm_patch_difference (probes[i].patch, sm_figure_patch (key, x, y));

            best = MIN (best, difference);
          }
      pair->misfits[i] = (guint8) (255.0f * best / (best + HALF_MISFIT * SM_PATCH_BYTES));
    }
  pair->facing = steady_misfit (pair->misfits);

  for (gint i = 0; i < PLACES; i++)
    if (probes[i].rare >= 0)
      pair->misfits[i] =
          has_rare[probes[i].rare] ? (guint8) (EXTRA_MISFIT * pair->misfits[i]) : 255;
}

static void
compare_column (gint index, gpointer data)
{
  const Comparing     *comparing = data;
  const SmKinship     *kinship = comparing->kinship;
  gint                 column = comparing->columns[index / kinship->views];
  SmView               view = { column_at (kinship, column)->cell, index % kinship->views };
  g_autoptr (SmFigure) key = sm_figure_new (comparing->examples, &comparing->easel, view, 1);
  guint8               has_rare[SM_MAX_BODY_COLORS] = { 0 };

  for (gint place = 0; place < key->easel.width * key->easel.height; place++)
    {
      gint rare = sm_extras_index (comparing->extras, key->colors[0][place]);

      if (rare >= 0)
        has_rare[rare] = TRUE;
    }

  for (gint row = comparing->first_row; row < comparing->end_row; row++)
    compare_pair (pair_at (kinship, row, column, view.mirrored), comparing->probes + row * PLACES,
                  key, has_rare);
}

static void
place_probes (const Comparing *comparing, gint row)
{
  SmView               view = { g_array_index (comparing->kinship->rows, gint, row) };
  g_autoptr (SmFigure) figure = sm_figure_new (comparing->examples, &comparing->easel, view, 1);
  gint                 places[PLACES];

  sm_figure_pick_places (figure, PLACES, places);
  for (gint i = 0; i < PLACES; i++)
    {
      Probe *probe = &comparing->probes[row * PLACES + i];

      probe->x = places[i] % figure->easel.width;
      probe->y = places[i] / figure->easel.width;
      probe->rare = sm_extras_index (comparing->extras, figure->colors[0][places[i]]);
      memcpy (probe->patch, sm_figure_patch (figure, probe->x, probe->y), SM_PATCH_BYTES);
      comparing->kinship->faced[row * PLACES + i] = probe->rare < 0 ? 255 : 0;
    }
}

/* Compares the rows with the keys and the first @candidates. */
static gboolean
compare_rows (Comparing *comparing, gint candidates, const SmProgress *progress, GError **error)
{
  const SmKinship *kinship = comparing->kinship;
  g_autofree gint *columns = g_new (gint, kinship->columns->len);
  gint             count = 0, batch = sm_parallel_threads ();

  for (gint row = comparing->first_row; row < comparing->end_row; row++)
    place_probes (comparing, row);
  for (gint column = 0; column < (gint) kinship->columns->len; column++)
    if (column < candidates || column_at (kinship, column)->is_key)
      columns[count++] = column;

  for (gint done = 0; done < count && comparing->first_row < comparing->end_row; done += batch)
    {
      if (! sm_progress_step (progress, (gdouble) done / count, error))
        return FALSE;
      comparing->columns = columns + done;
      sm_parallel_for (MIN (batch, count - done) * kinship->views, compare_column, comparing);
    }

  return TRUE;
}

/* Most sheets give each facing a row, and some a column. The frames show which, if either. */
static void
find_lines (SmKinship *kinship, const SmSheet *sheet)
{
  gint    across = sheet->width / sheet->frame_width;
  gdouble sums[3] = { 0 }, counts[3] = { 0 }; /* in one row, in one column, and apart */
  gdouble means[3];
  gint    axis;

  for (gint row = 0; row < kinship->jurors; row++)
    for (gint column = 0; column < (gint) kinship->columns->len; column++)
      {
        gint ours = g_array_index (kinship->rows, gint, row),
             theirs = column_at (kinship, column)->cell;
        gint kind = ours / across == theirs / across ? 0 : ours % across == theirs % across ? 1 : 2;

        if (ours == theirs)
          continue;
        sums[kind] += pair_at (kinship, row, column, 0)->facing;
        counts[kind]++;
      }
  for (gint kind = 0; kind < 3; kind++)
    means[kind] = counts[kind] > 0 ? sums[kind] / counts[kind] : 255;

  axis = means[1] < means[0];
  for (gint cell = 0; means[axis] < LINE_LIKENESS * means[2] && cell < sheet->frame_count; cell++)
    kinship->lines[cell] = axis == 0 ? cell / across : cell % across;
}

/* Makes the steps from @row larger that flip a frame or leave its line. */
static void
weigh_lines (SmKinship *kinship, gint row)
{
  gint line = kinship->lines[g_array_index (kinship->rows, gint, row)];

  for (gint column = 0; column < (gint) kinship->columns->len; column++)
    for (gint view = 0; view < kinship->views; view++)
      if (view > 0 || kinship->lines[column_at (kinship, column)->cell] != line)
        {
          Pair *pair = pair_at (kinship, row, column, view);

          pair->facing = (guint8) MIN (OTHER_LINE_STEP * pair->facing, 255);
        }
}

/* Arms out and arms down may differ more than front and back do. But frames of one facing are
 * linked by small steps, and only a large one leads to another facing: Floyd and Warshall's
 * algorithm, with the largest step for a way's length. */
static void
link_facings (SmKinship *kinship, gint first_row, gint end_row)
{
  gint columns = (gint) kinship->columns->len;

  for (gint row = first_row; row < end_row; row++)
    weigh_lines (kinship, row);

  for (gint via = 0; via < columns; via++)
    for (gint row = first_row; column_at (kinship, via)->row >= 0 && row < end_row; row++)
      for (gint flip = 0; flip < kinship->views; flip++)
        {
          const Pair *onward = pair_at (kinship, column_at (kinship, via)->row, 0, 0);
          Pair       *direct = pair_at (kinship, row, 0, 0);
          guint8      first = pair_at (kinship, row, via, flip)->facing;

          for (gint i = 0; first < 255 && i < columns * kinship->views; i++)
            direct[i].facing = MIN (direct[i].facing, MAX (first, onward[i ^ flip].facing));
        }
}

/* Lowers @misfits, of one row, to what @column offers. */
static inline void
offer (const SmKinship *kinship, gint row, gint column, guint8 *restrict misfits)
{
  const guint8 *faced = kinship->faced + (gsize) row * PLACES;

  for (gint view = 0; view < kinship->views; view++)
    {
      const Pair *pair = pair_at (kinship, row, column, view);
      guint8      away = (guint8) MIN (FACING_WEIGHT * pair->facing + MIRROR_MISFIT * view, 255);

      for (gint i = 0; i < PLACES; i++)
        misfits[i] = (guint8) MIN (misfits[i], pair->misfits[i] + (away & faced[i]));
    }
}

/* The column that leaves the least misfit if it joins the keys, or -1. Sets @before and @after. */
static gint
find_best_column (const SmKinship *kinship, gint64 *before, gint64 *after)
{
  gint               columns = (gint) kinship->columns->len;
  g_autofree gint64 *totals = g_new0 (gint64, columns);
  gint               best = -1;

  *before = 0;
  for (gint row = 0; row < kinship->jurors; row++)
    {
      guint8 now[PLACES], then[PLACES];

      memset (now, 255, PLACES);
      for (gint column = 0; column < columns; column++)
        if (column_at (kinship, column)->is_key)
          offer (kinship, row, column, now);
      for (gint i = 0; i < PLACES; i++)
        *before += now[i];

      for (gint column = 0; column < columns; column++)
        {
          gint sum = 0;

          memcpy (then, now, PLACES);
          offer (kinship, row, column, then);
          for (gint i = 0; i < PLACES; i++)
            sum += then[i];
          totals[column] += sum;
        }
    }

  for (gint column = 0; column < columns; column++)
    if (! column_at (kinship, column)->is_key && (best < 0 || totals[column] < totals[best]))
      best = column;
  *after = best < 0 ? *before : totals[best];

  return best;
}

/* Adds the best key until there are enough. An early choice may be a compromise that later ones
 * make needless, so each is then put back and chosen again. */
static gboolean
choose_keys (SmKinship *kinship, gint count, const SmProgress *progress, GError **error)
{
  gdouble worth = MAX (WORTH_DRAWING, WORTH_FRAMES / kinship->jurors);
  gint64  before, after, left_by_first = 0;

  for (gint chosen = 0; count == 0 || chosen < count; chosen++)
    {
      gint best = find_best_column (kinship, &before, &after);

      if (best < 0 || (count == 0 && chosen > 0 &&
                       (gdouble) (before - after) <= worth * (gdouble) left_by_first))
        break;
      if (! sm_progress_step (progress, 1, error))
        return FALSE;

      column_at (kinship, best)->is_key = TRUE;
      left_by_first = chosen == 0 ? after : left_by_first;
    }

  for (gint i = 0; i < 2 * (gint) kinship->columns->len; i++)
    {
      Column *column = column_at (kinship, i % (gint) kinship->columns->len);

      if (! column->is_key)
        continue;
      if (! sm_progress_step (progress, 1, error))
        return FALSE;

      column->is_key = FALSE;
      column_at (kinship, find_best_column (kinship, &before, &after))->is_key = TRUE;
    }

  return TRUE;
}

SmKinship *
sm_kinship_new (const SmExamples *examples,
                const SmExtras   *extras,
                const GArray     *keys,
                gint              count,
                gboolean          mirror,
                const SmProgress *progress,
                GError          **error)
{
  g_autoptr (SmKinship) kinship = g_new0 (SmKinship, 1);
  g_autofree Probe     *probes = g_new (Probe, (gsize) PLACES * examples->frames->len);
  Comparing             comparing = {
                .kinship = kinship,
                .examples = examples,
                .extras = extras,
                .easel = sm_easel_for (examples, BODY_SIZE),
                .probes = probes,
  };
  SmProgressPart part;
  gsize          pairs;

  kinship->rows = g_array_new (FALSE, FALSE, sizeof (gint));
  kinship->row_of = g_new0 (gint, examples->sheet.frame_count);
  kinship->lines = g_new0 (gint, examples->sheet.frame_count);
  kinship->faced = g_new (guint8, (gsize) PLACES * examples->frames->len);
  kinship->columns = g_array_new (FALSE, FALSE, sizeof (Column));
  kinship->views = mirror ? 2 : 1;
  list_frames (kinship, examples, keys, count);
  g_assert (kinship->columns->len > 0);

  pairs = (gsize) MAX (kinship->rows->len, 1) * kinship->columns->len * kinship->views;
  kinship->pairs = sm_try_alloc (pairs, sizeof (Pair), error);
  if (! kinship->pairs)
    return NULL;

  /* What is never compared fits as badly as can be. */
  memset (kinship->pairs, 255, pairs * sizeof (Pair));

  comparing.end_row = kinship->jurors;
  if (! compare_rows (&comparing, G_MAXINT, sm_progress_part (&part, progress, 0, 0.6), error))
    return NULL;

  find_lines (kinship, &examples->sheet);
  link_facings (kinship, 0, kinship->jurors);
  if (keys->len == 0 &&
      ! choose_keys (kinship, count, sm_progress_part (&part, progress, 0.6, 0), error))
    return NULL;

  comparing.first_row = kinship->jurors;
  comparing.end_row = (gint) kinship->rows->len;
  if (! compare_rows (&comparing, GUIDES, sm_progress_part (&part, progress, 0.6, 0.4), error))
    return NULL;
  link_facings (kinship, comparing.first_row, comparing.end_row);

  return g_steal_pointer (&kinship);
}

void
sm_kinship_free (SmKinship *kinship)
{
  g_array_unref (kinship->rows);
  g_array_unref (kinship->columns);
  g_free (kinship->pairs);
  g_free (kinship->faced);
  g_free (kinship->row_of);
  g_free (kinship->lines);
  g_free (kinship);
}

static gint
compare_cells (gconstpointer a, gconstpointer b)
{
  return *(const gint *) a - *(const gint *) b;
}

GArray *
sm_kinship_list_keys (const SmKinship *kinship)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (gint));

  for (gint column = 0; column < (gint) kinship->columns->len; column++)
    if (column_at (kinship, column)->is_key)
      g_array_append_val (keys, column_at (kinship, column)->cell);
  g_array_sort (keys, compare_cells);

  return keys;
}

gint
sm_kinship_next_key (const SmKinship *kinship)
{
  gint64 before, after;
  gint   next = find_best_column (kinship, &before, &after);

  return after < before ? column_at (kinship, next)->cell : -1;
}

typedef struct
{
  SmView view;
  gint   facing;
  gfloat misfit;
} Ranked;

static gint
compare_misfits (gconstpointer a, gconstpointer b)
{
  gfloat difference = ((const Ranked *) a)->misfit - ((const Ranked *) b)->misfit;

  return (difference > 0) - (difference < 0);
}

gint
sm_kinship_find_kin (const SmKinship *kinship, gint cell, SmKin kin[SM_MAX_KIN])
{
  g_autoptr (GArray) ranking = g_array_new (FALSE, FALSE, sizeof (Ranked));
  gint               nearest = G_MAXINT, count = 0;
  gint               row = kinship->row_of[cell];

  for (gint column = 0; column < (gint) kinship->columns->len; column++)
    for (gint view = 0; column_at (kinship, column)->is_key && view < kinship->views; view++)
      {
        const Pair *pair = pair_at (kinship, row, column, view);
        Ranked      key = {
               .view = { column_at (kinship, column)->cell, view },
               .facing = pair->facing,
               .misfit = FACING_WEIGHT * pair->facing + MIRROR_MISFIT * view,
        };

        for (gint i = 0; i < PLACES; i++)
          key.misfit += (gfloat) pair->misfits[i] / PLACES;
        nearest = MIN (nearest, key.facing);
        g_array_append_val (ranking, key);
      }
  g_array_sort (ranking, compare_misfits);

  for (guint i = 0; i < ranking->len && count < SM_MAX_KIN; i++)
    {
      const Ranked *key = &g_array_index (ranking, Ranked, i);
      gfloat        strangeness = (gfloat) (key->facing - nearest) / OTHER_FACING;
      gboolean      in_line = kinship->lines[cell] == kinship->lines[key->view.cell];

      if (strangeness < 1)
        kin[count++] = (SmKin) { key->view, strangeness + (in_line ? 0 : OTHER_LINE_STRANGENESS) };
    }

  return count;
}
