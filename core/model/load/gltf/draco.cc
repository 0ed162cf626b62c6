/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/gltf/draco.h"

#include <draco/compression/decode.h>

#include <cstring>
#include <exception>

struct SmDracoMesh
{
  std::unique_ptr<draco::Mesh> decoded;
};

static uint8_t *
put_word (uint8_t *to, uint32_t word)
{
  for (int i = 0; i < 4; i++)
    *to++ = word >> 8 * i;

  return to;
}

SmDracoMesh *
sm_draco_decode (const void *data, size_t size, int64_t *n_vertices, int64_t *n_triangles)
{
  /* The library allocates whatever a damaged header asks for. */
  try
    {
      draco::DecoderBuffer buffer;

      buffer.Init (static_cast<const char *> (data), size);
      auto result = draco::Decoder ().DecodeMeshFromBuffer (&buffer);
      if (! result.ok ())
        return nullptr;

      *n_vertices = result.value ()->num_points ();
      *n_triangles = result.value ()->num_faces ();

      return new SmDracoMesh{ std::move (result).value () };
    }
  catch (const std::exception &)
    {
      return nullptr;
    }
}

void
sm_draco_free (SmDracoMesh *mesh)
{
  delete mesh;
}

void
sm_draco_read_indices (const SmDracoMesh *mesh, uint8_t *indices)
{
  for (draco::FaceIndex face (0); face < mesh->decoded->num_faces (); ++face)
    for (draco::PointIndex corner : mesh->decoded->face (face))
      indices = put_word (indices, corner.value ());
}

int
sm_draco_read_attribute (SmDracoMesh *mesh, uint32_t id, int width, uint8_t *floats)
{
  int                    index = mesh->decoded->GetAttributeIdByUniqueId (id);
  draco::PointAttribute *attribute = index < 0 ? nullptr : mesh->decoded->attribute (index);
  float                  values[16];

  if (! attribute)
    return 0;

  attribute->set_normalized (false);
  for (draco::PointIndex point (0); point < mesh->decoded->num_points (); ++point)
    {
      if (! attribute->ConvertValue (attribute->mapped_index (point), width, values))
        return 0;

      for (int i = 0; i < width; i++)
        {
          uint32_t word;

          std::memcpy (&word, &values[i], sizeof word);
          floats = put_word (floats, word);
        }
    }

  return 1;
}
