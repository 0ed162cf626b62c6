/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The "materials" and "variants" of a character's recipe. docs/style.md describes them. */

#pragma once

#include "core/document/maker.h"
#include "core/style/coloring.h"

/* These give the names that a recipe uses for an SmSheen and for a ramp slot. */
extern const gchar *const sm_sheen_names[];
gchar                    *sm_slot_name (gint slot);

/* Whether @text is "#rrggbb". */
gboolean sm_rgb_parse (const gchar *text, SmRgb *rgb);

/* What the model and a checked @recipe say of the materials of the character that @maker makes. */
SmMaterialGuide *
sm_material_guide_new_for_recipe (SmMaker *maker, JsonObject *recipe, GError **error);

/* The material that a recipe means by @name, which may be a color; or 0. */
gint sm_skin_reading_find_name (const SmSkinReading *found, const gchar *name);

/* What a @variant, which is a member of "variants", does to a skin. Folds and seams follow
 * their material. It passes over materials that
 * the skin does not have. */
SmDyes sm_variant_find_dyes (JsonObject *variant, const SmSkinReading *found);

/* For each material that a checked @recipe knows only by its color, records where it lies in @skin,
 * so that it is still found after repainting. Fails for a name or a color that matches nothing. */
gboolean
sm_recipe_pin_materials (JsonObject *recipe, SmMaker *maker, const SmRaster *skin, GError **error);

/* Returns a skin in another layout. */
typedef SmRaster *(*SmCarryFunc) (gconstpointer data, const SmRaster *skin, GError **error);

/* Takes the materials' texels along when the layout moves. @size is that of the old one. */
gboolean sm_recipe_carry_materials (JsonObject   *recipe,
                                    const gint    size[2],
                                    SmCarryFunc   carry,
                                    gconstpointer data,
                                    GError      **error);

/* Returns the texels of the layout that show any of the @materials, a mask with a bit for each. If
 * @within is not NULL, it has a byte for each texel of the skin, and only texels whose byte is set
 * count. */
SmTexelSet *
sm_skin_reading_find_texels (const SmSkinReading *found, guint32 materials, const guint8 *within);

/* Sets the "texels" of a member of "materials", and frees the @taken set. */
void sm_recipe_set_texels (JsonObject *entry, SmTexelSet *taken);
