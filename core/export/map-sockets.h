/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The sockets of a bare map, which has no recipe. Each is given as "NAME=COLUMN,ROW" of a texel,
 * and is left out of the frames that do not show that texel. */

#pragma once

#include "core/document/game-data.h"
#include "core/export/export.h"
#include "core/export/puppet.h"

/* Returns them as the "sockets" of a recipe. @texts may be NULL. */
JsonObject *sm_map_sockets_parse (const gchar *const *texts, GError **error);
GStrv       sm_map_sockets_to_strings (JsonObject *sockets);

/* Adds the socket of this @name, or moves it. */
void sm_map_sockets_set (JsonObject *sockets, const gchar *name, gint column, gint row);

/* Places the sockets of the export's options, from the pivot of @puppet. Their texels are those of
 * the skin of @lookup. A socket that no frame shows gets a warning. */
SmGameData *sm_map_sockets_place (const SmExport *export,
                                  const SmLookup *lookup,
                                  const SmPuppet *puppet,
                                  GError        **error);
