/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds ramps in a fixed palette. Each takes the entry that suits its own color, and goes from
 * there to darker and lighter entries of that hue, or repeats one where there is none. */

#include <math.h>

#include "core/base/raster.h"
#include "core/style/palette.h"

/* Costs are squared distances in Oklab. All were set by eye, with Endesga 32, DawnBringer 32 and
 * PICO-8. */
#define BASE_LIGHTNESS_WEIGHT 0.8f /* a color is known by its hue more than by its lightness */
#define CHROMA_WEIGHT         1.2f
#define GARISH_WEIGHT         3.0f  /* of chroma that is gained */
#define COOL_GRAY_WEIGHT      0.1f  /* blue passes for gray better than yellow or green does */
#define GREEN_GRAY            2.0f  /* and green passes for it so much worse */
#define HUE_WEIGHT            0.25f /* for a radian */
#define GRAYED_COST           0.09f /* of a color that loses all its chroma */
#define LOST_LIGHT_WEIGHT     0.5f  /* of the step that a repeated entry loses */
#define LOST_SHADOW_WEIGHT    0.9f
#define DARKEST_COST          0.012f /* of a shade as dark as the outline */
#define SHARED_BASE_COST      0.03f
#define SHARED_SHADE_COST     0.006f

#define GRAY_CHROMA        0.012f /* with less, a color has no hue */
#define FULL_CHROMA        0.04f  /* with less, a hue counts for less */
#define HUE_LIGHTNESS      0.55f  /* likewise */
#define KEPT_CHROMA        0.85f  /* the share of its chroma with which a color is still itself */
#define KEPT_SHADOW_CHROMA 0.65f
#define LEAST_STEP         0.05f

/* A shade aims this far from a shade of its base's entry, toward the color that it would have had.
 */
#define OWN_SHARE 0.3f

/* Ramps whose colors are nearer than this may share entries. So may one that has less than this
 * share of the other's pixels. */
#define ALIKE       0.06f
#define SLIGHT_RAMP 0.03f

typedef struct
{
  SmSwatch *shades; /* from dark to light */
  gint      count;
  gint      base;
  SmLab     wanted; /* for the base */
  gfloat    weight;
  gfloat    best; /* the cost of the entry that suits the base best */
} Ramp;

typedef struct
{
  const GArray *entries;
  const Ramp   *ramps; /* those before the one at work have their entries */
  guint         done;
} Matching;

static gfloat
square (gfloat value)
{
  return value * value;
}

/* @way is 0 for a base, 1 for a lighter shade and -1 for a darker one. */
static gfloat
measure_fit (SmLab wanted, SmLab entry, gint way)
{
  gfloat asked = hypotf (wanted.a, wanted.b), given = hypotf (entry.a, entry.b);
  gfloat turn =
      atan2f (wanted.a * entry.b - wanted.b * entry.a, wanted.a * entry.a + wanted.b * entry.b);
  gfloat color = sm_saturate ((asked - GRAY_CHROMA) / (FULL_CHROMA - GRAY_CHROMA));
  gfloat kept = asked * (way < 0 ? KEPT_SHADOW_CHROMA : KEPT_CHROMA);
  gfloat grayed = given < kept ? 1 - given / kept : 0;
  gfloat seen =
      square (sm_saturate ((way >= 0 ? MAX (wanted.l, entry.l) : entry.l) / HUE_LIGHTNESS));
  gfloat hue =
      color * square (sm_saturate (given / FULL_CHROMA)) * square (turn) / (1 + square (turn));

  return (way == 0 ? BASE_LIGHTNESS_WEIGHT : 1) * square (entry.l - wanted.l) +
         (given > asked ? GARISH_WEIGHT : CHROMA_WEIGHT) * square (given - asked) +
         COOL_GRAY_WEIGHT * (1 - color) * (given + entry.b + GREEN_GRAY * MAX (-entry.a, 0)) +
         seen * (HUE_WEIGHT * hue + GRAYED_COST * color * grayed);
}

/* What it costs the ramp at work to use an @entry that others have. */
static gfloat
measure_sharing (const Matching *self, const SmSwatch *entry, gboolean as_base)
{
  const Ramp *ramp = &self->ramps[self->done];
  gfloat      cost = 0;

  for (const Ramp *other = self->ramps; other < ramp; other++)
    {
      if (sm_lab_distance2 (ramp->wanted, other->wanted) < square (ALIKE) ||
          other->weight < SLIGHT_RAMP * ramp->weight)
        continue;

      for (gint i = MAX (other->base - 1, 0); i <= other->base + 1 && i < other->count; i++)
        if (other->shades[i].rgb == entry->rgb && (as_base || i == other->base))
          cost = MAX (cost, as_base && i == other->base ? SHARED_BASE_COST : SHARED_SHADE_COST);
    }

  return cost;
}

static void
take_entry (SmSwatch *swatch, const SmSwatch *entry)
{
  swatch->rgb = entry->rgb;
  swatch->lab = entry->lab;
}

/* Walks from the base one @way, 1 being toward the light. */
static void
match_shades (const Matching *self, const Ramp *ramp, gint way)
{
  SmLab base = ramp->shades[ramp->base].lab, wanted_before = ramp->wanted;

  for (gint i = ramp->base + way; i >= 0 && i < ramp->count; i += way)
    {
      SmSwatch       *shade = &ramp->shades[i];
      const SmSwatch *before = shade - way, *best = before;
      gfloat          step = shade->lab.l - wanted_before.l, least;

      SmLab goal = sm_color_shade (base, (before->lab.l + step - base.l) / SM_SHADE_STEP);

      /* A red's lights do not turn warmer, or crimson would flash orange. */
      if (way > 0 && base.a > fabsf (base.b))
        goal = base;
      else
        goal = sm_lab_mix (goal, shade->lab, OWN_SHARE);
      goal.l = before->lab.l + step + OWN_SHARE * (wanted_before.l - before->lab.l);
      least = measure_fit (goal, before->lab, way) +
              (way < 0 ? LOST_SHADOW_WEIGHT : LOST_LIGHT_WEIGHT) * square (step);
      for (guint e = 0; e < self->entries->len; e++)
        {
          const SmSwatch *entry = &g_array_index (self->entries, SmSwatch, e);
          gfloat          cost;

          if (way * (entry->lab.l - before->lab.l) < LEAST_STEP ||
              square (entry->lab.l - goal.l) >= least)
            continue;

          cost = measure_fit (goal, entry->lab, way) + measure_sharing (self, entry, FALSE) +
                 (e == 0 ? DARKEST_COST : 0);
          if (cost < least)
            {
              least = cost;
              best = entry;
            }
        }

      wanted_before = shade->lab;
      take_entry (shade, best);
    }
}

/* The entry that suits the ramp's base best. Without @self, other ramps do not count. */
static const SmSwatch *
find_base (const GArray *entries, const Matching *self, Ramp *ramp)
{
  const SmSwatch *best = NULL;

  ramp->best = INFINITY;
  for (guint e = 0; e < entries->len; e++)
    {
      const SmSwatch *entry = &g_array_index (entries, SmSwatch, e);
      gfloat          cost = measure_fit (ramp->wanted, entry->lab, 0);

      /* A color that was painted from the palette stays. */
      if (entry->rgb == ramp->shades[ramp->base].rgb)
        cost = -1;
      else if (self && cost < ramp->best)
        cost += measure_sharing (self, entry, TRUE);
      if (cost < ramp->best)
        {
          ramp->best = cost;
          best = entry;
        }
    }

  return best;
}

/* Ramps that are fixed come first, and then those that the palette suits best. */
static gint
compare_claims (gconstpointer a, gconstpointer b)
{
  const Ramp *x = a, *y = b;

  if (x->shades->fixed != y->shades->fixed)
    return y->shades->fixed - x->shades->fixed;

  return (x->best > y->best) - (x->best < y->best);
}

static GArray *
list_ramps (GArray *swatches, const GArray *entries)
{
  GArray *ramps = g_array_new (FALSE, FALSE, sizeof (Ramp));

  for (guint i = 0; i < swatches->len; i++)
    {
      SmSwatch *swatch = &g_array_index (swatches, SmSwatch, i);
      Ramp     *ramp;

      if (! swatch->ramp)
        continue;
      if (i == 0 || swatch[-1].ramp != swatch->ramp)
        g_array_append_vals (ramps, &(Ramp) { .shades = swatch }, 1);

      ramp = &g_array_index (ramps, Ramp, ramps->len - 1);
      if (swatch->base)
        {
          ramp->base = ramp->count;
          ramp->wanted = swatch->lab;
          find_base (entries, NULL, ramp);
        }
      ramp->weight += swatch->weight;
      ramp->count++;
    }
  g_array_sort (ramps, compare_claims);

  return ramps;
}

static void
match_ink (SmSwatch *ink, const GArray *entries)
{
  const SmSwatch *best = &g_array_index (entries, SmSwatch, 0);

  for (guint e = 1; e < entries->len; e++)
    if (sm_swatch_mismatch (ink, &g_array_index (entries, SmSwatch, e)) <
        sm_swatch_mismatch (ink, best))
      best = &g_array_index (entries, SmSwatch, e);
  take_entry (ink, best);
}

void
sm_palette_match_ramps (GArray *swatches, const gchar *palette)
{
  g_autoptr (GArray) entries = sm_palette_read (palette);
  g_autoptr (GArray) ramps = list_ramps (swatches, entries);
  Matching           matching = { entries, (const Ramp *) ramps->data };

  g_return_if_fail (entries->len > 0);

  for (; matching.done < ramps->len; matching.done++)
    {
      Ramp *ramp = &g_array_index (ramps, Ramp, matching.done);

      if (ramp->shades->fixed)
        continue;

      take_entry (&ramp->shades[ramp->base], find_base (entries, &matching, ramp));
      match_shades (&matching, ramp, -1);
      match_shades (&matching, ramp, 1);
    }

  for (guint i = 0; i < swatches->len; i++)
    if (! g_array_index (swatches, SmSwatch, i).ramp &&
        ! g_array_index (swatches, SmSwatch, i).fixed)
      match_ink (&g_array_index (swatches, SmSwatch, i), entries);
}
