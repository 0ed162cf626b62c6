/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/fingerprint.h"

/* One row is probed in each band, so that a check reads little of a large map. */
#define BANDS         12
#define EDGES_PER_ROW 3

/* One probe in its place may well be chance, since digests are short. */
#define MIN_VOTES 2

/* So many come only from a pattern that repeats all over, and so has no one place. */
#define MAX_VOTES (1 << 20)

/* Taken at 16 bits, so that a conversion that loses nothing leaves it alone. */
static gint
digest (const gfloat *pixel)
{
  guint32 hash = 0;

  if (! (pixel[2] * pixel[3] >= 0.5f))
    return 0;

  for (gint channel = 0; channel < 4; channel++)
    hash = hash * 40503 + sm_round (sm_saturate (pixel[channel]) * 65535);

  return 1 + hash % 9973;
}

static void
add_probe (GArray *probes, const gfloat *row, gint x, gint y)
{
  SmProbe probe = { .x = x, .y = y, .value = digest (row + 4 * x) };

  g_array_append_val (probes, probe);
}

/* Probes both sides of some edges of the shapes, where any move or blur shows. Returns FALSE for an
 * empty row. */
static gboolean
probe_row (GArray *probes, const gfloat *row, gint width, gint y, gint band)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (gint));
  gboolean           covered = digest (row) != 0;
  guint              count;

  for (gint x = 1; x < width; x++)
    if ((digest (row + 4 * x) != 0) != covered)
      {
        g_array_append_val (edges, x);
        covered = ! covered;
      }

  /* Each band starts a little further along, so that the probes do not share a column. */
  count = MIN (edges->len, EDGES_PER_ROW);
  for (guint i = 0; i < count; i++)
    {
      gint x = g_array_index (edges, gint, (i * BANDS + band) * edges->len / (count * BANDS));

      add_probe (probes, row, x - 1, y);
      add_probe (probes, row, x, y);
    }

  for (gint i = 0; count == 0 && covered && i < EDGES_PER_ROW; i++)
    add_probe (probes, row, (gint64) (i * BANDS + band) * width / (EDGES_PER_ROW * BANDS), y);

  return count > 0 || covered;
}

GArray *
sm_fingerprint_take (SmSource *map, GError **error)
{
  g_autoptr (GArray) probes = g_array_new (FALSE, FALSE, sizeof (SmProbe));
  g_autofree gfloat *row = g_new (gfloat, 4 * (gsize) map->width);
  gint               y = 0;

  for (gint band = 0; band < BANDS; band++)
    {
      gint     bottom = (gint64) (band + 1) * map->height / BANDS;
      gboolean found = FALSE;

      for (; y < bottom && ! found; y++)
        {
          if (! sm_source_fetch (map, y, y + 1, error))
            return NULL;
          sm_source_get (map, 0, y, map->width, row);
          found = probe_row (probes, row, map->width, y, band);
        }
      y = bottom;
    }

  return g_steal_pointer (&probes);
}

SmAgreement
sm_fingerprint_compare (const GArray *probes, SmSource *map, gint x, gint y)
{
  SmAgreement agreement = { 0 };

  for (guint i = 0; i < probes->len; i++)
    {
      const SmProbe *probe = &g_array_index (probes, SmProbe, i);
      gint           column = x + probe->x, row = y + probe->y, value;
      gfloat         pixel[4];

      if (column < 0 || column >= map->width || row < 0 || row >= map->height ||
          ! sm_source_fetch (map, row, row + 1, NULL))
        continue;

      sm_source_get (map, column, row, 1, pixel);
      value = digest (pixel);
      agreement.covered += probe->value != 0;
      agreement.changed += probe->value != 0 && value != probe->value;
      agreement.lost += probe->value != 0 && value == 0;
      agreement.filled += probe->value == 0 && value != 0;
    }

  return agreement;
}

/* Where a sheet would start. */
typedef struct
{
  gint x, y;
} Vote;

static gint
compare_votes (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Vote));
}

/* Each pixel on the edge of a shape votes with every probe that has its value. */
static void
vote_in_row (GArray *votes, const GArray *probes, const gfloat *row, gint width, gint y)
{
  for (gint x = 1; x < width; x++)
    {
      gint     left = digest (row + 4 * (x - 1)), right = digest (row + 4 * x);
      gboolean is_edge = ! left != ! right;

      for (guint i = 1; is_edge && i < probes->len; i++)
        {
          const SmProbe *probe = &g_array_index (probes, SmProbe, i);

          if (probe->value == right && probe[-1].value == left && probe[-1].x == probe->x - 1)
            g_array_append_vals (votes, &(Vote) { x - probe->x, y - probe->y }, 1);
        }
    }
}

gboolean
sm_fingerprint_locate (const GArray *probes, SmSource *map, gint *x, gint *y)
{
  g_autoptr (GArray) votes = g_array_new (FALSE, FALSE, sizeof (Vote));
  g_autofree gfloat *row = g_new (gfloat, 4 * (gsize) map->width);
  gint               strip = sm_source_strip_rows (map), most = 0, next = 0;

  for (gint i = 0; i < map->height && probes->len > 0 && votes->len < MAX_VOTES; i++)
    {
      if (i % strip == 0 && ! sm_source_fetch (map, i, i + strip, NULL))
        return FALSE;

      sm_source_get (map, 0, i, map->width, row);
      vote_in_row (votes, probes, row, map->width, i);
    }

  g_array_sort (votes, compare_votes);
  for (gint i = 0, count = 0; i < (gint) votes->len; i++)
    {
      const Vote *vote = &g_array_index (votes, Vote, i);

      count = i > 0 && compare_votes (vote, vote - 1) == 0 ? count + 1 : 1;
      if (i + 1 < (gint) votes->len && compare_votes (vote, vote + 1) == 0)
        continue;

      next = MAX (next, MIN (count, most));
      if (count > most)
        {
          most = count;
          *x = vote->x;
          *y = vote->y;
        }
    }

  return most >= MIN_VOTES && most > next && votes->len < MAX_VOTES;
}
