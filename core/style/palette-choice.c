/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Chooses the few colors that serve a skin's ramps best. */

#include <math.h>

#include "core/base/raster.h"
#include "core/style/palette.h"

/* A color's say grows this slowly with its pixels. A ramp's own color has so many times as much.
 * Set by the distance of sprites from their plain renders, which further rounds do not lessen. */
#define WEIGHT_POWER 0.5f
#define BASE_SAY     3.0f
#define ROUNDS       2

/* In Oklab: shades this alike only blur the edge between them, and the same for outlines. */
#define LEAST_DIFFERENCE 0.012f
#define LEAST_INKS       0.03f

/* A color of another ramp passes for this one if its hue and chroma are within the first distance.
 * From the first lightness down to the second, hues are ever harder to tell, up to the last. */
#define SAME_TINT      0.016f
#define DUSK_LIGHTNESS 0.46f
#define DARK_LIGHTNESS 0.24f
#define SAME_DARK_TINT 0.07f

/* What a wrong hue costs, as a distance. It is more than two steps of a ramp. */
#define WRONG_HUE 0.3f

/* Choosing among more colors than this would take seconds. */
#define MAX_SHARED 1200

typedef struct
{
  guint   n_wanted, n_offers;
  gfloat *costs;  /* for each offer, of serving each wanted color with it */
  gfloat *floor;  /* for each wanted color, its cost with the colors that are fixed */
  gfloat *lowest; /* and with those and the offers that have a seat */
  guint  *seats;  /* the offers that are chosen */
} Choice;

/* Distances are not squared, so that a garish swatch in the corner of an atlas does not outbid a
 * shade of the face. */
static gfloat
measure_cost (const SmSwatch *wanted, const SmSwatch *offer)
{
  gfloat cost = sqrtf (sm_swatch_mismatch (wanted, offer));
  gfloat darkness = sm_saturate ((DUSK_LIGHTNESS - MAX (wanted->lab.l, offer->lab.l)) /
                                 (DUSK_LIGHTNESS - DARK_LIGHTNESS));
  gfloat allowed = SAME_TINT + (wanted->painted ? 0 : darkness * (SAME_DARK_TINT - SAME_TINT));

  if (wanted->ramp == 0 || (wanted->ramp == offer->ramp && ! wanted->painted))
    return cost;

  return cost +
         WRONG_HUE *
             sm_saturate (sqrtf (sm_lab_tint_distance2 (wanted->lab, offer->lab)) / allowed - 1);
}

/* Gives @seat to the offer that best completes those in the rest of the first @n_seats. */
static void
fill_seat (const Choice *choice, guint seat, guint n_seats)
{
  gsize  n = choice->n_wanted;
  gfloat least = INFINITY;

  memcpy (choice->lowest, choice->floor, n * sizeof (gfloat));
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

/* Adds to the @chosen colors the @most of @offers that serve @wanted best. */
static void
add_best (GPtrArray *chosen, const GPtrArray *offers, const GPtrArray *wanted, guint most)
{
  g_autofree gfloat *costs = g_new (gfloat, (gsize) offers->len * wanted->len);
  g_autofree gfloat *floor = g_new (gfloat, wanted->len);
  g_autofree gfloat *lowest = g_new (gfloat, wanted->len);
  g_autofree guint  *seats = g_new0 (guint, most);
  Choice             choice = { wanted->len, offers->len, costs, floor, lowest, seats };

  for (guint i = 0; i < wanted->len; i++)
    {
      const SmSwatch *swatch = wanted->pdata[i];
      gfloat          say = powf (swatch->weight, WEIGHT_POWER) * (swatch->base ? BASE_SAY : 1);

      floor[i] = INFINITY;
      for (guint j = 0; j < chosen->len; j++)
        floor[i] = fminf (floor[i], say * measure_cost (swatch, chosen->pdata[j]));
      for (gsize offer = 0; offer < offers->len; offer++)
        costs[offer * wanted->len + i] = say * measure_cost (swatch, offers->pdata[offer]);
    }

  for (guint turn = 0; turn < ROUNDS * most; turn++)
    fill_seat (&choice, turn % most, MIN (turn + 1, most));
  for (guint seat = 0; seat < most; seat++)
    g_ptr_array_add (chosen, offers->pdata[seats[seat]]);
}

/* Whether @colors has one that @swatch could not be told from. With @exact, only its very color. */
static gboolean
has_color (const GPtrArray *colors, const SmSwatch *swatch, gboolean exact)
{
  gfloat least = exact ? 0 : swatch->ramp ? LEAST_DIFFERENCE : LEAST_INKS;

  for (guint i = 0; i < colors->len; i++)
    {
      const SmSwatch *other = colors->pdata[i];

      if (other->rgb == swatch->rgb || sm_lab_distance2 (other->lab, swatch->lab) < least * least)
        return TRUE;
    }

  return FALSE;
}

/* The ramps' own colors come first, so that they stay as they were painted. */
static void
list_offers (const GArray *offered, gboolean exact, GPtrArray *fixed, GPtrArray *offers)
{
  for (guint i = 0; i < offered->len; i++)
    if (g_array_index (offered, SmSwatch, i).fixed &&
        ! has_color (fixed, &g_array_index (offered, SmSwatch, i), TRUE))
      g_ptr_array_add (fixed, &g_array_index (offered, SmSwatch, i));

  for (gint base = TRUE; base >= FALSE; base--)
    for (guint i = 0; i < offered->len; i++)
      {
        SmSwatch *offer = &g_array_index (offered, SmSwatch, i);

        if (offer->base == base && ! offer->fixed && offer->weight > 0 &&
            ! has_color (fixed, offer, exact || base) && ! has_color (offers, offer, exact || base))
          g_ptr_array_add (offers, offer);
      }
}

void
sm_palette_choose (GArray *swatches, const gchar *palette, gint most)
{
  g_autoptr (GArray)    offered = g_array_copy (swatches);
  g_autoptr (GPtrArray) wanted = g_ptr_array_new ();
  g_autoptr (GPtrArray) offers = g_ptr_array_new ();
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();

  if (palette)
    sm_palette_match_ramps (offered, palette);
  list_offers (offered, palette != NULL, chosen, offers);

  for (guint i = 0; i < swatches->len; i++)
    if (g_array_index (swatches, SmSwatch, i).weight > 0 &&
        ! g_array_index (swatches, SmSwatch, i).fixed)
      g_ptr_array_add (wanted, &g_array_index (swatches, SmSwatch, i));
  if (chosen->len + offers->len > (guint) most)
    add_best (chosen, offers, wanted, most - chosen->len);
  else
    g_ptr_array_extend (chosen, offers, NULL, NULL);

  for (guint i = 0; i < swatches->len; i++)
    {
      SmSwatch       *swatch = &g_array_index (swatches, SmSwatch, i);
      const SmSwatch *own = &g_array_index (offered, SmSwatch, i);
      gfloat          least = INFINITY;

      for (guint j = 0; j < chosen->len && ! swatch->fixed; j++)
        {
          const SmSwatch *color = chosen->pdata[j];
          gfloat          cost = color->rgb == own->rgb ? -1 : measure_cost (swatch, color);

          if (cost < least)
            {
              least = cost;
              swatch->rgb = color->rgb;
            }
        }
    }
}

/* One of the @swatches for each color that is in use, but for the bits outside @mask. It weighs as
 * the heaviest of them, so that a hundred variants do not outvote another character. */
static GArray *
gather (const GArray *swatches, SmRgb mask)
{
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  GArray                *gathered = g_array_new (FALSE, FALSE, sizeof (SmSwatch));

  for (guint i = 0; i < swatches->len; i++)
    {
      const SmSwatch *swatch = &g_array_index (swatches, SmSwatch, i);
      guint           place =
          GPOINTER_TO_UINT (g_hash_table_lookup (places, GUINT_TO_POINTER (swatch->rgb & mask)));
      SmSwatch *known = place ? &g_array_index (gathered, SmSwatch, place - 1) : NULL;

      if (swatch->weight == 0)
        continue;

      if (! known)
        g_hash_table_insert (places, GUINT_TO_POINTER (swatch->rgb & mask),
                             GUINT_TO_POINTER (g_array_append_vals (gathered, swatch, 1)->len));
      else if (swatch->base != known->base ? swatch->base : swatch->weight > known->weight)
        *known = *swatch;
    }

  return gathered;
}

gchar *
sm_palette_share (const GArray *swatches, gint most)
{
  g_autoptr (GArray) gathered = gather (swatches, 0xffffff);
  g_autoptr (GArray) chosen = NULL;
  GString           *palette = g_string_new (NULL);

  for (guint dropped = 1; gathered->len > MAX_SHARED; dropped++)
    {
      g_array_unref (gathered);
      gathered = gather (swatches, 0x010101 * (0xff << dropped & 0xff));
    }
  if (gathered->len > (guint) most)
    sm_palette_choose (gathered, NULL, most);

  chosen = gather (gathered, 0xffffff);
  for (guint i = 0; i < chosen->len; i++)
    g_string_append_printf (palette, "%06x", g_array_index (chosen, SmSwatch, i).rgb);

  return g_string_free (palette, FALSE);
}

/* Whether @entry could pass for one of the shades in the @ramp of these @swatches. */
static gboolean
is_of_ramp (const GArray *swatches, gint ramp, const SmSwatch *entry)
{
  for (guint i = 0; i < swatches->len; i++)
    if (g_array_index (swatches, SmSwatch, i).ramp == ramp &&
        sm_lab_distance2 (g_array_index (swatches, SmSwatch, i).lab, entry->lab) <
            LEAST_INKS * LEAST_INKS)
      return TRUE;

  return FALSE;
}

void
sm_palette_serve (GArray *swatches, const gchar *palette)
{
  g_autoptr (GArray) entries = sm_palette_read (palette);
  gint               ramp = 0;

  for (guint i = 0; i < swatches->len; i++)
    {
      SmSwatch *swatch = &g_array_index (swatches, SmSwatch, i);
      gfloat    least = INFINITY;

      for (guint j = 0; j < entries->len; j++)
        {
          SmSwatch *entry = &g_array_index (entries, SmSwatch, j);

          if (swatch->ramp != ramp)
            entry->ramp = is_of_ramp (swatches, swatch->ramp, entry) ? swatch->ramp : 0;
          if (measure_cost (swatch, entry) < least)
            {
              least = measure_cost (swatch, entry);
              swatch->rgb = entry->rgb;
            }
        }
      ramp = swatch->ramp;
    }
}
