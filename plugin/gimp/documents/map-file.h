/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the map in a file that GIMP opens, such as an XCF. */

#pragma once

#include "core/document/codec.h"

/* The open_passes of an SmCodec. */
SmPasses *sm_map_file_open (GFile *file, SmCharacterFile *found, SmReport *report, GError **error);
