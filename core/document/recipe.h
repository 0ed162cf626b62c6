/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A recipe says how a character is made from its source. It is a JSON object, which nobody changes
 * once it is shared. recipe-keys.c lists what it may hold. */

#pragma once

#include "core/io/json.h"

#define SM_RECIPE_MAX_BYTES (4 << 20)

/* Checks only that @text is a JSON object. Empty text is an empty recipe. */
JsonObject *sm_recipe_parse (const gchar *text, GError **error);

/* Fails, naming the key, unless every key is known and has a value that suits it. */
gboolean sm_recipe_check (JsonObject *recipe, GError **error);

/* Fails, naming the key, if a checked @recipe has one that is only for the other kind of source. */
gboolean sm_recipe_check_source (JsonObject *recipe, gboolean is_drawn, GError **error);

/* Whether a settled @recipe is that of a drawn character. */
static inline gboolean
sm_recipe_is_drawn (JsonObject *recipe)
{
  return sm_json_member (recipe, "frame") != NULL;
}

/* A copy that shares nothing with @recipe, which may be NULL. */
JsonObject *sm_recipe_copy (JsonObject *recipe);

/* Applies @patch to @base as a merge patch (RFC 7386). Either may be NULL. A clip with a "was" key
 * starts from the clip of that name, and keeps the key. A value that was settled from another key
 * is dropped when that key changes, so that it is settled again. The result is not checked. */
JsonObject *sm_recipe_apply (JsonObject *base, JsonObject *patch);

/* Adds to a checked @recipe each missing key that has a fixed default. */
void sm_recipe_fill (JsonObject *recipe);

/* Whether both have the same value at @key, or neither has any. Either may be NULL. */
gboolean sm_recipes_agree (JsonObject *a, JsonObject *b, const gchar *key);

/* The strings of the list at @key; none if it is missing. */
GStrv    sm_recipe_get_names (JsonObject *object, const gchar *key);
void     sm_recipe_set_names (JsonObject *object, const gchar *key, const GPtrArray *names);
gboolean sm_recipe_lists (JsonObject *object, const gchar *key, const gchar *name);

/* Two whole numbers, such as a size. */
void sm_json_set_pair (JsonObject *object, const gchar *name, const gint pair[2]);

/* The names of the members of @object, which may be NULL, in their order. They are borrowed. */
GPtrArray *sm_recipe_list_members (JsonObject *object);

/* Sets @error to say that the @name at @key is not among the @known ones, and returns FALSE. */
gboolean
sm_recipe_fail_name (const gchar *key, const gchar *name, const GPtrArray *known, GError **error);

typedef enum
{
  SM_FILE_OF_CLIPS,
  SM_FILE_OF_MESHES,
} SmFileUse;

/* @value is a string, which the function may replace. */
typedef gboolean (*SmRecipeFileFunc) (JsonNode *value,
                                      SmFileUse use,
                                      gpointer  data,
                                      GError  **error);

/* Visits each value of a checked @recipe that names a file, until @visit fails. */
gboolean
sm_recipe_visit_files (JsonObject *recipe, SmRecipeFileFunc visit, gpointer data, GError **error);
