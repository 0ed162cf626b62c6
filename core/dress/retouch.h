/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Puts a character's touch-ups on its sprites, in any skin and with any gear. */

#pragma once

#include "core/document/touch-ups.h"
#include "core/dress/block.h"
#include "core/dress/costume.h"

/* touch-ups-settle.c: returns the touch-ups of @all that lie in @block, counted from its top. Each
 * is settled, and says whether it shows on @piece, for which the block was made. */
SmTouchUps *
sm_block_find_touch_ups (const SmBlock *block, const SmTouchUps *all, gint piece, GError **error);

/* Sets @color to the color of @touch_up, which is one of @touch_ups, in a @costume that a dresser
 * has already run. */
void sm_touch_up_get_color (const SmTouchUp  *touch_up,
                            const SmTouchUps *touch_ups,
                            const SmCostume  *costume,
                            guint8            color[4]);

/* Draws a block's @touch_ups onto its @sprites, which may have any depth. Touch-ups that are not
 * shown are skipped. */
void sm_retouch (SmRaster *sprites, const SmTouchUps *touch_ups, const SmCostume *costume);

/* Records in @last the shades of a @costume that a dresser has already run. They are used later to
 * recognize the shade that the artist has painted with. */
void sm_last_dressing_take_shades (SmLastDressing *last, const SmCostume *costume);
