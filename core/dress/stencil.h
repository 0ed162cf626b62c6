/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Variants in pixel art differ in nothing but their colors. A stencil is a costume that is drawn
 * once for all of them, with a code for each slot of each ramp in place of its color. */

#pragma once

#include "core/dress/costume.h"
#include "core/document/touch-ups.h"

/* Returns the stencil for all costumes that share the dye bath of @variant. Its codes differ from
 * every color of @touch_ups, which may be NULL. Returns NULL if those colors leave no codes
 * free. */
SmCostume *sm_stencil_new (const SmCostume *variant, const SmTouchUps *touch_ups);

/* Gives 8-bit @pixels that were drawn in the @stencil the colors of a @variant. */
void sm_stencil_fill (const SmCostume *stencil, const SmCostume *variant, SmRaster *pixels);
