/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/smear.h"

#include "core/base/error.h"
#include "core/model/face.h"
#include "core/model/paintable/paintable.h"
#include "core/stage/hands.h"

/* The clip is looked at after each of so many equal steps, and at its start. */
#define STEPS 120

/* The tip is looked for at every so many of those. */
#define SEARCH_STRIDE 4

/* All that follow were set by eye, on sword attacks at 32 to 64 pixels. */

/* A swing reaches this speed, in body sizes a second, and this share of the clip's highest. It
 * lasts while it keeps the last share of that. */
#define LEAST_SPEED 6.0
#define PEAK_SHARE  0.7
#define SWING_SHARE 0.25

/* In body sizes: the shortest path that is smeared, the longest, and the widest that a smear is. */
#define SHORTEST 0.3
#define LONGEST  2.0
#define WIDEST   0.3

/* In milliseconds. On a longer frame an arc would hang in the air, so that frame has one only if
 * the swing would otherwise have none. */
#define LONGEST_FRAME 130

#define BLADE_SHARE 0.6  /* of the piece's length, from its tip */
#define EDGE_SHARE  0.55 /* of the smear's width */
#define THICKNESS   2.0  /* in pixels, which is what shows of a swing that is seen edge on */

typedef struct
{
  SmVector tip, butt;
} Blade;

/* In steps. It may start before 0 in a loop, and is empty for a frame with no smear. */
typedef struct
{
  gdouble start, end;
} Span;

struct SmSmear
{
  SmPlayed played;
  gint     tip, butt; /* vertices */
  gint     part, triangle;
  Blade    path[STEPS + 1];
  Span    *spans; /* for each frame */
};

static inline gdouble
measure (SmVector a, SmVector b)
{
  gdouble distance = sm_vector_length (sm_vector_subtract (a, b));

  return isfinite (distance) ? distance : 0;
}

static void
pose_at (const SmPlayed *played, SmPose *pose, gint step)
{
  sm_pose_evaluate (pose, played->model, played->motion, played->length * step / STEPS);
}

/* The tip is the vertex that travels furthest, and the butt is the furthest from that. */
static void
find_ends (SmSmear *smear, SmPose *pose, gint first, gint count)
{
  const SmVector      *positions = pose->positions + first;
  g_autofree SmVector *before = g_new0 (SmVector, count);
  g_autofree gdouble  *travels = g_new0 (gdouble, count);
  gint                 tip = 0, butt = 0;

  for (gint step = 0; step <= STEPS; step += SEARCH_STRIDE)
    {
      pose_at (&smear->played, pose, step);
      for (gint v = 0; v < count; v++)
        {
          travels[v] += step > 0 ? measure (before[v], positions[v]) : 0;
          before[v] = positions[v];
        }
    }

  for (gint v = 0; v < count; v++)
    tip = travels[v] > travels[tip] ? v : tip;
  for (gint v = 0; v < count; v++)
    butt = measure (positions[v], positions[tip]) > measure (positions[butt], positions[tip])
               ? v
               : butt;
  smear->tip = first + tip;
  smear->butt = first + butt;
}

static gboolean
is_worn_weapon (const SmPlayed *played, gint part)
{
  gint piece = played->outfit->pieces[part];

  return piece != SM_PIECE_OFF && ! played->outfit->hidden[piece] &&
         sm_can_strike (played->model->parts[part].name);
}

/* The longest way that any vertex of a @part goes from one pose that is searched to the next. */
static gdouble
measure_fastest (const SmPlayed *played, SmPose *pose, const SmPart *part)
{
  const SmVector      *positions = pose->positions + part->first_vertex;
  g_autofree SmVector *before = g_new0 (SmVector, part->n_vertices);
  gdouble              fastest = 0;

  for (gint step = 0; step <= STEPS; step += SEARCH_STRIDE)
    {
      pose_at (played, pose, step);
      for (gint v = 0; v < part->n_vertices; v++)
        {
          fastest = fmax (fastest, step > 0 ? measure (before[v], positions[v]) : 0);
          before[v] = positions[v];
        }
    }

  return fastest;
}

const gchar *
sm_smear_find_weapon (const SmPlayed *played)
{
  const SmModel     *model = played->model;
  g_autoptr (SmPose) pose = sm_pose_new (model, NULL);
  const gchar       *weapon = NULL;
  gdouble            fastest = 0;

  for (gint i = 0; i < model->n_parts && pose; i++)
    {
      gdouble speed =
          is_worn_weapon (played, i) ? measure_fastest (played, pose, &model->parts[i]) : 0;

      weapon = speed > fastest ? model->parts[i].name : weapon;
      fastest = fmax (fastest, speed);
    }

  return weapon;
}

/* From 0 to 1, in the model's own look. */
static gdouble
measure_lightness (const SmModel *model, gdouble u, gdouble v)
{
  const SmRaster *skin = sm_paintable_get_skin (model->paintable);
  gint            x = sm_saturate (u) * skin->width, y = sm_saturate (v) * skin->height;
  const guint8   *texel = sm_raster_at (skin, MIN (x, skin->width - 1), MIN (y, skin->height - 1));

  return (1 + texel[0] + 2 * texel[1] + texel[2]) / 1024.0;
}

/* The smear has the color of the blade's edge: of a large and light triangle near the tip. */
static void
find_color (SmSmear *smear, const SmPose *pose, const SmPart *part, gdouble *best)
{
  const SmModel *model = smear->played.model;
  SmVector       tip = pose->positions[smear->tip];
  gdouble        length = measure (tip, pose->positions[smear->butt]);

  for (gint i = part->first_triangle; i < part->first_triangle + part->n_triangles; i++)
    {
      const guint32 *corners = model->triangles[i];
      SmVector       middle = sm_vector_mix (
          sm_vector_mix (pose->positions[corners[0]], pose->positions[corners[1]], 0.5f),
          pose->positions[corners[2]], 1.0f / 3);
      gdouble nearness = fmax (1 - measure (middle, tip) / length, 0), u, v;
      gdouble score =
          sm_vector_length (sm_triangle_normal (pose->positions, corners)) * pow (nearness, 3);
      SmFace face = sm_face_new (model, part, i);

      if (! sm_face_locate (&face, 1.0 / 3, 1.0 / 3, &u, &v))
        continue;

      score *= pow (measure_lightness (model, u, v), 6);
      if (score > *best)
        {
          *best = score;
          smear->part = part - model->parts;
          smear->triangle = i;
        }
    }
}

static Blade
get_blade (const SmSmear *smear, gdouble step)
{
  gdouble      at = step < 0 ? step + STEPS : step;
  gint         index = CLAMP ((gint) at, 0, STEPS - 1);
  const Blade *blade = &smear->path[index];

  return (Blade) { sm_vector_mix (blade[0].tip, blade[1].tip, at - index),
                   sm_vector_mix (blade[0].butt, blade[1].butt, at - index) };
}

/* Of the tip, in body sizes, from a whole @step to the next. */
static gdouble
measure_stride (const SmSmear *smear, gint step)
{
  const Blade *blade = &smear->path[(step + STEPS) % STEPS];

  return measure (blade[0].tip, blade[1].tip) / smear->played.size;
}

static gdouble
measure_span (const SmSmear *smear, Span span)
{
  gdouble length = 0;

  for (gint step = floor (span.start); step < span.end; step++)
    length += measure_stride (smear, step) * (fmin (step + 1, span.end) - fmax (step, span.start));

  return length;
}

/* The last swing that has begun by @now, as far as it has got. */
static Span
find_swing (const SmSmear *smear, gdouble now, gdouble peak)
{
  gint first = smear->played.loop ? (gint) ceil (now) - STEPS : 0;

  for (gint end = ceil (now), start; end > first; end = start - 1)
    {
      gdouble fastest = 0;

      for (start = end; start > first && measure_stride (smear, start - 1) >= SWING_SHARE * peak;
           start--)
        fastest = fmax (fastest, measure_stride (smear, start - 1));

      /* It may be yet to reach its peak. */
      for (gint step = end;
           start < end && step < STEPS && measure_stride (smear, step) >= SWING_SHARE * peak;
           step++)
        fastest = fmax (fastest, measure_stride (smear, step));

      if (fastest >= PEAK_SHARE * peak)
        return (Span) { start, fmin (end, now) };
    }

  return (Span) { 0 };
}

/* A frame smears what was swung since the frame before. Once the swing is over, it does so only if
 * earlier frames missed most of it, or the arc would hang behind a blade at rest. */
static Span
choose_span (const SmSmear *smear, gdouble before, gdouble now, gdouble peak)
{
  Span    swing = find_swing (smear, now, peak), unseen = { fmax (swing.start, before), swing.end };
  gdouble length = measure_span (smear, unseen);

  if (unseen.start >= unseen.end || length < SHORTEST)
    return (Span) { 0 };

  if (swing.end < now && (length < 0.6 * measure_span (smear, swing) ||
                          measure_span (smear, (Span) { swing.end, now }) > length / 2))
    return (Span) { 0 };

  for (unseen = (Span) { swing.start, now };
       measure_span (smear, unseen) > LONGEST && unseen.start + 1 < now;)
    unseen.start++;

  return unseen;
}

static void
choose_spans (SmSmear *smear, const SmClip *clip, const gdouble *times)
{
  gint    count = clip->frame_count;
  gdouble per_second = STEPS / smear->played.length, peak = 0;

  for (gint step = 0; step < STEPS; step++)
    peak = fmax (peak, measure_stride (smear, step));

  for (gint i = 0; i < count && peak * per_second >= LEAST_SPEED; i++)
    {
      gdouble before = i > 0                ? times[i - 1]
                       : smear->played.loop ? times[count - 1] - smear->played.length
                                            : 0;

      smear->spans[i] =
          choose_span (smear, before * per_second, fmin (times[i] * per_second, STEPS), peak);
      if (i > 0 && smear->spans[i - 1].end > smear->spans[i].start &&
          sm_clip_milliseconds (clip, i) > LONGEST_FRAME)
        smear->spans[i] = (Span) { 0 };
    }
}

SmSmear *
sm_smear_new (const SmPlayed *played,
              const gchar    *name,
              const SmClip   *clip,
              const gdouble  *times,
              GError        **error)
{
  const SmModel     *model = played->model;
  const SmPart      *first = model->parts, *end;
  g_autoptr (SmPose) pose = sm_pose_new (model, error);
  gdouble            best = 0;
  gint               n_vertices = 0;
  SmSmear           *smear;

  if (! pose)
    return NULL;

  smear = g_new0 (SmSmear, 1);
  smear->played = *played;
  smear->spans = g_new0 (Span, clip->frame_count);

  while (! g_str_equal (first->name, name))
    first++;
  for (end = first; end < model->parts + model->n_parts && end->node == first->node; end++)
    n_vertices = end->first_vertex + end->n_vertices - first->first_vertex;
  if (! (played->length > 0) || n_vertices == 0 ||
      played->outfit->pieces[first - model->parts] == SM_PIECE_OFF)
    return smear;

  find_ends (smear, pose, first->first_vertex, n_vertices);
  for (gint step = 0; step <= STEPS; step++)
    {
      pose_at (played, pose, step);
      smear->path[step] = (Blade) { pose->positions[smear->tip], pose->positions[smear->butt] };
    }
  for (const SmPart *part = first; part < end; part++)
    find_color (smear, pose, part, &best);
  if (best > 0)
    choose_spans (smear, clip, times);

  return smear;
}

void
sm_smear_free (SmSmear *smear)
{
  g_free (smear->spans);
  g_free (smear);
}

/* A cut across the smear. */
typedef struct
{
  SmVector tip, middle, inner;
  SmVector sides[2]; /* of the tip, on the screen */
} Rib;

/* @age is 0 at the blade and 1 at the tail. */
static Rib
make_rib (const SmSmear *smear, Blade blade, SmVector sideways, gdouble age)
{
  gdouble widest =
      fmin (BLADE_SHARE, WIDEST * smear->played.size / measure (blade.tip, blade.butt));
  gdouble  width = widest * (1 - age * age * (3 - 2 * age));
  gdouble  half = THICKNESS / 2 / smear->played.scale * sqrt (1 - age);
  SmVector inner = sm_vector_mix (blade.tip, blade.butt, width);

  return (Rib) { blade.tip,
                 sm_vector_mix (blade.tip, inner, EDGE_SHARE),
                 inner,
                 { sm_vector_add_scaled (blade.tip, sideways, half),
                   sm_vector_add_scaled (blade.tip, sideways, -half) } };
}

static void
add_quad (GArray *faces, SmVector a, SmVector b, SmVector next_a, SmVector next_b, SmTag tag)
{
  g_array_append_vals (
      faces, (SmSmearFace[]) { { { a, b, next_a }, tag }, { { b, next_b, next_a }, tag } }, 2);
}

void
sm_smear_add (const SmSmear *smear, gint frame, const SmMatrix *view, SmScene *scene)
{
  Span     span = smear->spans[frame];
  gdouble  length = measure_span (smear, span);
  gint     count = ceil (span.end - span.start);
  SmVector viewer = { view->m[2][0], view->m[2][1], view->m[2][2] }, shift;
  Rib      last = { 0 };

  if (! (length > 0))
    return;

  /* The piece may have been moved with a steady part. */
  shift = sm_vector_subtract (scene->pose->positions[smear->tip], get_blade (smear, span.end).tip);
  scene->smear_part = smear->part;
  scene->smear_triangle = smear->triangle;
  for (gint i = 0; i <= count; i++)
    {
      gdouble  step = span.end - (span.end - span.start) * i / count;
      gdouble  age = fmin (measure_span (smear, (Span) { step, span.end }) / length, 1);
      Blade    blade = get_blade (smear, step);
      SmVector heading = sm_vector_subtract (get_blade (smear, fmin (step + 1, span.end)).tip,
                                             get_blade (smear, fmax (step - 1, span.start)).tip);
      Rib      rib;

      blade.tip = sm_vector_add_scaled (blade.tip, shift, 1 - age);
      rib = make_rib (smear, blade, sm_vector_normalize (sm_vector_cross (heading, viewer)), age);
      if (i > 0)
        {
          add_quad (scene->smear, last.sides[0], last.sides[1], rib.sides[0], rib.sides[1],
                    SM_TAG_SMEAR_EDGE);
          add_quad (scene->smear, last.tip, last.middle, rib.tip, rib.middle, SM_TAG_SMEAR_EDGE);
          add_quad (scene->smear, last.middle, last.inner, rib.middle, rib.inner, SM_TAG_SMEAR);
        }
      last = rib;
    }
}
