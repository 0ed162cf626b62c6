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

/* Disjoint sets of texels. An entry is 0 outside every set, minus the size at a set's root, and
 * otherwise the parent's number plus one. */
typedef struct
{
  gint *entries;
  gint  width;
  gint  height;
} Sets;

static gint
find_root (const Sets *sets, gint texel)
{
  gint *entries = sets->entries;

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
join (Sets *sets, gint a, gint b)
{
  gint *entries = sets->entries;
  gint  roots[] = { find_root (sets, a), find_root (sets, b) };
  gint  larger = entries[roots[1]] < entries[roots[0]];

  for (gint i = 0; i < 2; i++)
    entries[roots[i]] = MIN (entries[roots[i]], -1);
  if (roots[0] == roots[1])
    return;

  entries[roots[larger]] += entries[roots[! larger]];
  entries[roots[! larger]] = roots[larger] + 1;
}

static Point
point_of (const Sets *sets, gint texel)
{
  return (Point) { texel % sets->width, texel / sets->width };
}

static gint
distance (const Sets *sets, gint a, gint b)
{
  Point from = point_of (sets, a), to = point_of (sets, b);

  return a == SM_NO_TEXEL || b == SM_NO_TEXEL ? G_MAXINT
                                              : MAX (ABS (from.x - to.x), ABS (from.y - to.y));
}

/* The median, over pixels, of the longer of the steps to the right and downward; 0 if
 * there are none. */
static gint
typical_step (const SmTrace *trace, const Sets *sets)
{
  gint counts[MAX_STEP + 1] = { 0 };
  gint total = 0, step = 0;

  for (gint y = 0; y + 1 < trace->height; y++)
    for (gint x = 0; x + 1 < trace->width; x++)
      {
        const gint *texel = trace->texels + y * trace->width + x;
        gint        across = distance (sets, texel[0], texel[1]);
        gint        down = distance (sets, texel[0], texel[trace->width]);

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
seems_joined (const Sets *sets, const Point p[3])
{
  static const gint sixths[][3] = { { 0, 6, 0 }, { 0, 0, 6 }, { 3, 3, 0 },
                                    { 0, 3, 3 }, { 3, 0, 3 }, { 2, 2, 2 } };
  gint              root = find_root (sets, p[0].y * sets->width + p[0].x);

  for (gsize i = 0; i < G_N_ELEMENTS (sixths); i++)
    {
      const gint *share = sixths[i];
      gint        x = (share[0] * p[0].x + share[1] * p[1].x + share[2] * p[2].x + 3) / 6;
      gint        y = (share[0] * p[0].y + share[1] * p[1].y + share[2] * p[2].y + 3) / 6;

      if (find_root (sets, y * sets->width + x) != root)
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
join_triangle (Sets *sets, gint first, gint second, gint third)
{
  Point p[] = { point_of (sets, first), point_of (sets, second), point_of (sets, third) };
  gint  winding = area (p[0], p[1], p[2]) < 0 ? -1 : 1;
  Point low = { MIN (p[0].x, MIN (p[1].x, p[2].x)), MIN (p[0].y, MIN (p[1].y, p[2].y)) };
  Point high = { MAX (p[0].x, MAX (p[1].x, p[2].x)), MAX (p[0].y, MAX (p[1].y, p[2].y)) };

  if ((high.x - low.x + 1) * (high.y - low.y + 1) > LARGE_TRIANGLE && seems_joined (sets, p))
    return;

  for (gint y = low.y; y <= high.y; y++)
    {
      gint left = low.x, right = high.x;

      for (gint i = 0; i < 3; i++)
        clip_row (p[i], p[(i + 1) % 3], winding, y, &left, &right);
      for (gint x = left; x <= right; x++)
        join (sets, first, y * sets->width + x);
    }
}

/* Joins a pixel's texel to those of two neighbors, one beside it and one above or below. */
static void
join_corner (Sets *sets, gint corner, gint beside, gint level, gint seam)
{
  if (corner != SM_NO_TEXEL)
    join_triangle (sets, corner, distance (sets, corner, beside) <= seam ? beside : corner,
                   distance (sets, corner, level) <= seam ? level : corner);
}

static gint
texel_at (const SmTrace *trace, gint x, gint y)
{
  return x < 0 || y < 0 || x >= trace->width || y >= trace->height
             ? SM_NO_TEXEL
             : trace->texels[y * trace->width + x];
}

static void
join_surfaces (const SmTrace *trace, Sets *sets, gint seam)
{
  for (gint y = 0; y < trace->height; y++)
    for (gint x = 0; x < trace->width; x++)
      for (gint way = -1; way <= 1; way += 2)
        join_corner (sets, texel_at (trace, x, y), texel_at (trace, x + way, y),
                     texel_at (trace, x, y + way), seam);

  /* Filters reach further, and so do pieces that lie behind others. */
  for (gint texel = 0; texel < sets->width * sets->height; texel++)
    if (trace->usage[texel] > 0 || (trace->hidden && trace->hidden[texel]))
      join (sets, texel, texel);
}

static gint
size_of (const Sets *sets, gint texel)
{
  return -sets->entries[find_root (sets, texel)];
}

static gboolean
is_on_shore (const Sets *sets, Point at)
{
  const gint *entry = sets->entries + at.y * sets->width + at.x;

  return (at.x > 0 && ! entry[-1]) || (at.x + 1 < sets->width && ! entry[1]) ||
         (at.y > 0 && ! entry[-sets->width]) || (at.y + 1 < sets->height && ! entry[sets->width]);
}

/* Lets each scrap join what lies within @reach of it. */
static void
absorb_scraps (Sets *sets, gint scrap_size, gint reach)
{
  for (gint texel = 0; texel < sets->width * sets->height; texel++)
    {
      Point at = point_of (sets, texel);

      if (! sets->entries[texel] || size_of (sets, texel) >= scrap_size ||
          (reach > 1 && ! is_on_shore (sets, at)))
        continue;

      for (gint y = MAX (at.y - reach, 0); y <= MIN (at.y + reach, sets->height - 1); y++)
        for (gint x = MAX (at.x - reach, 0); x <= MIN (at.x + reach, sets->width - 1); x++)
          {
            gint other = y * sets->width + x;

            if (sets->entries[other] && size_of (sets, texel) < scrap_size &&
                (reach <= SHORT_REACH || find_root (sets, other) != find_root (sets, texel)))
              join_triangle (sets, texel, other, other);
          }
    }
}

/* Takes in a run of at most @longest free texels from @texel on, if one island is at both ends. */
static void
close_gap (Sets *sets, gint texel, gint stride, gint longest)
{
  gint before = texel - stride;

  for (gint length = 1; sets->entries[before] && length <= longest; length++)
    {
      gint after = texel + length * stride;

      if (! sets->entries[after])
        continue;
      if (find_root (sets, before) == find_root (sets, after))
        join_triangle (sets, before, after, after);
      return;
    }
}

static void
close_gaps (Sets *sets, gint longest)
{
  for (gint y = 0; y < sets->height; y++)
    for (gint x = 0; x < sets->width; x++)
      {
        gint texel = y * sets->width + x;

        if (x > 0 && ! sets->entries[texel])
          close_gap (sets, texel, 1, MIN (longest, sets->width - 1 - x));
        if (y > 0 && ! sets->entries[texel])
          close_gap (sets, texel, sets->width, MIN (longest, sets->height - 1 - y));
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
  Sets sets = { islands->sets, islands->width, islands->height };

  if (islands->step == 0)
    islands->step = typical_step (trace, &sets);
  join_surfaces (trace, &sets, SEAM_STEPS * MAX (islands->step, 1));

  for (gint texel = 0; texel < islands->width * islands->height; texel++)
    if (trace->usage[texel] > 0)
      islands->usage[texel] += trace->usage[texel];
}

void
sm_islands_close (SmIslands *islands)
{
  Sets sets = { islands->sets, islands->width, islands->height };
  gint step = islands->step = MAX (islands->step, 1);

  absorb_scraps (&sets, SCRAP_PIXELS * step * step, 1);
  absorb_scraps (&sets, SCRAP_PIXELS * step * step, MIN (2 * step - 1, MAX_REACH));
  close_gaps (&sets, 2 * step);

  for (gint texel = 0; texel < islands->width * islands->height; texel++)
    if (sets.entries[texel])
      {
        gint *label = &islands->labels[find_root (&sets, texel)];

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
