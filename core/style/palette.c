/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/palette.h"

#include <math.h>

/* A color's say grows this slowly with its pixels, or an eye would count for nothing. */
#define WEIGHT_POWER 0.4f

/* How much cheaper it is to share an ink. */
#define INKS_COST 0.5f

/* A wrong hue shows more than a wrong lightness, and a light outline more than either. */
#define CHROMA_WEIGHT    2.5f
#define LIGHT_INK_WEIGHT 4.0f

typedef struct
{
  SmSwatch swatch;
  gfloat   say;
  guint    heir; /* the group that took it over, or itself */
  guint    nearest;
  gfloat   cost; /* of merging with that */
} Group;

static gfloat
merge_cost (const Group *x, const Group *y, gfloat apart)
{
  gfloat distance = sm_lab_distance2 (x->swatch.lab, y->swatch.lab);

  if (distance <= apart * apart)
    return distance - 1;

  return distance * x->say * y->say / (x->say + y->say) *
         (x->swatch.ink && y->swatch.ink ? INKS_COST : 1);
}

static gboolean
is_live (const Group *groups, guint index)
{
  return groups[index].heir == index && groups[index].say > 0;
}

static void
find_nearest (Group *groups, guint count, guint index, gfloat apart)
{
  groups[index].cost = INFINITY;
  for (guint i = 0; i < count; i++)
    if (i != index && is_live (groups, i))
      {
        gfloat cost = merge_cost (&groups[index], &groups[i], apart);

        if (cost < groups[index].cost)
          {
            groups[index].cost = cost;
            groups[index].nearest = i;
          }
      }
}

/* An ink outlives any other color, and otherwise the commoner does. */
static void
merge (Group *groups, guint count, guint x, guint y, gfloat apart)
{
  const SmSwatch *a = &groups[x].swatch, *b = &groups[y].swatch;
  guint           kept = (a->ink != b->ink ? a->ink : a->weight >= b->weight) ? x : y;
  guint           lost = x + y - kept;

  groups[lost].heir = kept;
  groups[kept].swatch.weight += groups[lost].swatch.weight;
  groups[kept].say = powf (groups[kept].swatch.weight, WEIGHT_POWER);

  for (guint i = 0; i < count; i++)
    if (is_live (groups, i) && (i == kept || groups[i].nearest == x || groups[i].nearest == y))
      find_nearest (groups, count, i, apart);
}

void
sm_palette_reduce (GArray *swatches, gint most, gfloat apart)
{
  guint             count = swatches->len;
  g_autofree Group *groups = g_new (Group, count);
  gint              live = 0;

  for (guint i = 0; i < count; i++)
    {
      const SmSwatch *swatch = &g_array_index (swatches, SmSwatch, i);

      groups[i] =
          (Group) { .swatch = *swatch, .say = powf (swatch->weight, WEIGHT_POWER), .heir = i };
      live += is_live (groups, i);
    }
  for (guint i = 0; i < count; i++)
    if (is_live (groups, i))
      find_nearest (groups, count, i, apart);

  for (; live > 1; live--)
    {
      guint cheapest = count;

      for (guint i = 0; i < count; i++)
        if (is_live (groups, i) && (cheapest == count || groups[i].cost < groups[cheapest].cost))
          cheapest = i;
      if (cheapest == count || (live <= most && groups[cheapest].cost >= 0))
        break;

      merge (groups, count, cheapest, groups[cheapest].nearest, apart);
    }

  for (guint i = 0; i < count; i++)
    {
      guint heir = i;

      while (groups[heir].heir != heir)
        heir = groups[heir].heir;
      g_array_index (swatches, SmSwatch, i).rgb = groups[heir].swatch.rgb;
      g_array_index (swatches, SmSwatch, i).lab = groups[heir].swatch.lab;
    }
}

static gint
compare_lightness (gconstpointer a, gconstpointer b)
{
  const SmSwatch *x = a, *y = b;

  return (x->lab.l > y->lab.l) - (x->lab.l < y->lab.l);
}

GArray *
sm_palette_read (const gchar *palette)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (SmSwatch));

  while (*palette)
    {
      SmSwatch entry = { 0 };

      for (gint digit = 0; digit < 6; digit++)
        entry.rgb = entry.rgb << 4 | g_ascii_xdigit_value (*palette++);
      entry.lab = sm_lab_from_rgb (entry.rgb);
      g_array_append_val (entries, entry);
    }
  g_array_sort (entries, compare_lightness);

  return entries;
}

gfloat
sm_swatch_mismatch (const SmSwatch *swatch, const SmSwatch *entry)
{
  gfloat l = entry->lab.l - swatch->lab.l;
  gfloat a = entry->lab.a - swatch->lab.a, b = entry->lab.b - swatch->lab.b;

  return l * l * (swatch->ink && l > 0 ? LIGHT_INK_WEIGHT : 1) + CHROMA_WEIGHT * (a * a + b * b);
}

void
sm_palette_match (GArray *swatches, const gchar *palette)
{
  g_autoptr (GArray) entries = sm_palette_read (palette);

  for (guint i = 0; i < swatches->len; i++)
    {
      SmSwatch *swatch = &g_array_index (swatches, SmSwatch, i), wanted = *swatch;
      gfloat    least = INFINITY;

      for (guint j = 0; j < entries->len; j++)
        {
          const SmSwatch *entry = &g_array_index (entries, SmSwatch, j);

          if (sm_swatch_mismatch (&wanted, entry) < least)
            {
              least = sm_swatch_mismatch (&wanted, entry);
              swatch->rgb = entry->rgb;
              swatch->lab = entry->lab;
            }
        }
    }
}
