/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes OpenEXR files: uncompressed 32-bit RGB, which every engine reads. GIMP's exporter takes
 * longer to start than a whole bake takes to run. Reading, with its many codecs, is left to GIMP.
 */

#pragma once

#include "core/base/raster.h"
#include "core/io/draft.h"

/* The header, and then all rows from the top down. Stored values pass untouched, and alpha is left
 * out. */
gboolean sm_exr_write_header (SmDraft *draft, gint width, gint height, GError **error);
gboolean sm_exr_write_rows (SmDraft *draft, gint top, const SmRaster *raster, GError **error);
