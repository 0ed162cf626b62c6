/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Anti-aliasing gives a pixel on a seam the mean of two unrelated coordinates, which points at an
 * unrelated texel. The mean lies on the line between the two, and its place there is their ratio.
 * So every pair of sound neighbors votes, by how well it explains the pixel and how near it is. */

#include "core/base/srgb.h"
#include "core/plan/surfaces.h"

#define REACH          2
#define MAX_CANDIDATES ((2 * REACH + 1) * (2 * REACH + 1) - 1)

/* Coordinates this many typical steps apart show unrelated colors. */
#define UNLIKE 3

/* A candidate with less than this share of the votes is not worth taps of its own. */
#define NEGLIGIBLE 0.002f

typedef struct
{
  gint    count;
  SmPatch patches[MAX_CANDIDATES];
  gfloat  u[MAX_CANDIDATES]; /* as the renderer blended them */
  gfloat  v[MAX_CANDIDATES];
  gfloat  nearness[MAX_CANDIDATES];
  gfloat  votes[MAX_CANDIDATES];
} Candidates;

static gfloat
as_blended (const SmReading *reading, gfloat value)
{
  return sm_reading_blends_linear (reading) ? sm_srgb_decode (value) : value;
}

static void
find_candidates (const SmSurfaces *surfaces, gsize index, Candidates *candidates)
{
  const SmReading *reading = &surfaces->lookup->reading;

  candidates->count = 0;
  for (gint y = -REACH; y <= REACH; y++)
    for (gint x = -REACH; x <= REACH; x++)
      {
        gsize    neighbor = index + (gssize) y * surfaces->rect.width + x;
        gint     i = candidates->count;
        SmPatch *patch = &candidates->patches[i];
        gfloat   length = sqrtf (x * x + y * y);
        gfloat   advance;

        if (surfaces->pixels[neighbor].state != SM_PIXEL_SOUND)
          continue;

        /* Its surface is followed toward the pixel, but not all the way: it ends somewhere. */
        advance = MIN (0.45f + 0.2f * length, 1);
        *patch = surfaces->patches[neighbor];
        patch->u -= advance * (x * patch->du[0] + y * patch->du[1]);
        patch->v -= advance * (x * patch->dv[0] + y * patch->dv[1]);

        candidates->u[i] = as_blended (reading, patch->u);
        candidates->v[i] = as_blended (reading, patch->v);
        candidates->nearness[i] = expf (-0.45f * length * length);
        /* If no pair explains the pixel, it takes its neighbors' mean. */
        candidates->votes[i] = 1e-7f * candidates->nearness[i];
        candidates->count++;
      }
}

static void
vote (const SmReading *reading, const SmMapPixel *pixel, Candidates *candidates)
{
  gfloat u = as_blended (reading, pixel->u);
  gfloat v = as_blended (reading, pixel->v);
  gfloat unit = reading->step + pixel->quantum / 2;
  gfloat precision = 1 / (unit * unit);

  for (gint i = 0; i < candidates->count; i++)
    {
      gfloat to_u = u - candidates->u[i];
      gfloat to_v = v - candidates->v[i];

      for (gint j = i; j < candidates->count; j++)
        {
          gfloat along_u = candidates->u[j] - candidates->u[i];
          gfloat along_v = candidates->v[j] - candidates->v[i];
          gfloat share = sm_saturate ((to_u * along_u + to_v * along_v) /
                                      (along_u * along_u + along_v * along_v + 1e-12f));
          gfloat miss_u = share * along_u - to_u;
          gfloat miss_v = share * along_v - to_v;
          gfloat misfit = 1 + (miss_u * miss_u + miss_v * miss_v) * precision;
          gfloat weight =
              candidates->nearness[i] * candidates->nearness[j] / (misfit * misfit * misfit);

          candidates->votes[i] += weight * (1 - share);
          candidates->votes[j] += weight * share;
        }
    }
}

/* Keeps a few candidates that stand for all: the heaviest, and then those that are heavy and
 * unlike any kept so far. The rest pass their votes to the likest, so no island loses its share. */
static gint
condense (const Candidates *candidates, gfloat step, SmIngredient *ingredients)
{
  gfloat distances[MAX_CANDIDATES]; /* squared, to the likest ingredient */
  gint   likest[MAX_CANDIDATES];
  gfloat unlike = UNLIKE * UNLIKE * step * step + 1e-12f;
  gfloat total = 0;
  gint   count;

  for (gint i = 0; i < candidates->count; i++)
    {
      distances[i] = G_MAXFLOAT;
      total += candidates->votes[i];
    }

  for (count = 0; count < MIN (candidates->count, SM_MAX_INGREDIENTS); count++)
    {
      const SmPatch *chosen = NULL;
      gfloat         best = count > 0 ? NEGLIGIBLE * total * unlike : -1;

      for (gint i = 0; i < candidates->count; i++)
        if (candidates->votes[i] * MIN (distances[i], unlike) > best)
          {
            best = candidates->votes[i] * MIN (distances[i], unlike);
            chosen = &candidates->patches[i];
          }
      if (! chosen)
        break;

      ingredients[count] = (SmIngredient) { *chosen };
      for (gint i = 0; i < candidates->count; i++)
        {
          gfloat u = candidates->patches[i].u - chosen->u;
          gfloat v = candidates->patches[i].v - chosen->v;

          if (count == 0 || u * u + v * v < distances[i])
            {
              distances[i] = u * u + v * v;
              likest[i] = count;
            }
        }
    }

  for (gint i = 0; count > 0 && i < candidates->count; i++)
    ingredients[likest[i]].weight += candidates->votes[i] / total;

  return count;
}

gint
sm_surfaces_split_seam (const SmSurfaces *surfaces, gsize index, SmIngredient *ingredients)
{
  Candidates candidates;

  find_candidates (surfaces, index, &candidates);
  vote (&surfaces->lookup->reading, &surfaces->pixels[index], &candidates);

  return condense (&candidates, surfaces->lookup->reading.step, ingredients);
}
