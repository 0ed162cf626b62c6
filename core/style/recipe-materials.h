/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The "materials" and "variants" of a character's recipe. docs/style.md describes them. */

#pragma once

#include "core/document/maker.h"
#include "core/style/coloring.h"

/* As a recipe spells them, by SmSheen and by slot. */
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

/* Notes in a checked @recipe where each material that it knows only by color lies in @skin, so that
 * new paint does not lose it. Fails for a name or a color that matches nothing. */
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

/* The texels of the layout that show any of the @materials, which has a bit for each. Only those
 * count whose byte in @within is set, unless that is NULL. It has the skin's size. */
SmTexelSet *
sm_skin_reading_find_texels (const SmSkinReading *found, guint32 materials, const guint8 *within);

/* Sets the "texels" of a member of "materials", and frees the @taken set. */
void sm_recipe_set_texels (JsonObject *entry, SmTexelSet *taken);
