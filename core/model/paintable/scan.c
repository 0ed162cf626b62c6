/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/paintable/layout.h"

/* Sets @weights to those of the point of the outline that is nearest to @x, @y. */
static void
find_nearest (const SmVector corners[3], gdouble x, gdouble y, gdouble weights[3])
{
  gdouble least = INFINITY;

  for (gint i = 0; i < 3; i++)
    {
      SmVector from = corners[i], to = corners[(i + 1) % 3];
      gdouble  dx = to.x - from.x, dy = to.y - from.y, length = dx * dx + dy * dy;
      gdouble  along = length > 0 ? ((x - from.x) * dx + (y - from.y) * dy) / length : 0;
      gdouble  held = CLAMP (along, 0, 1);
      gdouble  gap_x = from.x + held * dx - x, gap_y = from.y + held * dy - y;

      if (gap_x * gap_x + gap_y * gap_y < least)
        {
          least = gap_x * gap_x + gap_y * gap_y;
          weights[i] = 1 - held;
          weights[(i + 1) % 3] = held;
          weights[(i + 2) % 3] = 0;
        }
    }
}

static void
find_range (gfloat a, gfloat b, gfloat c, gint size, gint *first, gint *last)
{
  gfloat low = MIN (a, MIN (b, c)), high = MAX (a, MAX (b, c));

  *first = CLAMP (low, 0, size - 1);
  *last = CLAMP (high, 0, size - 1);
}

void
sm_scan_triangle (const SmVector corners[3],
                  gint           width,
                  gint           height,
                  SmTouchFunc    visit,
                  gpointer       data)
{
  const SmVector *a = &corners[0], *b = &corners[1], *c = &corners[2];
  gdouble area = (gdouble) (b->x - a->x) * (c->y - a->y) - (gdouble) (b->y - a->y) * (c->x - a->x);
  gdouble per_x[3], per_y[3], reach[3];
  gint    left, right, top, bottom;

  find_range (a->x, b->x, c->x, width, &left, &right);
  find_range (a->y, b->y, c->y, height, &top, &bottom);

  /* How each corner's weight, times the area, changes; and by how much within half a texel. */
  for (gint i = 0; i < 3; i++)
    {
      per_x[i] = copysign (1, area) * (corners[(i + 1) % 3].y - corners[(i + 2) % 3].y);
      per_y[i] = copysign (1, area) * (corners[(i + 2) % 3].x - corners[(i + 1) % 3].x);
      reach[i] = (fabs (per_x[i]) + fabs (per_y[i])) / 2;
    }

  for (gint y = top; y <= bottom; y++)
    for (gint x = left; x <= right; x++)
      {
        SmTouch  touch = { .x = x, .y = y, .inside = area != 0 };
        gboolean touches = TRUE;
        gdouble  weights[3];

        for (gint i = 0; i < 3; i++)
          {
            weights[i] = per_x[i] * (x + 0.5 - corners[(i + 1) % 3].x) +
                         per_y[i] * (y + 0.5 - corners[(i + 1) % 3].y);
            touches &= weights[i] >= -reach[i];
            touch.inside &= weights[i] >= 0;
          }
        if (! touches)
          continue;

        if (! touch.inside)
          find_nearest (corners, x + 0.5, y + 0.5, weights);
        touch.s = touch.inside ? weights[1] / fabs (area) : weights[1];
        touch.t = touch.inside ? weights[2] / fabs (area) : weights[2];
        touch.z = a->z + touch.s * (b->z - a->z) + touch.t * (c->z - a->z);
        visit (&touch, data);
      }
}
