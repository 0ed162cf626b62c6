/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The names and the order of a recipe's clips, whatever they come from. @before is the recipe that
 * this one grew from, or NULL. */

#pragma once

#include "core/document/recipe.h"
#include "core/document/record.h"

/* Takes what each clip "was" out of @recipe, and enters it in @renames under its name. @earlier has
 * those of @before, where that is not yet stored; it may be NULL. */
gboolean sm_recipe_take_renames (JsonObject *recipe,
                                 JsonObject *before,
                                 GHashTable *earlier,
                                 GHashTable *renames,
                                 GError    **error);

/* Makes "order" list each clip once. */
gboolean sm_recipe_settle_order (JsonObject *recipe, JsonObject *before, GError **error);

/* The clip of @record that had the @old_name, or -1. */
gint sm_record_find_renamed (const SmRecord *record, GHashTable *renames, const gchar *old_name);
