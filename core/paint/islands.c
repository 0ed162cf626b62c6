/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/islands.h"

#include <math.h>

#include "core/base/error.h"

#define MAX_STEP  256
#define MAX_REACH 7

/* Up to this reach, a scrap also fills its own notches; beyond it that would cost too much. */
#define SHORT_REACH 3

/* Neighboring pixels more than this many typical steps apart lie on either side of a seam. */
#define SEAM_STEPS 2.5f

/* A piece the size of this many pixels is a scrap of a surface seen edge-on, not an island. */
#define SCRAP_PIXELS 8

/* A triangle that spans more texels than this is drawn only if it seems to add something. Frames
 * cover the same texels over and over, and a test costs about as much as this many. */
#define LARGE_TRIANGLE 32

typedef struct
{
  gint x, y;
} Point;

static gint
find_root (const SmIslands *islands, gint texel)
{
  gint *entries = islands->sets;

  while (entries[texel] > 0)
    {
      gint parent = entries[texel] - 1;

      if (entries[parent] > 0)
        entries[texel] = entries[parent];
      texel = parent;
    }

  return texel;
}

/* Either texel may be in no set yet. */
static void
join (SmIslands *islands, gint a, gint b)
{
  gint *entries = islands->sets;
  gint  roots[] = { find_root (islands, a), find_root (islands, b) };
  gint  larger = entries[roots[1]] < entries[roots[0]];

  for (gint i = 0; i < 2; i++)
    entries[roots[i]] = MIN (entries[roots[i]], -1);
  if (roots[0] == roots[1])
    return;

  entries[roots[larger]] += entries[roots[! larger]];
  entries[roots[! larger]] = roots[larger] + 1;
}

static Point
point_of (const SmIslands *islands, gint texel)
{
  return (Point) { texel % islands->width, texel / islands->width };
}

static gint
distance (const SmIslands *islands, gint a, gint b)
{
  Point from = point_of (islands, a), to = point_of (islands, b);

  return a == SM_NO_TEXEL || b == SM_NO_TEXEL ? G_MAXINT
                                              : MAX (ABS (from.x - to.x), ABS (from.y - to.y));
}

/* The median, over pixels, of the longer of the steps to the right and downward; 0 if
 * there are none. */
static gint
typical_step (const SmTrace *trace, const SmIslands *islands)
{
  gint counts[MAX_STEP + 1] = { 0 };
  gint total = 0, step = 0;

  for (gint y = 0; y + 1 < trace->height; y++)
    for (gint x = 0; x + 1 < trace->width; x++)
      {
        const gint *texel = trace->texels + y * trace->width + x;
        gint        across = distance (islands, texel[0], texel[1]);
        gint        down = distance (islands, texel[0], texel[trace->width]);

        if (MAX (across, down) <= MAX_STEP)
          {
            counts[MAX (across, down)]++;
            total++;
          }
      }

  for (gint seen = counts[0]; 2 * seen < total; seen += counts[step])
    step++;

  return total > 0 ? MAX (step, 1) : 0;
}

/* Twice the area of the triangle @a, @b, @c, with the sign of its winding. */
static gint
area (Point a, Point b, Point c)
{
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Whether the corners, the middles of the sides and the center are all in one set. */
static gboolean
seems_joined (const SmIslands *islands, const Point p[3])
{
  static const gint sixths[][3] = { { 0, 6, 0 }, { 0, 0, 6 }, { 3, 3, 0 },
                                    { 0, 3, 3 }, { 3, 0, 3 }, { 2, 2, 2 } };
  gint              root = find_root (islands, p[0].y * islands->width + p[0].x);

  for (gsize i = 0; i < G_N_ELEMENTS (sixths); i++)
    {
      const gint *share = sixths[i];
      gint        x = (share[0] * p[0].x + share[1] * p[1].x + share[2] * p[2].x + 3) / 6;
      gint        y = (share[0] * p[0].y + share[1] * p[1].y + share[2] * p[2].y + 3) / 6;

      if (find_root (islands, y * islands->width + x) != root)
        return FALSE;
    }

  return TRUE;
}

/* Narrows the columns from @left to @right to those of row @y within half a texel of the inner side
 * of the edge from @a to @b. */
static void
clip_row (Point a, Point b, gint winding, gint y, gint *left, gint *right)
{
  gint slope = 2 * winding * (b.y - a.y);
  gint room =
      MAX (ABS (b.x - a.x), ABS (b.y - a.y)) + 2 * winding * area (a, b, (Point) { a.x, y });
  gint reach = slope ? (gint) floor ((gdouble) room / ABS (slope)) : 0;

  if (slope > 0)
    *right = MIN (*right, a.x + reach);
  else if (slope < 0)
    *left = MAX (*left, a.x - reach);
  else if (room < 0)
    *right = *left - 1;
}

/* Joins the texels within half a texel of a triangle, which may be as thin as a line. */
static void
join_triangle (SmIslands *islands, gint first, gint second, gint third)
{
  Point p[] = { point_of (islands, first), point_of (islands, second), point_of (islands, third) };
  gint  winding = area (p[0], p[1], p[2]) < 0 ? -1 : 1;
  Point low = { MIN (p[0].x, MIN (p[1].x, p[2].x)), MIN (p[0].y, MIN (p[1].y, p[2].y)) };
  Point high = { MAX (p[0].x, MAX (p[1].x, p[2].x)), MAX (p[0].y, MAX (p[1].y, p[2].y)) };

  if ((high.x - low.x + 1) * (high.y - low.y + 1) > LARGE_TRIANGLE && seems_joined (islands, p))
    return;

  for (gint y = low.y; y <= high.y; y++)
    {
      gint left = low.x, right = high.x;

      for (gint i = 0; i < 3; i++)
        clip_row (p[i], p[(i + 1) % 3], winding, y, &left, &right);
      for (gint x = left; x <= right; x++)
        join (islands, first, y * islands->width + x);
    }
}

static gint
texel_at (const SmTrace *trace, gint x, gint y)
{
  return x < 0 || y < 0 || x >= trace->width || y >= trace->height
             ? SM_NO_TEXEL
             : trace->texels[y * trace->width + x];
}

/* Joins each pixel's texel to those of two neighbors, one beside it and one above or below. */
static void
join_surfaces (const SmTrace *trace, SmIslands *islands, gint seam)
{
  for (gint y = 0; y < trace->height; y++)
    for (gint x = 0; x < trace->width; x++)
      for (gint way = -1; way <= 1 && texel_at (trace, x, y) != SM_NO_TEXEL; way += 2)
        {
          gint own = texel_at (trace, x, y);
          gint beside = texel_at (trace, x + way, y), level = texel_at (trace, x, y + way);

          join_triangle (islands, own, distance (islands, own, beside) <= seam ? beside : own,
                         distance (islands, own, level) <= seam ? level : own);
        }
}

static gint
size_of (const SmIslands *islands, gint texel)
{
  return -islands->sets[find_root (islands, texel)];
}

static gboolean
is_on_shore (const SmIslands *islands, Point at)
{
  const gint *entry = islands->sets + at.y * islands->width + at.x;

  return (at.x > 0 && ! entry[-1]) || (at.x + 1 < islands->width && ! entry[1]) ||
         (at.y > 0 && ! entry[-islands->width]) ||
         (at.y + 1 < islands->height && ! entry[islands->width]);
}

/* Lets each scrap join what lies within @reach of it. */
static void
absorb_scraps (SmIslands *islands, gint scrap_size, gint reach)
{
  for (gint texel = 0; texel < islands->width * islands->height; texel++)
    {
      Point at = point_of (islands, texel);

      if (! islands->sets[texel] || size_of (islands, texel) >= scrap_size ||
          (reach > 1 && ! is_on_shore (islands, at)))
        continue;

      for (gint y = MAX (at.y - reach, 0); y <= MIN (at.y + reach, islands->height - 1); y++)
        for (gint x = MAX (at.x - reach, 0); x <= MIN (at.x + reach, islands->width - 1); x++)
          {
            gint other = y * islands->width + x;

            if (islands->sets[other] && size_of (islands, texel) < scrap_size &&
                (reach <= SHORT_REACH || find_root (islands, other) != find_root (islands, texel)))
              join_triangle (islands, texel, other, other);
          }
    }
}

/* Takes in a run of at most @longest free texels from @texel on, if one island is at both ends. */
static void
close_gap (SmIslands *islands, gint texel, gint stride, gint longest)
{
  gint before = texel - stride;

  for (gint length = 1; islands->sets[before] && length <= longest; length++)
    {
      gint after = texel + length * stride;

      if (! islands->sets[after])
        continue;
      if (find_root (islands, before) == find_root (islands, after))
        join_triangle (islands, before, after, after);
      return;
    }
}

static void
close_gaps (SmIslands *islands, gint longest)
{
  for (gint y = 0; y < islands->height; y++)
    for (gint x = 0; x < islands->width; x++)
      {
        gint texel = y * islands->width + x;

        if (x > 0 && ! islands->sets[texel])
          close_gap (islands, texel, 1, MIN (longest, islands->width - 1 - x));
        if (y > 0 && ! islands->sets[texel])
          close_gap (islands, texel, islands->width, MIN (longest, islands->height - 1 - y));
      }
}

SmIslands *
sm_islands_new (gint width, gint height, GError **error)
{
  g_autoptr (SmIslands) islands = g_new (SmIslands, 1);
  gsize                 size = (gsize) width * height;

  *islands = (SmIslands) { width, height, sm_try_alloc (size, sizeof (gfloat), error) };
  islands->labels = islands->usage ? sm_try_alloc (size, sizeof (gint), error) : NULL;
  islands->sets = islands->labels ? sm_try_alloc (size, sizeof (gint), error) : NULL;

  return islands->sets ? g_steal_pointer (&islands) : NULL;
}

void
sm_islands_add (SmIslands *islands, const SmTrace *trace)
{
  if (islands->step == 0)
    islands->step = typical_step (trace, islands);
  join_surfaces (trace, islands, SEAM_STEPS * MAX (islands->step, 1));

  /* Filters reach further, and so do pieces that lie behind others. */
  for (gint texel = 0; texel < islands->width * islands->height; texel++)
    if (trace->usage[texel] > 0 || (trace->hidden && trace->hidden[texel]))
      {
        join (islands, texel, texel);
        islands->usage[texel] += MAX (trace->usage[texel], 0);
      }
}

void
sm_islands_close (SmIslands *islands)
{
  gint step = islands->step = MAX (islands->step, 1);

  absorb_scraps (islands, SCRAP_PIXELS * step * step, 1);
  absorb_scraps (islands, SCRAP_PIXELS * step * step, MIN (2 * step - 1, MAX_REACH));
  close_gaps (islands, 2 * step);

  for (gint texel = 0; texel < islands->width * islands->height; texel++)
    if (islands->sets[texel])
      {
        gint *label = &islands->labels[find_root (islands, texel)];

        if (! *label)
          *label = ++islands->count;
        islands->labels[texel] = *label;
      }

  g_clear_pointer (&islands->sets, g_free);
}

void
sm_islands_free (SmIslands *islands)
{
  g_free (islands->usage);
  g_free (islands->labels);
  g_free (islands->sets);
  g_free (islands);
}
