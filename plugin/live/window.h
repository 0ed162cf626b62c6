/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "plugin/procedure.h"
#include "plugin/live/sprites.h"

#define SM_PREVIEW_MAX_FPS 1000

/* Shows @live until the window is closed. The call's arguments start with an SmLiveSettings. */
void sm_preview_window_run (SmCall *call, SmLiveSprites *live);
