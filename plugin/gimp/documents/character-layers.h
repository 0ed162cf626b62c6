/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The layers of a character's image. They are found by their tags, so the artist may rename them.
 * docs/character.md shows how they lie. */

#pragma once

#include <libgimp/gimp.h>

typedef enum
{
  SM_LAYER_CHARACTER, /* the group that carries the recipe and the source */
  SM_LAYER_SPRITES,   /* in that group */
  SM_LAYER_DRESSED,   /* likewise: the sprites without their touch-ups */
  SM_LAYER_SHADOW,
  SM_LAYER_SKINS, /* a group, each of whose children is a skin */
  SM_LAYER_GUIDE, /* has the skins' rectangle */
  SM_N_LAYER_KINDS,
} SmLayerKind;

/* @id is the character's. */
void sm_layer_set_kind (GimpLayer *layer, SmLayerKind kind, const gchar *id);
void sm_layer_drop_kind (GimpLayer *layer);

/* Returns the character that @drawable is or belongs to, or NULL. @drawable may be NULL. The result
 * is a group, unless it has been merged or flattened. */
GimpDrawable *sm_drawable_find_character (GimpDrawable *drawable);

/* The topmost one, or NULL. */
GimpDrawable *sm_image_find_character (GimpImage *image);

/* Returns the layer of that @kind, or NULL if it is gone. If there are several, returns the topmost
 * visible one. */
GimpLayer *sm_character_find_layer (GimpDrawable *character, SmLayerKind kind);

/* Returns the drawable to pass as the skin of a @character, to mean the skin that it shows, or all
 * of its skins. */
GimpDrawable *sm_character_get_skins (GimpDrawable *character);

/* Whether @skin is, or lies in, what sm_character_get_skins() returns for @map. @map need not be a
 * character, and either may be NULL. */
gboolean sm_character_owns_skin (GimpDrawable *map, GimpDrawable *skin);

/* The topmost visible child of the group of @skins, or else the topmost; NULL if it has none. */
GimpDrawable *sm_skins_get_shown (GimpDrawable *skins);

/* The name of a new character's skin. It ends up in the names of files, so it is not translated. */
#define SM_FIRST_SKIN "default"

/* Returns the child of the group of @skins that is called SM_FIRST_SKIN, or else the lowest
 * child. */
GimpDrawable *sm_skins_get_first (GimpDrawable *skins);

/* The character's id, or NULL if @character is none. */
gchar *sm_character_get_id (GimpDrawable *character);
