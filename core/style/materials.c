/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/materials.h"

#include <math.h>

#include "core/style/light.h"
#include "core/style/samples.h"

/* Texels with less alpha are clear. */
#define HALF_ALPHA 128

/* At least this many texels are counted, so a skin below 1024 x 1024 is read whole. So is a larger
 * one where too few of those are opaque, such as the key frames of a drawn sheet. */
#define COUNTED      (1 << 18)
#define LEAST_OPAQUE (1 << 15)

/* Distances in Oklab, set by eye on gradient atlases and on painted and drawn skins. Those of hues
 * are between colors brought to one lightness. */
#define SWATCH_RADIUS 0.016f
#define GRADIENT_GAP  0.042f /* swatches this near may be neighbors in a gradient */
#define SAME_HUE      0.075f
#define SAME_GRAY     0.015f /* steel and stone differ by little more */
#define HUE_SLACK     0.4f   /* of a color's chroma, added to that */
#define WIDEST_HUES   0.1f   /* in one gradient, or red would run into brown */
#define WIDEST_RAMP   0.46f  /* of lightness */

/* A gradient does not go on from a part that has less than this share of it, or the blended texels
 * along an edge would join two flat colors. Set by eye on anti-aliased skins. */
#define LEAST_BRIDGE 0.03f

/* A lit skin keeps this many materials if it has them, and more where a merge would lose more than
 * this, as in an atlas for a whole cast. Set by the distance of sprites from their plain renders.
 */
#define USUAL_MATERIALS 14
#define SLIGHT_LOSS     0.0004f

/* How much of a painted gradient is kept; the light supplies the rest. */
#define PAINTED_CONTRAST 0.9f

/* A material's color is this far up its swatches from the darkest, unless one has this share. */
#define ANCHOR_RANK 0.7f
#define FLAT_SHARE  0.45f

/* A rare material has less of the skin than this. A face has up to about that much. */
#define RARE_SHARE 0.15f

#define WEIGHT_POWER 0.35f

typedef struct
{
  gfloat weight; /* a share of the skin */
  SmLab  mean;
  gfloat darkest, lightest;
} Cluster;

typedef struct
{
  const GArray *swatches;
  guint8        cluster_of[SM_MAX_SWATCHES];
  Cluster       clusters[SM_MAX_SWATCHES];          /* with no weight once merged */
  gfloat gaps[SM_MAX_SWATCHES][SM_MAX_SWATCHES];    /* between their nearest swatches, squared */
  gfloat spreads[SM_MAX_SWATCHES][SM_MAX_SWATCHES]; /* between their farthest hues, squared */
  gfloat costs[SM_MAX_SWATCHES][SM_MAX_SWATCHES];   /* of merging with a later one */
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

static gfloat
hue_tolerance (SmLab color)
{
  return fminf (SAME_HUE, SAME_GRAY + HUE_SLACK * sqrtf (hue_distance2 (color, (SmLab) { 0 })));
}

/* Below 1 for two stretches of one gradient. */
static gfloat
gradient_cost (const Clustering *self, guint i, guint j)
{
  const Cluster *x = &self->clusters[i], *y = &self->clusters[j];
  gfloat         gap = self->gaps[i][j] / (GRADIENT_GAP * GRADIENT_GAP), span, hue;

  if (gap >= 1)
    return gap;

  span = (MAX (x->lightest, y->lightest) - MIN (x->darkest, y->darkest)) / WIDEST_RAMP;

  hue = fminf (hue_tolerance (x->mean), hue_tolerance (y->mean));

  return fmaxf (fmaxf (gap / 2, span * span),
                fmaxf (hue_distance2 (x->mean, y->mean) / (hue * hue),
                       self->spreads[i][j] / (WIDEST_HUES * WIDEST_HUES)));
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

static void
merge (Clustering *self, guint kept, guint lost)
{
  guint    n = self->swatches->len;
  Cluster *x = &self->clusters[kept], *y = &self->clusters[lost];
  gfloat   share = y->weight / (x->weight + y->weight);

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
      self->gaps[kept][i] = self->gaps[i][kept] =
          MIN (share > 1 - LEAST_BRIDGE ? INFINITY : self->gaps[kept][i],
               share < LEAST_BRIDGE ? INFINITY : self->gaps[lost][i]);
      self->spreads[kept][i] = self->spreads[i][kept] =
          MAX (self->spreads[kept][i], self->spreads[lost][i]);
      if (self->cluster_of[i] == lost)
        self->cluster_of[i] = kept;
    }
}

/* Merges the cheapest pair again and again, while more than @most are left and that costs less
 * than @limit. */
static void
merge_cheapest (Clustering *self,
                gfloat (*cost_of) (const Clustering *, guint, guint),
                gint   most,
                gfloat limit)
{
  guint n = self->swatches->len, kept = 0, lost = 0;

  for (gboolean fresh = TRUE; self->count > most; fresh = FALSE)
    {
      guint  changed = kept;
      gfloat least = limit;

      for (guint i = 0; i < n; i++)
        for (guint j = i + 1; j < n && self->clusters[i].weight > 0; j++)
          {
            if (self->clusters[j].weight == 0)
              continue;
            if (fresh || i == changed || j == changed)
              self->costs[i][j] = cost_of (self, i, j);
            if (self->costs[i][j] < least)
              {
                least = self->costs[i][j];
                kept = i;
                lost = j;
              }
          }
      if (least == limit)
        return;

      merge (self, kept, lost);
    }
}

static void
cluster (Clustering *self, gboolean lit)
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
        {
          self->gaps[i][j] = sm_lab_distance2 (swatches[i].lab, swatches[j].lab);
          self->spreads[i][j] = hue_distance2 (swatches[i].lab, swatches[j].lab);
        }
    }

  merge_cheapest (self, gradient_cost, 1, 1);
  merge_cheapest (self, loss_cost, SM_MAX_MATERIALS - 1, INFINITY);
  if (lit)
    merge_cheapest (self, loss_cost, USUAL_MATERIALS, SLIGHT_LOSS);
}

/* One of the skin's own colors, so that a flat color in plain light comes out as it was painted. */
static SmLab
find_anchor (const Clustering *self, guint index)
{
  const SmSwatch *swatches = (const SmSwatch *) self->swatches->data;
  gfloat          total = self->clusters[index].weight, least = INFINITY;
  gfloat          hue = hue_tolerance (self->clusters[index].mean);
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
             hue_distance2 (swatches[i].lab, self->clusters[index].mean) / (hue * hue);
      if (cost < least)
        {
          least = cost;
          anchor = swatches[i].lab;
        }
    }

  return anchor;
}

static inline gint
count_texel (SmHistogram *histogram, gconstpointer texel, gint repeats)
{
  if (((const guint8 *) texel)[3] < HALF_ALPHA)
    return 0;

  sm_histogram_add (histogram, texel, repeats);

  return repeats;
}

/* Counts one texel in each square of @side, at a place that follows no pattern in the skin. Returns
 * how many were opaque. */
static gsize
count_colors (SmHistogram *histogram, const SmRaster *skin, gint side)
{
  const guint32 *texels = (const guint32 *) skin->data, *last = texels;
  guint32        random = 1;
  gint           repeats = 0;
  gsize          opaque = 0;

  for (gint y = 0; y < skin->height; y += side)
    for (gint x = 0; x < skin->width; x += side)
      {
        const guint32 *texel = texels + (gsize) y * skin->width + x;

        if (side > 1)
          {
            random = random * 1664525 + 1013904223;
            texel += (gsize) ((random >> 24) * MIN (side, skin->height - y) >> 8) * skin->width +
                     ((random >> 16 & 255) * MIN (side, skin->width - x) >> 8);
          }
        if (*texel != *last)
          {
            opaque += count_texel (histogram, last, repeats);
            last = texel;
            repeats = 0;
          }
        repeats++;
      }

  return opaque + count_texel (histogram, last, repeats);
}

void
sm_skin_reading_init (SmSkinReading *self, const SmLook *look, const SmRaster *skin, gboolean lit)
{
  g_autofree Clustering  *clustering = g_new0 (Clustering, 1);
  g_autofree SmHistogram *histogram = g_new0 (SmHistogram, 1);
  g_autoptr (GArray)      swatches = NULL;
  gint   side = MAX ((gint) sqrt ((gdouble) skin->width * skin->height / COUNTED), 1);
  gfloat total = 0;
  gfloat per_lightness =
      SM_LIGHT_UNITS * (lit ? PAINTED_CONTRAST : 1) / (SM_SHADE_STEP * sm_light_band_steps (look));

  if (count_colors (histogram, skin, side) < LEAST_OPAQUE && side > 1)
    count_colors (histogram, skin, 1);

  clustering->swatches = swatches = sm_histogram_group (histogram, SWATCH_RADIUS, SM_MAX_SWATCHES);

  self->count = 1;
  self->n_swatches = swatches->len;
  for (guint i = 0; i < swatches->len; i++)
    {
      self->swatches[i] = g_array_index (swatches, SmSwatch, i);
      total += self->swatches[i].weight;
    }
  for (guint i = 0; i < swatches->len; i++)
    g_array_index (swatches, SmSwatch, i).weight /= total;
  cluster (clustering, lit);

  for (guint i = 0; i < swatches->len; i++)
    {
      SmMaterialColor *material = &self->materials[self->count];

      if (clustering->clusters[i].weight == 0)
        continue;

      material->color = find_anchor (clustering, i);
      material->rare = clustering->clusters[i].weight < RARE_SHARE;
      for (guint j = 0; j < swatches->len; j++)
        if (clustering->cluster_of[j] == i)
          self->paints[j] = (SmPaint) { .material = self->count,
                                        .tone = lrintf (per_lightness * (self->swatches[j].lab.l -
                                                                         material->color.l)) };
      self->count++;
    }

  for (gint i = 1; i < self->count; i++)
    for (gint j = 1; j < self->count && self->materials[i].rare; j++)
      if (sm_colors_contrast (self->materials[i].color, self->materials[j].color))
        self->materials[i].foils |= 1u << j;

  for (guint bin = 0; bin < SM_N_BINS; bin++)
    if (histogram->counts[bin])
      self->numbers[bin] = histogram->swatches[bin] + 1;
}

SmPaint
sm_skin_reading_get_paint (const SmSkinReading *self, const guint8 *texel)
{
  gint  nearest = self->numbers[sm_bin_of (texel)] - 1;
  SmLab lab;

  if (texel[3] < HALF_ALPHA)
    return (SmPaint) { 0 };
  if (nearest >= 0)
    return self->paints[nearest];

  lab = sm_lab_from_rgb (sm_rgb_read (texel));
  for (gint i = nearest = 0; i < self->n_swatches; i++)
    if (sm_lab_distance2 (lab, self->swatches[i].lab) <
        sm_lab_distance2 (lab, self->swatches[nearest].lab))
      nearest = i;

  return self->paints[nearest];
}
