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

/* The character that @drawable, which may be NULL, is or belongs to; or NULL. That is a group,
 * unless it has been merged or flattened. */
GimpDrawable *sm_drawable_find_character (GimpDrawable *drawable);

/* The topmost one, or NULL. */
GimpDrawable *sm_image_find_character (GimpImage *image);

/* NULL if it is gone. Of several, the topmost that shows. */
GimpLayer *sm_character_find_layer (GimpDrawable *character, SmLayerKind kind);

/* What to pass as the skin of a @character for the one that it shows, or for all of them. */
GimpDrawable *sm_character_get_skins (GimpDrawable *character);

/* Whether @skin is that, or lies in it. @map need not be a character, and either may be NULL. */
gboolean sm_character_owns_skin (GimpDrawable *map, GimpDrawable *skin);

/* The topmost visible child of the group of @skins, or else the topmost; NULL if it has none. */
GimpDrawable *sm_skins_get_shown (GimpDrawable *skins);

/* The name of a new character's skin. It ends up in the names of files, so it is not translated. */
#define SM_FIRST_SKIN "default"

/* The child of the group of @skins that has that name, or else the lowest. */
GimpDrawable *sm_skins_get_first (GimpDrawable *skins);

/* The character's id, or NULL if @character is none. */
gchar *sm_character_get_id (GimpDrawable *character);
