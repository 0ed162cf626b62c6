/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The passes that go to a game as they are, brought to the size of the sprites. Both are 8-bit. */

#pragma once

#include "core/document/passes.h"
#include "core/lookup/options.h"

/* Unit normals as (n + 1) / 2, with the figure's coverage in alpha. Clear pixels face the viewer.
 */
SmRaster *sm_flat_normals (SmSource *normals, const SmLookupOptions *options, GError **error);

/* Black, with the alpha of the shadow that the worn pieces cast together. NULL, with no
 * error, if none of them has one. */
SmRaster *sm_flat_shadow (SmPasses *passes, const SmLookupOptions *options, GError **error);
