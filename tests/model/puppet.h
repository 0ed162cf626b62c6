/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the fuzz targets of a character's stored forms share. */

#pragma once

#include "core/stage/revise.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* A tiny character with the mesh "body", the gear "hat" and the clip "walk". It is made once. */
SmStage *puppet_get (void);

/* The JSON text in @data. Each pair of bytes after a zero puts an awkward value in place of one of
 * its own, since changing single bytes of JSON seldom gets past the parser. */
gchar *puppet_read_json (const guint8 *data, gsize size);

/* Dresses the sheet as Character… does, unless it is large. @touch_ups may be NULL. Returns the
 * settled ones, or NULL. */
SmTouchUps *puppet_dress (SmStage *stage, SmTouchUps *touch_ups);
