/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stages that turn an FBX scene into a model, in their order. They read all but the surfaces of
 * the meshes, which come from Assimp: their triangles, normals, UVs and colors. */

#pragma once

#include "core/model/load/builder.h"
#include "core/model/load/fbx/scene.h"

/* A model at one place in the hierarchy. An instance has several. */
typedef struct
{
  const SmFbxObject *model;
  gint               node;       /* in the rig */
  gint               mesh_node;  /* that node, or a child of it that only holds the meshes */
  gint               visibility; /* the weight that shows it, or -1 */
} SmFbxPlace;

/* A slider that mixes one blend shape in, or passes through several. */
typedef struct
{
  const SmFbxObject *channel;
  GPtrArray         *shapes; /* of SmFbxObject */
  gdouble           *peaks;  /* for each, the percentage at which it is whole; rising */
  gint               first_weight;
} SmFbxSlider;

typedef struct
{
  SmFbxPlace         place;
  const SmFbxObject *geometry;
  guint              first_slider;
  guint              n_sliders;

  /* A corner is a polygon's use of a point. These are in the file's order. */
  guint   n_points;
  guint   n_corners;
  guint  *points;    /* for each corner */
  guint  *slots;     /* for each corner, the index of its material in @materials */
  GArray *materials; /* of gint: the model's material for each slot, in the order of first use */
} SmFbxMesh;

/* The way that a material's textures lie on a mesh. */
typedef struct
{
  SmUvMapping  mapping;
  const gchar *uv_set; /* by name */
} SmFbxUse;

typedef struct
{
  SmBuilder  *builder;
  SmFbxScene *scene;
  SmFbxTree  *tree; /* the scene's */

  GArray     *places;    /* of SmFbxPlace, each before all that is below it */
  GHashTable *nodes;     /* from a model to the rig's first node for it */
  GArray     *meshes;    /* of SmFbxMesh, in the order of their places */
  GArray     *sliders;   /* of SmFbxSlider */
  GHashTable *materials; /* from an object to 1 + the model's material */
  GArray     *uses;      /* of SmFbxUse, for each of those */
  GHashTable *images;    /* from a video to its GBytes */
} SmFbxReader;

/* Adds the parts of all of the reader's meshes, and calls sm_fbx_deform_part() on each. */
typedef gboolean (*SmFbxSurfaceFunc) (SmFbxReader *reader, GError **error);

/* fbx.c: runs all the stages. */
gboolean sm_fbx_read (SmBuilder *builder, SmFbxSurfaceFunc add_surfaces, GError **error);

/* nodes.c: fills in the rig's nodes, and lists the places and the meshes. */
void sm_fbx_read_nodes (SmFbxReader *reader);

/* shapes.c: lists the sliders of all meshes, and gives the rig a weight for each shape. */
void sm_fbx_read_sliders (SmFbxReader *reader);

/* The weight of one of a @slider's shapes, when it stands at @percent. */
gdouble sm_fbx_weigh_shape (const SmFbxSlider *slider, guint shape, gdouble percent);

/* polygons.c: fills in the corners and materials of @mesh. */
void sm_fbx_read_polygons (SmFbxReader *reader, SmFbxMesh *mesh);

/* materials.c: the model's material for an @object, or the default one for NULL. */
gint sm_fbx_add_material (SmFbxReader *reader, const SmFbxObject *object);

/* deform.c: gives the last part its bones and morph targets. Each of its vertices is one of the
 * @corners of @mesh. */
void sm_fbx_deform_part (SmFbxReader *reader, const SmFbxMesh *mesh, const guint *corners);

/* motions.c */
void sm_fbx_read_motions (SmFbxReader *reader);
