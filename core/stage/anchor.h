/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where on a model a socket sits, and which of its points a box goes around. Neither depends on the
 * pose. Below, @wanted is the recipe's entry, and @key its path for messages. */

#pragma once

#include "core/model/retarget/skeleton.h"
#include "core/stage/stage.h"

/* A point that has weight @s of the second vertex and @t of the third. */
typedef struct
{
  guint32 vertices[3];
  gfloat  s, t;
} SmSurfacePoint;

typedef struct
{
  gint     node;    /* the next three fields are in this node's axes */
  SmVector point;   /* unless it is on the surface */
  SmVector heading; /* likewise */
  SmVector offset;

  gboolean on_surface;

  /* With @on_surface, this is where the socket is. Otherwise, with @has_flesh, it is a vertex that
   * the node or an ancestor moves, and the socket is shifted as far as that vertex is. */
  SmSurfacePoint surface;

  gboolean has_flesh;
  gint     piece;
} SmAnchor;

/* anchor.c */
gboolean sm_anchor_find (SmAnchor      *anchor,
                         const SmStage *stage,
                         JsonObject    *wanted,
                         const gchar   *key,
                         GError       **error);

/* Returns the SmSurfacePoints that a box goes around; there is at least one. Sets @piece to the
 * gear that has all of them, or else to the body. */
GArray *sm_box_find_points (const SmStage *stage,
                            JsonObject    *wanted,
                            const gchar   *key,
                            gint          *piece,
                            GError       **error);

/* The node that a @vertex of a @part follows most. Sets @local to where it lies in that node's
 * axes. */
gint sm_model_find_holder (const SmModel *model, gint part, gint vertex, SmVector *local);

/* anchor-skin.c: the point that shows the middle of a @texel, and its @part. Returns FALSE if
 * nothing that is drawn shows it. */
gboolean sm_stage_locate_texel (const SmStage  *stage,
                                const SmRect   *texel,
                                SmSurfacePoint *point,
                                gint           *part);

/* Adds the points that bound what a @part shows of a @region of the skin. */
void sm_stage_locate_region (const SmStage *stage, gint part, const SmRect *region, GArray *points);

static inline SmSurfacePoint
sm_surface_point_at (guint32 vertex)
{
  return (SmSurfacePoint) { { vertex, vertex, vertex } };
}

/* @vectors has a position or a normal for each vertex. */
static inline SmVector
sm_surface_point_blend (const SmSurfacePoint *point, const SmVector *vectors)
{
  SmVector first = vectors[point->vertices[0]];

  return sm_vector_add_scaled (sm_vector_mix (first, vectors[point->vertices[1]], point->s),
                               sm_vector_subtract (vectors[point->vertices[2]], first), point->t);
}

/* What @matrix does to a difference of points. */
static inline SmVector
sm_matrix_apply_to_step (const SmMatrix *matrix, SmVector step)
{
  return sm_vector_subtract (sm_matrix_apply (matrix, step), sm_matrix_column (matrix, 3));
}
