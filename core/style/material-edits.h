/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The artist's edits of materials and variants. Each changes a recipe that is not shared yet.
 * @found is the skin as read with that recipe's guide, and is valid for one edit only. */

#pragma once

#include "core/style/recipe-materials.h"

/* Returns a unique name for each material, counting from material 1. It is the artist's name, or
 * else the name of the material's color. */
GPtrArray *sm_materials_list_names (const SmSkinReading *found);

gboolean sm_material_rename (JsonObject          *recipe,
                             const SmSkinReading *found,
                             gint                 material,
                             const gchar         *name,
                             GError             **error);
gboolean sm_material_set_shade (JsonObject          *recipe,
                                const SmSkinReading *found,
                                gint                 material,
                                gint                 slot,
                                SmRgb                color,
                                GError             **error);
gboolean sm_material_set_sheen (JsonObject          *recipe,
                                const SmSkinReading *found,
                                gint                 material,
                                SmSheen              sheen,
                                GError             **error);

/* Gives the ramp of @material to the @others, which is a mask with a bit for each material. */
gboolean sm_material_merge (JsonObject          *recipe,
                            const SmSkinReading *found,
                            gint                 material,
                            guint32              others,
                            GError             **error);

/* Makes a new material of the texels whose byte in @within is set. @within has the skin's size. */
gboolean sm_material_split (JsonObject          *recipe,
                            const SmSkinReading *found,
                            gint                 material,
                            const guint8        *within,
                            GError             **error);

/* Undoes all edits of material @number except its name. A material that was split off is joined to
 * the rest again. */
void sm_material_reset (JsonObject *recipe, const SmSkinReading *found, gint number);

/* A name for a new variant in that @color. */
gchar *sm_variant_suggest_name (JsonObject *recipe, SmRgb color);

/* Makes the @variant if there is none of that name. */
gboolean sm_variant_set_dye (JsonObject          *recipe,
                             const SmSkinReading *found,
                             const gchar         *variant,
                             gint                 material,
                             SmRgb                color,
                             GError             **error);
void     sm_variant_drop_dye (JsonObject          *recipe,
                              const SmSkinReading *found,
                              const gchar         *variant,
                              gint                 material);
gboolean
sm_variant_rename (JsonObject *recipe, const gchar *variant, const gchar *name, GError **error);
