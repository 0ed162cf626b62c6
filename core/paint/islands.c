/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/islands.h"

#include "core/base/error.h"

#define MAX_STEP  256
#define MAX_REACH 7

/* Neighboring pixels more than this many typical steps apart lie on either side of a seam. */
#define SEAM_STEPS 2.5f

/* A piece the size of this many pixels is a scrap of a surface seen edge-on, not an island. */
#define SCRAP_PIXELS 8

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

/* The median, over pixels, of the longer of the steps to the right and downward. */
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

  return MAX (step, 1);
}

/* Twice the area of the triangle @a, @b, @c, with the sign of its winding. */
static gint
area (Point a, Point b, Point c)
{
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Joins the texels within half a texel of a triangle, which may be as thin as a line. */
static void
join_triangle (Sets *sets, gint first, gint second, gint third)
{
  Point p[] = { point_of (sets, first), point_of (sets, second), point_of (sets, third) };
  gint  winding = area (p[0], p[1], p[2]) < 0 ? -1 : 1;

  for (gint y = MIN (p[0].y, MIN (p[1].y, p[2].y)); y <= MAX (p[0].y, MAX (p[1].y, p[2].y)); y++)
    for (gint x = MIN (p[0].x, MIN (p[1].x, p[2].x)); x <= MAX (p[0].x, MAX (p[1].x, p[2].x)); x++)
      {
        gboolean inside = TRUE;

        for (gint i = 0; i < 3 && inside; i++)
          {
            Point a = p[i], b = p[(i + 1) % 3];

            inside = -2 * winding * area (a, b, (Point) { x, y }) <=
                     MAX (ABS (b.x - a.x), ABS (b.y - a.y));
          }
        if (inside)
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

  /* Filters reach further. */
  for (gint texel = 0; texel < sets->width * sets->height; texel++)
    if (trace->usage[texel] > 0)
      join (sets, texel, texel);
}

static gint
size_of (const Sets *sets, gint texel)
{
  return -sets->entries[find_root (sets, texel)];
}

/* Lets each scrap join what lies within @reach of it. */
static void
absorb_scraps (Sets *sets, gint scrap_size, gint reach)
{
  for (gint texel = 0; texel < sets->width * sets->height; texel++)
    {
      Point at = point_of (sets, texel);

      if (! sets->entries[texel] || size_of (sets, texel) >= scrap_size)
        continue;

      for (gint y = MAX (at.y - reach, 0); y <= MIN (at.y + reach, sets->height - 1); y++)
        for (gint x = MAX (at.x - reach, 0); x <= MIN (at.x + reach, sets->width - 1); x++)
          {
            gint other = y * sets->width + x;

            if (sets->entries[other] && size_of (sets, texel) < scrap_size)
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
sm_islands_find (const SmTrace *trace, GError **error)
{
  gint                  size = trace->skin_width * trace->skin_height;
  g_autoptr (SmIslands) islands = g_new0 (SmIslands, 1);
  g_autofree gint      *entries = sm_try_alloc (size, sizeof (gint), error);
  Sets                  sets = { entries, trace->skin_width, trace->skin_height };
  gint                  step;

  islands->labels = entries ? sm_try_alloc (size, sizeof (gint), error) : NULL;
  if (! islands->labels)
    return NULL;

  islands->step = step = typical_step (trace, &sets);
  join_surfaces (trace, &sets, SEAM_STEPS * step);
  absorb_scraps (&sets, SCRAP_PIXELS * step * step, 1);
  absorb_scraps (&sets, SCRAP_PIXELS * step * step, MIN (2 * step - 1, MAX_REACH));
  close_gaps (&sets, 2 * step);

  for (gint texel = 0; texel < size; texel++)
    if (entries[texel])
      {
        gint *label = &islands->labels[find_root (&sets, texel)];

        if (! *label)
          *label = ++islands->count;
        islands->labels[texel] = *label;
      }

  return g_steal_pointer (&islands);
}

void
sm_islands_free (SmIslands *islands)
{
  g_free (islands->labels);
  g_free (islands);
}
