/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Pictures of the sheet's size, in 8-bit sRGB, that show the artist where to draw. */

#pragma once

#include "core/paint/learn/examples.h"

/* The body, without its background color. */
SmRaster *sm_guide_draw_body (const SmExamples *examples, GError **error);

/* A veil over all but the @keys, of gint, and a line around each. */
SmRaster *sm_guide_draw_keys (const SmSheet *sheet, const GArray *keys, GError **error);
