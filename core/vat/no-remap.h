/* SPDX-License-Identifier: GPL-3.0-or-later */

/* OpenVAT's "No Remap" option stores offsets as they are, in a float texture, and its sidecar does
 * not say so. */

#pragma once

#include "core/vat/decode.h"

/* Whether the texels that @vat's anchors reach span the sidecar's range, and not 0 to 1. */
gboolean sm_vat_holds_plain_offsets (const SmVat *vat);

/* The same texture as it would be without that option, packed normals included. */
SmRaster *sm_vat_remap (const SmRaster *offsets, const SmVatLayout *layout, GError **error);
