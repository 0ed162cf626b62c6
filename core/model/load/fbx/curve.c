/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/load/fbx/curve.h"

#include "core/base/error.h"
#include "core/base/numbers.h"

/* The flags of a key. */
#define STEPPED        0x2
#define CUBIC          0x8
#define TAKES_NEXT     0x100 /* if it is stepped */
#define AUTOMATIC      0x100 /* if it is cubic */
#define STATED_SLOPES  0xc00
#define CLAMPED        0x1000
#define NO_OVERSHOOT   0x4000
#define FIRST_WEIGHTED 0x1000000 /* and the next bit for the second weight */

#define ATTRIBUTE_SIZE 4 /* numbers: two slopes, two weights in one, and a velocity */
#define WEIGHT_UNIT    9999.0
#define PLAIN_WEIGHT   (1.0 / 3)
#define HALVINGS       30

/* In seconds. Both are far below a frame, and far above the rounding of a frame's time. */
#define SAME_MOMENT 1e-6
#define JUMP_TIME   1e-4

#define SAMPLE_SIZE 128 /* bytes that a sample takes in three tracks, roughly */

/* A text file writes these floats as the whole numbers that have the same bits. */
static guint32
read_bits (const SmFbxTree *tree, gdouble number)
{
  guint32 bits;

  if (! (fabs (number) <= G_MAXFLOAT))
    return 0;
  if (! tree->is_binary && number == floor (number) && fabs (number) >= G_MAXUINT16 &&
      fabs (number) <= G_MAXUINT32)
    return (guint32) (gint64) number;

  memcpy (&bits, &(gfloat) { number }, sizeof bits);

  return bits;
}

static void
set_attribute (const SmFbxTree *tree, SmFbxKey *key, gdouble flags, const gdouble *data)
{
  key->flags = fabs (flags) <= G_MAXUINT32 ? (guint32) (gint64) flags : 0;
  for (gint side = 0; data && side < 2; side++)
    {
      guint16 weight = read_bits (tree, data[2]) >> 16 * side;
      gfloat  slope;

      memcpy (&slope, &(guint32) { read_bits (tree, data[side]) }, sizeof slope);
      key->slopes[side] = isfinite (slope) ? slope : 0;
      if (key->flags & FIRST_WEIGHTED << side)
        key->weights[side] = MIN (weight / WEIGHT_UNIT, 1);
    }
}

/* Runs of keys share their attributes. */
static void
read_attributes (SmFbxTree *tree, const SmFbxObject *object, SmFbxKey *keys, gsize n_keys)
{
  SmFbxNumbers flags = sm_fbx_numbers (tree, object->node, "KeyAttrFlags");
  SmFbxNumbers data = sm_fbx_numbers (tree, object->node, "KeyAttrDataFloat");
  SmFbxNumbers runs = sm_fbx_numbers (tree, object->node, "KeyAttrRefCount");

  for (gsize run = 0, key = 0; run < MIN (flags.length, runs.length); run++)
    for (gint64 i = 0; (gdouble) i < runs.at[run] && key < n_keys; i++)
      set_attribute (tree, &keys[key++], flags.at[run],
                     run < data.length / ATTRIBUTE_SIZE ? data.at + run * ATTRIBUTE_SIZE : NULL);
}

static gdouble
measure_slope (const SmFbxKey *a, const SmFbxKey *b)
{
  return (b->value - a->value) / (b->time - a->time);
}

/* The file leaves an automatic slope to its reader: it is that from one neighbor to the other. */
static gdouble
find_automatic_slope (const SmFbxCurve *curve, gsize index)
{
  const SmFbxKey *key = &curve->keys[index];
  const SmFbxKey *before = index > 0 ? key - 1 : key;
  const SmFbxKey *after = index + 1 < curve->n_keys ? key + 1 : key;
  gdouble         slope = measure_slope (before, after), in, out;

  if (before == key || after == key)
    return key->flags & NO_OVERSHOOT ? 0 : slope;

  in = measure_slope (before, key);
  out = measure_slope (key, after);
  if (key->flags & NO_OVERSHOOT)
    return in * out <= 0
               ? 0
               : copysign (fmin (fabs (slope), fmin (fabs (in), fabs (out)) / PLAIN_WEIGHT), slope);

  return key->flags & CLAMPED && in * out == 0 ? 0 : slope;
}

static void
find_automatic_slopes (SmFbxCurve *curve)
{
  for (gsize i = 0; i < curve->n_keys && curve->n_keys > 1; i++)
    if ((curve->keys[i].flags & (CUBIC | AUTOMATIC | STATED_SLOPES)) == (CUBIC | AUTOMATIC))
      {
        curve->keys[i].slopes[0] = find_automatic_slope (curve, i);
        if (i > 0)
          curve->keys[i - 1].slopes[1] = curve->keys[i].slopes[0];
      }
}

void
sm_fbx_curve_read (SmFbxCurve          *curve,
                   SmFbxTree           *tree,
                   const SmFbxObject   *object,
                   const SmFbxTimeline *timeline)
{
  SmFbxNumbers times = sm_fbx_numbers (tree, object->node, "KeyTime");
  SmFbxNumbers values = sm_fbx_numbers (tree, object->node, "KeyValueFloat");
  SmFbxKey    *keys;

  if (times.length != values.length)
    sm_fbx_damaged (tree, "KeyTime");
  if (times.length == 0 || times.length != values.length ||
      ! sm_fbx_spend (tree, times.length * sizeof (gdouble)))
    return;

  keys = curve->keys = sm_try_alloc (times.length, sizeof (SmFbxKey), &tree->fault);
  if (! keys)
    return;

  for (gsize i = 0; i < times.length; i++)
    keys[i] = (SmFbxKey) { times.at[i] / timeline->ticks, values.at[i],
                           .weights = { PLAIN_WEIGHT, PLAIN_WEIGHT } };
  read_attributes (tree, object, keys, times.length);

  for (gsize i = 0; i < times.length; i++)
    if (isfinite (keys[i].time + keys[i].value) &&
        (curve->n_keys == 0 || keys[i].time > keys[curve->n_keys - 1].time))
      keys[curve->n_keys++] = keys[i];
  find_automatic_slopes (curve);
}

void
sm_fbx_curve_clear (SmFbxCurve *curve)
{
  g_clear_pointer (&curve->keys, g_free);
  curve->n_keys = 0;
}

/* The key from which the curve is on its way at @time; NULL if it is not between two. */
static const SmFbxKey *
find_key (const SmFbxCurve *curve, gdouble time)
{
  gsize low = 0, high = curve->n_keys - 1;

  if (curve->n_keys == 0 || ! (time >= curve->keys[low].time && time < curve->keys[high].time))
    return NULL;

  while (high - low > 1)
    {
      gsize middle = (low + high) / 2;

      if (curve->keys[middle].time <= time)
        low = middle;
      else
        high = middle;
    }

  return &curve->keys[low];
}

static gdouble
bezier (gdouble a, gdouble b, gdouble c, gdouble d, gdouble t)
{
  return (1 - t) * (1 - t) * ((1 - t) * a + 3 * t * b) + t * t * (3 * (1 - t) * c + t * d);
}

/* How far along its Bézier curve a key's way is, when that @share of its time has passed. */
static gdouble
find_parameter (const SmFbxKey *key, gdouble share)
{
  gdouble low = 0, high = 1;

  if (key->weights[0] == PLAIN_WEIGHT && key->weights[1] == PLAIN_WEIGHT)
    return share;

  for (gint i = 0; i < HALVINGS; i++)
    {
      gdouble middle = (low + high) / 2;

      if (bezier (0, key->weights[0], 1 - key->weights[1], 1, middle) < share)
        low = middle;
      else
        high = middle;
    }

  return low;
}

gdouble
sm_fbx_curve_evaluate (const SmFbxCurve *curve, gdouble time)
{
  const SmFbxKey *key = find_key (curve, time + SAME_MOMENT);
  gdouble         span, share;

  if (curve->n_keys == 0)
    return curve->constant;
  if (! key)
    return curve->keys[time + SAME_MOMENT < curve->keys[0].time ? 0 : curve->n_keys - 1].value;
  if (time <= key->time + SAME_MOMENT)
    return key->value;
  if (key->flags & STEPPED)
    return key->flags & TAKES_NEXT ? key[1].value : key->value;

  span = key[1].time - key->time;
  share = (time - key->time) / span;
  if (! (key->flags & CUBIC))
    return key->value + share * (key[1].value - key->value);

  return bezier (key->value, key->value + key->slopes[0] * key->weights[0] * span,
                 key[1].value - key->slopes[1] * key->weights[1] * span, key[1].value,
                 find_parameter (key, share));
}

static GArray *
list_key_times (const SmFbxCurve *curves, guint count, const SmFbxTimeline *timeline)
{
  GArray *times = g_array_new (FALSE, FALSE, sizeof (gdouble));

  for (const SmFbxCurve *curve = curves; curve < curves + count; curve++)
    for (gsize i = 0; i < curve->n_keys && curve->n_keys > 1; i++)
      g_array_append_vals (
          times, &(gdouble) { CLAMP (curve->keys[i].time, timeline->start, timeline->stop) }, 1);
  g_array_sort (times, sm_compare_doubles);

  return times;
}

static void
add_sample (GArray *samples, gdouble time, gdouble shown)
{
  SmFbxSample sample = { time, shown };

  if (samples->len == 0 ||
      time > g_array_index (samples, SmFbxSample, samples->len - 1).time + SAME_MOMENT)
    g_array_append_val (samples, sample);
}

/* No curve has a key between the times @from and @to. */
static void
add_samples_between (GArray           *samples,
                     const SmFbxCurve *curves,
                     guint             count,
                     gdouble           fps,
                     gdouble           from,
                     gdouble           to)
{
  gboolean jumps = FALSE, changes = FALSE;
  gint     n_frames;

  for (guint i = 0; i < count; i++)
    {
      const SmFbxKey *key = find_key (&curves[i], (from + to) / 2);

      if (key && key->flags & STEPPED)
        jumps |= key->value != key[1].value;
      else if (key)
        changes |= key->value != key[1].value ||
                   (key->flags & CUBIC && (key->slopes[0] != 0 || key->slopes[1] != 0));
    }

  if (to - from < 4 * JUMP_TIME)
    return;
  if (jumps)
    add_sample (samples, from + JUMP_TIME, from + JUMP_TIME);

  n_frames = changes ? fmin (round ((to - from) * fps), SM_MODEL_MAX_FRAMES) : 0;
  for (gint i = 1; i < n_frames; i++)
    add_sample (samples, from + (to - from) * i / n_frames, from + (to - from) * i / n_frames);

  if (jumps)
    {
      add_sample (samples, to - 2 * JUMP_TIME, to - 2 * JUMP_TIME);
      add_sample (samples, to - JUMP_TIME, to);
    }
}

GArray *
sm_fbx_list_samples (SmFbxTree           *tree,
                     const SmFbxCurve    *curves,
                     guint                count,
                     const SmFbxTimeline *timeline)
{
  g_autoptr (GArray) key_times = list_key_times (curves, count, timeline);
  const gdouble     *times = (const gdouble *) key_times->data;
  GArray            *samples = g_array_new (FALSE, FALSE, sizeof (SmFbxSample));

  for (guint i = 0; i < key_times->len; i++)
    {
      guint known = samples->len;

      if (i > 0 && times[i] > times[i - 1])
        add_samples_between (samples, curves, count, timeline->fps, times[i - 1], times[i]);
      add_sample (samples, times[i], times[i]);
      if (! sm_fbx_spend (tree, (guint64) (samples->len - known) * SAMPLE_SIZE))
        break;
    }

  if (samples->len == 0)
    add_sample (samples, fmax (timeline->start, 0), fmax (timeline->start, 0));

  return samples;
}
