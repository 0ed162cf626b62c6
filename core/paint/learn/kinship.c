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

/* The constants below were found by leaving out one drawn outfit at a time; see docs/quality.md. */

/* A misfit runs from 0 to 255, and is halfway at this mean difference of tones. */
#define HALF_MISFIT 8.0f

/* The share of places, the best fitting, that tells which way a frame faces: limbs swing, but the
 * head and the trunk stay. */
#define STEADY_SHARE 0.5f

/* What is added to a key's misfits for each step that it faces away, and for being flipped. */
#define FACING_WEIGHT 1.0f
#define MIRROR_MISFIT 60.0f

/* A key that faces away by this much more than the nearest is not used. */
#define OTHER_FACING 20.0f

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
  GArray *rows;    /* of gint: the cells that are not given as keys */
  GArray *columns; /* of Column */
  gint    views;   /* of each column: 2 with mirroring */
  Pair   *pairs;   /* by row, column and view */
};

/* A place at which a frame is compared. */
typedef struct
{
  gint   x;
  gint   y;
  guint8 patch[SM_PATCH_BYTES];
} Probe;

typedef struct
{
  SmKinship        *kinship;
  const SmExamples *examples;
  SmCanvas          canvas;
  gint              column;
  Probe            *probes; /* by row and place */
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

/* Steps of the golden ratio spread evenly and keep time with no layout. */
static gint
compare_turns (gconstpointer a, gconstpointer b)
{
  guint32 turn_a = (guint32) ((const Column *) a)->row * 2654435769u;
  guint32 turn_b = (guint32) ((const Column *) b)->row * 2654435769u;

  return (turn_a > turn_b) - (turn_a < turn_b);
}

static void
list_frames (SmKinship *kinship, const SmExamples *examples, const GArray *keys, gint count)
{
  g_autofree guint8 *given = g_new0 (guint8, examples->sheet.frame_count);

  for (guint i = 0; i < keys->len; i++)
    given[g_array_index (keys, gint, i)] = TRUE;

  for (guint i = 0; i < examples->frames->len; i++)
    {
      Column column = { g_array_index (examples->frames, gint, i), (gint) kinship->rows->len };

      if (given[column.cell])
        continue;
      g_array_append_val (kinship->rows, column.cell);
      if (keys->len > 0 || ! sm_examples_find_too_small (examples, column.cell))
        g_array_append_val (kinship->columns, column);
    }
  g_array_sort (kinship->columns, compare_turns);
  g_array_set_size (kinship->columns, MIN (kinship->columns->len, (guint) MAX (CANDIDATES, count)));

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
compare_pair (Pair *pair, const Probe *probes, const SmFigure *key)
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
}

static void
compare_column (gint index, gpointer data)
{
  const Comparing     *comparing = data;
  const SmKinship     *kinship = comparing->kinship;
  gint                 column = comparing->column + index / kinship->views;
  SmView               view = { column_at (kinship, column)->cell, index % kinship->views };
  g_autoptr (SmFigure) key = sm_figure_new (comparing->examples, &comparing->canvas, view, 1);

  for (gint row = 0; row < (gint) kinship->rows->len; row++)
    compare_pair (pair_at (kinship, row, column, view.mirrored), comparing->probes + row * PLACES,
                  key);
}

static gboolean
compare_all (SmKinship        *kinship,
             const SmExamples *examples,
             const SmProgress *progress,
             GError          **error)
{
  g_autofree Probe *probes = g_new (Probe, (gsize) PLACES * kinship->rows->len);
  gint              columns = (gint) kinship->columns->len;
  gint              batch = sm_parallel_threads ();
  Comparing         comparing = {
            .kinship = kinship,
            .examples = examples,
            .canvas = sm_canvas_for (examples, BODY_SIZE),
            .probes = probes,
  };

  for (guint row = 0; row < kinship->rows->len; row++)
    {
      SmView               view = { g_array_index (kinship->rows, gint, row) };
      g_autoptr (SmFigure) figure = sm_figure_new (examples, &comparing.canvas, view, 1);
      gint                 places[PLACES];

      sm_figure_pick_places (figure, PLACES, places);
      for (gint i = 0; i < PLACES; i++)
        {
          Probe *probe = &probes[row * PLACES + i];

          probe->x = places[i] % figure->canvas.width;
          probe->y = places[i] / figure->canvas.width;
          memcpy (probe->patch, sm_figure_patch (figure, probe->x, probe->y), SM_PATCH_BYTES);
        }
    }

  for (; comparing.column < columns; comparing.column += batch)
    {
      if (! sm_progress_step (progress, (gdouble) comparing.column / columns, error))
        return FALSE;
      sm_parallel_for (MIN (batch, columns - comparing.column) * kinship->views, compare_column,
                       &comparing);
    }

  return TRUE;
}

/* Arms out and arms down may differ more than front and back do. But frames of one facing are
 * linked by small steps, and only a large one leads to another facing: Floyd and Warshall's
 * algorithm, with the largest step for a way's length. */
static void
link_facings (SmKinship *kinship)
{
  gint columns = (gint) kinship->columns->len;

  for (gint via = 0; via < columns; via++)
    for (gint row = 0; column_at (kinship, via)->row >= 0 && row < (gint) kinship->rows->len; row++)
      for (gint flip = 0; flip < kinship->views; flip++)
        {
          const Pair *onward = pair_at (kinship, column_at (kinship, via)->row, 0, 0);
          Pair       *direct = pair_at (kinship, row, 0, 0);
          guint8      first = pair_at (kinship, row, via, flip)->facing;

          for (gint i = 0; i < columns * kinship->views; i++)
            direct[i].facing = MIN (direct[i].facing, MAX (first, onward[i ^ flip].facing));
        }
}

/* Lowers @misfits, of one row, to what @column offers. */
static inline void
offer (const SmKinship *kinship, gint row, gint column, guint8 *restrict misfits)
{
  for (gint view = 0; view < kinship->views; view++)
    {
      const Pair *pair = pair_at (kinship, row, column, view);
      gint        extra = (gint) (FACING_WEIGHT * pair->facing + MIRROR_MISFIT * view);

      for (gint i = 0; i < PLACES; i++)
        misfits[i] = (guint8) MIN (misfits[i], pair->misfits[i] + extra);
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
  for (gint row = 0; row < (gint) kinship->rows->len; row++)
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
  gdouble worth = MAX (WORTH_DRAWING, WORTH_FRAMES / kinship->rows->len);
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
                const GArray     *keys,
                gint              count,
                gboolean          mirror,
                const SmProgress *progress,
                GError          **error)
{
  g_autoptr (SmKinship) kinship = g_new0 (SmKinship, 1);

  kinship->rows = g_array_new (FALSE, FALSE, sizeof (gint));
  kinship->columns = g_array_new (FALSE, FALSE, sizeof (Column));
  kinship->views = mirror ? 2 : 1;
  list_frames (kinship, examples, keys, count);
  g_assert (kinship->columns->len > 0);

  kinship->pairs = sm_try_alloc ((gsize) MAX (kinship->rows->len, 1) * kinship->columns->len,
                                 kinship->views * sizeof (Pair), error);
  if (! kinship->pairs || ! compare_all (kinship, examples, progress, error))
    return NULL;

  link_facings (kinship);
  if (keys->len == 0 && ! choose_keys (kinship, count, progress, error))
    return NULL;

  return g_steal_pointer (&kinship);
}

void
sm_kinship_free (SmKinship *kinship)
{
  g_array_unref (kinship->rows);
  g_array_unref (kinship->columns);
  g_free (kinship->pairs);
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
  guint              row;

  if (! g_array_binary_search (kinship->rows, &cell, compare_cells, &row))
    g_assert_not_reached ();

  for (gint column = 0; column < (gint) kinship->columns->len; column++)
    for (gint view = 0; column_at (kinship, column)->is_key && view < kinship->views; view++)
      {
        const Pair *pair = pair_at (kinship, (gint) row, column, view);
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

      if (strangeness < 1)
        kin[count++] = (SmKin) { key->view, strangeness };
    }

  return count;
}
