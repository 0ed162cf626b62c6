/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stages that turn Assimp's scene into a model, in their order. It reads Collada and OBJ, and
 * the surfaces of FBX. */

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

/* The triangles of a mesh that have one material. */
typedef struct
{
  const struct aiMesh *mesh;
  const GArray        *vertices; /* of guint: which of the mesh's; NULL for all */
  const GArray        *faces;    /* likewise */
  const guint         *places;   /* for each of the mesh's vertices, its place among the chosen */
  gint                 material;
  SmUvMapping          mapping;
} SmSurface;

/* loader.c: runs all the stages. */
gboolean sm_assimp_read (SmBuilder *builder, GError **error);

/* fbx.c: the reader of FBX. */
gboolean sm_assimp_read_fbx (SmBuilder *builder, GError **error);

/* import.c: a validated scene of triangles with normals, within the limits. */
SmAssimpScene *sm_assimp_import (SmInput *input, GError **error);

/* Whether the file looks like one of its format, in an encoding that can be searched. */
gboolean sm_assimp_is_recognized (const SmInput *input);

/* collada.c: returns TRUE if it has changed what @input gives to Assimp, so that the file must be
 * imported again. */
gboolean sm_collada_join_animations (SmInput *input, SmAssimpScene *scene);

/* Whether the scene's animations are pieces of one motion. */
gboolean sm_collada_is_one_timeline (const SmInput *input, SmAssimpScene *scene);

/* nodes.c */
void sm_load_nodes (SmLoader *loader);

/* The node of that name, or -1. */
gint sm_loader_find_node (const SmLoader *loader, const gchar *name);

SmMatrix sm_matrix_from_assimp (const struct aiMatrix4x4 *matrix);

/* materials.c */
void sm_load_materials (SmLoader *loader);

/* meshes.c */
gboolean sm_load_meshes (SmLoader *loader, GError **error);

/* Adds a part that nothing deforms yet. */
gboolean sm_add_surface (SmBuilder       *builder,
                         const SmSurface *surface,
                         const gchar     *name,
                         gint             node,
                         GError         **error);

/* motions.c */
void sm_load_motions (SmLoader *loader);

/* obj.c: refuses a file that is past the limits before Assimp spends time on it, and warns of one
 * that may be cut short. Counts the vertices as the file lists them. */
gboolean sm_obj_check (const SmInput *input, gint64 *n_vertices, SmReport *report, GError **error);

/* The names that differ from the chosen file's only in their last number, in that number's order.
 * For a name with no number, that name alone. */
GPtrArray *sm_obj_list_sequence (const SmShelf *shelf, GError **error);

/* Says that @files were taken for frames, and warns of a gap in their numbers. */
void sm_obj_report_sequence (const GPtrArray *files, const SmInput *chosen, SmReport *report);

/* Fails unless all @files have the same number of vertices. This is far quicker than loading. */
gboolean sm_obj_check_sequence (SmShelf          *shelf,
                                const GPtrArray  *files,
                                const SmProgress *progress,
                                GError          **error);

/* Adds the shape of @frame to @model, which holds the first of @n_frames files. */
gboolean sm_obj_add_frame (SmModel       *model,
                           const SmModel *frame,
                           guint          n_frames,
                           SmReport      *report,
                           GError       **error);

/* Makes the frames one motion, named for what their files' names share. */
void sm_obj_add_motion (SmModel *model);

/* mtl.c: the offset and scale of a material's texture, where its library gives them. */
void sm_obj_read_placement (const SmInput *input,
                            const gchar   *material,
                            gdouble        offset[2],
                            gdouble        scale[2]);

/* Reports a library that Assimp looked for in vain, or a material that no library defines. */
void sm_obj_check_library (const SmLoader *loader);
