/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One primitive of a glTF mesh as a list of triangles, however it is stored. */

#pragma once

#include "core/model/load/gltf/accessor.h"
#include "core/model/load/gltf/draco.h"

typedef struct
{
  SmGltf      *gltf;
  JsonObject  *object;
  gint64       mesh; /* its index, for messages */
  SmDracoMesh *draco;
  gint64       n_draco_vertices;
  SmAccessor   positions;

  gint64   n_triangles; /* 0 for points and lines */
  guint32 *corners;     /* three vertices for each */

  /* The vertices that the triangles use. Without normals the format asks for flat shading, so a
   * vertex is then split between faces that are not in one plane. */
  gint64    n_vertices;
  guint32  *sources;      /* of each, among the file's */
  SmVector *flat_normals; /* NULL where the file has normals */
} SmPrimitive;

/* Counts the triangles from the JSON alone, so that a model past the limits is refused before it is
 * read. */
gint64 sm_primitive_count_triangles (const SmGltf *gltf, JsonObject *object);

gboolean sm_primitive_open (SmPrimitive *primitive,
                            SmGltf      *gltf,
                            gint64       mesh,
                            JsonObject  *object,
                            GError     **error);
void     sm_primitive_clear (SmPrimitive *primitive);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmPrimitive, sm_primitive_clear)

/* As sm_accessor_open(), for one of the primitive's attributes, or one of a morph @target's. It has
 * an element for each of the file's vertices, or none. */
gboolean sm_primitive_read (const SmPrimitive *primitive,
                            JsonObject        *target,
                            const gchar       *name,
                            gint               min_width,
                            gboolean           fractions,
                            SmAccessor        *accessor,
                            GError           **error);
