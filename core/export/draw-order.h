/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The order in which a game must stack pieces of gear that the body has already cut. */

#pragma once

#include "core/document/passes.h"
#include "core/export/puppet.h"

/* Orders the gear of each animation so that the fewest samples lie over nearer ones. Piece i of
 * @passes is track i, and @grid is the map's. */
gboolean sm_puppet_order_gear (SmPuppet       *puppet,
                               const SmPasses *passes,
                               const SmSheet  *grid,
                               GError        **error);
