/* SPDX-License-Identifier: GPL-3.0-or-later */

/* After a dialog's OK, GIMP stores its settings in the profile, and also in a parasite of the
 * image, which XCF saves. Paths belong only in the profile, so these functions remove them from the
 * image. */

#pragma once

#include <libgimp/gimp.h>

gboolean sm_image_has_settings (GimpImage *image, const gchar *procedure);

/* Removes the paths from the image's settings for all of Skinmap's procedures. */
void sm_image_drop_paths_from_settings (GimpImage *image);

/* The same, once GIMP has stored @config there, which it does after the procedure has returned. */
void sm_image_drop_paths_after_run (GimpImage *image, GimpProcedureConfig *config);
