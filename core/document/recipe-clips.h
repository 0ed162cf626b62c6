/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The names and the order of a recipe's clips, whatever they come from. @before is the recipe that
 * this one grew from, or NULL. */

#pragma once

#include "core/document/recipe.h"
#include "core/document/record.h"

/* Removes the "was" key from each clip of @recipe, and fills @renames, which maps each clip's name
 * to its old name. If @before is not stored yet, @earlier has the renames that led to it; otherwise
 * it may be NULL. */
gboolean sm_recipe_take_renames (JsonObject *recipe,
                                 JsonObject *before,
                                 GHashTable *earlier,
                                 GHashTable *renames,
                                 GError    **error);

/* Makes "order" list each clip once. */
gboolean sm_recipe_settle_order (JsonObject *recipe, JsonObject *before, GError **error);

/* The clip of @record that had the @old_name, or -1. */
gint sm_record_find_renamed (const SmRecord *record, GHashTable *renames, const gchar *old_name);
