/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where a character's files lie on this machine. GIMP's profile keeps that under the character's
 * id, since an XCF must neither tell of a folder nor lead to one. */

#pragma once

#include <gio/gio.h>

#include "core/document/blueprint.h"

/* From the names of stored files to GFiles. It is empty on another machine. */
GHashTable *sm_character_recall_places (const SmBlueprint *blueprint);

/* Adds @places, which is such a table. */
void sm_character_remember_places (const SmBlueprint *blueprint, GHashTable *places);
