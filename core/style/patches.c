/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A patch is a connected area of one material, measured in shares of pixels. Voting pixel by pixel
 * makes a cross of a small one and dots of a thin one, so these are drawn whole. No pixel is filled
 * or emptied here. */

#include <math.h>

#include "core/style/frame.h"

/* All were set by eye, on faces and belts at 32 to 64 pixels. */

/* Shares of a pixel: the least that joins a patch, and what only a wide one has. */
#define TRACE 0.1f
#define SOLID 0.9f

/* A mark on a head, in pixels. It covers at least this share of the rectangle that spreads as far.
 */
#define LEAST_MARK  0.35f
#define MOST_MARK   10.0f
#define WIDEST_MARK 5
#define COMPACT     0.55f

/* Eyes are drawn this much taller than they are, since a camera above the head flattens them. */
#define UPRIGHT 1.25f

/* An eye of this area is two pixels tall. */
#define LEAST_TALL_EYE 0.8f

/* On a ground of less lightness, a light mark is a glowing eye. Elsewhere it is a glint or a tooth.
 */
#define DARK_GROUND 0.5f

/* In pixels beyond an eye: a smaller mark this near is a part of it. */
#define FRINGE 0.4f

/* An eye of so many pixels has room for a glint of one. */
#define GLINTING_EYE 6

/* Two marks are a pair if their rows are within so many pixels, and their areas within this ratio.
 */
#define PAIR_ROWS  0.8f
#define PAIR_RATIO 1.7f

/* A lighter mark of this share of a glow's area is the eye itself, and the glow only its halo. */
#define LEAST_CORE 0.4f

/* A dark eye lies in a patch, as a panda's does, if so much of the ring around it is as dark. */
#define RINGED 0.3f

#define MAX_MARKS 16

/* Trim is at least so many pixels long. It is drawn if it is so wide, or nearly so and was drawn
 * in the frame before. */
#define SHORTEST_TRIM 5
#define LEAST_TRIM    0.42f
#define TRIM_HABIT    0.7f

/* What is anywhere wider than this, or twice as wide as it is on average, is a row of buttons. */
#define WIDEST_TRIM 1.1f

typedef struct
{
  SmFrame       *frame;
  const SmFrame *before;
  const SmEasel *easel;
  SmBallot      *ballots;
  gint           around[8];
  GArray        *pixels; /* of gsize: those of the patch at hand */
} Canvas;

typedef struct
{
  SmPick   pick;   /* its color */
  SmPick   ground; /* what it mostly lies on */
  SmPick   glint;  /* a smaller mark that lay in it; or empty */
  gfloat   area;
  gfloat   middle[2], spread[2]; /* the mean and the variance of its columns and rows */
  SmRect   bounds;
  guint32  merged;  /* a bit for the material of each smaller mark that lay in it */
  gboolean solid;   /* it fills some pixel */
  gboolean on_face; /* wholly within a head */
} Patch;

static inline gfloat
share_at (const Canvas *canvas, gsize at, gint material)
{
  return sm_ballot_share (&canvas->ballots[at], material);
}

/* The largest candidate that is of @material, or that is not; or NULL. */
static const SmPick *
find_candidate (const SmBallot *ballot, gint material, gboolean of_it)
{
  for (gint i = 0; i < ballot->count; i++)
    if ((ballot->materials[i] == material) == of_it)
      return &ballot->candidates[i];

  return NULL;
}

static void
note_materials (const Canvas *canvas, gsize at)
{
  SmBallot *ballot = &canvas->ballots[at];

  for (gint i = 0; i < ballot->count; i++)
    {
      gfloat  share = sm_ballot_share (ballot, ballot->materials[i]);
      guint32 bit = (guint32) (share >= TRACE) << ballot->materials[i];

      if (share >= SOLID && canvas->frame->tags[at].hold != SM_TAG_HEAD)
        ballot->wide |= bit;
      else
        ballot->untraced |= bit;
    }
}

/* Lists the pixels of a patch. It gives up as soon as the patch proves wide, as most do. */
static gboolean
trace_patch (const Canvas *canvas, gsize seed, gint material, Patch *patch)
{
  GArray  *pixels = canvas->pixels;
  guint32  bit = 1u << material;
  gboolean wide = FALSE;

  g_array_set_size (pixels, 1);
  g_array_index (pixels, gsize, 0) = seed;
  canvas->ballots[seed].untraced &= ~bit;
  for (guint i = 0; i < pixels->len && ! wide; i++)
    {
      gsize from = g_array_index (pixels, gsize, i);

      for (gint n = 0; n < 8; n++)
        {
          gsize at = from + canvas->around[n];

          wide |= (canvas->ballots[at].wide & bit) != 0;
          if (canvas->ballots[at].untraced & bit)
            g_array_append_val (pixels, at);
          canvas->ballots[at].untraced &= ~bit;
        }
      patch->solid |= share_at (canvas, from, material) >= SOLID;
      wide |= patch->solid && pixels->len > WIDEST_MARK * WIDEST_MARK;
    }

  for (guint i = 0; i < pixels->len && wide; i++)
    canvas->ballots[g_array_index (pixels, gsize, i)].wide |= bit;

  return ! wide;
}

/* Spares tracing the patches that a pixel's neighbors show to be wide. */
static void
skip_wide (const Canvas *canvas, gsize at)
{
  SmBallot *ballot = &canvas->ballots[at];
  guint32   wide = 0;

  for (gint n = 0; n < 8; n++)
    wide |= ballot[canvas->around[n]].wide;
  ballot->wide |= ballot->untraced & wide;
  ballot->untraced &= ~wide;
}

static void
measure_patch (const Canvas *canvas, gint material, Patch *patch)
{
  gfloat grounds[SM_MAX_MATERIALS] = { 0 }, most = 0;
  gint   stride = canvas->frame->stride;
  gint   first = g_array_index (canvas->pixels, gsize, 0),
       origin[2] = { first % stride, first / stride };
  gint low[2] = { 0 }, high[2] = { 0 };

  patch->on_face = TRUE;
  for (guint i = 0; i < canvas->pixels->len; i++)
    {
      gint            at = g_array_index (canvas->pixels, gsize, i);
      const SmBallot *ballot = &canvas->ballots[at];
      const SmPick   *own = find_candidate (ballot, material, TRUE);
      const SmPick   *other = find_candidate (ballot, material, FALSE);
      gfloat          share = sm_ballot_share (ballot, material);
      gint            place[2] = { at % stride - origin[0], at / stride - origin[1] };

      /* Of the pixels that it half fills, the darkest is the least blurred into a light ground. */
      if (MIN (share, 0.5f) > most || (share >= 0.5f && own->paint < patch->pick.paint))
        patch->pick = *own;
      most = MAX (most, MIN (share, 0.5f));
      if (other)
        grounds[other->material] += 1 - share;
      if (other && grounds[other->material] >= grounds[patch->ground.material])
        patch->ground = *other;

      patch->area += share;
      patch->on_face &= canvas->frame->tags[at].hold == SM_TAG_HEAD && ballot->cover >= SOLID;
      for (gint axis = 0; axis < 2; axis++)
        {
          patch->middle[axis] += share * place[axis];
          patch->spread[axis] += share * place[axis] * place[axis];
          low[axis] = MIN (low[axis], place[axis]);
          high[axis] = MAX (high[axis], place[axis]);
        }
    }

  for (gint axis = 0; axis < 2; axis++)
    {
      gfloat mean = patch->middle[axis] / patch->area;

      /* What lies within one pixel still has that pixel's spread. */
      patch->spread[axis] = fmaxf (patch->spread[axis] / patch->area - mean * mean, 1.0f / 12);
      patch->middle[axis] = mean + 0.5f - low[axis];
    }
  patch->bounds = (SmRect) { origin[0] + low[0], origin[1] + low[1], high[0] - low[0] + 1,
                             high[1] - low[1] + 1 };
}

static gboolean
is_mark (const Patch *patch)
{
  return patch->on_face && patch->area >= LEAST_MARK && patch->area <= MOST_MARK &&
         MAX (patch->bounds.width, patch->bounds.height) <= WIDEST_MARK &&
         patch->area >=
             COMPACT * fminf (12 * sqrtf (patch->spread[0] * patch->spread[1]) - 2, MOST_MARK);
}

static gboolean
may_be_eye (const SmEasel *easel, const Patch *mark)
{
  gfloat ground = easel->materials[mark->ground.material].color.l;

  return easel->materials[mark->pick.material].color.l < ground || ground < DARK_GROUND;
}

/* Gives a pixel a candidate of its own, or else the @stand_in. */
static void
repaint (const Canvas *canvas, gsize at, const SmPick *own, const SmPick *stand_in, SmStroke stroke)
{
  SmPick *pick = &canvas->frame->picks[at];
  SmPick  was = *pick;

  if (! was.material)
    return;

  *pick = own ? *own : *stand_in;
  pick->depth = own ? own->depth : was.depth;
  pick->stroke = stroke;
}

static void
rub_out (const Canvas *canvas, gsize at, const Patch *patch)
{
  if (canvas->frame->picks[at].material == patch->pick.material)
    repaint (canvas, at, find_candidate (&canvas->ballots[at], patch->pick.material, FALSE),
             &patch->ground, SM_STROKE_FILL);
}

/* The width of a line whose middle is at @at; 0 if a neighbor across it has more. */
static gfloat
measure_ridge (const Canvas *canvas, gsize at, gint material)
{
  gfloat sums[2] = { 0 }, own = share_at (canvas, at, material), behind, ahead;

  /* The line runs the way in which the shares change least. */
  for (gint axis = 0; axis < 2; axis++)
    for (gint side = -1; side <= 1; side++)
      {
        gsize beside = at + (gssize) side * canvas->around[! axis];

        for (gint way = -1; way <= 1; way += 2)
          sums[axis] +=
              fabsf (share_at (canvas, beside + (gssize) way * canvas->around[axis], material) -
                     share_at (canvas, beside, material));
      }
  behind = share_at (canvas, at - canvas->around[sums[1] > sums[0]], material);
  ahead = share_at (canvas, at + canvas->around[sums[1] > sums[0]], material);

  return own > behind && own >= ahead ? behind + own + ahead : 0;
}

static void
draw_trim (const Canvas *canvas, const Patch *patch)
{
  gint     material = patch->pick.material, length = 0;
  gboolean was_drawn = FALSE, drawn;
  gfloat   widest = 0;

  for (guint i = 0; i < canvas->pixels->len; i++)
    {
      gsize  at = g_array_index (canvas->pixels, gsize, i);
      gfloat width = measure_ridge (canvas, at, material);

      length += width > 0;
      widest = MAX (widest, width);
      was_drawn |= canvas->before && canvas->before->picks[at].material == material;
    }

  if (MIN (length, MAX (patch->bounds.width, patch->bounds.height)) < SHORTEST_TRIM ||
      widest > fminf (WIDEST_TRIM, 2 * patch->area / length))
    return;

  drawn = patch->area >= (was_drawn ? TRIM_HABIT : 1) * LEAST_TRIM * length;
  for (guint i = 0; i < canvas->pixels->len; i++)
    {
      gsize at = g_array_index (canvas->pixels, gsize, i);

      if (drawn && measure_ridge (canvas, at, material) > 0)
        {
          repaint (canvas, at, find_candidate (&canvas->ballots[at], material, TRUE), &patch->pick,
                   SM_STROKE_DETAIL);
          canvas->frame->picks[at].firm = TRUE;
        }
      else
        {
          rub_out (canvas, at, patch);
        }
    }
}

static inline gfloat
get_middle (const Patch *mark, gint axis)
{
  return mark->middle[axis] + (axis ? mark->bounds.y : mark->bounds.x);
}

/* The other eye of a @mark, or itself. */
static const Patch *
find_twin (const Patch *mark, const Patch *marks, gint count)
{
  const Patch *twin = mark;
  gfloat       least = PAIR_RATIO;

  for (const Patch *other = marks; other < marks + count; other++)
    {
      gfloat ratio = fmaxf (other->area / mark->area, mark->area / other->area);

      if (other != mark && other->pick.material == mark->pick.material && ratio < least &&
          fabsf (get_middle (other, 1) - get_middle (mark, 1)) < PAIR_ROWS)
        {
          twin = other;
          least = ratio;
        }
    }

  return twin;
}

/* The rectangle of a @mark's area and shape. Twins get the same, on one row. It counts from the
 * mark's own corner, so that it rounds the same way wherever the head is. */
static SmRect
fit_mark (const Patch *mark, const Patch *twin)
{
  gfloat area = (mark->area + twin->area) / 2;
  gfloat upright = twin != mark ? UPRIGHT : 1;
  gfloat tallness =
      upright * sqrtf ((mark->spread[1] + twin->spread[1]) / (mark->spread[0] + twin->spread[0]));
  gint   width = MAX (lrintf (sqrtf (area / tallness)), 1);
  gint   height = MAX (lrintf (upright * area / width), 1);
  gint   top = MIN (mark->bounds.y, twin->bounds.y);
  gfloat row = (mark->middle[1] + twin->middle[1] + ABS (mark->bounds.y - twin->bounds.y)) / 2;

  height = MIN (height, MAX (width + 1, lrintf (sqrtf (area * tallness / upright))));
  if (twin != mark && area >= LEAST_TALL_EYE)
    height = MAX (height, 2);

  return (SmRect) { mark->bounds.x + lrintf (mark->middle[0] - width / 2.0f),
                    top + lrintf (row - height / 2.0f), width, height };
}

static void
clear_beside (const Canvas *canvas, gsize at, const Patch *mark, gboolean touches)
{
  const SmPick *pick = &canvas->frame->picks[at];
  const SmPick *ground = find_candidate (&canvas->ballots[at], mark->ground.material, TRUE);
  gboolean      dark = ! sm_pick_stands_out (canvas->easel, pick, &mark->pick);
  gboolean      was_its = share_at (canvas, at, mark->pick.material) >= TRACE &&
                     (dark || pick->material == mark->glint.material);

  /* A brow or a speck that touches the mark makes way too, wherever some of the face lies there. */
  if (! pick->firm &&
      (was_its || (touches && ground && (dark || pick->stroke == SM_STROKE_DETAIL))))
    repaint (canvas, at, ground, &mark->ground, SM_STROKE_FILL);
}

/* The share of the pixels beside and below a @mark that something nearly as dark has. Above it,
 * that would be a brow. */
static gfloat
measure_ring (const Canvas *canvas, const Patch *mark, const Patch *twin)
{
  const SmMaterialColor *materials = canvas->easel->materials;
  SmRect                 fitted = fit_mark (mark, twin), rect;
  gfloat                 total = 0;

  /* The frame's border has room for no more. */
  if (! sm_rect_intersect (&fitted,
                           &(SmRect) { mark->bounds.x - 1, mark->bounds.y - 1,
                                       mark->bounds.width + 2, mark->bounds.height + 2 },
                           &rect))
    return 0;

  for (gint y = rect.y; y <= rect.y + rect.height; y++)
    for (gint x = rect.x - 1; x <= rect.x + rect.width; x++)
      {
        const SmBallot *ballot = &canvas->ballots[(gsize) y * canvas->frame->stride + x];

        for (gint i = 0; i < ballot->count && ballot->count > 1; i++)
          if (materials[ballot->materials[i]].color.l > materials[mark->pick.material].color.l &&
              ! (mark->merged >> ballot->materials[i] & 1) &&
              ! sm_pick_stands_out (canvas->easel, &ballot->candidates[i], &mark->pick))
            total += ballot->shares[i];
      }

  return total / (rect.width + 2 * rect.height + 2);
}

static gboolean
is_ringed (const Canvas *canvas, const Patch *mark, const Patch *twin)
{
  return canvas->easel->materials[mark->pick.material].color.l < DARK_GROUND &&
         measure_ring (canvas, mark, twin) + measure_ring (canvas, twin, mark) > 2 * RINGED;
}

static void
draw_mark (const Canvas *canvas, const Patch *mark, const Patch *twin)
{
  const SmFrame *frame = canvas->frame;
  SmRect         rect = fit_mark (mark, twin);
  SmPick         ink = (twin->pick.tone < mark->pick.tone ? twin : mark)->pick;
  SmPick         glint = (mark->glint.material ? mark : twin)->glint;
  gboolean       ringed = is_ringed (canvas, mark, twin), glints;
  gint           margin = ringed ? 2 : 1;
  gint           glint_x = canvas->easel->look->light[0] > 0 ? rect.x + rect.width - 1 : rect.x;

  /* Making way for the eye would leave only scraps of its ring, so that is drawn whole. */
  if (ringed && ! glint.material)
    glint = mark->ground;
  glints =
      glint.material && (ringed || (rect.width * rect.height >= GLINTING_EYE && rect.width > 1));

  ink.firm = glint.firm = TRUE;
  for (gint y = mark->bounds.y - margin; y < mark->bounds.y + mark->bounds.height + margin; y++)
    for (gint x = mark->bounds.x - margin; x < mark->bounds.x + mark->bounds.width + margin; x++)
      {
        gsize at = (gsize) y * frame->stride + x;
        gint  across = MAX (MAX (rect.x - x, x + 1 - rect.x - rect.width), 0);
        gint  along = MAX (MAX (rect.y - y, y + 1 - rect.y - rect.height), 0);

        if (! frame->picks[at].material || frame->tags[at].hold != SM_TAG_HEAD)
          continue;

        if (across + along <= (ringed ? 1 : 0))
          repaint (canvas, at, NULL, glints && x == glint_x && y == rect.y ? &glint : &ink,
                   SM_STROKE_DETAIL);
        else if (! ringed)
          clear_beside (canvas, at, mark, MAX (across, along) == 1);
      }
}

static gboolean
lies_in (const Canvas *canvas, const Patch *inner, const Patch *outer)
{
  /* An eye that is painted in a gradient may be of two materials, side by side. */
  gboolean alike = ! sm_pick_stands_out (canvas->easel, &inner->pick, &outer->pick);

  for (gint axis = 0; axis < 2; axis++)
    if (fabsf (get_middle (inner, axis) - get_middle (outer, axis)) >
        sqrtf (3 * outer->spread[axis]) + (alike ? 1 : FRINGE))
      return FALSE;

  return alike || inner->pick.material != outer->ground.material;
}

static gint
compare_areas (gconstpointer a, gconstpointer b)
{
  const Patch *first = a, *second = b;

  return (first->area < second->area) - (first->area > second->area);
}

static gboolean
is_halo (const Canvas *canvas, const Patch *mark, const GArray *marks)
{
  const SmMaterialColor *materials = canvas->easel->materials;
  gfloat                 lightness = materials[mark->pick.material].color.l;

  for (guint i = 0; i < marks->len && lightness > materials[mark->ground.material].color.l; i++)
    {
      const Patch *core = &g_array_index (marks, Patch, i);

      if (materials[core->pick.material].color.l > lightness &&
          core->area >= LEAST_CORE * mark->area && lies_in (canvas, core, mark) &&
          sm_pick_stands_out (canvas->easel, &core->pick, &mark->pick))
        return TRUE;
    }

  return FALSE;
}

/* A mark that lies in an eye counts toward its size, and is its glint if it is light. */
static void
merge_glints (const Canvas *canvas, GArray *marks)
{
  const SmMaterialColor *materials = canvas->easel->materials;

  g_array_sort (marks, compare_areas);
  for (guint i = marks->len; i-- > 0;)
    if (is_halo (canvas, &g_array_index (marks, Patch, i), marks))
      g_array_remove_index (marks, i);

  for (guint i = marks->len; i-- > 0;)
    for (guint j = 0; j < i; j++)
      {
        Patch  glint = g_array_index (marks, Patch, i);
        Patch *eye = &g_array_index (marks, Patch, j);

        if (! lies_in (canvas, &glint, eye))
          continue;

        for (gint y = glint.bounds.y; y < glint.bounds.y + glint.bounds.height; y++)
          for (gint x = glint.bounds.x; x < glint.bounds.x + glint.bounds.width; x++)
            rub_out (canvas, (gsize) y * canvas->frame->stride + x, &glint);
        eye->area += glint.area;
        eye->merged |= 1u << glint.pick.material;
        for (gint axis = 0; axis < 2; axis++)
          eye->middle[axis] +=
              (glint.middle[axis] - eye->middle[axis] +
               (axis ? glint.bounds.y - eye->bounds.y : glint.bounds.x - eye->bounds.x)) *
              glint.area / eye->area;
        if (materials[glint.pick.material].color.l > materials[eye->ground.material].color.l)
          eye->glint = glint.pick;
        g_array_remove_index (marks, i);
        break;
      }
}

void
sm_frame_redraw_patches (SmFrame       *frame,
                         const SmFrame *before,
                         const SmEasel *easel,
                         SmBallot      *ballots,
                         const gsize   *open,
                         gsize          count)
{
  g_autoptr (GArray) pixels = g_array_new (FALSE, FALSE, sizeof (gsize));
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (Patch));
  Canvas canvas = { frame, before, easel, ballots, SM_NEIGHBORS (frame->stride), pixels };

  for (gsize at = 0, size = sm_frame_size (frame); at < size; at++)
    note_materials (&canvas, at);
  for (const gsize *at = open; at < open + count; at++)
    skip_wide (&canvas, *at);

  for (const gsize *at = open; at < open + count; at++)
    for (gint i = 0; i < ballots[*at].count && ballots[*at].count > 1; i++)
      {
        gint  material = ballots[*at].materials[i];
        Patch patch = { 0 };

        if (! (ballots[*at].untraced >> material & 1) ||
            ! trace_patch (&canvas, *at, material, &patch))
          continue;

        measure_patch (&canvas, material, &patch);
        if (! patch.ground.material || ! sm_pick_stands_out (easel, &patch.pick, &patch.ground))
          continue;

        if (is_mark (&patch) && marks->len < MAX_MARKS)
          g_array_append_val (marks, patch);
        else if (! patch.solid)
          draw_trim (&canvas, &patch);
      }

  merge_glints (&canvas, marks);
  for (guint i = 0; i < marks->len; i++)
    {
      const Patch *all = &g_array_index (marks, Patch, 0),
                  *twin = find_twin (&all[i], all, marks->len);

      if (may_be_eye (easel, &all[i]))
        draw_mark (&canvas, &all[i], find_twin (twin, all, marks->len) == &all[i] ? twin : &all[i]);
    }
}
