/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stages that turn Assimp's scene into a model, in their order. */

#pragma once

#include "core/model/load/input.h"
#include "core/model/rig.h"

#define SM_DEFAULT_FPS 30

typedef struct
{
  SmInput       *input;
  SmAssimpScene *scene;
  SmModel       *model;
  SmReport      *report;

  GPtrArray  *scene_nodes; /* Assimp's node for each of the rig's */
  GArray     *worlds;      /* of SmMatrix: where each is at rest */
  GHashTable *node_names;  /* to an index + 1 */
} SmLoader;

/* nodes.c */
void sm_load_nodes (SmLoader *loader);

/* The node of that name, or -1. */
gint sm_loader_find_node (const SmLoader *loader, const gchar *name);

SmMatrix sm_matrix_from_assimp (const struct aiMatrix4x4 *matrix);

/* meshes.c */
gboolean sm_load_meshes (SmLoader *loader, GError **error);

/* materials.c: keeps those that are used, and renumbers the parts' materials to match. */
void sm_load_materials (SmLoader *loader);

/* clips.c: the clips as Assimp has read them. */
void sm_load_clips (SmLoader *loader);

/* Takes @tracks, moves their first key to time 0, and adds them as a clip unless they are empty.
 * With an @fps of 0, the spacing of the keys decides. */
void sm_loader_add_clip (SmLoader *loader, const gchar *name, GArray *tracks, gdouble fps);
