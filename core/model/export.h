/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes a model as one still mesh with a second UV set. */

#pragma once

#include "core/model/pose.h"

typedef enum
{
  SM_MESH_GLB,
  SM_MESH_FBX,
} SmMeshFormat;

/* Returns the bytes of a file that holds @pose of @model in world axes, a submesh for each part,
 * with the materials' colors and textures. @name is given to the mesh. */
GBytes *sm_model_export (const SmModel *model,
                         const SmPose  *pose,
                         const SmUv    *second_uvs,
                         const gchar   *name,
                         SmMeshFormat   format,
                         SmReport      *report,
                         GError       **error);
