/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/histogram.h"

#include <math.h>

#define RADIUS_GROWTH 1.3f
#define LEAST_RADIUS  0.008f /* about a bin */

typedef struct
{
  guint   bin;
  guint32 count;
  SmLab   lab;
} Entry;

static gint
compare_entries (gconstpointer a, gconstpointer b)
{
  const Entry *x = a, *y = b;

  return x->count != y->count ? (x->count > y->count ? -1 : 1) : (gint) x->bin - (gint) y->bin;
}

/* The commonest colors become swatches first. FALSE if there would be too many. */
static gboolean
group (SmHistogram *histogram, const GArray *entries, gfloat radius, guint most, GArray *swatches)
{
  g_array_set_size (swatches, 0);

  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      guint        nearest = swatches->len;
      gfloat       least = radius * radius;

      for (guint j = 0; j < swatches->len; j++)
        {
          gfloat distance =
              sm_lab_distance2 (entry->lab, g_array_index (swatches, SmSwatch, j).lab);

          if (distance < least)
            {
              least = distance;
              nearest = j;
            }
        }

      if (nearest == most)
        return FALSE;
      if (nearest == swatches->len)
        g_array_append_vals (
            swatches, &(SmSwatch) { .rgb = histogram->colors[entry->bin], .lab = entry->lab }, 1);

      g_array_index (swatches, SmSwatch, nearest).weight += entry->count;
      histogram->swatches[entry->bin] = nearest;
    }

  return TRUE;
}

GArray *
sm_histogram_group (SmHistogram *histogram, gfloat radius, guint most)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  GArray            *swatches = g_array_new (FALSE, FALSE, sizeof (SmSwatch));

  for (guint bin = 0; bin < SM_N_BINS; bin++)
    if (histogram->counts[bin])
      g_array_append_vals (entries,
                           &(Entry) { .bin = bin,
                                      .count = histogram->counts[bin],
                                      .lab = sm_lab_from_rgb (histogram->colors[bin]) },
                           1);
  g_array_sort (entries, compare_entries);

  while (! group (histogram, entries, radius, most, swatches))
    radius = fmaxf (radius * RADIUS_GROWTH, LEAST_RADIUS);

  return swatches;
}
