/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads a baked set from disk. */

#pragma once

#include "core/vat/decode.h"
#include "core/vat/file-set.h"

/* Returns the stored values of an image that is not a PNG. */
typedef SmRaster *(*SmImageLoader) (GFile *file, GError **error);

SmVat *
sm_vat_open (const SmVatFileSet *set, SmImageLoader load_other, SmReport *report, GError **error);

/* Fails for a texture past the limits, which a loader should ask before it allocates one. */
gboolean sm_vat_check_size (GFile *texture, gint width, gint height, GError **error);
