/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From tones to bands: smoothed along a surface, shadowed by what lies in front, and then rounded
 * so that a pixel would rather match its neighbors and the frame before.
 *
 * Every pixel looks at a few dozen others, so the picks are first laid out in planes of 16 bits,
 * which are worked on as vectors. */

#include <math.h>

#include "core/style/frame.h"
#include "core/style/light.h"

#define BANDS(count)  ((gint16) ((count) * SM_LIGHT_UNITS))
#define PIXELS(count) ((gint16) ((count) * SM_DEPTH_UNITS))

/* Set by eye. */
#define SMOOTHED_WITHIN BANDS (0.92f)
#define CORNER_PULL     BANDS (0.125f) /* a side's is twice that */
#define HABIT           BANDS (0.42f)
#define CAST_SHADOW     BANDS (1.0f)

#define SURFACE_GAP PIXELS (3)

/* What stands this far in front of a surface, beside the light's own rise, shadows it. */
#define SHADOW_CLEARANCE PIXELS (0.9f)

/* A groove this deep is a band darker. */
#define GROOVE_DEPTH PIXELS (0.5f)

/* A figure larger than this many pixels casts shadows of two pixels on itself, not one. */
#define LONG_SHADOW_FIGURE 28

/* The edge of a part that is this far in front of another catches the light. */
#define RIM_CLEARANCE PIXELS (1.8f)
#define RIM_LIGHT     BANDS (0.8f)

#define SWEEPS 2

/* Neighboring pixels of a plane. Comparing two gives -1 in each lane where it holds, else 0. */
#define LANES 8
typedef gint16 Lanes __attribute__ ((vector_size (LANES * sizeof (gint16))));

typedef enum
{
  MATERIAL,
  DEPTH, /* may wrap around, as only differences count */
  TONE,
  PAINT,
  SHADOWED, /* -1 for a pixel that takes shadows and rims, else 0 */
  LOWER,    /* the band below the settled tone */
  LEAN,     /* toward the band above, from -SM_LIGHT_UNITS up to SM_LIGHT_UNITS */
  SHADE,
  KIN, /* a bit for each neighbor on the same surface */
  N_PLANES,
} Plane;

typedef struct
{
  gint16 *planes[N_PLANES];
  gint    around[8];
  gint    reach;           /* of shadows, in pixels */
  gint    toward_light[2]; /* the offset of each step */
  gint16  rise[2];         /* of the light at each step */
  gint    rims[2];         /* the offsets that lie beyond a lit edge */
  gint16  lowest, highest; /* tones */
} Canvas;

static inline Lanes
get (const Canvas *canvas, Plane plane, gsize at)
{
  Lanes lanes;

  memcpy (&lanes, canvas->planes[plane] + at, sizeof lanes);

  return lanes;
}

static inline void
put (const Canvas *canvas, Plane plane, gsize at, Lanes lanes)
{
  memcpy (canvas->planes[plane] + at, &lanes, sizeof lanes);
}

static inline Lanes
all (gint16 value)
{
  return (Lanes) { 0 } + value;
}

static inline Lanes
choose (Lanes condition, Lanes then, Lanes otherwise)
{
  return (condition & then) | (~condition & otherwise);
}

static inline Lanes
least (Lanes a, Lanes b)
{
  return choose (a < b, a, b);
}

static inline Lanes
most (Lanes a, Lanes b)
{
  return choose (a > b, a, b);
}

static inline Lanes
within (Lanes value, gint16 low, gint16 high)
{
  return most (all (low), least (value, all (high)));
}

static inline Lanes
is_near (Lanes difference, gint16 limit)
{
  return (difference < limit) & (difference > (gint16) -limit);
}

/* How far the pixels at @offset lie in front of those at @at; 0 where there are none. */
static inline Lanes
height_of (const Canvas *canvas, gsize at, gint offset)
{
  typedef guint16 Unsigned __attribute__ ((vector_size (sizeof (Lanes))));

  return (Lanes) ((Unsigned) get (canvas, DEPTH, at + offset) -
                  (Unsigned) get (canvas, DEPTH, at)) &
         (get (canvas, MATERIAL, at + offset) != 0);
}

static inline Lanes
is_kin (Lanes kin, gint neighbor)
{
  return (kin & (gint16) (1 << neighbor)) != 0;
}

static Lanes
find_kin (const Canvas *canvas, gsize at)
{
  Lanes kin = { 0 };

  for (gint n = 0; n < 8; n++)
    kin |= (get (canvas, MATERIAL, at + canvas->around[n]) == get (canvas, MATERIAL, at)) &
           is_near (height_of (canvas, at, canvas->around[n]), SURFACE_GAP) & (gint16) (1 << n);

  return kin;
}

/* A side weighs 2, a corner 1 and the pixel 2. A neighbor that takes no part counts as the pixel.
 */
static Lanes
smooth_tone (const Canvas *canvas, gsize at, Lanes kin)
{
  Lanes tone = get (canvas, TONE, at), change = { 0 };

  for (gint n = 0; n < 8; n++)
    {
      Lanes step = get (canvas, TONE, at + canvas->around[n]) - tone;

      change +=
          (step & is_kin (kin, n) & is_near (step, SMOOTHED_WITHIN)) * (gint16) (n < 4 ? 2 : 1);
    }

  return tone + change / (4 * 2 + 4 + 2);
}

/* Up to a band: how surely something within reach toward the light hides it. */
static Lanes
measure_shadow (const Canvas *canvas, gsize at)
{
  Lanes above = { 0 };

  for (gint step = 0; step < canvas->reach; step++)
    above = most (above, most (height_of (canvas, at, canvas->toward_light[step]), all (0)) -
                             canvas->rise[step]);

  return within (above - (gint16) (SHADOW_CLEARANCE / 2), 0, SHADOW_CLEARANCE) * BANDS (1) /
         SHADOW_CLEARANCE;
}

/* Up to a band: how far a pixel lies below the line between two opposite neighbors, and below both.
 */
static Lanes
measure_groove (const Canvas *canvas, gsize at, Lanes kin)
{
  Lanes deepest = { 0 };

  for (gint axis = 0; axis < 2; axis++)
    {
      Lanes both = is_kin (kin, axis) & is_kin (kin, axis + 2);
      Lanes a = both & height_of (canvas, at, canvas->around[axis]);
      Lanes b = both & height_of (canvas, at, -canvas->around[axis]);

      deepest = most (deepest, least ((a + b) / 2, least (a, b) + PIXELS (0.5f)));
    }

  return within (deepest * BANDS (1.5f) / GROOVE_DEPTH - BANDS (0.5f), 0, BANDS (1));
}

static Lanes
add_shadows_and_rims (const Canvas *canvas, gsize at, Lanes tone, Lanes kin)
{
  Lanes paint = get (canvas, PAINT, at);
  Lanes on_rim = (height_of (canvas, at, canvas->rims[0]) < (gint16) -RIM_CLEARANCE) |
                 (height_of (canvas, at, canvas->rims[1]) < (gint16) -RIM_CLEARANCE);
  Lanes darkened = tone -
                   within (tone - paint + CAST_SHADOW, 0, CAST_SHADOW) *
                       measure_shadow (canvas, at) / BANDS (1) -
                   measure_groove (canvas, at, kin);

  /* None of them adds a band beyond the outermost. */
  return choose (on_rim, most (tone, least (tone + RIM_LIGHT, paint + canvas->highest)),
                 most (darkened, least (tone, paint + canvas->lowest)));
}

static void
settle_tones (const Canvas *canvas, gsize at)
{
  Lanes kin = find_kin (canvas, at), tone = smooth_tone (canvas, at, kin), lower, lean;

  tone = choose (get (canvas, SHADOWED, at), add_shadows_and_rims (canvas, at, tone, kin), tone);
  tone = within (tone, -BANDS (SM_MAX_SHADE), BANDS (SM_MAX_SHADE));
  lower = (tone + BANDS (SM_MAX_SHADE)) / BANDS (1) - SM_MAX_SHADE;
  lean = 2 * (tone - lower * BANDS (1)) - BANDS (1);

  put (canvas, KIN, at, kin);
  put (canvas, LOWER, at, lower);
  put (canvas, LEAN, at, lean);
  put (canvas, SHADE, at, lower - (lean > 0));
}

/* 1 for the band above, -1 for the band below. */
static inline Lanes
pull_of (Lanes shade, Lanes lower)
{
  return (shade == lower) - (shade == lower + 1);
}

/* Only every other pixel changes, or two neighbors could trade shades. */
static void
choose_shades (const Canvas *canvas, gsize at, Lanes turn)
{
  Lanes lower = get (canvas, LOWER, at), lean = get (canvas, LEAN, at), kin = get (canvas, KIN, at);
  Lanes pull = { 0 };

  for (gint n = 0; n < 8; n++)
    pull += (pull_of (get (canvas, SHADE, at + canvas->around[n]), lower) & is_kin (kin, n)) *
            (gint16) (n < 4 ? 2 : 1);

  put (canvas, SHADE, at,
       choose (turn, lower - (lean + pull * CORNER_PULL > 0), get (canvas, SHADE, at)));
}

static void
aim (Canvas *canvas, gint stride, const SmEasel *easel)
{
  const gfloat *light = easel->look->light;
  gfloat        across = fmaxf (fmaxf (fabsf (light[0]), fabsf (light[1])), 0.01f);

  canvas->reach = easel->samples->figure_size > LONG_SHADOW_FIGURE ? 2 : 1;
  for (gint step = 1; step <= canvas->reach; step++)
    {
      canvas->toward_light[step - 1] =
          lrintf (step * -light[1] / across) * stride + lrintf (step * light[0] / across);
      canvas->rise[step - 1] = lrintf (SM_DEPTH_UNITS * step * light[2] / across);
    }

  canvas->rims[0] = lrint (G_SQRT2 * light[0]);
  canvas->rims[1] = -stride * lrint (G_SQRT2 * light[1]);
  canvas->lowest = SM_LIGHT_UNITS * sm_light_lowest (easel->look);
  canvas->highest = SM_LIGHT_UNITS * sm_light_highest (easel->look);
}

static void
lay_out (const Canvas *canvas, const SmFrame *frame, const SmEasel *easel)
{
  gboolean shadows = easel->samples->has_depth && easel->samples->has_light;
  gsize    size = sm_frame_size (frame);

  for (gsize at = 0; at < size; at++)
    {
      SmPick pick = frame->picks[at];

      if (! pick.material)
        continue;

      canvas->planes[MATERIAL][at] = pick.material;
      canvas->planes[DEPTH][at] = (gint16) pick.depth;
      canvas->planes[TONE][at] = pick.tone;
      canvas->planes[PAINT][at] = pick.paint;
      canvas->planes[SHADOWED][at] =
          (gint16) -
          (shadows && ! pick.firm && ! sm_pick_is_inset (easel, &frame->picks[at], frame->stride));
    }
}

/* A tone that is exactly a band's stays in it, whatever pulls. */
static void
add_habits (const Canvas *canvas, const SmFrame *frame, const SmFrame *before, gsize first)
{
  for (gsize at = first; at < first + LANES; at++)
    {
      const SmPick *pick = &frame->picks[at], *was = before ? &before->picks[at] : NULL;
      gint16       *lean = &canvas->planes[LEAN][at];
      gint          lower = canvas->planes[LOWER][at];

      if (*lean == -BANDS (1))
        canvas->planes[KIN][at] = 0;
      if (was)
        *lean +=
            HABIT *
            ((was->material == pick->material) & (ABS (was->depth - pick->depth) < SURFACE_GAP)) *
            ((was->shade == lower + 1) - (was->shade == lower));
    }
}

static inline gboolean
has_any (Lanes lanes)
{
  guint64 halves[2];

  memcpy (halves, &lanes, sizeof lanes);

  return (halves[0] | halves[1]) != 0;
}

/* With its border, a frame has more picks than there are lanes. */
G_STATIC_ASSERT (sizeof (gsize) + 2 * sizeof (gint16) * N_PLANES <= SM_FRAME_SCRATCH);

static void
band_tones (SmFrame *frame, const SmFrame *before, const SmEasel *easel)
{
  const Lanes even = { -1, 0, -1, 0, -1, 0, -1, 0 };
  gsize       size = sm_frame_size (frame), n_starts = 0;
  gsize      *starts = frame->scratch;
  gint16     *memory = memset (starts + size, 0, N_PLANES * (size + LANES) * sizeof (gint16));
  Canvas      canvas = { .around = SM_NEIGHBORS (frame->stride) };

  for (gint plane = 0; plane < N_PLANES; plane++)
    canvas.planes[plane] = memory + plane * (size + LANES);
  aim (&canvas, frame->stride, easel);
  lay_out (&canvas, frame, easel);

  for (gsize at = sm_frame_index (frame, 0, 0);
       at < sm_frame_index (frame, frame->cell.width, frame->cell.height - 1); at += LANES)
    if (has_any (get (&canvas, MATERIAL, at)))
      {
        starts[n_starts++] = at;
        settle_tones (&canvas, at);
        add_habits (&canvas, frame, before, at);
      }

  for (gint turn = 0; turn < 2 * SWEEPS; turn++)
    for (gsize i = 0; i < n_starts; i++)
      choose_shades (&canvas, starts[i], turn % 2 ? ~even : even);

  for (gsize i = 0; i < n_starts; i++)
    for (gsize at = starts[i]; at < starts[i] + LANES; at++)
      frame->picks[at].shade = (gint8) (frame->picks[at].material ? canvas.planes[SHADE][at] : 0);
}

void
sm_frame_shade (SmFrame *frame, const SmFrame *before, const SmEasel *easel)
{
  /* Unlit and at its own size, a picture is as its artist drew it. */
  if (easel->samples->has_light || easel->samples->cells.downscale != 1)
    band_tones (frame, before, easel);
  else
    for (SmPick *pick = frame->picks; pick < frame->picks + sm_frame_size (frame); pick++)
      pick->shade =
          lrintf (CLAMP ((gfloat) pick->tone / SM_LIGHT_UNITS, -SM_MAX_SHADE, SM_MAX_SHADE));
}
