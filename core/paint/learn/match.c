/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/match.h"

#include <math.h>

#include "core/paint/learn/comparison.h"

/* Frames that are matched at once, each of which takes up to 50 MB. */
#define BATCH 8

/* Larger bodies are matched at this size, and then pixel by pixel. */
#define BODY_SIZE 96

/* Against the body's 1: enough that a piece pasted beside the body is traced to where it is from.
 */
#define TRUSTED_WEIGHT 6

/* For each pixel that a stand-in lies from the collage's choice, in wholly wrong pixels. It only
 * has to break ties. */
#define DRIFT_COST 0.02f

/* A patch that costs more than this, in wholly wrong pixels, is unlike anything in the keys. On
 * drawn outfits, over half of the pixels so marked were wrong, and under a tenth of the others. */
#define UNSURE_COST 0.15f

gboolean
sm_matching_stock_extras (SmMatching *matching, GError **error)
{
  g_autoptr (GArray) keys = sm_kinship_list_keys (matching->kinship);

  matching->stocks[0] = sm_stock_new (matching->examples, 0, keys, matching->extras, error);

  return matching->stocks[0] != NULL;
}

gboolean
sm_matching_trust (SmMatching *matching, gint outfit, GError **error)
{
  g_autoptr (GArray) keys = sm_kinship_list_keys (matching->kinship);

  matching->trusted |= 1u << outfit;
  matching->stocks[outfit] = sm_stock_new (matching->examples, outfit, keys, NULL, error);

  return matching->stocks[outfit] != NULL;
}

void
sm_matching_clear (SmMatching *matching)
{
  for (gint i = 0; i < SM_MAX_EXAMPLES; i++)
    g_clear_pointer (&matching->stocks[i], sm_stock_free);
}

/* A bit for each trusted outfit that would come out wrong, so that a later one outweighs all
 * before. */
static inline gint
count_faults (const SmComparedKey *key, guint trusted, gint here, gint there)
{
  gint faults = 0;

  for (gint i = 1; i < key->count; i++)
    faults |= (key->ours[i][here] != key->theirs[i][there]) << key->examples[i];

  return faults & (gint) trusted;
}

static gfloat
patch_cost (const SmComparison *comparison, guint trusted, gint here, const SmMove *move)
{
  static const gfloat  taper[] = { 1 / 9.0f, 2 / 9.0f, 3 / 9.0f, 2 / 9.0f, 1 / 9.0f };
  const SmComparedKey *key = &comparison->keys[move->key];
  gint                 there = here + sm_move_offset (comparison, move);
  gfloat               cost = 0;

  for (gint y = -2; y <= 2; y++)
    for (gint x = -2; x <= 2; x++)
      {
        gint   offset = y * comparison->frame->easel.width + x;
        gfloat own = sm_compared_key_cost (key, here + offset, there + offset);

        for (gint i = 1; trusted && i < key->count; i++)
          if (trusted >> key->examples[i] & 1 && key->ours[i][here + offset] &&
              key->ours[i][here + offset] != key->theirs[i][there + offset])
            own += TRUSTED_WEIGHT;
        cost += taper[y + 2] * taper[x + 2] * own;
      }

  return cost;
}

/* Where the collage gets a trusted outfit wrong, the likeliest pixel of the keys that gets it right
 * stands in. This carries a correction over to later outfits. Doing it for every outfit would cost
 * the others more than it gains. */
static SmMove
find_stand_in (const SmComparison *comparison, guint trusted, gint x, gint y, SmMove planned)
{
  const SmComparedKey *first = &comparison->keys[planned.key];
  gint                 stride = comparison->frame->easel.width;
  gint                 here = y * stride + x;
  gint   fewest = count_faults (first, trusted, here, here + sm_move_offset (comparison, &planned));
  gfloat lowest = 0;
  SmMove best = planned;

  if (fewest == 0)
    return planned;

  for (gint k = 0; k < comparison->key_count; k++)
    {
      const SmComparedKey *key = &comparison->keys[k];
      const SmRect        *bounds = &key->figure->bounds;

      /* A key in which an outfit is not drawn would win by having nothing to get wrong. */
      if (key->count < first->count)
        continue;

      for (gint row = bounds->y - 1; row <= bounds->y + bounds->height; row++)
        for (gint column = bounds->x - 1; column <= bounds->x + bounds->width; column++)
          {
            SmMove move = { .key = k, .x = column - x, .y = row - y };
            gint   faults = count_faults (key, trusted, here, row * stride + column);
            gint   drift = abs (move.x - planned.x) + abs (move.y - planned.y);
            gfloat cost = DRIFT_COST * (gfloat) drift + (key == first ? 0 : key->handicap);

            if (faults > fewest || (faults == fewest && cost >= lowest))
              continue;

            cost += patch_cost (comparison, trusted, here, &move);
            if (faults < fewest || cost < lowest)
              {
                fewest = faults;
                lowest = cost;
                best = move;
              }
          }
    }

  return best;
}

static gfloat
sheet_cost (const SmComparison  *comparison,
            const SmComparedKey *key,
            gint                 x,
            gint                 y,
            gint                 key_x,
            gint                 key_y)
{
  const SmExamples *examples = comparison->examples;
  SmRect            ours = sm_grid_frame (&examples->sheet, comparison->frame->view.cell, 1);
  SmRect            theirs = sm_grid_frame (&examples->sheet, key->figure->view.cell, 1);
  gfloat            cost = 0;

  for (gint i = 0; i < key->count; i++)
    {
      const SmExample *example = &examples->items[key->examples[i]];

      cost += key->weights[i] * sm_color_cost (sm_example_color (example, &ours, x, y),
                                               sm_example_color (example, &theirs, key_x, key_y));
    }

  return cost;
}

/* A move between shrunk figures is only good to one of their pixels. Nudges @key_x and @key_y to
 * where the sheets agree with @x and @y of the frame. */
static void
sharpen (const SmComparison  *comparison,
         const SmComparedKey *key,
         gint                 x,
         gint                 y,
         gint                *key_x,
         gint                *key_y)
{
  gint   shrink = key->figure->easel.shrink;
  gint   radius = MIN (shrink, 3);
  gint   start_x = *key_x, start_y = *key_y;
  gfloat lowest = sheet_cost (comparison, key, x, y, start_x, start_y);

  for (gint dy = -radius; dy <= radius && lowest > 0; dy++)
    for (gint dx = -radius; dx <= radius; dx++)
      {
        gint   column = start_x + dx * shrink / radius, row = start_y + dy * shrink / radius;
        gfloat cost = DRIFT_COST * (gfloat) (abs (dx) + abs (dy)) +
                      sheet_cost (comparison, key, x, y, column, row);

        if (cost < lowest)
          {
            lowest = cost;
            *key_x = column;
            *key_y = row;
          }
      }
}

/* Beyond the matched area, pixels move with its edge: a cape or a plume may fill the cell. */
static SmOriginal
find_original (const SmComparison *comparison,
               const SmMove       *moves,
               const guint8       *unsure,
               gint                x,
               gint                y)
{
  const SmFigure      *frame = comparison->frame;
  const SmRect        *area = &comparison->area;
  gint                 shrink = frame->easel.shrink;
  gint                 column = CLAMP ((x - frame->left) / shrink - area->x, 0, area->width - 1);
  gint                 row = CLAMP ((y - frame->top) / shrink - area->y, 0, area->height - 1);
  const SmMove        *move = &moves[row * area->width + column];
  const SmComparedKey *key = &comparison->keys[move->key];
  SmRect cell = sm_grid_frame (&comparison->examples->sheet, key->figure->view.cell, 1);
  gint   key_x = sm_figure_cell_x (key->figure, x - frame->left + move->x * shrink);
  gint   key_y = key->figure->top + y - frame->top + move->y * shrink;

  if (shrink > 1)
    sharpen (comparison, key, x, y, &key_x, &key_y);
  if (key_x < 0 || key_y < 0 || key_x >= cell.width || key_y >= cell.height)
    return (SmOriginal) { .x = -1 };

  return (SmOriginal) { cell.x + key_x, cell.y + key_y, unsure[row * area->width + column] };
}

/* Whether @x, @y of the sheet is in an extra that no outfit covers, and @original does not show it.
 * @drawn has a bit for each example that counts and is in this frame. */
static gboolean
lacks_extra (const SmMatching *matching, guint drawn, gint x, gint y, const SmOriginal *original)
{
  const SmExamples *examples = matching->examples;
  SmColor           body = sm_examples_color (examples, 0, x, y);
  gboolean          wrong;

  if (! sm_extras_cover (matching->extras, examples, x, y))
    return FALSE;

  wrong = body != sm_examples_color (examples, 0, original->x, original->y);
  for (gint i = 1; i < examples->count; i++)
    if (drawn >> i & 1)
      {
        SmColor outfit = sm_examples_color (examples, i, x, y);

        if (outfit && outfit != body)
          return FALSE;
        wrong |= outfit && outfit != sm_examples_color (examples, i, original->x, original->y);
      }

  return wrong;
}

/* Whether @original is in a key's extra, although no example in @drawn has anything at @x, @y. */
static gboolean
is_stray_extra (const SmMatching *matching, guint drawn, gint x, gint y, const SmOriginal *original)
{
  for (gint i = 0; i < matching->examples->count; i++)
    if (drawn >> i & 1 && sm_examples_color (matching->examples, i, x, y))
      return FALSE;

  return original->x >= 0 &&
         sm_extras_cover (matching->extras, matching->examples, original->x, original->y);
}

/* Takes from any key what the frame's own keys could not give: its extras, and the colors of the
 * last correction. */
static void
take_from_stock (const SmMatching *matching, guint drawn, gint x, gint y, SmOriginal *original)
{
  const SmExamples *examples = matching->examples;
  gint              last = g_bit_nth_msf (drawn & matching->trusted, -1);
  gint              found[2];

  if (is_stray_extra (matching, drawn, x, y, original))
    *original = (SmOriginal) { .x = -1 };
  if (lacks_extra (matching, drawn, x, y, original) &&
      sm_stock_find (matching->stocks[0], drawn, x, y, found))
    *original = (SmOriginal) { found[0], found[1] };

  if (last < 0 || sm_examples_color (examples, last, x, y) ==
                      sm_examples_color (examples, last, original->x, original->y))
    return;

  if (! sm_examples_color (examples, last, x, y))
    *original = (SmOriginal) { .x = -1 };
  else if (sm_stock_find (matching->stocks[last], drawn, x, y, found))
    *original = (SmOriginal) { found[0], found[1] };
  else
    original->unmet = examples->items[last].corrected;
}

typedef struct
{
  const SmMatching *matching;
  SmEasel           easel;
  const gint       *cells;
  gint              first;
  SmOriginalFunc    func;
  gpointer          data;
} Batch;

static void
match_frame (gint index, gpointer data)
{
  const Batch      *batch = data;
  const SmMatching *matching = batch->matching;
  gint              frame = batch->first + index;
  SmRect            cell = sm_grid_frame (&matching->examples->sheet, batch->cells[frame], 1);
  g_autoptr (SmComparison) comparison =
      sm_comparison_new (matching->examples, matching->extras, matching->kinship, &batch->easel,
                         batch->cells[frame], matching->wanted);
  g_autofree SmMove *moves = NULL;
  const SmRect      *area = &comparison->area;
  g_autofree guint8 *unsure = g_new0 (guint8, (gsize) area->width * area->height);
  guint              drawn = 0;

  for (gint i = 0; i < matching->examples->count; i++)
    drawn |= (guint) (comparison->frame->colors[i] != NULL) << i;

  moves = matching->pastes && ! (drawn & matching->trusted) ? sm_paste_find (comparison)
                                                            : sm_collage_find (comparison);

  for (gint y = area->y, i = 0; y < area->y + area->height; y++)
    for (gint x = area->x; x < area->x + area->width; x++, i++)
      {
        gint here = y * comparison->frame->easel.width + x;

        moves[i] = find_stand_in (comparison, matching->trusted, x, y, moves[i]);
        unsure[i] = comparison->clearance[here] <= 1 &&
                    patch_cost (comparison, 0, here, &moves[i]) > UNSURE_COST;
      }

  for (gint y = 0; y < cell.height; y++)
    for (gint x = 0; x < cell.width; x++)
      {
        SmOriginal original = find_original (comparison, moves, unsure, x, y);

        if (matching->stocks[0])
          take_from_stock (matching, drawn, cell.x + x, cell.y + y, &original);
        batch->func (frame, cell.x + x, cell.y + y, &original, batch->data);
      }
}

gboolean
sm_match_frames (const SmMatching *matching,
                 const gint       *cells,
                 gint              count,
                 SmOriginalFunc    func,
                 gpointer          data,
                 const SmProgress *progress,
                 GError          **error)
{
  Batch batch = {
    .matching = matching,
    .easel = sm_easel_for (matching->examples, BODY_SIZE),
    .cells = cells,
    .func = func,
    .data = data,
  };

  for (; batch.first < count; batch.first += BATCH)
    {
      if (! sm_progress_step (progress, (gdouble) batch.first / count, error))
        return FALSE;
      sm_parallel_for (MIN (BATCH, count - batch.first), match_frame, &batch);
    }

  return TRUE;
}
