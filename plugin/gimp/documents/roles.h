/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells a layer's role in Skinmap from its record or its tag, and failing that from how it
 * looks. */

#pragma once

#include <libgimp/gimp.h>

/* From 0 to 1; see likeness.h. */
gfloat sm_drawable_map_likeness (GimpDrawable *drawable);

/* The group of a map with gear that @drawable is or lies in, or NULL. */
GimpDrawable *sm_drawable_find_gear_group (GimpDrawable *drawable);

/* The map or character that @drawable, which may be NULL, is or belongs to; or NULL. */
GimpDrawable *sm_drawable_as_map (GimpDrawable *drawable);

/* The likeliest map in @image, or NULL. */
GimpDrawable *sm_image_find_map (GimpImage *image);

/* The shading that was rendered with @map, or NULL. */
GimpDrawable *sm_map_find_shading (GimpDrawable *map);

/* FALSE for maps, passes, guides, results and strokes over a result, and for NULL. */
gboolean sm_drawable_could_be_skin (GimpDrawable *drawable);

/* The bottom layer of @image that could be a skin, or NULL. Sprites' images have none. */
GimpDrawable *sm_image_find_skin (GimpImage *image);

/* Whether @item is @other or a group around it. Either may be NULL. */
gboolean sm_item_holds (gpointer item, gpointer other);

/* An SmLayerFilter that leaves out guides, results and the passes that nobody picks. */
gboolean sm_layer_suits_argument (GimpDrawable *layer, const gchar *argument);
