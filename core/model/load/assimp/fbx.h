/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where Assimp's reading of FBX needs mending, or a warning. */

#pragma once

#include "core/model/load/assimp/loader.h"

/* Sets the unit to meters, folds helper nodes that tracks bypass, and reads scale inheritance. */
void sm_fbx_mend_nodes (SmLoader *loader);

/* What the bone offsets of a mesh under @node lack, to be applied before them. */
SmMatrix sm_fbx_bind_correction (const SmLoader *loader, gint node);

/* Whether Assimp made this node's name up, because another node had the same. */
gboolean sm_fbx_was_renamed (const SmLoader *loader, const struct aiNode *node);

/* Names the features of the file that Assimp passes over. */
void sm_fbx_warn (const SmLoader *loader);
