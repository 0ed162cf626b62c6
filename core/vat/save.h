/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Bakes a model into a set of files. */

#pragma once

#include "core/vat/bake.h"

/* Writes the mesh, the textures, the sidecar and the shaders into the output folder, and returns
 * the position texture's file. @model was loaded from the file that @options name. */
GFile *sm_vat_bake_files (const SmModel       *model,
                          const SmBakeOptions *options,
                          SmReport            *report,
                          const SmProgress    *progress,
                          GError             **error);
