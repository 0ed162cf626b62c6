/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stages that turn Assimp's scene into a model, in their order. It reads FBX, Collada and OBJ.
 */

#pragma once

#include <assimp/cimport.h>
#include <assimp/scene.h>

#include "core/model/load/builder.h"

typedef const struct aiScene SmAssimpScene;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmAssimpScene, aiReleaseImport)

typedef struct
{
  SmBuilder     *builder;
  SmInput       *input; /* these three are the builder's */
  SmModel       *model;
  SmReport      *report;
  SmAssimpScene *scene;

  GPtrArray  *scene_nodes; /* Assimp's node for each of the rig's */
  GHashTable *node_names;  /* to an index + 1 */
  GArray     *mappings;    /* of SmUvMapping, for each material */
} SmLoader;

/* loader.c: all of them. */
gboolean sm_assimp_read (SmBuilder *builder, GError **error);

/* import.c: a validated scene of triangles with normals, within the limits. */
SmAssimpScene *sm_assimp_import (SmInput *input, GError **error);

/* collada.c: returns TRUE if it made @input serve a form that must be imported again. */
gboolean sm_collada_join_animations (SmInput *input, SmAssimpScene *scene);

/* Whether the scene's animations are pieces of one motion. */
gboolean sm_collada_is_one_timeline (const SmInput *input, SmAssimpScene *scene);

/* fbx.c: sets the unit to meters, folds helper nodes that tracks bypass, and reads scale
 * inheritance. */
void sm_fbx_mend_nodes (SmLoader *loader);

/* What the bone offsets of a mesh under @node lack, to be applied before them. */
SmMatrix sm_fbx_bind_correction (const SmLoader *loader, gint node);

/* Whether Assimp made this node's name up, because another node had the same. */
gboolean sm_fbx_was_renamed (const SmLoader *loader, const struct aiNode *node);

/* Names the features of the file that Assimp passes over. */
void sm_fbx_warn (const SmLoader *loader);

/* nodes.c */
void sm_load_nodes (SmLoader *loader);

/* The node of that name, or -1. */
gint sm_loader_find_node (const SmLoader *loader, const gchar *name);

SmMatrix sm_matrix_from_assimp (const struct aiMatrix4x4 *matrix);

/* materials.c */
void sm_load_materials (SmLoader *loader);

/* meshes.c */
gboolean sm_load_meshes (SmLoader *loader, GError **error);

/* motions.c */
void sm_load_motions (SmLoader *loader);
