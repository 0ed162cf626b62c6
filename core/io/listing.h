/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The image files that a batch input names. */

#pragma once

#include <gio/gio.h>

#include "core/base/report.h"

/* @input itself, or the images directly in it, sorted by name. Other files are noted in @report.
 * Fails if there is none. */
GPtrArray *sm_list_images (GFile *input, SmReport *report, GError **error);

/* Whether @name has the extension of an image format that GIMP knows, in any letter case. */
gboolean sm_has_image_extension (const gchar *name);
