/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Puts a character's touch-ups on its sprites, in any skin and with any gear. */

#pragma once

#include "core/document/touch-ups.h"
#include "core/dress/block.h"
#include "core/dress/costume.h"

/* touch-ups-settle.c: those of @all that lie in @block, counted from its top. Each is settled, and
 * says whether it shows on the @piece that the block is of. */
SmTouchUps *
sm_block_find_touch_ups (const SmBlock *block, const SmTouchUps *all, gint piece, GError **error);

/* Sets @color to what @touch_up, one of @touch_ups, looks like in a @costume that has been run. */
void sm_touch_up_get_color (const SmTouchUp  *touch_up,
                            const SmTouchUps *touch_ups,
                            const SmCostume  *costume,
                            guint8            color[4]);

/* Puts those of a block's @touch_ups that show on its @sprites, which have any depth. */
void sm_retouch (SmRaster *sprites, const SmTouchUps *touch_ups, const SmCostume *costume);

/* Notes in @last the shades of a @costume that has been run, by which later paint is recognized. */
void sm_last_dressing_take_shades (SmLastDressing *last, const SmCostume *costume);
