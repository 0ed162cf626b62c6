/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/materials.h"

#include <math.h>

#include "core/style/light.h"
#include "core/style/samples.h"

/* How much of a painted gradient is kept; the light supplies the rest. */
#define PAINTED_CONTRAST 0.9f

/* With no light, painted shades are all that there is. Where their hue changes quickly, they lie so
 * close that it changes by this much in Oklab from one to the next, which is just visible. */
#define TINT_STEP    0.022f
#define LEAST_STEP   0.035f
#define LEAST_SWATCH 0.005f /* the share of its material with which a swatch has a say in that */

/* A rare material has less of the skin than this. A face has up to about that much. */
#define RARE_SHARE 0.15f

/* In Oklab: a color that stands for a material may be this far from its nearest swatch. */
#define LIKE_COLOR 0.05f

static gfloat
weigh_family (const SmSwatchBook *book, gint family)
{
  gfloat weight = 0;

  for (gint i = 0; i < book->n_swatches; i++)
    if (family < 0 || book->family_of[i] == family)
      weight += book->swatches[i].weight;

  return weight;
}

static gfloat
find_unlit_step (const SmSwatchBook *book, gint family, gfloat longest)
{
  gfloat step = longest, least = LEAST_SWATCH * weigh_family (book, family);

  for (gint i = 0; i < book->n_swatches; i++)
    for (gint j = 0; j < i && book->family_of[i] == family && book->swatches[i].weight >= least;
         j++)
      {
        SmLab  x = book->swatches[i].lab, y = book->swatches[j].lab;
        gfloat rise = fabsf (x.l - y.l), turn = sqrtf (sm_lab_tint_distance2 (x, y));

        if (book->family_of[j] == family && book->swatches[j].weight >= least &&
            rise >= LEAST_STEP && turn > TINT_STEP)
          step = MIN (step, rise * TINT_STEP / turn);
      }

  return MAX (step, LEAST_STEP);
}

/* @total is what rareness is measured against. */
static gint
add_material (SmSkinReading *self,
              SmBookKind     kind,
              gint           family,
              gfloat         total,
              const SmLook  *look,
              gboolean       lit)
{
  const SmSwatchBook *book = self->books[kind];
  const SmSwatch     *anchor = &book->swatches[book->anchors[family]];
  gfloat              step = SM_SHADE_STEP * sm_light_band_steps (look);

  self->materials[self->count] = (SmMaterialColor) {
    .color = anchor->lab,
    .rgb = anchor->rgb,
    .rare = weigh_family (book, family) < RARE_SHARE * total,
    .step = lit ? step / PAINTED_CONTRAST : find_unlit_step (book, family, step),
    .origin = kind == SM_BOOK_OWN ? family : -1,
  };

  return self->count++;
}

static void
assign_family (SmSkinReading *self, SmBookKind kind, gint family, gint material)
{
  for (gint i = 0; i < self->books[kind]->n_swatches; i++)
    if (self->books[kind]->family_of[i] == family)
      self->paints[kind][i].material = material;
}

/* The model's own material that has every color of a painted @family, or 0. */
static gint
find_own_match (const SmSkinReading *self, gint family)
{
  const SmSwatchBook *own = self->books[SM_BOOK_OWN], *painted = self->books[SM_BOOK_PAINTED];
  gint                match = 0;

  for (gint i = 0; own && i < painted->n_swatches; i++)
    if (painted->family_of[i] == family)
      {
        guint8 texel[3];
        gint   number;

        sm_rgb_write (painted->swatches[i].rgb, texel);
        number = own->numbers[sm_bin_of (texel)];
        if (number == 0 || (match && match != self->paints[SM_BOOK_OWN][number - 1].material))
          return 0;

        match = self->paints[SM_BOOK_OWN][number - 1].material;
        if (match == 0)
          return 0;
      }

  return match;
}

/* @shown may be NULL for all. */
static void
add_own (SmSkinReading  *self,
         SmSwatchBook   *book,
         const gboolean *shown,
         const SmLook   *look,
         gboolean        lit)
{
  self->books[SM_BOOK_OWN] = sm_swatch_book_ref (book);
  for (gint i = 0; i < book->n_families; i++)
    if (! shown || shown[i])
      assign_family (self, SM_BOOK_OWN, i,
                     add_material (self, SM_BOOK_OWN, i, weigh_family (book, -1), look, lit));
}

static void
add_painted (SmSkinReading  *self,
             const SmRaster *paint,
             gint            room,
             const SmLook   *look,
             gboolean        lit)
{
  const SmSwatchBook *book = self->books[SM_BOOK_PAINTED] = sm_swatch_book_new (paint, room);
  gfloat              total = weigh_family (book, -1);

  if (self->books[SM_BOOK_OWN])
    total = MAX (total, weigh_family (self->books[SM_BOOK_OWN], -1));

  for (gint i = 0; i < book->n_families; i++)
    {
      gint match = find_own_match (self, i);

      assign_family (self, SM_BOOK_PAINTED, i,
                     match ? match : add_material (self, SM_BOOK_PAINTED, i, total, look, lit));
    }
}

static gint
measure_tone (const SmMaterialColor *material, SmLab color)
{
  return lrintf (SM_LIGHT_UNITS * (color.l - material->color.l) / material->step);
}

static void
settle_tones_and_foils (SmSkinReading *self)
{
  for (gint kind = 0; kind < SM_N_BOOKS; kind++)
    for (gint i = 0; self->books[kind] && i < self->books[kind]->n_swatches; i++)
      {
        SmPaint *paint = &self->paints[kind][i];

        if (paint->material)
          paint->tone =
              measure_tone (&self->materials[paint->material], self->books[kind]->swatches[i].lab);
      }

  for (gint i = 1; i < self->count; i++)
    for (gint j = 1; j < self->count && self->materials[i].rare; j++)
      if (sm_colors_contrast (self->materials[i].color, self->materials[j].color))
        self->materials[i].foils |= 1u << j;
}

static gint
count_splits (const SmMaterialGuide *guide)
{
  gint count = 0;

  for (guint i = 0; guide && i < guide->rules->len; i++)
    count += sm_material_guide_rule (guide, i)->split;

  return count;
}

gboolean
sm_skin_reading_init (SmSkinReading   *self,
                      const SmLook    *look,
                      SmMaterialGuide *guide,
                      SmRaster        *skin,
                      gboolean         lit,
                      GError         **error)
{
  gboolean             shown[SM_MAX_SWATCHES] = { 0 };
  g_autoptr (SmRaster) paint =
      guide ? sm_material_guide_find_paint (guide, skin, shown, error) : sm_raster_ref (skin);

  if (! paint)
    return FALSE;

  self->skin = sm_raster_ref (skin);
  self->guide = guide ? sm_material_guide_ref (guide) : NULL;
  self->count = 1;
  if (guide && guide->own_book)
    add_own (self, guide->own_book, shown, look, lit);
  add_painted (self, paint, MAX (SM_MAX_MATERIALS - self->count - count_splits (guide), 1), look,
               lit);

  /* A skin that has paint only where the model is not expected is read as any other. */
  if (self->count == 1 && guide)
    {
      sm_swatch_book_unref (self->books[SM_BOOK_PAINTED]);
      add_painted (self, skin, SM_MAX_MATERIALS - 1, look, lit);
    }
  if (guide)
    sm_skin_reading_follow_rules (self);
  settle_tones_and_foils (self);

  return TRUE;
}

void
sm_skin_reading_init_own (SmSkinReading         *self,
                          const SmLook          *look,
                          const SmMaterialGuide *guide,
                          gboolean               lit)
{
  self->count = 1;
  add_own (self, guide->own_book, NULL, look, lit);
  settle_tones_and_foils (self);
}

void
sm_skin_reading_init_copy (SmSkinReading *self, const SmSkinReading *other)
{
  *self = *other;
  sm_raster_ref (self->skin);
  if (self->guide)
    sm_material_guide_ref (self->guide);
  for (gint kind = 0; kind < SM_N_BOOKS; kind++)
    if (self->books[kind])
      sm_swatch_book_ref (self->books[kind]);
}

void
sm_skin_reading_clear (SmSkinReading *self)
{
  g_clear_pointer (&self->skin, sm_raster_unref);
  g_clear_pointer (&self->guide, sm_material_guide_unref);
  for (gint kind = 0; kind < SM_N_BOOKS; kind++)
    g_clear_pointer (&self->books[kind], sm_swatch_book_unref);
}

/* The paint of the swatch that is nearest to @color, and its squared @distance. */
static SmPaint
find_nearest (const SmSkinReading *self, SmRgb color, gfloat *distance)
{
  SmLab   lab = sm_lab_from_rgb (color);
  SmPaint nearest = { 0 };

  *distance = INFINITY;
  for (gint kind = 0; kind < SM_N_BOOKS; kind++)
    for (gint i = 0; self->books[kind] && i < self->books[kind]->n_swatches; i++)
      if (self->paints[kind][i].material &&
          sm_lab_distance2 (lab, self->books[kind]->swatches[i].lab) < *distance)
        {
          *distance = sm_lab_distance2 (lab, self->books[kind]->swatches[i].lab);
          nearest = self->paints[kind][i];
        }

  return nearest;
}

gint
sm_skin_reading_find_color (const SmSkinReading *self, SmRgb color)
{
  gfloat  distance;
  SmPaint nearest = find_nearest (self, color, &distance);

  return distance <= LIKE_COLOR * LIKE_COLOR ? nearest.material : 0;
}

gint
sm_skin_reading_find_leader (const SmSkinReading *self, gint material)
{
  for (gint kind = 0; kind < SM_N_BOOKS; kind++)
    for (gint i = 0; self->books[kind] && i < self->books[kind]->n_families; i++)
      {
        const SmSwatchBook *book = self->books[kind];

        if (self->paints[kind][book->anchors[i]].material == material && book->leaders[i] != i)
          return self->paints[kind][book->anchors[book->leaders[i]]].material;
      }

  return 0;
}

SmPaint
sm_skin_reading_get_paint (const SmSkinReading *self, const guint8 *texel)
{
  gsize      index = (texel - self->skin->data) / 4;
  gint       x = index % self->skin->width, y = index / self->skin->width, number;
  SmBookKind kind;
  SmPaint    paint = { 0 };
  gfloat     distance;

  if (texel[3] < SM_HALF_ALPHA)
    return paint;

  kind = self->guide && sm_material_guide_is_own (self->guide, self->skin, x, y) ? SM_BOOK_OWN
                                                                                 : SM_BOOK_PAINTED;
  number = self->books[kind]->numbers[sm_bin_of (texel)];
  if (number == 0 && kind == SM_BOOK_OWN)
    number = sm_swatch_book_find (self->books[kind], texel) + 1;
  if (number > 0)
    paint = self->paints[kind][number - 1];
  if (! paint.material)
    paint = find_nearest (self, sm_rgb_read (texel), &distance);

  for (gint i = 1; self->split >> paint.material & 1 && i < self->count; i++)
    if (self->materials[i].whole == paint.material &&
        sm_material_rule_covers (self->materials[i].rule, self->guide, self->skin, x, y))
      return (SmPaint) { i, paint.tone };

  return paint;
}
