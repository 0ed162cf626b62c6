/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A paintable skin names its layout in its image's comment, which XCF and PNG both keep. */

#pragma once

#include <libgimp/gimp.h>

void sm_image_set_skin_mark (GimpImage *image, const gchar *layout);

/* The text in which sm_skin_layout_parse() looks, or NULL. */
gchar *sm_image_get_skin_mark (GimpImage *image);
