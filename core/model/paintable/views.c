/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Shares out a view texel by texel, not triangle by triangle, so that the picture has no holes: a
 * chest keeps all of its place but what the belt covers, and only that moves to a spare patch. */

#include "core/base/error.h"
#include "core/model/paintable/layout.h"

/* A sliver that misses a texel's center uses the texel all the same if the surface there is of the
 * same mesh and within this many texels. It is the same spot, and should take the same paint. */
#define SAME_SPOT 1.5f

typedef struct
{
  SmPaintable  *self;
  SmLayoutView *view;
  gfloat       *depths;
  guint8       *centered; /* whether each texel's owner covers its center */
  gint          chart;
  SmFace        face;
} Drawing;

/* Whether a texel's @owner, as a view holds it, was laid out before and so keeps it. */
static gboolean
is_settled (const SmPaintable *self, gint32 owner)
{
  return owner > 0 && (guint) owner <= self->first_new_chart;
}

static void
claim_texel (const SmTouch *touch, gpointer data)
{
  Drawing *drawing = data;
  gint     at = touch->y * drawing->view->place.width + touch->x;
  gboolean wins = drawing->view->owners[at] == 0 || touch->inside > drawing->centered[at] ||
                  (touch->inside == drawing->centered[at] && touch->z > drawing->depths[at]);
  gdouble u, v;

  if (wins && ! is_settled (drawing->self, drawing->view->owners[at]) &&
      sm_face_find_texel (&drawing->face, touch->s, touch->t, &u, &v))
    {
      drawing->view->owners[at] = drawing->chart + 1;
      drawing->depths[at] = touch->z;
      drawing->centered[at] = touch->inside;
    }
}

gboolean
sm_view_find_own (const SmLayoutView *view, gint chart, gint *x, gint *y)
{
  static const gint steps[][2] = { { 0, 0 },   { -1, 0 }, { 1, 0 },  { 0, -1 }, { 0, 1 },
                                   { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    if (sm_view_owner (view, *x + steps[i][0], *y + steps[i][1]) == chart)
      {
        *x += steps[i][0];
        *y += steps[i][1];
        return TRUE;
      }

  return FALSE;
}

static gboolean
is_same_spot (const Drawing *drawing, const SmTouch *touch)
{
  const SmPaintable *self = drawing->self;
  const SmPart      *parts = self->model->parts;
  gint               owner = sm_view_owner (drawing->view, touch->x, touch->y);

  return owner >= (gint) self->first_new_chart && ! touch->inside &&
         parts[sm_paintable_chart (self, owner)->part].node ==
             parts[sm_paintable_chart (self, drawing->chart)->part].node &&
         fabsf (touch->z - drawing->depths[touch->y * drawing->view->place.width + touch->x]) <
             SAME_SPOT;
}

static void
check_texel (const SmTouch *touch, gpointer data)
{
  Drawing *drawing = data;
  SmChart *chart = sm_paintable_chart (drawing->self, drawing->chart);
  gint     x = touch->x, y = touch->y;

  sm_rect_include (&chart->bounds, touch->x, touch->y);
  if (! sm_view_find_own (drawing->view, drawing->chart, &x, &y) && ! is_same_spot (drawing, touch))
    sm_rect_include (&chart->hidden, touch->x, touch->y);
}

static void
scan_charts (Drawing *drawing, const GArray *charts, gint width, gint height, SmTouchFunc visit)
{
  const SmPaintable *self = drawing->self;

  for (guint i = 0; i < charts->len; i++)
    {
      const SmChart *chart =
          sm_paintable_chart (self, drawing->chart = g_array_index (charts, gint, i));
      SmVector corners[3];

      for (gint j = chart->first; j < chart->first + chart->count; j++)
        {
          drawing->face =
              sm_face_new (self->model, &self->model->parts[chart->part], self->chart_triangles[j]);
          sm_paintable_project (self, chart->figure, chart->side, self->chart_triangles[j],
                                sm_paintable_figure (self, chart->figure)->density, corners);
          sm_scan_triangle (corners, width, height, visit, drawing);
        }
    }
}

static gboolean
draw_view (SmPaintable    *self,
           SmLayoutFigure *figure,
           SmSide          side,
           const GArray   *charts,
           GError        **error)
{
  SmLayoutView      *view = &figure->views[side];
  SmRect             size = sm_figure_measure_view (figure, side);
  gint               width = size.width, height = size.height;
  gsize              count = view->needed ? (gsize) width * height : 0;
  g_autofree gfloat *depths = sm_try_alloc (count, sizeof (gfloat), error);
  g_autofree guint8 *centered = depths ? sm_try_alloc (count, 1, error) : NULL;
  Drawing drawing = { .self = self, .view = view, .depths = depths, .centered = centered };

  if (! centered)
    return FALSE;

  if (figure >= sm_paintable_figure (self, self->first_new_figure) && view->needed)
    {
      g_free (view->owners);
      view->place = size;
      view->owners = sm_try_alloc (count, sizeof (gint32), error);
      if (! view->owners)
        return FALSE;
    }

  for (gsize i = 0; i < count; i++)
    if (! is_settled (self, view->owners[i]))
      view->owners[i] = 0;

  if (view->needed)
    scan_charts (&drawing, charts, width, height, claim_texel);
  scan_charts (&drawing, charts, width, height, check_texel);

  return TRUE;
}

gboolean
sm_paintable_draw_views (SmPaintable *self, GError **error)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < self->figures->len * SM_N_SIDES; i++)
    g_ptr_array_add (lists, g_array_new (FALSE, FALSE, sizeof (gint)));

  for (gint i = self->first_new_chart; i < (gint) self->charts->len; i++)
    {
      SmChart *chart = sm_paintable_chart (self, i);

      chart->bounds = chart->hidden = (SmRect) { 0 };
      g_array_append_val (lists->pdata[chart->figure * SM_N_SIDES + chart->side], i);
    }

  for (guint i = 0; i < lists->len; i++)
    if (! draw_view (self, sm_paintable_figure (self, i / SM_N_SIDES), i % SM_N_SIDES,
                     lists->pdata[i], error))
      return FALSE;

  return TRUE;
}
