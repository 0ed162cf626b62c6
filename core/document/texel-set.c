/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/texel-set.h"

static SmTexelSet *
new_from_edges (GArray *edges, gint width, gint height)
{
  SmTexelSet *set = g_new (SmTexelSet, 1);

  *set = (SmTexelSet) { .width = width, .height = height, .n_edges = edges->len };
  set->edges = g_array_steal (edges, NULL);

  return set;
}

SmTexelSet *
sm_texel_set_new (const guint8 *mask, gint width, gint height)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32            end = (guint32) width * height;

  for (guint32 i = 0; i <= end; i++)
    if ((i < end && mask[i]) != edges->len % 2)
      g_array_append_val (edges, i);

  return new_from_edges (edges, width, height);
}

void
sm_texel_set_free (SmTexelSet *set)
{
  g_free (set->edges);
  g_free (set);
}

gchar *
sm_texel_set_to_string (const SmTexelSet *set)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%d %d", set->width, set->height);
  for (guint i = 0; i < set->n_edges; i++)
    g_string_append_printf (text, " %u", set->edges[i] - (i > 0 ? set->edges[i - 1] : 0));

  return g_string_free (text, FALSE);
}

/* Reads a number and the space after it. */
static gboolean
read_number (const gchar **text, guint32 most, guint32 *number)
{
  gchar  *end;
  guint64 value;

  if (! g_ascii_isdigit (**text))
    return FALSE;

  *number = value = g_ascii_strtoull (*text, &end, 10);
  *text = end + (*end == ' ');

  return value <= most;
}

SmTexelSet *
sm_texel_set_parse (const gchar *text)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32            width, height, run;

  if (! read_number (&text, SM_TEXEL_SET_MAX_SIDE, &width) ||
      ! read_number (&text, SM_TEXEL_SET_MAX_SIDE, &height) || width == 0 || height == 0)
    return NULL;

  for (guint32 edge = 0; *text;)
    {
      if (! read_number (&text, width * height - edge, &run))
        return NULL;

      edge += run;
      g_array_append_val (edges, edge);
    }

  return edges->len % 2 == 0 ? new_from_edges (edges, width, height) : NULL;
}

gboolean
sm_texel_set_has (const SmTexelSet *set, gint x, gint y)
{
  guint passed = 0, end = set->n_edges;

  if (x >= set->width || y >= set->height)
    return FALSE;

  while (passed < end)
    if (set->edges[(passed + end) / 2] <= (guint32) y * set->width + x)
      passed = (passed + end) / 2 + 1;
    else
      end = (passed + end) / 2;

  return passed % 2;
}
