/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Puts a model together from what a reader finds, whatever the format: nodes first, then parts and
 * materials, then motions. */

#pragma once

#include "core/model/input.h"
#include "core/model/rig.h"

#define SM_DEFAULT_FPS 30

/* The range of values that are accepted as a frame rate. */
#define SM_MIN_FPS 6
#define SM_MAX_FPS 240

/* A node that stays where its parent is. */
#define SM_PLAIN_NODE                                                                              \
  ((SmNode) { .parent = -1,                                                                        \
              .rest = SM_MATRIX_IDENTITY,                                                          \
              .defaults = {                                                                        \
                  [SM_PROPERTY_ROTATION] = { 0, 0, 0, 1 }, [SM_PROPERTY_SCALE] = { 1, 1, 1 } } })

typedef struct
{
  SmInput  *input;
  SmModel  *model;
  SmReport *report;
  GArray   *worlds; /* of SmMatrix: where each node is at rest */

  gint64 vertex_room;
  gint64 triangle_room;
  gint64 part_room;
} SmBuilder;

/* Which of a mesh's UV sets a material's textures use, and how it moves them. */
typedef struct
{
  gint    set;
  gdouble matrix[2][3]; /* in the model's own sense: V runs down */
} SmUvMapping;

#define SM_PLAIN_MAPPING ((SmUvMapping) { .matrix = { { 1, 0, 0 }, { 0, 1, 0 } } })

typedef gboolean (*SmReaderFunc) (SmBuilder *builder, GError **error);

/* Has @reader fill a model, checks it, and drops the materials that no part uses. */
SmModel *sm_model_build (SmInput *input, SmReaderFunc reader, SmReport *report, GError **error);

/* Fills in the worlds, once the rig has all of its nodes. */
void sm_builder_place_nodes (SmBuilder *builder);

/* Appends a part, with zeroed vertices and triangles for the caller to fill, and a binding to
 * @node alone. It stays in place until the next is added. */
SmPart *sm_builder_add_part (SmBuilder   *builder,
                             const gchar *name,
                             gint         node,
                             gint64       n_vertices,
                             gint64       n_triangles,
                             GError     **error);

SmBinding *sm_builder_last_binding (const SmBuilder *builder);

/* The last part's vertex colors, which start as white. */
SmVector *sm_builder_add_colors (SmBuilder *builder, GError **error);

/* Appends a white, opaque material, which stays in place until the next is added. */
SmMaterial *sm_builder_add_material (SmBuilder *builder, const gchar *name);

/* Takes @tracks, moves their first key to time 0, and adds them as a motion unless they are empty.
 * With an @fps of 0, the spacing of the keys decides. */
void sm_builder_add_motion (SmBuilder *builder, const gchar *name, GArray *tracks, gdouble fps);

/* Makes a mapping from the @offset and @scale of a format whose V runs upward. */
static inline SmUvMapping
sm_uv_mapping_from_upward (const gdouble *offset, const gdouble *scale)
{
  return (SmUvMapping) { .matrix = { { scale[0], 0, offset[0] },
                                     { 0, scale[1], 1 - scale[1] - offset[1] } } };
}

static inline SmUv
sm_uv_mapping_apply (const SmUvMapping *mapping, SmUv uv)
{
  const gdouble (*m)[3] = mapping->matrix;

  return (SmUv) { m[0][0] * uv.u + m[0][1] * uv.v + m[0][2],
                  m[1][0] * uv.u + m[1][1] * uv.v + m[1][2] };
}
