/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/palette.h"

#include <math.h>

/* A color's say grows this slowly with its pixels, or an eye would count for nothing. */
#define WEIGHT_POWER 0.4f

/* How much dearer it is to lose a step of a ramp, and how much cheaper to share an ink. */
#define SAME_RAMP_COST 1.5f
#define INKS_COST      0.5f

/* A wrong hue shows more than a wrong lightness, and a light outline more than either. */
#define CHROMA_WEIGHT    2.5f
#define LIGHT_INK_WEIGHT 4.0f

/* What it costs for two shades to share a color, as a squared distance. */
#define SHARED_SHADE_COST (4 * SM_SHADE_STEP * SM_SHADE_STEP)

/* The same power for sm_palette_choose(), and its rounds of choosing each color. Set by the
 * distance of sprites from their plain renders, which further rounds do not lessen. */
#define CHOICE_POWER  0.6f
#define CHOICE_ROUNDS 2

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
         (x->swatch.ink && y->swatch.ink                       ? INKS_COST
          : x->swatch.ramp && x->swatch.ramp == y->swatch.ramp ? SAME_RAMP_COST
                                                               : 1);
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

/* From dark to light. */
static GArray *
read_entries (const gchar *palette)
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

static gfloat
mismatch (const SmSwatch *swatch, const SmSwatch *entry)
{
  gfloat l = entry->lab.l - swatch->lab.l;
  gfloat a = entry->lab.a - swatch->lab.a, b = entry->lab.b - swatch->lab.b;

  return l * l * (swatch->ink && l > 0 ? LIGHT_INK_WEIGHT : 1) + CHROMA_WEIGHT * (a * a + b * b);
}

/* The cheapest run of entries, never getting darker, for the @shades of one ramp. */
static void
match_ramp (GPtrArray *shades, const GArray *entries)
{
  guint              n = entries->len, pick = 0;
  g_autofree gfloat *costs = g_new0 (gfloat, n);
  g_autofree guint  *before = g_new (guint, (gsize) n * shades->len);

  for (guint s = 0; s < shades->len; s++)
    {
      const SmSwatch *shade = shades->pdata[s];
      gfloat          best_darker = INFINITY;
      guint           darker = 0;

      for (guint e = 0; e < n; e++)
        {
          gfloat so_far = costs[e];
          gfloat shared = s > 0 ? so_far + SHARED_SHADE_COST : 0;

          before[s * n + e] = shared <= best_darker ? e : darker;
          costs[e] =
              fminf (shared, best_darker) + mismatch (shade, &g_array_index (entries, SmSwatch, e));
          if (so_far < best_darker)
            {
              best_darker = so_far;
              darker = e;
            }
        }
    }

  for (guint e = 1; e < n; e++)
    pick = costs[e] < costs[pick] ? e : pick;

  for (guint s = shades->len; s-- > 0; pick = before[s * n + pick])
    {
      SmSwatch *shade = shades->pdata[s];

      shade->rgb = g_array_index (entries, SmSwatch, pick).rgb;
      shade->lab = g_array_index (entries, SmSwatch, pick).lab;
    }
}

void
sm_palette_match (GArray *swatches, const gchar *palette)
{
  g_autoptr (GArray)    entries = read_entries (palette);
  g_autoptr (GPtrArray) shades = g_ptr_array_new ();

  g_return_if_fail (entries->len > 0);

  for (guint i = 0; i < swatches->len; i++)
    {
      SmSwatch *swatch = &g_array_index (swatches, SmSwatch, i);

      if (swatch->weight > 0)
        g_ptr_array_add (shades, swatch);
      if (shades->len > 0 &&
          (i + 1 == swatches->len || ! swatch->ramp || swatch[1].ramp != swatch->ramp))
        {
          match_ramp (shades, entries);
          g_ptr_array_set_size (shades, 0);
        }
    }
}

typedef struct
{
  guint   n_wanted, n_offers;
  gfloat *costs;  /* for each offer, of serving each wanted color with it */
  gfloat *lowest; /* for each wanted color, its cost with the offers that have a seat */
  guint  *seats;  /* the offers that are chosen */
} Choice;

/* Gives @seat to the offer that best completes those in the rest of the first @n_seats. */
static void
fill_seat (const Choice *choice, guint seat, guint n_seats)
{
  gsize  n = choice->n_wanted;
  gfloat least = INFINITY;

  for (gsize i = 0; i < n; i++)
    choice->lowest[i] = INFINITY;
  for (guint other = 0; other < n_seats; other++)
    for (gsize i = 0; i < n && other != seat; i++)
      choice->lowest[i] = MIN (choice->lowest[i], choice->costs[choice->seats[other] * n + i]);

  for (guint offer = 0; offer < choice->n_offers; offer++)
    {
      gfloat total = 0;

      for (gsize i = 0; i < n; i++)
        total += MIN (choice->lowest[i], choice->costs[offer * n + i]);
      if (total < least)
        {
          least = total;
          choice->seats[seat] = offer;
        }
    }
}

/* Leaves the @most of @offers that serve @wanted best. Distances are not squared, so that a garish
 * swatch in the corner of an atlas does not outbid a shade of the face. */
static void
keep_best (GPtrArray *offers, const GPtrArray *wanted, guint most)
{
  g_autoptr (GPtrArray) all = g_ptr_array_copy (offers, NULL, NULL);
  g_autofree gfloat    *costs = g_new (gfloat, (gsize) offers->len * wanted->len);
  g_autofree gfloat    *lowest = g_new (gfloat, wanted->len);
  g_autofree guint     *seats = g_new0 (guint, most);
  Choice                choice = { wanted->len, offers->len, costs, lowest, seats };

  for (guint i = 0; i < wanted->len; i++)
    {
      const SmSwatch *swatch = wanted->pdata[i];
      gfloat          say = powf (swatch->weight, CHOICE_POWER);

      for (gsize offer = 0; offer < offers->len; offer++)
        costs[offer * wanted->len + i] = say * sqrtf (mismatch (swatch, offers->pdata[offer]));
    }

  for (guint turn = 0; turn < CHOICE_ROUNDS * most; turn++)
    fill_seat (&choice, turn % most, MIN (turn + 1, most));

  g_ptr_array_set_size (offers, most);
  for (guint seat = 0; seat < most; seat++)
    offers->pdata[seat] = all->pdata[seats[seat]];
}

static gboolean
is_same_color (gconstpointer a, gconstpointer b)
{
  return ((const SmSwatch *) a)->rgb == ((const SmSwatch *) b)->rgb;
}

void
sm_palette_choose (GArray *swatches, const GArray *offered, gint most)
{
  g_autoptr (GPtrArray) wanted = g_ptr_array_new ();
  g_autoptr (GPtrArray) offers = g_ptr_array_new ();

  for (guint i = 0; i < swatches->len; i++)
    {
      SmSwatch *offer = &g_array_index (offered, SmSwatch, i);

      if (offer->weight == 0)
        continue;

      g_ptr_array_add (wanted, &g_array_index (swatches, SmSwatch, i));
      if (! g_ptr_array_find_with_equal_func (offers, offer, is_same_color, NULL))
        g_ptr_array_add (offers, offer);
    }
  if (most > 0 && offers->len > (guint) most)
    keep_best (offers, wanted, most);

  for (guint i = 0; i < swatches->len; i++)
    {
      SmSwatch       *swatch = &g_array_index (swatches, SmSwatch, i);
      const SmSwatch *own = &g_array_index (offered, SmSwatch, i);
      gfloat          least = INFINITY;

      for (guint j = 0; j < offers->len; j++)
        {
          const SmSwatch *offer = offers->pdata[j];
          gfloat cost = own->weight > 0 && offer->rgb == own->rgb ? -1 : mismatch (swatch, offer);

          if (cost < least)
            {
              least = cost;
              swatch->rgb = offer->rgb;
            }
        }
    }
}
