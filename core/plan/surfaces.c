/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the pixels that can be trusted, and fits a plane through each. */

#include "core/plan/surfaces.h"

#include <math.h>

/* Limits, in typical steps of the map. docs/quality.md says how they were chosen. */
#define SHORT_STEP     2    /* always on one surface */
#define LONG_STEP      16   /* on one surface if it repeats, as on a face seen at a grazing angle */
#define BEND           1.6f /* by how much a repeated step may differ */
#define TOO_COARSE     2.7f /* rounding that hides where a pixel is */
#define STEEPEST_SLOPE 8

gint
sm_surfaces_margin (const SmLookup *lookup)
{
  return lookup->repair || lookup->sampling == SM_SAMPLING_ANISOTROPIC ? SM_SURFACES_MARGIN : 0;
}

static inline gboolean
shorter (gfloat u, gfloat v, gfloat limit)
{
  return u * u + v * v < limit * limit;
}

/* Whether @pixel continues the surface on one side of it: by a short step, or by a longer one that
 * the next pixel repeats. */
static inline gboolean
continues (const SmMapPixel *pixel, gint side, gfloat step)
{
  const SmMapPixel *next = pixel + side;
  const SmMapPixel *after = next + side;
  gfloat            u = pixel->u - next->u;
  gfloat            v = pixel->v - next->v;

  if (next->coverage == 0)
    return FALSE;

  return shorter (u, v, SHORT_STEP * step + 0.75f * pixel->quantum) ||
         (after->coverage > 0 && shorter (u, v, LONG_STEP * step + pixel->quantum) &&
          shorter (u - next->u + after->u, v - next->v + after->v,
                   BEND * step + 1.5f * pixel->quantum));
}

static inline gboolean
is_suspect (const SmMapPixel *pixel, gint stride, gfloat step)
{
  const gint axes[] = { 1, stride };

  /* Dividing by a faint coverage magnifies rounding until the neighbors know better. */
  if (pixel->coverage < 1 && pixel->quantum > TOO_COARSE * step && pixel->quantum > 1.5f / 255)
    return TRUE;

  for (gint i = 0; i < 2; i++)
    if ((pixel[axes[i]].coverage > 0 || pixel[-axes[i]].coverage > 0) &&
        ! continues (pixel, axes[i], step) && ! continues (pixel, -axes[i], step))
      return TRUE;

  return FALSE;
}

/* The slope along one axis from the direct neighbors. Where the two sides disagree a seam lies
 * between, and the gentler side is the surface's. */
static void
side_slope (const SmMapPixel *pixel, gint side, gfloat limit, gfloat *du, gfloat *dv)
{
  const SmMapPixel *next = pixel + side;
  const SmMapPixel *previous = pixel - side;
  gfloat            forward[] = { next->u - pixel->u, next->v - pixel->v };
  gfloat            backward[] = { pixel->u - previous->u, pixel->v - previous->v };
  gfloat ahead = next->state == SM_PIXEL_SOUND && shorter (forward[0], forward[1], limit);
  gfloat behind = previous->state == SM_PIXEL_SOUND && shorter (backward[0], backward[1], limit);

  if (ahead && behind && ! shorter (forward[0] - backward[0], forward[1] - backward[1], limit / 3))
    {
      ahead = shorter (forward[0], forward[1], hypotf (backward[0], backward[1]));
      behind = ! ahead;
    }

  *du = (ahead * forward[0] + behind * backward[0]) / MAX (ahead + behind, 1);
  *dv = (ahead * forward[1] + behind * backward[1]) / MAX (ahead + behind, 1);
}

/* Half of a 5 x 5 neighborhood; each offset stands for itself and its opposite. */
static const struct
{
  gint x, y;
  gint ring;
} pairs[] = {
  { 1, 0, 0 }, { 0, 1, 0 }, { 1, 1, 1 },  { -1, 1, 1 }, { 2, 0, 2 },
  { 0, 2, 2 }, { 2, 1, 3 }, { -2, 1, 3 }, { 1, 2, 3 },  { -1, 2, 3 },
};

/* Recovers position and slope finer than 8-bit steps from the opposite neighbors whose midpoint
 * agrees with the pixel, which those across a seam or a crease do not. */
static void
refine_patch (const SmMapPixel *pixel, gint stride, gboolean move, SmPatch *patch)
{
  const gfloat ring_weights[] = { 1, 0.8f, 0.5f, 0.4f };
  gfloat       tolerance = 0.8f * pixel->quantum;
  gfloat       total = 1, shift_u = 0, shift_v = 0;

  /* The first slopes count for a little, so that the equations always have a solution. */
  const gfloat prior = 0.01f;
  gfloat       xx = prior, xy = 0, yy = prior;
  gfloat       ux = prior * patch->du[0], uy = prior * patch->du[1];
  gfloat       vx = prior * patch->dv[0], vy = prior * patch->dv[1];
  gfloat       determinant;

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      gint              x = pairs[i].x, y = pairs[i].y;
      const SmMapPixel *a = pixel + y * stride + x;
      const SmMapPixel *b = pixel - y * stride - x;
      gfloat            off_u = (a->u + b->u) / 2 - pixel->u;
      gfloat            off_v = (a->v + b->v) / 2 - pixel->v;
      gfloat            weight = ring_weights[pairs[i].ring];

      if (a->state != SM_PIXEL_SOUND || b->state != SM_PIXEL_SOUND || fabsf (off_u) > tolerance ||
          fabsf (off_v) > tolerance)
        continue;

      total += weight;
      shift_u += weight * off_u;
      shift_v += weight * off_v;
      xx += weight * x * x;
      xy += weight * x * y;
      yy += weight * y * y;
      ux += weight * x * (a->u - b->u) / 2;
      uy += weight * y * (a->u - b->u) / 2;
      vx += weight * x * (a->v - b->v) / 2;
      vy += weight * y * (a->v - b->v) / 2;
    }

  determinant = xx * yy - xy * xy;
  patch->du[0] = (ux * yy - uy * xy) / determinant;
  patch->du[1] = (uy * xx - ux * xy) / determinant;
  patch->dv[0] = (vx * yy - vy * xy) / determinant;
  patch->dv[1] = (vy * xx - vx * xy) / determinant;

  if (move)
    {
      patch->u += shift_u / total;
      patch->v += shift_v / total;
    }
}

static void
fit_patch (const SmSurfaces *surfaces, gsize index)
{
  /* No surface crosses this much of the skin in one pixel. */
  const gfloat      longest_step = 0.3f;
  const SmReading  *reading = &surfaces->lookup->reading;
  const SmMapPixel *pixel = &surfaces->pixels[index];
  SmPatch          *patch = &surfaces->patches[index];
  gfloat limit = MIN (STEEPEST_SLOPE * reading->step + 1.5f * pixel->quantum, longest_step);

  patch->u = pixel->u;
  patch->v = pixel->v;
  side_slope (pixel, 1, limit, &patch->du[0], &patch->dv[0]);
  side_slope (pixel, surfaces->rect.width, limit, &patch->du[1], &patch->dv[1]);

  if (reading->eight_bit)
    {
      SmPatch rough = *patch;

      refine_patch (pixel, surfaces->rect.width, surfaces->lookup->sampling != SM_SAMPLING_NEAREST,
                    patch);

      /* Three seams in a row can look like one steep surface. */
      if (! shorter (patch->du[0], patch->dv[0], 2 * limit) ||
          ! shorter (patch->du[1], patch->dv[1], 2 * limit))
        *patch = rough;
    }
}

static void
mark_suspects (SmSurfaces *surfaces, gint inset)
{
  gint stride = surfaces->rect.width;

  for (gint y = inset; y < surfaces->rect.height - inset; y++)
    for (SmMapPixel *pixel = surfaces->pixels + y * stride + inset;
         pixel < surfaces->pixels + (y + 1) * stride - inset; pixel++)
      if (pixel->state == SM_PIXEL_SOUND &&
          is_suspect (pixel, stride, surfaces->lookup->reading.step))
        pixel->state = SM_PIXEL_SUSPECT;
}

static void
fit_patches (SmSurfaces *surfaces, gint inset)
{
  gint stride = surfaces->rect.width;

  surfaces->patches = g_new (SmPatch, (gsize) stride * surfaces->rect.height);
  for (gint y = inset; y < surfaces->rect.height - inset; y++)
    for (gint index = y * stride + inset; index < (y + 1) * stride - inset; index++)
      if (surfaces->pixels[index].state == SM_PIXEL_SOUND)
        fit_patch (surfaces, index);
}

void
sm_surfaces_init (SmSurfaces     *surfaces,
                  const SmLookup *lookup,
                  const SmSource *map,
                  const SmRect   *area,
                  const SmRect   *frame)
{
  gint   margin = sm_surfaces_margin (lookup);
  gsize  n_pixels;
  SmRect known;

  *surfaces = (SmSurfaces) { lookup,
                             { area->x - margin, area->y - margin, area->width + 2 * margin,
                               area->height + 2 * margin } };
  n_pixels = (gsize) surfaces->rect.width * surfaces->rect.height;
  surfaces->pixels = margin ? g_new0 (SmMapPixel, n_pixels) : g_new (SmMapPixel, n_pixels);

  sm_rect_intersect (&surfaces->rect, frame, &known);
  for (gint y = known.y; y < known.y + known.height; y++)
    sm_decode_row (&lookup->reading, map, known.x, y, known.width,
                   surfaces->pixels + sm_surfaces_index (surfaces, known.x, y));

  if (lookup->repair)
    mark_suspects (surfaces, 2);
  if (margin)
    fit_patches (surfaces, 4);
}

void
sm_surfaces_clear (SmSurfaces *surfaces)
{
  g_clear_pointer (&surfaces->pixels, g_free);
  g_clear_pointer (&surfaces->patches, g_free);
}

gint
sm_surfaces_ingredients (const SmSurfaces *surfaces, gsize index, SmIngredient *ingredients)
{
  const SmMapPixel *pixel = &surfaces->pixels[index];
  gint              count =
      pixel->state == SM_PIXEL_SUSPECT ? sm_surfaces_split_seam (surfaces, index, ingredients) : 0;

  if (count > 0)
    return count;

  ingredients[0].weight = 1;
  ingredients[0].patch = surfaces->patches && pixel->state == SM_PIXEL_SOUND
                             ? surfaces->patches[index]
                             : (SmPatch) { pixel->u, pixel->v };

  return 1;
}
