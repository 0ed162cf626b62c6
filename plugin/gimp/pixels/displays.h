/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Bringing an image to the front, and not doing so by accident. GIMP does not tell plug-ins which
 * display shows which image. */

#pragma once

#include <libgimp/gimp.h>

/* Notes that @display, which may be NULL, shows @image. */
void sm_image_note_display (GimpImage *image, GimpDisplay *display);

/* Raises a display of @image, or opens one if none can be found. */
void sm_image_present (GimpImage *image);

/* When any image is deleted, GIMP's Images dock may raise the active image's window, which takes
 * the keyboard from an open dialog. Between these two calls, the first several images to be
 * discarded are only emptied. */
void sm_images_defer_deletion (void);
void sm_images_delete_deferred (void);

/* Gets rid of a private image. */
void sm_image_discard (GimpImage *image);

/* Returns for reuse the last discarded image that was only emptied, so that such images do not pile
 * up. Returns NULL if there is none. */
GimpImage *sm_image_take_discarded (void);
