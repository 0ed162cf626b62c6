/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stages that make a paintable layout, in their order, and what they share. */

#pragma once

#include "core/document/skin-layout.h"
#include "core/model/face.h"
#include "core/model/paintable/kept.h"

/* Color is extended past an edge by the skin's side divided by this, so that a filter finds no
 * transparent texels. */
#define SM_SIDE_PER_PADDING 256

/* In the order in which a figure's views are laid out. */
typedef enum
{
  SM_SIDE_FRONT,
  SM_SIDE_LEFT, /* the character's own, which is +X */
  SM_SIDE_BACK,
  SM_SIDE_RIGHT,
  SM_SIDE_ABOVE,
  SM_SIDE_BELOW,
  SM_N_SIDES,
} SmSide;

/* One picture of a figure. Each texel belongs to the nearest of the charts that face this way. */
typedef struct
{
  gboolean needed;
  SmRect   place;  /* on the skin; empty unless the view is needed */
  gint32  *owners; /* for each texel a chart + 1, or 0 */
} SmLayoutView;

/* Parts that are shown together: the body, or one piece of gear. */
typedef struct
{
  SmVector     size;
  gfloat       density; /* texels per unit */
  SmLayoutView views[SM_N_SIDES];
} SmLayoutFigure;

/* Connected triangles of one part that face one way, and do not hide each other. */
typedef struct
{
  gint   figure;
  SmSide side;

  /* Only of a chart that is being laid out. */
  gint part;
  gint first; /* in the layout's chart_triangles */
  gint count;

  SmRect bounds; /* in the view's texels */
  SmRect hidden; /* likewise: the bounds of all that the view has no room for; may be empty */
  SmRect spare;  /* where the hidden part lies on the skin */
} SmChart;

/* Where a material's whole texture lies, in a layout that follows the model's own UVs. */
typedef struct
{
  SmRect   place;
  SmTiling wrap[2];
  guint32  name; /* a CRC-32 of the material's */
} SmTile;

/* How a mesh of the model compares with the stored layout. */
typedef enum
{
  SM_MESH_NEW,
  SM_MESH_SAME,
  SM_MESH_CHANGED,
  SM_MESH_ABSENT, /* only the layout has it */
} SmMeshFate;

/* The parts of one node. */
typedef struct
{
  gchar     *name;
  gint       first; /* among the layout's triangles */
  gint       count;
  gint       first_part, end_part;
  SmMeshFate fate;
  gint       origin; /* the mesh of the stored layout that it was, or -1 */
} SmLayoutMesh;

typedef SmVector SmCorners[3];

struct SmPaintable
{
  const SmModel *model; /* NULL for a layout that has only been read */
  gboolean       own_uvs;
  gint           side; /* as first wished for */
  gint           width, height;
  gint           padding; /* texels */
  gfloat         density; /* of the figures that were laid out first */

  GArray *figures; /* of SmLayoutFigure; the body is first */
  GArray *charts;  /* of SmChart */
  GArray *tiles;   /* of SmTile, in place of those two where it follows the model's own UVs */
  GArray *meshes;  /* of SmLayoutMesh; empty unless the layout is kept */

  /* For each triangle of the model, and then of the meshes that are absent. */
  gint       n_triangles;
  gint      *chart_of_triangle; /* or its tile; -1 until it has a place */
  SmCorners *corners;           /* from the low corner of its figure; or U, V and 0 */
  SmCorners *rest;              /* in its mesh's axes; NULL unless the layout is kept */

  /* These are used while meshes are being laid out. Figures and charts before the two indices stay
   * as they are. */
  guint     first_new_figure, first_new_chart;
  SmVector *points; /* of each vertex, from the low corner of its figure */
  gint     *figure_of_part;
  guint8   *mirrored; /* for each part */
  gint     *chart_triangles;

  SmSkinLayoutMark mark;
  gchar           *description;
  GBytes          *stored;

  SmPaintable *before;   /* the stored layout, if something has moved since */
  gboolean     is_fresh; /* nothing lies where a stored layout had it */

  /* Made under the lock when they are first needed. */
  GMutex    lock;
  SmRaster *skin;
  SmRaster *guide;
  gint32   *part_of_texel; /* a part + 1, or 0 */
  gint32   *sources;       /* see carry.c */
};

typedef struct
{
  gint     x, y;
  gboolean inside; /* the texel's center is inside; if not, the rest is of the nearest point */
  gfloat   s, t;   /* the weights of corners 1 and 2 */
  gfloat   z;
} SmTouch;

typedef void (*SmTouchFunc) (const SmTouch *touch, gpointer data);

/* scan.c: visits every texel that a triangle touches, however slightly. @corners are in texels. The
 * grid begins at 0, 0. */
void sm_scan_triangle (const SmVector corners[3],
                       gint           width,
                       gint           height,
                       SmTouchFunc    visit,
                       gpointer       data);

/* paintable.c: a layout with nothing in it. */
SmPaintable *sm_paintable_new (const SmModel *model, gint side);
void         sm_paintable_free (SmPaintable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPaintable, sm_paintable_free)

/* Makes room for @count triangles, none of which has a place. */
gboolean sm_paintable_reserve (SmPaintable *self, gint count, GError **error);

/* Sets the size of the skin, and remembers it. Returns FALSE past the limits of growth. */
gboolean sm_paintable_resize (SmPaintable *self, gint width, gint height);

/* Takes the mark of a layout that is new or has moved. It must have been baked. */
void sm_paintable_take_mark (SmPaintable *self);

/* The texel on the skin of the point that has weight @s of corner 1 and @t of corner 2. */
void sm_paintable_find_texel (const SmPaintable *self,
                              gint               triangle,
                              gdouble            s,
                              gdouble            t,
                              gint               texel[2]);

/* A model that shares all of @model's data, and owns @self. */
SmModel *sm_paintable_attach (SmPaintable *self, SmModel *model);

/* fit.c: lays out the triangles that have no place yet, in a square below @top. It uses the
 * greatest density at which they fit, up to the layout's own. Fails with SM_ERROR_LIMIT if they fit
 * at none. */
gboolean sm_paintable_fit (SmPaintable *self, gint top, const SmProgress *progress, GError **error);

/* figures.c */
gboolean sm_paintable_find_figures (SmPaintable *self, GError **error);

/* charts.c: for the parts that have no place. */
gboolean sm_paintable_find_charts (SmPaintable *self, GError **error);

/* views.c: shares out the texels of each view at the present density, and finds what is hidden. */
gboolean sm_paintable_draw_views (SmPaintable *self, GError **error);

/* pack.c: gives views and hidden patches their places. Returns whether all of them fit. */
gboolean sm_paintable_pack (SmPaintable *self, gint top);

/* holes.c: puts as many of the @patches, which are SmRects, as it can in the gaps between what was
 * laid out before, and takes those out of the list. */
void sm_paintable_fill_holes (const SmPaintable *self, GPtrArray *patches);

/* match.c: finds the fate and origin of each mesh. For each triangle of an unchanged mesh, the
 * result has the corner of @old that matches the triangle's first corner, as 3 * triangle +
 * corner. */
gint *sm_paintable_match (SmPaintable *self, const SmPaintable *old, GError **error);

/* Whether two runs of @count triangles are the same, apart from their order and rounding. If so,
 * and @sources is not NULL, it receives for each triangle the corner of @old that matches its first
 * corner. */
gboolean sm_triangles_match (SmCorners *triangles, SmCorners *old, gint count, gint *sources);

/* Whether they are the @old ones in the same order, of which only the vertices have moved. */
gboolean sm_triangles_are_joined_alike (SmCorners *triangles, SmCorners *old, gint count);

SmBox sm_triangles_measure (SmCorners *triangles, gint count);

/* Whether two boxes could hold one mesh before and after an edit. */
gboolean sm_boxes_are_alike (SmBox a, SmBox b);

/* These two give places to the meshes that are new or have changed since @old. They fail with
 * SM_ERROR_LIMIT where the layout should be made anew. */

/* grow.c */
gboolean sm_paintable_grow (SmPaintable       *self,
                            const SmPaintable *old,
                            const SmProgress  *progress,
                            GError           **error);

/* tiles.c: @old is NULL for a first layout. */
gboolean sm_paintable_place_tiles (SmPaintable *self, const SmPaintable *old, GError **error);

/* store.c */
GBytes      *sm_paintable_write (const SmPaintable *self);
SmPaintable *sm_paintable_read (GBytes *stored, GError **error);

/* bake.c: does nothing the second time. Any thread may call it. */
gboolean
sm_paintable_bake (SmPaintable *self, SmReport *report, const SmProgress *progress, GError **error);

/* The point that has weight @s of corner 1 and @t of corner 2. */
static inline SmVector
sm_corners_find_point (const SmVector corners[3], gfloat s, gfloat t)
{
  return sm_vector_add_scaled (sm_vector_mix (corners[0], corners[1], s),
                               sm_vector_subtract (corners[2], corners[0]), t);
}

/* Of length 1, or zero. */
static inline SmVector
sm_corners_find_normal (const SmVector corners[3])
{
  return sm_vector_normalize (sm_triangle_normal (corners, (const guint32[]) { 0, 1, 2 }));
}

static inline SmLayoutFigure *
sm_paintable_figure (const SmPaintable *self, gint index)
{
  return &g_array_index (self->figures, SmLayoutFigure, index);
}

static inline SmChart *
sm_paintable_chart (const SmPaintable *self, gint index)
{
  return &g_array_index (self->charts, SmChart, index);
}

static inline SmTile *
sm_paintable_tile (const SmPaintable *self, gint index)
{
  return &g_array_index (self->tiles, SmTile, index);
}

static inline SmLayoutMesh *
sm_paintable_mesh (const SmPaintable *self, gint index)
{
  return &g_array_index (self->meshes, SmLayoutMesh, index);
}

static inline SmLayoutView *
sm_chart_view (const SmPaintable *self, const SmChart *chart)
{
  return &sm_paintable_figure (self, chart->figure)->views[chart->side];
}

/* The chart that owns a texel of @view, or -1. */
static inline gint
sm_view_owner (const SmLayoutView *view, gint x, gint y)
{
  return x >= 0 && y >= 0 && x < view->place.width && y < view->place.height
             ? view->owners[y * view->place.width + x] - 1
             : -1;
}

/* If @x, @y is on or beside a texel that @chart owns, moves it to that texel. */
gboolean sm_view_find_own (const SmLayoutView *view, gint chart, gint *x, gint *y);

/* A point of a figure as seen from @side: X to the right, Y down and Z towards the viewer. */
static inline SmVector
sm_side_project (SmSide side, SmVector size, SmVector p, gfloat scale)
{
  SmVector seen = side == SM_SIDE_FRONT   ? (SmVector) { p.x, size.y - p.y, p.z }
                  : side == SM_SIDE_LEFT  ? (SmVector) { size.z - p.z, size.y - p.y, p.x }
                  : side == SM_SIDE_BACK  ? (SmVector) { size.x - p.x, size.y - p.y, -p.z }
                  : side == SM_SIDE_RIGHT ? (SmVector) { p.z, size.y - p.y, -p.x }
                  : side == SM_SIDE_ABOVE ? (SmVector) { p.x, p.z, p.y }
                                          : (SmVector) { p.x, size.z - p.z, -p.y };

  return (SmVector) { seen.x * scale, seen.y * scale, seen.z * scale };
}

/* The width and height, in units, of a figure seen from @side. */
static inline SmUv
sm_side_extent (SmSide side, SmVector size)
{
  return (SmUv) { side == SM_SIDE_LEFT || side == SM_SIDE_RIGHT ? size.z : size.x,
                  side < SM_SIDE_ABOVE ? size.y : size.z };
}

/* The texels that a figure takes when it is seen from @side. */
static inline SmRect
sm_figure_measure_view (const SmLayoutFigure *figure, SmSide side)
{
  SmUv extent = sm_side_extent (side, figure->size);

  return (SmRect) { .width = (gint) (extent.u * figure->density) + 1,
                    .height = (gint) (extent.v * figure->density) + 1 };
}

static inline void
sm_paintable_project (const SmPaintable *self,
                      gint               figure,
                      SmSide             side,
                      gint               triangle,
                      gfloat             scale,
                      SmVector           corners[3])
{
  for (gint i = 0; i < 3; i++)
    corners[i] = sm_side_project (side, sm_paintable_figure (self, figure)->size,
                                  self->corners[triangle][i], scale);
}

/* Grows @rect, which may be empty, to hold a texel. */
static inline void
sm_rect_include (SmRect *rect, gint x, gint y)
{
  SmRect old = rect->width > 0 ? *rect : (SmRect) { x, y, 1, 1 };

  rect->x = MIN (old.x, x);
  rect->y = MIN (old.y, y);
  rect->width = MAX (old.x + old.width, x + 1) - rect->x;
  rect->height = MAX (old.y + old.height, y + 1) - rect->y;
}
