/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the artist does to materials and variants, as changes of a recipe that nobody shares yet.
 * @found is a reading of the skin by that recipe's guide, and serves for one change. */

#pragma once

#include "core/style/recipe-materials.h"

/* A name for each material, from 1: the artist's, or else that of its color. All differ. */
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

/* The @others, which has a bit for each, take the ramp of @material. */
gboolean sm_material_merge (JsonObject          *recipe,
                            const SmSkinReading *found,
                            gint                 material,
                            guint32              others,
                            GError             **error);

/* Makes a new material of the texels whose byte in @within is set. That has the skin's size. */
gboolean sm_material_split (JsonObject          *recipe,
                            const SmSkinReading *found,
                            gint                 material,
                            const guint8        *within,
                            GError             **error);

/* Takes back all but its name. One that was split off joins the rest again. */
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
