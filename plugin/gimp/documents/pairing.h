/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which map, skin and shading were used together. Each of their images keeps the list in a parasite
 * of the image, which XCF saves and which, unlike a layer's, is no step in the artist's history. */

#pragma once

#include <libgimp/gimp.h>

typedef struct
{
  GimpDrawable *map;
  GimpDrawable *skin;           /* or NULL */
  gboolean      whole_image;    /* the skin is all that its image shows */
  GimpDrawable *shading;        /* or NULL */
  gboolean      shading_chosen; /* the user settled it, even if as none */
  GimpDrawable *selected;       /* the layer that the command was started on, or NULL */
} SmPairing;

/* Puts @pairing first in the lists of its layers' images, and of @result's, which may be NULL. */
void sm_pairing_store (const SmPairing *pairing, GimpImage *result);

/* The SmPairings of @image whose maps are open, the latest first. Other layers that are not open
 * are NULL. */
GArray *sm_image_list_pairings (GimpImage *image);

/* Whether @image was last used as the skin of a map in another image, which need not be open. */
gboolean sm_image_served_as_skin (GimpImage *image);

/* Adds to @source the marks (see marks.h) by which @layer is recognized after an edit. One mark
 * comes from its image's file. With @with_token, or if there is no file, one comes from a random
 * token that is stored in its image. */
void sm_layer_add_marks (GimpDrawable *layer, gboolean with_token, GString *source);
