/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Draws the marks on a steady head as an artist would. Two eyes are equal rectangles, a mouth is a
 * level line, and some of the face shows between any two of them. No pixel is filled or emptied. */

#include <math.h>

#include "core/style/patch.h"

/* All were set by eye, on faces at 32 to 64 pixels. */

/* Eyes are drawn this much taller than they are, since a camera above the head flattens them. */
#define UPRIGHT 1.25f

/* An eye of this area is two pixels tall. */
#define LEAST_TALL_EYE 0.8f

/* A mark that is so many times as long as it is wide is a line. */
#define SLIM 2.6f

/* On a ground of less lightness, a light mark is a glowing eye. Elsewhere it is a glint or a tooth.
 */
#define DARK_GROUND 0.5f

/* In pixels beyond an eye: a smaller mark this near is a part of it. */
#define FRINGE 0.4f

/* An eye of so many pixels has room for a glint of one. */
#define GLINTING_EYE 6

/* Two marks are a pair if their areas and shapes are within this ratio. They are drawn level if
 * their rows are within so many pixels. On a turned head, they may lie on this slope besides. */
#define PAIR_RATIO 1.7f
#define PAIR_ROWS  0.8f
#define PAIR_SLOPE 0.6f

/* A lighter mark of this share of a glow's area is the eye itself, and the glow only its halo. */
#define LEAST_CORE 0.4f

/* A dark eye lies in a patch, as a panda's does, if so much of the ring around it is as dark. */
#define RINGED 0.3f

/* In pixels: a brim stands this far in front of an eye. A brow does not, even when seen from above.
 */
#define BRIM 2

/* A mark that has the material of a larger one is a chip off it, if it has at most this share of
 * its area. */
#define CHIP 0.3f

typedef struct
{
  SmFrame        *frame;
  const SmEasel  *easel;
  const SmBallot *ballots;
} Canvas;

static inline gsize
index_of (const Canvas *canvas, gint x, gint y)
{
  return (gsize) y * canvas->frame->stride + x;
}

static inline gboolean
is_on_head (const Canvas *canvas, gint x, gint y)
{
  const SmFrame *frame = canvas->frame;

  return x >= 0 && y >= 0 && x < frame->stride && index_of (canvas, x, y) < sm_frame_size (frame) &&
         frame->picks[index_of (canvas, x, y)].material &&
         frame->tags[index_of (canvas, x, y)].hold == SM_TAG_HEAD;
}

/* How far the middle of @to is from that of @from, along one @axis. */
static inline gfloat
measure_offset (const SmFaceMark *from, const SmFaceMark *to, gint axis)
{
  const SmRect *a = &from->patch.bounds, *b = &to->patch.bounds;

  return to->middle[axis] - from->middle[axis] + (axis ? b->y - a->y : b->x - a->x);
}

static inline gfloat
measure_ratio (gfloat a, gfloat b)
{
  return fmaxf (a / b, b / a);
}

static gboolean
may_be_eye (const SmEasel *easel, const SmFaceMark *mark)
{
  gfloat ground = easel->materials[mark->patch.ground.material].color.l;

  return easel->materials[mark->patch.material].color.l < ground || ground < DARK_GROUND;
}

static inline gboolean
is_line (const SmFaceMark *mark)
{
  return mark->slimness > SLIM;
}

/* The likest other eye of a @mark, or itself. */
static const SmFaceMark *
find_match (const SmFaceMark *mark, const GArray *marks)
{
  const SmFaceMark *twin = mark;
  gfloat            least = INFINITY;

  for (guint i = 0; i < marks->len; i++)
    {
      const SmFaceMark *other = &g_array_index (marks, SmFaceMark, i);
      gfloat            across = fabsf (measure_offset (mark, other, 0)),
             down = fabsf (measure_offset (mark, other, 1));
      gfloat areas = measure_ratio (mark->patch.area, other->patch.area);
      gfloat shapes = measure_ratio (mark->slimness, other->slimness);

      if (other == mark || other->patch.material != mark->patch.material || areas >= PAIR_RATIO ||
          (shapes >= PAIR_RATIO && is_line (mark) != is_line (other)) ||
          down >= fmaxf (PAIR_ROWS, PAIR_SLOPE * across))
        continue;

      if (areas * shapes + down / across < least)
        twin = other;
      least = fminf (least, areas * shapes + down / across);
    }

  return twin;
}

/* The same, but only if the choice is mutual. */
static const SmFaceMark *
find_twin (const SmFaceMark *mark, const GArray *marks)
{
  const SmFaceMark *other = find_match (mark, marks);

  return find_match (other, marks) == mark ? other : mark;
}

/* The size of a rectangle with a @mark's area and shape. Twins get the same. */
static SmRect
size_mark (const SmFaceMark *mark, const SmFaceMark *twin)
{
  gfloat area = (mark->patch.area + twin->patch.area) / 2;
  gfloat upright = mark->is_eye ? UPRIGHT : 1;
  gfloat across = (mark->spread[0] + twin->spread[0]) / 2,
         down = (mark->spread[1] + twin->spread[1]) / 2;

  /* No mark is drawn thinner than a pixel, which has a spread of 1/12. */
  gfloat tallness = upright * sqrtf ((down + 1.0f / 12) / (across + 1.0f / 12));
  gint   width = MAX (lrintf (sqrtf (area / tallness)), 1);
  gint   height = MAX (lrintf (upright * area / width), 1);

  if (! mark->is_eye && is_line (mark) && across > down)
    {
      width = MAX (lrintf (sqrtf (12 * across) - 0.25f), 1);

      return (SmRect) { .width = width, .height = MAX (lrintf (area / width), 1) };
    }

  height = MIN (height, MAX (width + 1, lrintf (sqrtf (area * tallness / upright))));
  if (mark->is_eye && area >= LEAST_TALL_EYE)
    height = MAX (height, 2);

  /* Twins leave a pixel between them. */
  if (twin != mark)
    width = MAX (MIN (width, (gint) fabsf (measure_offset (mark, twin, 0)) - 1), 1);

  return (SmRect) { .width = width, .height = height };
}

static SmRect
fit_mark (const SmFaceMark *mark, const SmFaceMark *twin)
{
  SmRect            rect = size_mark (mark, twin);
  const SmFaceMark *level = fabsf (measure_offset (mark, twin, 1)) < PAIR_ROWS ? twin : mark;
  gint              top = mark->patch.bounds.y, other_top = level->patch.bounds.y;
  gfloat            row = (mark->middle[1] + level->middle[1] + ABS (top - other_top)) / 2;

  rect.x = mark->patch.bounds.x + lrintf (mark->middle[0] - rect.width / 2.0f);
  rect.y = MIN (top, other_top) + lrintf (row - rect.height / 2.0f);

  return rect;
}

static void
clear_beside (const Canvas *canvas, gsize at, const SmFaceMark *mark, gboolean touches)
{
  SmPick       *pick = &canvas->frame->picks[at];
  const SmPick *ground = sm_ballot_find (&canvas->ballots[at], mark->patch.ground.material, TRUE);
  gboolean      dark = ! sm_pick_stands_out (canvas->easel, pick, &mark->patch.pick);
  gboolean      was_its =
      sm_ballot_share (&canvas->ballots[at], mark->patch.material) >= SM_PATCH_TRACE &&
      (dark || pick->material == mark->glint.material);

  /* A brow or a speck that touches the mark makes way too, wherever some of the face lies there. */
  if (! pick->firm &&
      (was_its || (touches && ground && (dark || pick->stroke == SM_STROKE_DETAIL))))
    sm_pick_repaint (pick, ground, &mark->patch.ground, SM_STROKE_FILL);
}

/* The share of the pixels beside and below a @mark that something nearly as dark has. Above it,
 * that would be a brow. */
static gfloat
measure_ring (const Canvas *canvas, const SmFaceMark *mark, const SmFaceMark *twin)
{
  const SmMaterialColor *materials = canvas->easel->materials;
  SmRect                 fitted = fit_mark (mark, twin), rect;
  gfloat                 total = 0;

  /* The frame's border has room for no more. */
  if (! sm_rect_intersect (&fitted,
                           &(SmRect) { mark->patch.bounds.x - 1, mark->patch.bounds.y - 1,
                                       mark->patch.bounds.width + 2,
                                       mark->patch.bounds.height + 2 },
                           &rect))
    return 0;

  for (gint y = rect.y; y <= rect.y + rect.height; y++)
    for (gint x = rect.x - 1; x <= rect.x + rect.width; x++)
      {
        const SmBallot *ballot = &canvas->ballots[(gsize) y * canvas->frame->stride + x];

        for (gint i = 0; i < ballot->count && ballot->count > 1; i++)
          if (materials[ballot->materials[i]].color.l > materials[mark->patch.material].color.l &&
              ! (mark->merged >> ballot->materials[i] & 1) &&
              ! sm_pick_stands_out (canvas->easel, &ballot->candidates[i], &mark->patch.pick))
            total += ballot->shares[i];
      }

  return total / (rect.width + 2 * rect.height + 2);
}

static gboolean
is_ringed (const Canvas *canvas, const SmFaceMark *mark, const SmFaceMark *twin)
{
  return canvas->easel->materials[mark->patch.material].color.l < DARK_GROUND &&
         measure_ring (canvas, mark, twin) + measure_ring (canvas, twin, mark) > 2 * RINGED;
}

/* Whether a @mark drawn in @rect would run into one that is drawn already. */
static gboolean
is_crowded (const Canvas *canvas, const SmFaceMark *mark, SmRect rect)
{
  for (gint y = rect.y - 1; y <= rect.y + rect.height; y++)
    for (gint x = rect.x - 1; x <= rect.x + rect.width; x++)
      if (is_on_head (canvas, x, y) && canvas->frame->picks[index_of (canvas, x, y)].firm &&
          ! sm_pick_stands_out (canvas->easel, &canvas->frame->picks[index_of (canvas, x, y)],
                                &mark->patch.pick))
        return TRUE;

  return FALSE;
}

/* Whether one row, as wide as @rect, is mostly the @mark or the face around it. */
static gboolean
is_bare (const Canvas *canvas, const SmFaceMark *mark, SmRect rect, gint y)
{
  for (gint x = rect.x; x < rect.x + rect.width; x++)
    if (! is_on_head (canvas, x, y) ||
        sm_ballot_share (&canvas->ballots[index_of (canvas, x, y)], mark->patch.material) +
                sm_ballot_share (&canvas->ballots[index_of (canvas, x, y)],
                                 mark->patch.ground.material) <
            0.5f)
      return FALSE;

  return TRUE;
}

/* Moves a crowded mark down by a pixel, or trims it, or both. FALSE if there is no room for it. */
static gboolean
find_room (const Canvas *canvas, const SmFaceMark *mark, SmRect *rect)
{
  static const struct
  {
    gint down, left, right;
  } ways[] = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 1 }, { 0, 1, 0 },
               { 0, 0, 1 }, { 1, 1, 0 }, { 1, 0, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      SmRect tried = { rect->x + ways[i].left, rect->y + ways[i].down,
                       rect->width - ways[i].left - ways[i].right, rect->height };

      if (tried.width > 0 && ! is_crowded (canvas, mark, tried) &&
          (! ways[i].down || is_bare (canvas, mark, tried, tried.y + tried.height - 1)))
        {
          *rect = tried;
          return TRUE;
        }
    }

  return FALSE;
}

/* Whether an eye in @rect hangs from a brim or a visor, with enough face below to come clear of it.
 */
static gboolean
can_leave_brim (const Canvas *canvas, const SmFaceMark *eye, SmRect rect)
{
  return ! is_bare (canvas, eye, rect, rect.y - 1) && is_on_head (canvas, rect.x, rect.y - 1) &&
         canvas->frame->picks[index_of (canvas, rect.x, rect.y - 1)].depth >
             eye->patch.pick.depth + BRIM * SM_DEPTH_UNITS &&
         is_bare (canvas, eye, rect, rect.y + rect.height) &&
         is_bare (canvas, eye, rect, rect.y + rect.height + 1);
}

static void
draw_mark (const Canvas *canvas, const SmFaceMark *mark, const SmFaceMark *twin)
{
  SmRect   rect = fit_mark (mark, twin), bounds = mark->patch.bounds;
  SmPick   ink = (twin->patch.pick.tone < mark->patch.pick.tone ? twin : mark)->patch.pick;
  SmPick   glint = (mark->glint.material ? mark : twin)->glint;
  gboolean ringed = is_ringed (canvas, mark, twin), glints, fits;
  gint     glint_x = canvas->easel->look->light[0] > 0 ? rect.x + rect.width - 1 : rect.x;

  rect.y += mark->is_eye && ! ringed && can_leave_brim (canvas, mark, rect) &&
            can_leave_brim (canvas, twin, fit_mark (twin, mark));
  fits = ringed || find_room (canvas, mark, &rect);

  /* Making way for the eye would leave only scraps of its ring, so that is drawn whole. */
  if (ringed && ! glint.material)
    glint = mark->patch.ground;
  glints =
      glint.material && (ringed || (rect.width * rect.height >= GLINTING_EYE && rect.width > 1));

  ink.firm = glint.firm = TRUE;
  for (gint y = bounds.y - 2; y < bounds.y + bounds.height + 2; y++)
    for (gint x = bounds.x - 2; x < bounds.x + bounds.width + 2; x++)
      {
        gint     across = MAX (MAX (rect.x - x, x + 1 - rect.x - rect.width), 0);
        gint     along = MAX (MAX (rect.y - y, y + 1 - rect.y - rect.height), 0);
        gboolean within = x >= bounds.x && y >= bounds.y && x < bounds.x + bounds.width &&
                          y < bounds.y + bounds.height;

        if (! is_on_head (canvas, x, y))
          continue;

        if (fits && across + along <= (ringed ? 1 : 0))
          sm_pick_repaint (&canvas->frame->picks[index_of (canvas, x, y)], NULL,
                           glints && x == glint_x && y == rect.y ? &glint : &ink, SM_STROKE_DETAIL);
        else if (! ringed && (within || MAX (across, along) == 1))
          clear_beside (canvas, index_of (canvas, x, y), mark, fits && MAX (across, along) == 1);
      }
}

static gboolean
lies_in (const Canvas *canvas, const SmFaceMark *inner, const SmFaceMark *outer)
{
  /* An eye that is painted in a gradient may be of two materials, side by side. */
  gboolean alike = ! sm_pick_stands_out (canvas->easel, &inner->patch.pick, &outer->patch.pick);

  if (inner->patch.material == outer->patch.material &&
      inner->patch.area > CHIP * outer->patch.area)
    return FALSE;

  for (gint axis = 0; axis < 2; axis++)
    if (fabsf (measure_offset (outer, inner, axis)) >
        sqrtf (3 * outer->spread[axis] + 0.25f) + (alike ? 1 : FRINGE))
      return FALSE;

  return alike || inner->patch.material != outer->patch.ground.material;
}

static gint
compare_areas (gconstpointer a, gconstpointer b)
{
  const SmFaceMark *first = a, *second = b;

  return (first->patch.area < second->patch.area) - (first->patch.area > second->patch.area);
}

static gboolean
is_halo (const Canvas *canvas, const SmFaceMark *mark, const GArray *marks)
{
  const SmMaterialColor *materials = canvas->easel->materials;
  gfloat                 lightness = materials[mark->patch.material].color.l;

  for (guint i = 0; i < marks->len && lightness > materials[mark->patch.ground.material].color.l;
       i++)
    {
      const SmFaceMark *core = &g_array_index (marks, SmFaceMark, i);

      if (materials[core->patch.material].color.l > lightness &&
          core->patch.area >= LEAST_CORE * mark->patch.area && lies_in (canvas, core, mark) &&
          sm_pick_stands_out (canvas->easel, &core->patch.pick, &mark->patch.pick))
        return TRUE;
    }

  return FALSE;
}

static void
merge_shape (SmFaceMark *eye, const SmFaceMark *inner)
{
  gfloat share = inner->patch.area / (eye->patch.area + inner->patch.area);

  for (gint axis = 0; axis < 2; axis++)
    {
      gfloat offset = measure_offset (eye, inner, axis);

      eye->spread[axis] +=
          share * (inner->spread[axis] - eye->spread[axis] + (1 - share) * offset * offset);
      eye->middle[axis] += share * offset;
    }
  eye->patch.area += inner->patch.area;
  eye->slimness = sqrtf (measure_ratio (eye->spread[0], eye->spread[1]));
  eye->merged |= 1u << inner->patch.material;
}

/* A mark that lies in an eye counts toward its size, and is its glint if it is light. */
static void
merge_glints (const Canvas *canvas, GArray *marks)
{
  const SmMaterialColor *materials = canvas->easel->materials;

  g_array_sort (marks, compare_areas);
  for (guint i = marks->len; i-- > 0;)
    if (is_halo (canvas, &g_array_index (marks, SmFaceMark, i), marks))
      g_array_remove_index (marks, i);

  for (guint i = marks->len; i-- > 0;)
    for (guint j = 0; j < i; j++)
      {
        SmFaceMark  glint = g_array_index (marks, SmFaceMark, i);
        SmFaceMark *eye = &g_array_index (marks, SmFaceMark, j);

        if (! lies_in (canvas, &glint, eye))
          continue;

        for (gint y = glint.patch.bounds.y; y < glint.patch.bounds.y + glint.patch.bounds.height;
             y++)
          for (gint x = glint.patch.bounds.x; x < glint.patch.bounds.x + glint.patch.bounds.width;
               x++)
            sm_patch_rub_out (&glint.patch, &canvas->ballots[index_of (canvas, x, y)],
                              &canvas->frame->picks[index_of (canvas, x, y)]);
        merge_shape (eye, &glint);
        if (materials[glint.patch.material].color.l > materials[eye->patch.ground.material].color.l)
          eye->glint = glint.patch.pick;
        g_array_remove_index (marks, i);
        break;
      }
}

/* The eyes are the pairs. On a face that shows none, as from the side, any spot may be one. */
static void
find_eyes (const SmEasel *easel, GArray *marks)
{
  gboolean has_pair = FALSE;

  for (guint i = marks->len; i-- > 0;)
    if (! may_be_eye (easel, &g_array_index (marks, SmFaceMark, i)))
      g_array_remove_index (marks, i);

  for (guint i = 0; i < marks->len; i++)
    {
      SmFaceMark       *mark = &g_array_index (marks, SmFaceMark, i);
      const SmFaceMark *twin = find_twin (mark, marks);

      mark->is_eye = twin != mark && ! (is_line (mark) && is_line (twin));
      has_pair |= mark->is_eye;
    }

  for (guint i = 0; i < marks->len && ! has_pair; i++)
    g_array_index (marks, SmFaceMark, i).is_eye = ! is_line (&g_array_index (marks, SmFaceMark, i));
}

void
sm_frame_draw_face (SmFrame *frame, const SmEasel *easel, SmBallot *ballots)
{
  g_autoptr (GArray) marks = sm_frame_find_marks (frame, easel, ballots);
  Canvas             canvas = { frame, easel, ballots };

  merge_glints (&canvas, marks);
  find_eyes (easel, marks);

  /* The eyes come first, and then the rest gives way to them. */
  for (gint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < marks->len; i++)
      {
        const SmFaceMark *mark = &g_array_index (marks, SmFaceMark, i);

        if (mark->is_eye == (pass == 0))
          draw_mark (&canvas, mark, find_twin (mark, marks));
      }
}
