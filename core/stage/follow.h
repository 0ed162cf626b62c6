/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Takes touch-ups from one sheet of a character to its next. */

#pragma once

#include "core/stage/stage.h"

/* Moves the settled @touch_ups from the sheet of @from to the sheet of its revision @to, and
 * returns them. Those whose frame no longer shows the same pose from the same camera are added
 * unchanged to @set_aside instead. */
SmTouchUps *sm_stage_follow_touch_ups (const SmStage    *from,
                                       const SmStage    *to,
                                       const SmTouchUps *touch_ups,
                                       SmTouchUps       *set_aside,
                                       GError          **error);
