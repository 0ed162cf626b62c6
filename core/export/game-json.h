/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sockets, boxes and events as JSON. Both functions do nothing for a puppet that has none. */

#pragma once

#include "core/export/puppet.h"

/* Adds those of one @frame of an @animation to that frame's @entry. */
void sm_game_json_add_frame (JsonObject     *entry,
                             const SmPuppet *puppet,
                             const SmClip   *animation,
                             gint            frame);

/* Adds to @meta the names of all sockets, boxes and events, with the properties that are the same
 * in every frame. */
void sm_game_json_add_names (JsonObject *meta, const SmPuppet *puppet);
