/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Packs rectangles on a page, never rotated, with a clear pixel between them and around them. */

#pragma once

#include "core/base/raster.h"

/* Whether sm_pack() would succeed. Much quicker, and moves nothing. */
gboolean sm_pack_fits (const SmRect *rects, gint count, gint max_side);

/* Sets each rectangle's place on a small page, which it returns. They must fit. */
SmRect sm_pack (SmRect *rects, gint count, gint max_side);
