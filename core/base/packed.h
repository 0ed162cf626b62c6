/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An image stored as runs of pixels, so that a sheet takes memory in proportion to the area that is
 * covered. */

#pragma once

#include "core/base/source.h"

/* Reads *@place from the top down and replaces it with a packed copy, whose rows can be read in any
 * order. Does nothing to a source that is in memory already. */
gboolean sm_source_pack (SmSource **place, GError **error);
