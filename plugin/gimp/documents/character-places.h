/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Remembers where a character's files are on this machine. The paths are kept in GIMP's profile
 * under the character's id, since an XCF must neither reveal a folder nor lead to one. */

#pragma once

#include <gio/gio.h>

#include "core/document/blueprint.h"

/* From the names of stored files to GFiles. It is empty on another machine. */
GHashTable *sm_character_recall_places (const SmBlueprint *blueprint);

/* Adds the entries of @places, a table of the same kind, to those that are remembered. */
void sm_character_remember_places (const SmBlueprint *blueprint, GHashTable *places);
