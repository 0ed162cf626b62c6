/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/motion.h"

#include "core/model/pose.h"
#include "core/model/rig.h"

#define MAX_NAMED_MOTIONS 3 /* in the name of a combined one */

/* Two poses are the same if no vertex is further apart than this share of the model's size: well
 * above the rounding of float keys, and a tenth of a pixel in a frame of 1000. */
#define SAME_POSE 1e-4f

/* The gap between a motion's ends, in steps from one of its frames to the next. Captured motion
 * closes only nearly, and a cycle without its repeated end is one step short. Among fewer frames,
 * a step is too large a part of the motion to tell by. */
#define NEARLY_CLOSED   0.3f
#define ONE_STEP_SHORT  1.5f
#define MIN_STEP_FRAMES 8

/* A walk runs ahead of its mean pace by 2 to 5% of its travel, and that surge is kept. A dash does
 * so by 30% and more, and would swing across the frame. */
#define MAX_SURGE    0.15f
#define TRAVEL_STEPS 32

static gboolean
is_constant (const SmTrack *track)
{
  const gfloat *values = &g_array_index (track->values, gfloat, 0);
  guint         size = track->values->len / track->times->len;

  for (guint i = size; i < track->values->len; i++)
    if (values[i] != values[i - size])
      return FALSE;

  return TRUE;
}

static gchar *
name_combination (const SmMotion *const *motions, gint count)
{
  GString *name = g_string_new (motions[0]->name);

  if (count > MAX_NAMED_MOTIONS)
    g_string_append_printf (name, "+%d", count - 1);
  for (gint i = 1; i < count && count <= MAX_NAMED_MOTIONS; i++)
    g_string_append_printf (name, "+%s", motions[i]->name);

  return g_string_free (name, FALSE);
}

static void
copy_tracks (SmMotion *to, const SmMotion *from, gboolean constant)
{
  for (guint i = 0; i < from->tracks->len; i++)
    {
      const SmTrack *track = &g_array_index (from->tracks, SmTrack, i);
      SmTrack       *copy;

      if (is_constant (track) != constant)
        continue;

      copy = sm_tracks_add_copy (to->tracks, track);
      for (guint key = 0; key < copy->times->len; key++)
        g_array_index (copy->times, gdouble, key) += from->start - to->start;
    }
}

SmMotion *
sm_motion_combine (const SmMotion *const *motions, gint count)
{
  SmMotion *all = g_new (SmMotion, 1);

  *all = (SmMotion) { .name = name_combination (motions, count),
                      .start = motions[0]->start,
                      .untimed = motions[0]->untimed,
                      .tracks = sm_tracks_new () };

  for (gint i = 0; i < count; i++)
    if (motions[i]->duration > 0)
      all->start = MIN (all->start, motions[i]->start);

  for (gint i = 0; i < count; i++)
    {
      all->duration = MAX (all->duration, motions[i]->start - all->start + motions[i]->duration);
      all->fps = MAX (all->fps, motions[i]->fps);
    }

  /* Exporters give each motion tracks for what it leaves still. The last track of a node wins, so
   * those go first. */
  for (gint i = 0; i < 2 * count; i++)
    copy_tracks (all, motions[i % count], i < count);

  return all;
}

void
sm_motion_free (SmMotion *motion)
{
  sm_motion_clear (motion);
  g_free (motion);
}

/* Two poses of one motion, to be set against each other. */
typedef struct
{
  const SmModel  *model;
  const SmMotion *motion;
  SmPose         *early;
  SmPose         *late;
} Pair;

static void
clear_pair (Pair *pair)
{
  g_clear_pointer (&pair->early, sm_pose_free);
  g_clear_pointer (&pair->late, sm_pose_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pair, clear_pair)

static gboolean
allocate_pair (Pair *pair, GError **error)
{
  pair->early = sm_pose_new (pair->model, error);
  pair->late = pair->early ? sm_pose_new (pair->model, error) : NULL;

  return pair->late != NULL;
}

/* How far any vertex gets between two moments, as a share of the model's size. */
static gfloat
compare_moments (const Pair *pair, gdouble early, gdouble late)
{
  const SmVector *a = pair->early->positions, *b = pair->late->positions;
  gfloat          size = G_MINFLOAT, distance = 0;

  sm_pose_evaluate (pair->early, pair->model, pair->motion, early);
  sm_pose_evaluate (pair->late, pair->model, pair->motion, late);
  for (gint v = 0; v < pair->model->n_vertices; v++)
    {
      size = fmaxf (size, sm_vector_length (sm_vector_subtract (a[v], a[0])));
      distance = fmaxf (distance, sm_vector_length (sm_vector_subtract (a[v], b[v])));
    }

  return distance / size;
}

gboolean
sm_motion_check_return (const SmModel  *model,
                        const SmMotion *motion,
                        gdouble         time,
                        gboolean       *returns,
                        GError        **error)
{
  g_auto (Pair) pair = { .model = model, .motion = motion };

  if (! allocate_pair (&pair, error))
    return FALSE;

  *returns = compare_moments (&pair, 0, time) <= SAME_POSE;

  return TRUE;
}

gboolean
sm_motion_find_ending (const SmMotion *motion,
                       const SmModel  *model,
                       SmMotionEnding *ending,
                       GError        **error)
{
  g_auto (Pair) pair = { .model = model, .motion = motion };
  gfloat        gap, step = 0;

  if (! allocate_pair (&pair, error))
    return FALSE;

  gap = compare_moments (&pair, 0, motion->duration);
  if (gap > SAME_POSE && sm_motion_count_frames (motion, motion->fps) >= MIN_STEP_FRAMES)
    step = fmaxf (compare_moments (&pair, 0, 1 / motion->fps),
                  compare_moments (&pair, motion->duration - 1 / motion->fps, motion->duration));

  *ending = gap <= fmaxf (SAME_POSE, NEARLY_CLOSED * step) ? SM_ENDING_RETURNS
            : gap <= ONE_STEP_SHORT * step                 ? SM_ENDING_LEADS_BACK
                                                           : SM_ENDING_ELSEWHERE;

  return TRUE;
}

/* How far the model has come over the ground, from the early pose to the late one. */
typedef struct
{
  SmVector mean;
  SmVector least; /* of any one vertex: nothing for a fall or a lunge, whose feet stay */
} Travel;

/* Parts that have not moved at all are scenery. */
static Travel
measure_travel (const Pair *pair, const gboolean *counted)
{
  Travel travel = { 0 };
  gfloat least = INFINITY;
  gint   count = 0;

  for (gint i = 0; i < pair->model->n_parts; i++)
    {
      const SmPart   *part = &pair->model->parts[i];
      const SmVector *from = pair->early->positions + part->first_vertex;
      const SmVector *to = pair->late->positions + part->first_vertex;
      gboolean        moved = FALSE;

      for (gint v = 0; v < part->n_vertices && counted[i] && ! moved; v++)
        moved = sm_vector_length (sm_vector_subtract (from[v], to[v])) > 0;

      for (gint v = 0; v < part->n_vertices && moved; v++)
        {
          SmVector way = { to[v].x - from[v].x, 0, to[v].z - from[v].z };
          gfloat   square = sm_vector_dot (way, way);

          if (! isfinite (square))
            continue;

          travel.mean = sm_vector_mix (travel.mean, way, 1.0f / ++count);
          if (square < least)
            {
              least = square;
              travel.least = way;
            }
        }
    }

  return travel;
}

gboolean
sm_motion_hold_in_place (SmMotion       *motion,
                         const SmModel  *model,
                         const gboolean *counted,
                         GError        **error)
{
  g_auto (Pair) pair = { .model = model, .motion = motion };
  gfloat        done[TRAVEL_STEPS + 1] = { 0 }, surge = 0; /* shares of the whole way */
  Travel        whole;
  SmTrack      *track;

  if (! allocate_pair (&pair, error))
    return FALSE;

  sm_pose_evaluate (pair.early, model, motion, 0);
  sm_pose_evaluate (pair.late, model, motion, motion->duration);
  whole = measure_travel (&pair, counted);

  /* A cycle that is on the spot already differs by rounding alone. So does the mean of something
   * that turns on the spot, although all of its corners move. */
  if (compare_moments (&pair, 0, motion->duration) <= SAME_POSE ||
      ! isnormal (sm_vector_dot (whole.least, whole.mean)) ||
      sm_vector_length (whole.mean) < sm_vector_length (whole.least) / 2)
    return TRUE;

  for (gint i = 1; i <= TRAVEL_STEPS; i++)
    {
      sm_pose_evaluate (pair.late, model, motion, motion->duration * i / TRAVEL_STEPS);
      done[i] = sm_vector_dot (measure_travel (&pair, counted).mean, whole.mean) /
                sm_vector_dot (whole.mean, whole.mean);
      surge = fmaxf (surge, fabsf (done[i] - (gfloat) i / TRAVEL_STEPS));
    }

  track = sm_tracks_add (motion->tracks, SM_PROPERTY_TRANSLATION, SM_WHOLE_MODEL, SM_CURVE_LINEAR);
  for (gint i = 0; i <= TRAVEL_STEPS; i++)
    {
      gfloat  share = surge > MAX_SURGE ? done[i] : (gfloat) i / TRAVEL_STEPS;
      gdouble time = motion->duration * i / TRAVEL_STEPS;

      g_array_append_val (track->times, time);
      g_array_append_vals (track->values,
                           (gfloat[]) { -share * whole.least.x, 0, -share * whole.least.z }, 3);
    }

  return TRUE;
}
