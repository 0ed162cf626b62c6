/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the poses of a motion that matter. The clip is cut into spans, each of which shows the pose
 * that is nearest to all its others, and the cuts are those that leave the least error. A pause
 * then takes one long frame, and a strike a short one of its own. */

#pragma once

#include "core/stage/played.h"

/* With more frames than this, evenly spaced frames miss nothing. */
#define SM_MAX_KEY_POSES 48

/* Fills in @count entries of @poses and of @ends, both as fractions of the clip's length. @poses
 * has the moment that each frame shows, and @ends the moment at which the next frame takes over. A
 * clip that plays once ends on its last pose. Fails only when memory is short. */
gboolean sm_find_key_poses (const SmPlayed *played,
                            gint            count,
                            gdouble        *poses,
                            gdouble        *ends,
                            GError        **error);
