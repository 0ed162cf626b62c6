/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An image held by runs, so that a sheet takes memory in proportion to what it covers. */

#pragma once

#include "core/base/source.h"

/* Reads *@place from the top down and replaces it with a packed copy, whose rows can be read in any
 * order. Does nothing to a source that is in memory already. */
gboolean sm_source_pack (SmSource **place, GError **error);
