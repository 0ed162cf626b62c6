/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An untrimmed strip for each animation, named as GameMaker cuts them, and one JSON file for each
 * skin. Any thread may call these. A @stem is what follows the set's name, such as "_ranger". */

#pragma once

#include "core/export/atlas.h"
#include "core/io/output-set.h"

/* Adds strings that the array frees. */
void sm_strips_list_endings (const SmPuppet *puppet, const gchar *stem, GPtrArray *endings);

gboolean sm_strips_write (SmOutputSet          *set,
                          const gchar          *stem,
                          const SmAtlas        *atlas,
                          const SmAtlasPicture *sprites,
                          GError              **error);
