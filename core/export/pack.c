/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/pack.h"

#include <math.h>

#define PADDING 1

/* The widths tried, as multiples of the side of a square of the same area. */
#define NARROWEST 0.7
#define WIDEST    1.6
#define N_WIDTHS  32

/* Part of the skyline: the page is full down to @y, from @x to the next ledge. */
typedef struct
{
  gint x;
  gint y;
} Ledge;

static gint
compare_sizes (gconstpointer a, gconstpointer b, gpointer data)
{
  const SmRect *rects = data, *first = &rects[*(const gint *) a], *next = &rects[*(const gint *) b];

  if (first->height != next->height)
    return next->height - first->height;

  return first->width != next->width ? next->width - first->width : (first > next) - (first < next);
}

/* The tallest first. */
static GArray *
sort (const SmRect *rects, gint count)
{
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (gint), count);

  for (gint i = 0; i < count; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_sizes, (gpointer) rects);

  return order;
}

/* The ledge from which a rectangle lies highest on the page, and at which @y; -1 if too wide. The
 * last ledge only marks the page's edge. */
static gint
find_ledge (const GArray *skyline, gint width, gint *y)
{
  const Ledge *ledges = &g_array_index (skyline, Ledge, 0);
  gint         best = -1;

  *y = G_MAXINT;
  for (gint i = 0; ledges[i].x + width <= ledges[skyline->len - 1].x; i++)
    {
      gint rest = 0;

      for (gint j = i; ledges[j].x < ledges[i].x + width && rest < *y; j++)
        rest = MAX (rest, ledges[j].y);
      if (rest < *y)
        {
          *y = rest;
          best = i;
        }
    }

  return best;
}

static void
cover (GArray *skyline, gint first, gint width, gint y)
{
  Ledge *ledges = &g_array_index (skyline, Ledge, 0);
  Ledge  top = { .x = ledges[first].x, .y = y };
  gint   end = first;

  while (end + 1 < (gint) skyline->len && ledges[end + 1].x <= top.x + width)
    end++;
  ledges[end].x = top.x + width;

  g_array_remove_range (skyline, first, end - first);
  if (first == 0 || g_array_index (skyline, Ledge, first - 1).y != y)
    g_array_insert_val (skyline, first, top);
}

/* Returns the page that it takes, or an empty one past @max_side. @placed may be NULL. */
static SmRect
place (const SmRect *rects, const GArray *order, gint width, gint max_side, SmRect *placed)
{
  g_autoptr (GArray) skyline = g_array_new (FALSE, FALSE, sizeof (Ledge));
  SmRect             page = { 0 };

  g_array_append_vals (skyline, (Ledge[]) { { .x = PADDING, .y = PADDING }, { .x = width } }, 2);
  for (guint i = 0; i < order->len; i++)
    {
      gint   index = g_array_index (order, gint, i);
      SmRect rect = rects[index];
      gint   ledge = find_ledge (skyline, rect.width + PADDING, &rect.y);

      if (ledge < 0 || rect.y + rect.height + PADDING > max_side)
        return (SmRect) { 0 };

      rect.x = g_array_index (skyline, Ledge, ledge).x;
      cover (skyline, ledge, rect.width + PADDING, rect.y + rect.height + PADDING);
      page.width = MAX (page.width, rect.x + rect.width + PADDING);
      page.height = MAX (page.height, rect.y + rect.height + PADDING);
      if (placed)
        placed[index] = rect;
    }

  return page;
}

gboolean
sm_pack_fits (const SmRect *rects, gint count, gint max_side)
{
  g_autoptr (GArray) order = sort (rects, count);

  return place (rects, order, max_side, max_side, NULL).width > 0;
}

SmRect
sm_pack (SmRect *rects, gint count, gint max_side)
{
  g_autoptr (GArray) order = sort (rects, count);
  gint64             area = 0, least = G_MAXINT64;
  gint               best = max_side, widest = 0;

  for (gint i = 0; i < count; i++)
    {
      area += (gint64) (rects[i].width + PADDING) * (rects[i].height + PADDING);
      widest = MAX (widest, rects[i].width + 2 * PADDING);
    }

  for (gint i = 0; i < N_WIDTHS; i++)
    {
      gdouble share = NARROWEST + (WIDEST - NARROWEST) * i / (N_WIDTHS - 1);
      gint    width = CLAMP ((gint) (share * sqrt (area)), widest, max_side);
      SmRect  page = place (rects, order, width, max_side, NULL);

      if (page.width > 0 && (gint64) page.width * page.height < least)
        {
          least = (gint64) page.width * page.height;
          best = width;
        }
    }

  return place (rects, order, best, max_side, rects);
}
