/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/fingerprint.h"

/* One row is probed in each band, so that a check reads little of a large map. */
#define BANDS         12
#define EDGES_PER_ROW 3

/* The share of probes that may differ after touch-ups. Repainting one frame of four stays within
 * it, and a flip changes nearly every covered probe. */
#define TOUCHED_SHARE 0.3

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

gboolean
sm_fingerprint_compare (const GArray *probes, SmSource *map, SmFit *fit, GError **error)
{
  gint covered = 0, recolored = 0, moved = 0;

  for (guint i = 0; i < probes->len; i++)
    {
      const SmProbe *probe = &g_array_index (probes, SmProbe, i);
      gfloat         pixel[4];
      gint           value;

      if (! sm_source_fetch (map, probe->y, probe->y + 1, error))
        return FALSE;
      sm_source_get (map, probe->x, probe->y, 1, pixel);
      value = digest (pixel);
      covered += probe->value != 0;
      recolored += probe->value != 0 && value != probe->value;
      moved += (probe->value != 0) != (value != 0);
    }

  if (recolored <= TOUCHED_SHARE * covered)
    *fit = SM_FIT_SAME;
  else
    *fit = moved <= TOUCHED_SHARE * covered ? SM_FIT_RECOLORED : SM_FIT_MOVED;

  return TRUE;
}
