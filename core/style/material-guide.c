/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/material-guide.h"

/* The model's own look has at most so many of the 31 materials, which leaves room for paint. */
#define OWN_MATERIALS 24

/* In 8-bit levels: what a change of precision may do to a channel. */
#define ROUNDING 1

/* The same place in a picture of another size. */
static inline gint
rescale (gint place, gint from, gint to)
{
  return from == to ? place : (gint) ((2 * (gint64) place + 1) * to / (2 * (gint64) from));
}

static void
clear_rule (gpointer data)
{
  SmMaterialRule *rule = data;

  g_free (rule->name);
  g_array_unref (rule->colors);
  g_clear_pointer (&rule->texels, sm_texel_set_free);
}

/* A copy of an 8-bit @skin that is clear where the model does not lie. */
static SmRaster *
copy_used (const SmTexelSet *used, const SmRaster *skin, GError **error)
{
  SmRaster *copy = sm_raster_crop (skin, &(SmRect) { 0, 0, skin->width, skin->height }, error);
  guint     passed = 0;

  for (gint y = 0; copy && used && y < skin->height; y++)
    {
      const SmTexelSet set = *used;
      guint32          row = (guint32) rescale (y, skin->height, set.height) * set.width;
      guint8          *texels = sm_raster_at (copy, 0, y);

      /* Several rows of a larger skin share a row of the set. */
      while (passed > 0 && set.edges[passed - 1] > row)
        passed--;
      for (gint x = 0, width = skin->width; x < width; x++)
        {
          while (passed < set.n_edges && set.edges[passed] <= row + rescale (x, width, set.width))
            passed++;
          if (passed % 2 == 0)
            texels[4 * x + 3] = 0;
        }
    }

  return copy;
}

SmMaterialGuide *
sm_material_guide_new (SmTexelSet *used, const SmRaster *own, GError **error)
{
  g_autoptr (SmMaterialGuide) guide = g_atomic_rc_box_new0 (SmMaterialGuide);

  guide->used = used;
  guide->rules = g_array_new (FALSE, TRUE, sizeof (SmMaterialRule));
  g_array_set_clear_func (guide->rules, clear_rule);
  if (! own)
    return g_steal_pointer (&guide);

  guide->own = copy_used (used, own, error);
  if (! guide->own)
    return NULL;

  guide->own_book = sm_swatch_book_new (guide->own, OWN_MATERIALS);
  guide->layout[0] = own->width;
  guide->layout[1] = own->height;

  return g_steal_pointer (&guide);
}

SmMaterialGuide *
sm_material_guide_ref (SmMaterialGuide *guide)
{
  return g_atomic_rc_box_acquire (guide);
}

static void
clear_guide (gpointer data)
{
  SmMaterialGuide *guide = data;

  g_clear_pointer (&guide->used, sm_texel_set_free);
  g_clear_pointer (&guide->own, sm_raster_unref);
  g_clear_pointer (&guide->own_book, sm_swatch_book_unref);
  g_array_unref (guide->rules);
}

void
sm_material_guide_unref (SmMaterialGuide *guide)
{
  g_atomic_rc_box_release_full (guide, clear_guide);
}

static inline const guint8 *
find_own_texel (const SmMaterialGuide *guide, const SmRaster *skin, gint x, gint y)
{
  return sm_raster_at (guide->own, rescale (x, skin->width, guide->own->width),
                       rescale (y, skin->height, guide->own->height));
}

gboolean
sm_material_guide_is_own (const SmMaterialGuide *guide, const SmRaster *skin, gint x, gint y)
{
  const guint8 *texel = sm_raster_at (skin, x, y),
               *own = guide->own ? find_own_texel (guide, skin, x, y) : NULL;

  return own && own[3] >= SM_HALF_ALPHA && guide->own_book->n_swatches > 0 &&
         ABS (texel[0] - own[0]) <= ROUNDING && ABS (texel[1] - own[1]) <= ROUNDING &&
         ABS (texel[2] - own[2]) <= ROUNDING;
}

gboolean
sm_material_guide_uses (const SmMaterialGuide *guide, gint x, gint y)
{
  return ! guide->own || (x < guide->own->width && y < guide->own->height &&
                          ((const guint8 *) sm_raster_at (guide->own, x, y))[3] > 0);
}

SmRaster *
sm_material_guide_find_paint (const SmMaterialGuide *guide,
                              const SmRaster        *skin,
                              gboolean               shown[SM_MAX_SWATCHES],
                              GError               **error)
{
  SmRaster *paint = copy_used (guide->used, skin, error);

  for (gint y = 0; paint && guide->own && y < skin->height; y++)
    for (gint x = 0; x < skin->width; x++)
      {
        guint8 *texel = sm_raster_at (paint, x, y);

        if (find_own_texel (guide, skin, x, y)[3] == 0)
          texel[3] = 0;
        if (texel[3] >= SM_HALF_ALPHA && sm_material_guide_is_own (guide, skin, x, y))
          {
            shown[guide->own_book->family_of[sm_swatch_book_find (guide->own_book, texel)]] = TRUE;
            texel[3] = 0;
          }
      }

  return paint;
}

gboolean
sm_material_rule_covers (const SmMaterialRule  *rule,
                         const SmMaterialGuide *guide,
                         const SmRaster        *skin,
                         gint                   x,
                         gint                   y)
{
  return sm_texel_set_has (rule->texels, rescale (x, skin->width, guide->layout[0]),
                           rescale (y, skin->height, guide->layout[1]));
}
