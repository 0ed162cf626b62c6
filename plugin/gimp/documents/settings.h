/* SPDX-License-Identifier: GPL-3.0-or-later */

/* After a dialog's OK, GIMP stores its settings in the profile, and also in a parasite of the
 * image, which XCF saves. Paths belong in the first alone. */

#pragma once

#include <libgimp/gimp.h>

gboolean sm_image_has_settings (GimpImage *image, const gchar *procedure);

/* From the settings of all of Skinmap's procedures. */
void sm_image_drop_paths_from_settings (GimpImage *image);

/* The same, once GIMP has stored @config there, which it does after the procedure has returned. */
void sm_image_drop_paths_after_run (GimpImage *image, GimpProcedureConfig *config);
