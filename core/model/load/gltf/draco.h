/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Draco's decoder, which has no C interface of its own. */

#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C"
{
#endif

  typedef struct SmDracoMesh SmDracoMesh;

  /* NULL for data that is no mesh. */
  SmDracoMesh      *
  sm_draco_decode (const void *data, size_t size, int64_t *n_vertices, int64_t *n_triangles);
  void sm_draco_free (SmDracoMesh *mesh);

  /* These write little-endian numbers, as glTF has them. */
  void sm_draco_read_indices (const SmDracoMesh *mesh, uint8_t *indices);

  /* @width floats for each vertex, with whole numbers left as they are. Returns 0 if there is no
   * such attribute. */
  int sm_draco_read_attribute (SmDracoMesh *mesh, uint32_t id, int width, uint8_t *floats);

#ifdef __cplusplus
}
#endif
