/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/rig.h"

/* Files keep times in single precision, so a frame may fall just short of its own key. */
#define STEP_SLACK 1e-4

static void
clear_binding (gpointer data)
{
  SmBinding *binding = data;

  g_free (binding->bones);
  g_free (binding->starts);
  g_free (binding->influences);
  g_ptr_array_unref (binding->targets);
}

static void
clear_node (gpointer node)
{
  g_free (((SmNode *) node)->name);
  g_free (((SmNode *) node)->role);
  g_clear_pointer (&((SmNode *) node)->shape_names, g_ptr_array_unref);
}

SmRig *
sm_rig_new (void)
{
  SmRig *rig = g_new (SmRig, 1);

  rig->nodes = g_array_new (FALSE, FALSE, sizeof (SmNode));
  rig->weights = g_array_new (FALSE, TRUE, sizeof (gdouble));
  rig->bindings = g_array_new (FALSE, FALSE, sizeof (SmBinding));
  rig->choices = g_array_new (FALSE, FALSE, sizeof (SmBoneChoice));
  rig->snapshots = g_ptr_array_new_with_free_func (g_free);
  g_array_set_clear_func (rig->nodes, clear_node);
  g_array_set_clear_func (rig->bindings, clear_binding);

  return rig;
}

SmRig *
sm_rig_share (const SmRig *rig)
{
  SmRig *shared = g_memdup2 (rig, sizeof *rig);

  shared->nodes = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (SmNode)),
                                       rig->nodes->data, rig->nodes->len);
  g_array_ref (rig->weights);
  g_array_ref (rig->bindings);
  g_array_ref (rig->choices);
  g_ptr_array_ref (rig->snapshots);

  return shared;
}

void
sm_rig_free (SmRig *rig)
{
  g_array_unref (rig->nodes);
  g_array_unref (rig->weights);
  g_array_unref (rig->bindings);
  g_array_unref (rig->choices);
  g_ptr_array_unref (rig->snapshots);
  g_free (rig);
}

static void
clear_track (gpointer data)
{
  SmTrack *track = data;

  g_array_unref (track->times);
  g_array_unref (track->values);
}

gint
sm_rig_add_visibility (SmRig *rig, gint node, gboolean visible)
{
  if (sm_rig_node (rig, node)->visibility == 0)
    {
      g_array_append_vals (rig->weights, &(gdouble) { visible }, 1);
      sm_rig_node (rig, node)->visibility = rig->weights->len;
    }

  return sm_rig_node (rig, node)->visibility - 1;
}

void
sm_rig_add_shape (SmRig *rig, gint node, const gchar *name, gdouble weight)
{
  SmNode *owner = sm_rig_node (rig, node);

  if (! owner->shape_names)
    {
      owner->shape_names = g_ptr_array_new_with_free_func (g_free);
      owner->first_weight = rig->weights->len;
    }

  g_ptr_array_add (owner->shape_names, g_utf8_make_valid (name, -1));
  g_array_append_val (rig->weights, weight);
  owner->n_weights++;
}

GArray *
sm_tracks_new (void)
{
  GArray *tracks = g_array_new (FALSE, FALSE, sizeof (SmTrack));

  g_array_set_clear_func (tracks, clear_track);

  return tracks;
}

SmTrack *
sm_tracks_add (GArray *tracks, SmProperty property, gint subject, SmCurve curve)
{
  SmTrack track = { property, subject, curve, g_array_new (FALSE, FALSE, sizeof (gdouble)),
                    g_array_new (FALSE, FALSE, sizeof (gfloat)) };

  g_array_append_val (tracks, track);

  return &g_array_index (tracks, SmTrack, tracks->len - 1);
}

SmTrack *
sm_tracks_add_copy (GArray *tracks, const SmTrack *track)
{
  SmTrack *copy = sm_tracks_add (tracks, track->property, track->subject, track->curve);

  g_array_append_vals (copy->times, track->times->data, track->times->len);
  g_array_append_vals (copy->values, track->values->data, track->values->len);

  return copy;
}

void
sm_track_add_key (SmTrack *track, gdouble time, const gdouble *value)
{
  g_array_append_val (track->times, time);
  for (gint i = 0; i < sm_property_size (track->property); i++)
    g_array_append_vals (track->values, &(gfloat) { value[i] }, 1);
}

/* The last key at or before @time, or else the first. */
static guint
find_key (const GArray *times, gdouble time)
{
  guint low = 0, high = times->len;

  while (high - low > 1)
    {
      guint middle = (low + high) / 2;

      if (g_array_index (times, gdouble, middle) <= time)
        low = middle;
      else
        high = middle;
    }

  return low;
}

/* Turns at an even pace, the short way round. */
static void
slerp (const gfloat *a, const gfloat *b, gdouble fraction, gdouble *value)
{
  gdouble cosine = 0, of_a = 1 - fraction, of_b = fraction;

  for (gint i = 0; i < 4; i++)
    cosine += (gdouble) a[i] * b[i];

  if (fabs (cosine) < 1 - 1e-6)
    {
      gdouble angle = acos (fabs (cosine));

      of_a = sin (of_a * angle) / sin (angle);
      of_b = sin (of_b * angle) / sin (angle);
    }

  for (gint i = 0; i < 4; i++)
    value[i] = of_a * a[i] + copysign (of_b, cosine) * b[i];
}

void
sm_track_sample (const SmTrack *track, gdouble time, gdouble *value)
{
  const gdouble *times = &g_array_index (track->times, gdouble, 0);
  gboolean       cubic = track->curve == SM_CURVE_CUBIC;
  gboolean       step = track->curve == SM_CURVE_STEP;
  gint           size = sm_property_size (track->property);
  gsize          stride = cubic ? 3 * size : size;
  guint          key = find_key (track->times, step ? time + STEP_SLACK : time);
  const gfloat  *a = &g_array_index (track->values, gfloat, key * stride + (cubic ? size : 0));
  const gfloat  *b;
  gdouble        span, t;

  if (step || key + 1 == track->times->len || time <= times[key])
    {
      for (gint i = 0; i < size; i++)
        value[i] = a[i];
      return;
    }

  b = a + stride;
  span = times[key + 1] - times[key];
  t = (time - times[key]) / span;

  if (cubic)
    for (gint i = 0; i < size; i++)
      value[i] = a[i] + t * t * (3 - 2 * t) * ((gdouble) b[i] - a[i]) +
                 span * t * (1 - t) * ((1 - t) * a[i + size] - t * b[i - size]);
  else if (track->property == SM_PROPERTY_ROTATION)
    slerp (a, b, t, value);
  else
    for (gint i = 0; i < size; i++)
      value[i] = a[i] + t * ((gdouble) b[i] - a[i]);
}
