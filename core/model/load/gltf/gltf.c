/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads glTF 2 and GLB, as the Khronos specification and its extensions describe them. Assimp is
 * not used for this, because it misreads core features. */

#include "core/model/load/gltf/reader.h"

const gchar *const sm_gltf_paths[] = { "translation", "rotation", "scale", "weights" };

gboolean
sm_gltf_read (SmBuilder *builder, GError **error)
{
  g_auto (SmGltf)    gltf = { 0 };
  gboolean           opened = sm_gltf_open (&gltf, builder->input, error);
  g_autofree gint   *nodes = g_new0 (gint, sm_json_length (sm_json_array (gltf.root, "nodes")) + 1);
  g_autoptr (GArray) scene = g_array_new (FALSE, FALSE, sizeof (gint));
  g_autoptr (GArray) placements = g_array_new (FALSE, FALSE, sizeof (SmGltfPlacement));
  g_autoptr (GHashTable) materials = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray)     mappings = g_array_new (FALSE, FALSE, sizeof (SmUvMapping));
  SmGltfReader           reader = { .gltf = &gltf,
                                    .builder = builder,
                                    .nodes = nodes,
                                    .scene = scene,
                                    .placements = placements,
                                    .materials = materials,
                                    .mappings = mappings };

  if (! opened || ! sm_gltf_read_nodes (&reader, error))
    return FALSE;

  if (! (builder->input->flags & SM_LOAD_MOTIONS_ONLY) &&
      ! (sm_gltf_read_materials (&reader, error) && sm_gltf_read_meshes (&reader, error)))
    return FALSE;

  return sm_gltf_read_motions (&reader, error);
}
