/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a recipe may hold. */

#pragma once

#include "core/document/recipe.h"

typedef enum
{
  SM_KEY_BOOLEAN,
  SM_KEY_WHOLE_NUMBER,
  SM_KEY_NUMBER,
  SM_KEY_TEXT,
  SM_KEY_CHOICE,
  SM_KEY_COLOR, /* "#rrggbb" */
  SM_KEY_FILE,  /* the name of a stored file, or a path */
  SM_KEY_LIST,  /* of @each */
  SM_KEY_NAMED, /* an object whose members are named by the user, and are @each */
  SM_KEY_GROUP, /* an object with these @keys */
} SmKeyKind;

typedef struct SmKey
{
  const gchar        *name;
  SmKeyKind           kind;
  gdouble             minimum; /* of a number, or of how many a list or a named object has */
  gdouble             maximum;
  const gchar        *choices; /* with spaces between them */
  SmFileUse           use;
  const struct SmKey *each;
  const struct SmKey *keys;      /* ends in one with no name */
  const struct SmKey *otherwise; /* what may be given instead of a list */
  const gchar        *initial;   /* the default as JSON, where that is fixed */

  /* The sibling keys that this key's value is settled from, with spaces between them. A change to
   * one of them drops the value. */
  const gchar *follows;

  gboolean may_be_empty; /* of a text */
} SmKey;

extern const SmKey sm_recipe_keys[];

/* NULL if there is none of that @name. */
const SmKey *sm_keys_find (const SmKey *keys, const gchar *name);

/* Whether the recipe key or clip key called @name applies to this kind of source: drawings if
 * @is_drawn, and otherwise a model. */
gboolean sm_key_suits_source (const gchar *name, gboolean is_drawn);

/* Returns @key, or its alternative if it has one and @value is an object. */
static inline const SmKey *
sm_key_choose (const SmKey *key, JsonNode *value)
{
  return key && key->otherwise && JSON_NODE_HOLDS_OBJECT (value) ? key->otherwise : key;
}
