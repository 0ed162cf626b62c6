/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/materials.h"

#include <math.h>

#include "core/style/light.h"

/* Distances in Oklab, set by eye on gradient atlases and on painted and drawn skins. */
#define SWATCH_RADIUS 0.016f
#define GRADIENT_GAP  0.042f /* swatches this near may be neighbors in a gradient */
#define SAME_HUE      0.075f /* between colors brought to one lightness */
#define WIDEST_RAMP   0.46f  /* of lightness */

/* How much of a painted gradient is kept; the light supplies the rest. */
#define PAINTED_CONTRAST 0.9f

/* A material's color is this far up its swatches from the darkest, unless one has this share. */
#define ANCHOR_RANK 0.7f
#define FLAT_SHARE  0.45f

#define RARE_SHARE   0.06f
#define WEIGHT_POWER 0.35f

typedef struct
{
  gfloat weight;
  SmLab  mean;
  gfloat darkest, lightest;
} Cluster;

typedef struct
{
  const GArray *swatches;
  guint8        cluster_of[SM_MAX_SWATCHES];
  Cluster       clusters[SM_MAX_SWATCHES];       /* with no weight once merged */
  gfloat gaps[SM_MAX_SWATCHES][SM_MAX_SWATCHES]; /* between their nearest swatches, squared */
  gint   count;
} Clustering;

static gfloat
hue_distance2 (SmLab x, SmLab y)
{
  /* The offset keeps the hues of near blacks from counting. */
  gfloat per_x = 1 / (x.l + 0.15f), per_y = 1 / (y.l + 0.15f);

  return sm_lab_distance2 ((SmLab) { .a = x.a * per_x, .b = x.b * per_x },
                           (SmLab) { .a = y.a * per_y, .b = y.b * per_y });
}

/* Below 1 for two stretches of one gradient. */
static gfloat
gradient_cost (const Clustering *self, guint i, guint j)
{
  const Cluster *x = &self->clusters[i], *y = &self->clusters[j];
  gfloat         gap = self->gaps[i][j] / (GRADIENT_GAP * GRADIENT_GAP), span;

  if (gap >= 1)
    return gap;

  span = (MAX (x->lightest, y->lightest) - MIN (x->darkest, y->darkest)) / WIDEST_RAMP;

  return fmaxf (fmaxf (gap / 2, span * span),
                hue_distance2 (x->mean, y->mean) / (SAME_HUE * SAME_HUE));
}

/* What is lost by merging. Lightness is mostly not: it lives on as a shade. */
static gfloat
loss_cost (const Clustering *self, guint i, guint j)
{
  const Cluster *x = &self->clusters[i], *y = &self->clusters[j];
  gfloat         lightness = (x->mean.l - y->mean.l) / 3;

  return (hue_distance2 (x->mean, y->mean) + lightness * lightness) *
         powf (MIN (x->weight, y->weight), WEIGHT_POWER);
}

/* Merges the cheapest pair, if that costs less than @limit. */
static gboolean
merge_cheapest (Clustering *self,
                gfloat (*cost_of) (const Clustering *, guint, guint),
                gfloat limit)
{
  guint    n = self->swatches->len, kept = 0, lost = 0;
  Cluster *x, *y;
  gfloat   share;

  for (guint i = 0; i < n; i++)
    for (guint j = i + 1; j < n && self->clusters[i].weight > 0; j++)
      {
        gfloat cost = self->clusters[j].weight > 0 ? cost_of (self, i, j) : INFINITY;

        if (cost < limit)
          {
            limit = cost;
            kept = i;
            lost = j;
          }
      }
  if (kept == lost)
    return FALSE;

  x = &self->clusters[kept];
  y = &self->clusters[lost];
  share = y->weight / (x->weight + y->weight);
  *x = (Cluster) { .weight = x->weight + y->weight,
                   .mean = { .l = x->mean.l + share * (y->mean.l - x->mean.l),
                             .a = x->mean.a + share * (y->mean.a - x->mean.a),
                             .b = x->mean.b + share * (y->mean.b - x->mean.b) },
                   .darkest = MIN (x->darkest, y->darkest),
                   .lightest = MAX (x->lightest, y->lightest) };
  y->weight = 0;
  self->count--;

  for (guint i = 0; i < n; i++)
    {
      self->gaps[kept][i] = self->gaps[i][kept] = MIN (self->gaps[kept][i], self->gaps[lost][i]);
      if (self->cluster_of[i] == lost)
        self->cluster_of[i] = kept;
    }

  return TRUE;
}

static void
cluster (Clustering *self, gint most)
{
  const SmSwatch *swatches = (const SmSwatch *) self->swatches->data;

  self->count = self->swatches->len;
  for (gint i = 0; i < self->count; i++)
    {
      self->cluster_of[i] = i;
      self->clusters[i] = (Cluster) { .weight = swatches[i].weight,
                                      .mean = swatches[i].lab,
                                      .darkest = swatches[i].lab.l,
                                      .lightest = swatches[i].lab.l };
      for (gint j = 0; j < self->count; j++)
        self->gaps[i][j] = sm_lab_distance2 (swatches[i].lab, swatches[j].lab);
    }

  while (merge_cheapest (self, gradient_cost, 1))
    ;
  while (self->count > most && merge_cheapest (self, loss_cost, INFINITY))
    ;
}

/* One of the skin's own colors, so that a flat color in plain light comes out as it was painted. */
static SmLab
find_anchor (const Clustering *self, guint index)
{
  const SmSwatch *swatches = (const SmSwatch *) self->swatches->data;
  gfloat          total = self->clusters[index].weight, least = INFINITY;
  SmLab           anchor = swatches[index].lab;

  for (guint i = 0; i < self->swatches->len; i++)
    {
      gfloat darker = swatches[i].weight / 2, cost;

      if (self->cluster_of[i] != index)
        continue;
      if (swatches[i].weight >= FLAT_SHARE * total)
        return swatches[i].lab;

      for (guint j = 0; j < self->swatches->len; j++)
        if (self->cluster_of[j] == index && swatches[j].lab.l < swatches[i].lab.l)
          darker += swatches[j].weight;

      cost = fabsf (darker / total - ANCHOR_RANK) +
             hue_distance2 (swatches[i].lab, self->clusters[index].mean) / (SAME_HUE * SAME_HUE);
      if (cost < least)
        {
          least = cost;
          anchor = swatches[i].lab;
        }
    }

  return anchor;
}

static inline const guint8 *
color_of (const SmArtSamples *samples, const SmRaster *skin, guint32 texel)
{
  return skin->data + 4 * (gsize) g_array_index (samples->texels, SmArtTexel, texel).place;
}

static void
count_what_shows_through (SmHistogram *histogram, const SmArtSamples *samples, const SmRaster *skin)
{
  for (const SmArtRow *row = samples->rows; row < samples->rows + samples->cells.height; row++)
    for (gint x = 0; x < samples->cells.width; x++)
      {
        guint64 filled = 0;

        for (guint32 i = row->starts[x]; i < row->starts[x + 1]; i++)
          {
            const guint8 *color = color_of (samples, skin, row->samples[i].texel);

            if (sm_sample_shows (&row->samples[i], color[3] >= SM_HALF_ALPHA, &filled) &&
                row->samples[i].behind)
              sm_histogram_add (histogram, color, 1);
          }
      }
}

/* Returns whether the skin has holes. */
static gboolean
count_colors (SmHistogram *histogram, const SmArtSamples *samples, const SmRaster *skin)
{
  gboolean has_holes = FALSE;

  for (guint i = 0; i < samples->texels->len; i++)
    {
      const guint8 *color = color_of (samples, skin, i);
      guint32       uses = g_array_index (samples->texels, SmArtTexel, i).uses;

      if (color[3] >= SM_HALF_ALPHA)
        sm_histogram_add (histogram, color, (gint32) uses);
      else if (uses > 0)
        has_holes = TRUE;
    }

  if (has_holes)
    count_what_shows_through (histogram, samples, skin);

  return has_holes;
}

void
sm_skin_materials_init (SmSkinMaterials    *self,
                        const SmLook       *look,
                        const SmArtSamples *samples,
                        const SmRaster     *skin)
{
  g_autofree Clustering  *clustering = g_new0 (Clustering, 1);
  g_autofree SmHistogram *histogram = g_new0 (SmHistogram, 1);
  g_autoptr (GArray)      swatches = NULL;
  SmPaint                 paints[SM_MAX_SWATCHES] = { 0 };
  gfloat                  total = 0;
  gfloat per_lightness = SM_LIGHT_UNITS * (samples->has_light ? PAINTED_CONTRAST : 1) /
                         (SM_SHADE_STEP * sm_light_band_steps (look));

  /* In light, a material needs about three colors of its own; some it shares. */
  gint most = samples->has_light ? look->colors * 3 / 8 : look->colors;

  *self = (SmSkinMaterials) { .count = 1, .paints = g_new0 (SmPaint, samples->texels->len) };
  self->has_holes = count_colors (histogram, samples, skin);
  clustering->swatches = swatches = sm_histogram_group (histogram, SWATCH_RADIUS, SM_MAX_SWATCHES);
  cluster (clustering, CLAMP (most, 6, SM_MAX_MATERIALS - 1));

  for (guint i = 0; i < swatches->len; i++)
    total += clustering->clusters[i].weight;

  for (guint i = 0; i < swatches->len; i++)
    {
      SmMaterialColor *material = &self->materials[self->count];

      if (clustering->clusters[i].weight == 0)
        continue;

      material->color = find_anchor (clustering, i);
      material->rare = clustering->clusters[i].weight < RARE_SHARE * total;
      for (guint j = 0; j < swatches->len; j++)
        if (clustering->cluster_of[j] == i)
          {
            paints[j].material = self->count;
            paints[j].tone = lrintf (
                per_lightness * (g_array_index (swatches, SmSwatch, j).lab.l - material->color.l));
          }
      self->count++;
    }

  for (guint i = 0; i < samples->texels->len; i++)
    if (color_of (samples, skin, i)[3] >= SM_HALF_ALPHA)
      self->paints[i] = paints[histogram->swatches[sm_bin_of (color_of (samples, skin, i))]];
}

void
sm_skin_materials_clear (SmSkinMaterials *self)
{
  g_clear_pointer (&self->paints, g_free);
}
