/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the marks on a steady head. It goes by samples, because an eye and a mouth that are less
 * than a pixel apart share pixels. Each row of samples is cut into stretches of one material, and
 * those that touch are joined. */

#include <math.h>

#include "core/style/patch.h"

/* All were set by eye, on faces at 32 to 64 pixels. */

/* A mark's area, and the columns and rows that it may reach into. */
#define LEAST_MARK   0.35f
#define MOST_MARK    10.0f
#define WIDEST_MARK  7
#define TALLEST_MARK 5

/* A mark covers at least this share of the rectangle that spreads as far. */
#define COMPACT 0.55f

/* At most this share of a mark lies in pixels that the head does not fill. */
#define AT_EDGE 0.25f

#define MAX_MARKS 16

typedef struct
{
  gint y, left, right; /* in samples; @right is past its end */
  gint material;
  gint leader; /* an earlier stretch of the same patch, or itself */
  gint next;   /* of that patch, or 0 */
  gint size;   /* of a leader: the samples of its whole patch */
} Stretch;

typedef struct
{
  const SmFrame *frame;
  const SmEasel *easel;
  SmBallot      *ballots;
  gint           factor; /* samples along a pixel's side */
  GArray        *stretches;
  guint          last_row; /* the first stretch of the row before */
} Search;

static inline Stretch *
get_stretch (const Search *search, gint index)
{
  return &g_array_index (search->stretches, Stretch, index);
}

static gint
find_leader (const Search *search, gint index)
{
  while (get_stretch (search, index)->leader != index)
    {
      Stretch *stretch = get_stretch (search, index);

      index = stretch->leader = get_stretch (search, stretch->leader)->leader;
    }

  return index;
}

/* Joins the stretches from @first on to those of the row before that they touch. */
static void
join_row (Search *search, guint first)
{
  for (guint above = search->last_row, i = first; i < search->stretches->len; i++)
    {
      const Stretch *own = get_stretch (search, i);

      while (above < first && get_stretch (search, above)->right < own->left)
        above++;
      for (guint j = above; j < first && get_stretch (search, j)->left <= own->right; j++)
        if (get_stretch (search, j)->material == own->material)
          {
            gint a = find_leader (search, i), b = find_leader (search, j);

            get_stretch (search, MAX (a, b))->leader = MIN (a, b);
          }
    }
  search->last_row = first;
}

static void
cut_row (Search *search, const guint8 *materials, gint y, gint left, gint right)
{
  guint first = search->stretches->len;

  for (gint x = left, end; x < right; x = end)
    {
      for (end = x + 1; end < right && materials[end] == materials[x];)
        end++;
      if (materials[x])
        g_array_append_vals (search->stretches,
                             &(Stretch) { y, x, end, materials[x], search->stretches->len }, 1);
    }
  join_row (search, first);
}

/* Writes the material that shows at each sample of a pixel, into zeroed rows of this @width. */
static void
read_pixel (const Search *search, gint x, gint y, guint8 *materials, gsize width)
{
  const SmFrame  *frame = search->frame;
  const SmArtRow *row = &search->easel->samples->rows[frame->cell.y + y];
  const guint32  *start = row->starts + frame->cell.x + x;
  gsize           at = sm_frame_index (frame, x, y);
  guint           factor = search->factor;

  if (search->ballots[at].count == 1)
    {
      for (guint i = 0; i < factor; i++)
        memset (materials + i * width, search->ballots[at].materials[0], factor);
      return;
    }

  for (guint32 i = start[0]; i < start[1] - (frame->tags[at].smear != 0); i++)
    {
      const SmArtSample *sample = &row->samples[i];
      guint8 *material = &materials[sample->spot / factor * width + sample->spot % factor];

      if (! *material)
        *material = search->easel->paints[sample->texel].material;
    }
}

static void
cut_head (Search *search)
{
  const SmFrame     *frame = search->frame;
  gint               factor = search->factor;
  gsize              width = (gsize) frame->cell.width * factor;
  g_autofree guint8 *materials = g_new (guint8, width * factor);

  for (gint y = 0; y < frame->cell.height; y++)
    {
      gint left = frame->cell.width, right = 0;

      memset (materials, 0, width * factor);
      for (gint x = 0; x < frame->cell.width; x++)
        if (frame->tags[sm_frame_index (frame, x, y)].hold == SM_TAG_HEAD)
          {
            read_pixel (search, x, y, materials + (gsize) x * factor, width);
            left = MIN (left, x);
            right = x + 1;
          }
      for (gint i = 0; i < factor; i++)
        cut_row (search, materials + i * width, y * factor + i, left * factor, right * factor);
    }
}

/* Gives each leader the size of its patch, and chains the patch's other stretches to it. */
static void
gather_patches (const Search *search)
{
  for (gint i = search->stretches->len; i-- > 0;)
    {
      Stretch *stretch = get_stretch (search, i),
              *leader = get_stretch (search, find_leader (search, i));

      leader->size += stretch->right - stretch->left;
      if (stretch != leader)
        {
          stretch->next = leader->next;
          leader->next = i;
        }
    }
}

/* The samples of one patch, counted from a pixel at the left of its first row. */
typedef struct
{
  gint left, top;                                     /* that pixel */
  gint counts[TALLEST_MARK + 1][2 * WIDEST_MARK + 1]; /* for each pixel */
  gint x, y, xx, yy, xy;                              /* sums */
} Tally;

/* FALSE if the patch reaches too far to be a mark. */
static gboolean
tally_patch (const Search *search, const Stretch *stretch, Tally *tally)
{
  gint factor = search->factor;

  *tally = (Tally) { stretch->left / factor - WIDEST_MARK, stretch->y / factor };
  for (; stretch; stretch = stretch->next ? get_stretch (search, stretch->next) : NULL)
    for (gint at = stretch->left; at < stretch->right; at++)
      {
        gint x = at - tally->left * factor, y = stretch->y - tally->top * factor;

        if (x < 0 || x / factor > 2 * WIDEST_MARK || y / factor > TALLEST_MARK)
          return FALSE;

        tally->counts[y / factor][x / factor]++;
        tally->x += x;
        tally->y += y;
        tally->xx += x * x;
        tally->yy += y * y;
        tally->xy += x * y;
      }

  return TRUE;
}

/* Sets the mark's middle and shape. Returns whether it is compact, which a curve or a ring is not.
 */
static gboolean
measure_shape (const Tally *tally, gint size, gint factor, SmFaceMark *mark)
{
  gdouble spots = factor * factor, x = (gdouble) tally->x / size, y = (gdouble) tally->y / size;

  /* A sample is a square, and has a spread of its own. */
  gdouble across = ((gdouble) tally->xx / size - x * x + 1.0 / 12) / spots;
  gdouble down = ((gdouble) tally->yy / size - y * y + 1.0 / 12) / spots;
  gdouble slant = ((gdouble) tally->xy / size - x * y) / spots;
  gdouble mean = (across + down) / 2, excess = hypot ((across - down) / 2, slant);

  mark->middle[0] = (x + 0.5) / factor + tally->left + SM_FRAME_BORDER - mark->patch.bounds.x;
  mark->middle[1] = (y + 0.5) / factor + tally->top + SM_FRAME_BORDER - mark->patch.bounds.y;
  mark->spread[0] = across;
  mark->spread[1] = down;
  mark->slimness = sqrt ((mean + excess) / (mean - excess));

  return size / spots >= COMPACT * 12 * sqrt (mean * mean - excess * excess);
}

static gboolean
measure_mark (const Search *search, const Stretch *leader, SmFaceMark *mark)
{
  gfloat spots = search->factor * search->factor, at_edge = 0;
  Tally  tally;

  if (leader->size < LEAST_MARK * spots || leader->size > MOST_MARK * spots ||
      ! tally_patch (search, leader, &tally))
    return FALSE;

  *mark = (SmFaceMark) { .patch.material = leader->material };
  for (gint y = 0; y <= TALLEST_MARK; y++)
    for (gint x = 0; x <= 2 * WIDEST_MARK; x++)
      if (tally.counts[y][x] >= SM_PATCH_TRACE * spots)
        {
          gsize at = sm_frame_index (search->frame, tally.left + x, tally.top + y);

          sm_patch_add (&mark->patch, &search->ballots[at], tally.left + x + SM_FRAME_BORDER,
                        tally.top + y + SM_FRAME_BORDER, tally.counts[y][x] / spots);
          at_edge +=
              search->frame->tags[at].held < (1 - SM_PATCH_TRACE) * spots ? tally.counts[y][x] : 0;
        }
  mark->patch.area = leader->size / spots;

  return at_edge <= AT_EDGE * leader->size && mark->patch.bounds.width <= WIDEST_MARK &&
         mark->patch.bounds.height <= TALLEST_MARK &&
         sm_patch_stands_out (&mark->patch, search->easel) &&
         measure_shape (&tally, leader->size, search->factor, mark);
}

GArray *
sm_frame_find_marks (const SmFrame *frame, const SmEasel *easel, SmBallot *ballots)
{
  g_autoptr (GArray) stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  GArray            *marks = g_array_new (FALSE, FALSE, sizeof (SmFaceMark));
  Search             search = { frame, easel, ballots, easel->samples->cells.downscale, stretches };
  SmFaceMark         mark;

  cut_head (&search);
  gather_patches (&search);
  for (guint i = 0; i < stretches->len && marks->len < MAX_MARKS; i++)
    if (measure_mark (&search, get_stretch (&search, i), &mark))
      {
        SmRect bounds = mark.patch.bounds;

        g_array_append_val (marks, mark);
        for (gint y = bounds.y; y < bounds.y + bounds.height; y++)
          for (gint x = bounds.x; x < bounds.x + bounds.width; x++)
            ballots[(gsize) y * frame->stride + x].untraced &= ~(1u << mark.patch.material);
      }

  return marks;
}
