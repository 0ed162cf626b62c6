/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stages that turn a glTF document into a model, in their order, and what they share. */

#pragma once

#include "core/model/load/builder.h"
#include "core/model/load/gltf/accessor.h"

/* A mesh at a node of the scene. */
typedef struct
{
  gint64 source; /* the document's node */
  gint   node;   /* the rig's: that one, or one of its instances */
} SmGltfPlacement;

typedef struct
{
  SmGltf    *gltf;
  SmBuilder *builder;

  gint   *nodes;      /* the rig's node for each of the document's nodes */
  GArray *scene;      /* of gint: the document's nodes that are in it, children before parents */
  GArray *placements; /* of SmGltfPlacement */

  GHashTable *materials; /* maps the document's JsonObject, or NULL, to the model's index + 1 */
  GArray     *mappings;  /* of SmUvMapping, for each of the model's materials */
} SmGltfReader;

/* gltf.c: runs all the stages. */
gboolean sm_gltf_read (SmBuilder *builder, GError **error);

/* nodes.c */
gboolean sm_gltf_read_nodes (SmGltfReader *reader, GError **error);

/* The rig's node for one of the document's, or -1. */
gint sm_gltf_find_node (const SmGltfReader *reader, gint64 index);

/* vrm.c: gives the nodes their roles, and turns the avatar to face +Z. */
void sm_gltf_read_avatar (SmGltfReader *reader);

/* materials.c */
gboolean sm_gltf_read_materials (SmGltfReader *reader, GError **error);

/* The model's material for a primitive in the scene. */
gint sm_gltf_find_material (const SmGltfReader *reader, JsonObject *primitive);

/* meshes.c */
gboolean sm_gltf_read_meshes (SmGltfReader *reader, GError **error);

/* motions.c */
gboolean sm_gltf_read_motions (SmGltfReader *reader, GError **error);

/* For each SmProperty, its name in a glTF node and in an animation channel. */
extern const gchar *const sm_gltf_paths[];

/* The primitives of the mesh of the document's node at @index; NULL if it has none. */
static inline JsonArray *
sm_gltf_primitives (const SmGltf *gltf, gint64 index)
{
  return sm_json_array (
      sm_gltf_follow (gltf, sm_gltf_item (gltf, "nodes", index), "mesh", "meshes"), "primitives");
}
