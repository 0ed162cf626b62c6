/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Makes the layers of a character's skins. All of it happens within a rewrite, and all rasters are
 * in 8-bit sRGB. */

#pragma once

#include "plugin/gimp/documents/character-image.h"

/* Gives the skins' rectangle the size of @skin, and makes room for it. Returns the old one. */
SmRect sm_character_image_resize_skin (SmCharacterImage *self, const SmRaster *skin);

/* Adds an empty skin at the top, and the group of skins if there is none. Returns the layer in that
 * skin which is there to be painted on. */
GimpLayer *sm_character_image_add_skin (SmCharacterImage *self, const gchar *name);

/* Inserts a layer of @pixels that lies on the skins' rectangle. */
GimpLayer *sm_character_image_add_to_skins (const SmCharacterImage *self,
                                            const gchar            *name,
                                            const SmRaster         *pixels,
                                            gpointer                group,
                                            gint                    position);

/* Each child of the group of skins is a skin, so further layers must go inside one. If @skin is
 * such a child and no group, this puts a group of its name around it and returns that. Otherwise it
 * returns @skin. */
GimpDrawable *sm_character_image_open_up_skin (const SmCharacterImage *self, GimpDrawable *skin);

/* Makes the guide, or brings it up to date. @pixels may be NULL for one that shows nothing. */
void sm_character_image_write_guide (SmCharacterImage *self, SmRaster *pixels);

/* Makes the @art of drawings the first skin, and keeps the previous first skin as a hidden layer.
 * If @art has another size than the skins, all of them are kept hidden in that way. If @art is
 * NULL, it only repairs the guide. Returns the layer to paint on, or NULL. */
GimpLayer *
sm_character_image_put_art (SmCharacterImage *self, const SmRaster *art, SmReport *report);
