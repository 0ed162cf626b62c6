/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the model and the artist say of a character's materials, whichever skin it wears. */

#pragma once

#include "core/document/texel-set.h"
#include "core/style/ramp.h"
#include "core/style/swatch-book.h"

#define SM_MAX_RULES 64

/* A material that the artist has changed. In any skin, the rule applies to the material that has
 * one of its @colors, or else to the one that has been painted over most of its @texels. */
typedef struct
{
  gchar      *name;
  GArray     *colors; /* of SmRgb; the first gives the ramp */
  SmTexelSet *texels; /* in the layout; may be NULL */
  gboolean    split;  /* the same colors beyond those texels are another material */
  SmSheen     sheen;
  SmShades    shades;
} SmMaterialRule;

/* Whoever makes it fills it in. Once it is shared, nobody changes it. */
typedef struct
{
  SmTexelSet *used;      /* where the model lies on a skin, stretched to its size; or NULL */
  GArray     *rules;     /* of SmMaterialRule */
  gint        layout[2]; /* the size of the skin that rules count texels in */

  /* The model's own colors as a skin, or NULL. Its materials are found once, and stay valid
   * wherever a skin still has those colors, so that painting in one place changes no other
   * place. */
  SmRaster     *own;
  SmSwatchBook *own_book;
} SmMaterialGuide;

/* Takes @used. That and @own, which is in 8-bit sRGB, may be NULL. */
SmMaterialGuide *sm_material_guide_new (SmTexelSet *used, const SmRaster *own, GError **error);
SmMaterialGuide *sm_material_guide_ref (SmMaterialGuide *guide);
void             sm_material_guide_unref (SmMaterialGuide *guide);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmMaterialGuide, sm_material_guide_unref)

/* Whether the texel at @x, @y of an 8-bit @skin, which has any size, shows the model's own look. */
gboolean
sm_material_guide_is_own (const SmMaterialGuide *guide, const SmRaster *skin, gint x, gint y);

/* Whether the model lies on the texel at @x, @y of its layout. */
gboolean sm_material_guide_uses (const SmMaterialGuide *guide, gint x, gint y);

/* Returns a copy of an 8-bit @skin that keeps only what the artist has painted on the model, and is
 * transparent elsewhere. Sets @shown for each family of the model's own swatch book that is still
 * visible. */
SmRaster *sm_material_guide_find_paint (const SmMaterialGuide *guide,
                                        const SmRaster        *skin,
                                        gboolean               shown[SM_MAX_SWATCHES],
                                        GError               **error);

/* Whether the texel at @x, @y of @skin is among the texels of @rule, which must have some. */
gboolean sm_material_rule_covers (const SmMaterialRule  *rule,
                                  const SmMaterialGuide *guide,
                                  const SmRaster        *skin,
                                  gint                   x,
                                  gint                   y);

static inline const SmMaterialRule *
sm_material_guide_rule (const SmMaterialGuide *guide, guint index)
{
  return &g_array_index (guide->rules, SmMaterialRule, index);
}
