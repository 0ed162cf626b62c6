/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/stock.h"

#include "core/base/error.h"
#include "core/paint/learn/comparison.h"

/* Of a common color only this many pixels are tried, spread evenly. */
#define TRIES 256

/* Costs, in wholly wrong patches: of an outfit that is wrong at the pixel itself, and of a pixel
 * that lies a whole body higher or lower. */
#define WRONG_COST  2.0f
#define HEIGHT_COST 0.5f

typedef struct
{
  SmColor color;
  guint16 x;
  guint16 y;
} Item;

struct _SmStock
{
  const SmExamples *examples;
  gint              example;
  Item             *items;
  gsize             count;
};

static gint
compare_items (gconstpointer a, gconstpointer b)
{
  const Item *first = a, *second = b;

  if (first->color != second->color)
    return first->color < second->color ? -1 : 1;

  return first->y != second->y ? first->y - second->y : first->x - second->x;
}

/* Counts the items, and stores them if there is room. */
static void
gather (SmStock *stock, const GArray *keys, const SmExtras *extras)
{
  const SmExamples *examples = stock->examples;

  stock->count = 0;
  for (guint i = 0; i < keys->len; i++)
    {
      SmRect cell = sm_grid_frame (&examples->sheet, g_array_index (keys, gint, i), 1);

      for (gint y = cell.y; y < cell.y + cell.height; y++)
        for (gint x = cell.x; x < cell.x + cell.width; x++)
          {
            SmColor color = sm_examples_color (examples, stock->example, x, y);

            if (! color || (extras && ! sm_extras_cover (extras, examples, x, y)))
              continue;
            if (stock->items)
              stock->items[stock->count] = (Item) { color, (guint16) x, (guint16) y };
            stock->count++;
          }
    }
}

SmStock *
sm_stock_new (const SmExamples *examples,
              gint              example,
              const GArray     *keys,
              const SmExtras   *extras,
              GError          **error)
{
  g_autoptr (SmStock) stock = g_new0 (SmStock, 1);

  stock->examples = examples;
  stock->example = example;
  gather (stock, keys, extras);
  stock->items = sm_try_alloc (MAX (stock->count, 1), sizeof (Item), error);
  if (! stock->items)
    return NULL;

  gather (stock, keys, extras);
  qsort (stock->items, stock->count, sizeof (Item), compare_items);

  return g_steal_pointer (&stock);
}

void
sm_stock_free (SmStock *stock)
{
  g_free (stock->items);
  g_free (stock);
}

/* How many items have a color below @color. */
static gsize
count_below (const SmStock *stock, guint64 color)
{
  gsize low = 0, high = stock->count;

  while (low < high)
    {
      gsize middle = (low + high) / 2;

      if (stock->items[middle].color < color)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

/* The mean cost of the pixels around, with the item as it is or flipped. */
static gfloat
compare_around (const SmExamples *examples, gint example, gint x, gint y, const Item *item)
{
  gfloat straight = 0, flipped = 0;

  for (gint dy = -1; dy <= 1; dy++)
    for (gint dx = -1; dx <= 1; dx++)
      {
        SmColor theirs = sm_examples_color (examples, example, item->x + dx, item->y + dy);

        straight += sm_color_cost (sm_examples_color (examples, example, x + dx, y + dy), theirs);
        flipped += sm_color_cost (sm_examples_color (examples, example, x - dx, y + dy), theirs);
      }

  return MIN (straight, flipped) / 9;
}

gboolean
sm_stock_find (const SmStock *stock, guint wanted, gint x, gint y, gint found[2])
{
  const SmExamples *examples = stock->examples;
  SmColor           color = sm_examples_color (examples, stock->example, x, y);
  gsize  first = count_below (stock, color), end = count_below (stock, (guint64) color + 1);
  gint   height = examples->sheet.frame_height;
  gfloat lowest = G_MAXFLOAT;

  for (gsize at = first; at < end; at += (end - first + TRIES - 1) / TRIES)
    {
      const Item *item = &stock->items[at];
      gfloat      cost =
          HEIGHT_COST * (gfloat) abs (item->y % height - y % height) / (gfloat) examples->body_size;

      for (gint i = 0; i < examples->count && cost < lowest; i++)
        if (wanted >> i & 1)
          {
            cost += compare_around (examples, i, x, y, item);
            if (sm_examples_color (examples, i, x, y) !=
                sm_examples_color (examples, i, item->x, item->y))
              cost += WRONG_COST;
          }

      if (cost < lowest)
        {
          lowest = cost;
          found[0] = item->x;
          found[1] = item->y;
        }
    }

  return first < end;
}
