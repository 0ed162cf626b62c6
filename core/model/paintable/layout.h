/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stages that make a paintable layout, in their order, and what they share. */

#pragma once

#include "core/model/face.h"
#include "core/model/paintable/paintable.h"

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
  SmLayoutView views[SM_N_SIDES];
} SmLayoutFigure;

/* Connected triangles of one part that face one way, and do not hide each other. */
typedef struct
{
  gint   part;
  gint   figure;
  SmSide side;
  gint   first; /* in the layout's chart_triangles */
  gint   count;

  SmRect bounds; /* in the view's texels */
  SmRect hidden; /* likewise: around all that the view has no room for; may be empty */
  SmRect spare;  /* where that lies on the skin */
} SmChart;

struct SmPaintable
{
  const SmModel *model;
  gint           side;
  gint           padding; /* texels */
  gfloat         density; /* texels per unit */

  SmVector *points; /* of each vertex, from the low corner of its figure */
  gint     *figure_of_part;
  guint8   *mirrored; /* for each part */
  GArray   *figures;  /* of SmLayoutFigure; the body is first */

  GArray *charts; /* of SmChart, in the order of their parts */
  gint   *chart_of_triangle;
  gint   *chart_triangles;

  SmRaster *skin;
  SmRaster *guide;
  gint32   *part_of_texel; /* a part + 1, or 0 */
  gchar    *description;
};

typedef struct
{
  gint     x, y;
  gboolean inside; /* the texel's center is; otherwise the rest describes the nearest point */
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

/* figures.c */
gboolean sm_paintable_find_figures (SmPaintable *self, GError **error);

/* charts.c */
gboolean sm_paintable_find_charts (SmPaintable *self, GError **error);

/* views.c: shares out the texels of each view at the present density, and finds what is hidden. */
gboolean sm_paintable_draw_views (SmPaintable *self, GError **error);

/* pack.c: gives views and hidden patches their places. Returns whether all of them fit. */
gboolean sm_paintable_pack (SmPaintable *self);

/* bake.c */
gboolean
sm_paintable_bake (SmPaintable *self, SmReport *report, const SmProgress *progress, GError **error);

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

/* Moves @x and @y to a texel of @chart's own, if they are on one or beside one. */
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
                                  self->points[self->model->triangles[triangle][i]], scale);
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

static inline gboolean
sm_rect_contains (const SmRect *rect, gint x, gint y)
{
  return x >= rect->x && y >= rect->y && x < rect->x + rect->width && y < rect->y + rect->height;
}
