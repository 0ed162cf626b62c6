/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads Aseprite's own files: the visible layers of each frame, merged, with the tags and the
 * durations. */

#pragma once

#include "core/drawn/drawings.h"

gboolean sm_is_aseprite_name (const gchar *name);

/* Trusts nothing in @bytes. The drawings are not joined yet. */
SmDrawings *sm_aseprite_read (const gchar *name, GBytes *bytes, GError **error);
