/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Bringing an image to the front. GIMP does not tell plug-ins which display shows which image. */

#pragma once

#include <libgimp/gimp.h>

/* Notes that @display, which may be NULL, shows @image. */
void sm_image_note_display (GimpImage *image, GimpDisplay *display);

/* Raises a display of @image, or opens one if none can be found. */
void sm_image_present (GimpImage *image);
