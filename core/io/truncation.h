/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells an image file that was cut short. Several of GIMP's loaders fill in what is missing, and
 * several of its exporters do not notice a full disk; both then report success. */

#pragma once

#include <gio/gio.h>

/* Whether the image ends earlier than its own structure says. It recognizes BMP, DDS, EXR, GIF,
 * JPEG, PNG, QOI, TIFF, WebP and XCF by their first bytes, and TGA by its @name, which may be NULL.
 * Returns FALSE for any other format, and for a file that is damaged in another way. */
gboolean sm_image_is_truncated (GBytes *image, const gchar *name);

gboolean sm_image_file_is_truncated (GFile *file);
