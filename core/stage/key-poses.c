/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/key-poses.h"

#include "core/base/error.h"
#include "core/model/pose.h"

/* The clip is looked at after each of so many equal steps, and at its start. */
#define STEPS   (2 * SM_MAX_KEY_POSES)
#define MOMENTS (STEPS + 1)

/* Poses are compared by the points whose paths differ most, of so many that are tried. Those are a
 * figure's ends: its hands, feet and head, and the tip of what it holds. */
#define N_PROBES       8
#define MAX_CANDIDATES 2048

/* In seconds: animators hold a strike for 40 to 60 ms. A shorter pose is hardly seen. */
#define SHORTEST_POSE 0.042

/* Makes spans equal where nothing moves, and is too small to matter elsewhere. It is a share of the
 * largest squared distance between two poses. */
#define EVENNESS 1e-7

typedef struct
{
  SmVector points[MOMENTS];
  gdouble  gap; /* from the nearest probe's path */
} Path;

typedef struct
{
  /* For a pose, its squared distances to all those before a moment, added up. */
  gdouble sums[MOMENTS][MOMENTS + 1];
  gdouble largest;

  /* For a span from a moment up to another: its best pose, and the error of that. */
  gint    shown[MOMENTS][MOMENTS + 1];
  gdouble errors[MOMENTS][MOMENTS + 1];

  /* For so many spans up to a moment: their least error, and where the last starts. */
  gdouble totals[SM_MAX_KEY_POSES + 1][MOMENTS + 1];
  gint    starts[SM_MAX_KEY_POSES + 1][MOMENTS + 1];
} Tables;

static GArray *
list_candidates (const SmPlayed *played)
{
  const SmModel *model = played->model;
  GArray        *vertices = g_array_new (FALSE, FALSE, sizeof (gint));

  for (gint i = 0; i < model->n_parts; i++)
    {
      const SmPart *part = &model->parts[i];
      gint          piece = sm_outfit_get_piece (played->outfit, i);
      gint          step = 1 + (gint64) part->n_vertices * model->n_parts / MAX_CANDIDATES;

      if (piece == SM_PIECE_OFF || played->outfit->hidden[piece])
        continue;

      for (gint v = part->first_vertex; v < part->first_vertex + part->n_vertices; v += step)
        g_array_append_val (vertices, v);
    }

  return vertices;
}

static Path *
trace_paths (const SmPlayed *played, const GArray *vertices, GError **error)
{
  g_autoptr (SmPose) pose = sm_pose_new (played->model, error);
  Path              *paths = pose ? sm_try_alloc (vertices->len, sizeof (Path), error) : NULL;

  for (gint moment = 0; paths && moment < MOMENTS; moment++)
    {
      sm_pose_evaluate (pose, played->model, played->motion, played->length * moment / STEPS);
      for (guint i = 0; i < vertices->len; i++)
        paths[i].points[moment] = pose->positions[g_array_index (vertices, gint, i)];
    }

  return paths;
}

/* A point that is nowhere counts for nothing. */
static gdouble
square_distance (SmVector a, SmVector b)
{
  SmVector step = sm_vector_subtract (a, b);
  gdouble  square = sm_vector_dot (step, step);

  return isfinite (square) ? square : 0;
}

/* Returns the path that is furthest from @probe and from all probes before it. */
static const Path *
find_next_probe (Path *paths, guint count, const Path *probe, gboolean first)
{
  const Path *furthest = paths;

  for (Path *path = paths; path < paths + count; path++)
    {
      gdouble gap = 0;

      for (gint moment = 0; moment < MOMENTS; moment++)
        gap += square_distance (path->points[moment], probe->points[moment]);
      path->gap = first ? gap : MIN (path->gap, gap);
      if (path->gap > furthest->gap)
        furthest = path;
    }

  return furthest;
}

static void
compare_poses (Tables *tables, Path *paths, guint count)
{
  const Path *probes[N_PROBES] = { find_next_probe (paths, count, paths, TRUE) };

  for (gint i = 1; i < N_PROBES; i++)
    probes[i] = find_next_probe (paths, count, probes[i - 1], i == 1);

  for (gint pose = 0; pose < MOMENTS; pose++)
    for (gint other = 0; other < MOMENTS; other++)
      {
        gdouble distance = 0;

        for (gint i = 0; i < N_PROBES; i++)
          distance += square_distance (probes[i]->points[pose], probes[i]->points[other]);
        tables->sums[pose][other + 1] = tables->sums[pose][other] + distance;
        tables->largest = MAX (tables->largest, distance);
      }
}

static void
rate_spans (Tables *tables, gint n_moments, gboolean keeps_last)
{
  gdouble evenness = tables->largest > 0 ? EVENNESS * tables->largest : 1;

  for (gint start = 0; start < n_moments; start++)
    for (gint end = start + 1; end <= n_moments; end++)
      {
        gdouble least = INFINITY;

        for (gint pose = keeps_last && end == n_moments ? end - 1 : start; pose < end; pose++)
          {
            gdouble error = tables->sums[pose][end] - tables->sums[pose][start];

            if (error < least)
              tables->shown[start][end] = pose;
            least = MIN (least, error);
          }
        tables->errors[start][end] = least + evenness * (end - start) * (end - start);
      }
}

static void
find_cuts (Tables *tables, gint n_moments, gint count, gint shortest)
{
  for (gint spans = 0; spans <= count; spans++)
    for (gint end = 0; end <= n_moments; end++)
      {
        tables->totals[spans][end] = spans == 0 && end == 0 ? 0 : INFINITY;
        for (gint start = 0; spans > 0 && start <= end - shortest; start++)
          {
            gdouble total = tables->totals[spans - 1][start] + tables->errors[start][end];

            if (total < tables->totals[spans][end])
              {
                tables->totals[spans][end] = total;
                tables->starts[spans][end] = start;
              }
          }
      }
}

gboolean
sm_find_key_poses (const SmPlayed *played,
                   gint            count,
                   gdouble        *poses,
                   gdouble        *ends,
                   GError        **error)
{
  g_autoptr (GArray) vertices = list_candidates (played);
  g_autofree Path   *paths = trace_paths (played, vertices, error);
  g_autofree Tables *tables = g_new0 (Tables, 1);
  gint               n_moments = played->loop ? STEPS : MOMENTS;
  gint               shortest =
      fmin (ceil (SHORTEST_POSE * STEPS / played->length), floor ((gdouble) STEPS / count));

  g_assert (count <= SM_MAX_KEY_POSES && played->length > 0);
  if (! paths)
    return FALSE;

  if (vertices->len > 0)
    compare_poses (tables, paths, vertices->len);
  rate_spans (tables, n_moments, ! played->loop);
  find_cuts (tables, n_moments, count, MAX (shortest, 1));

  for (gint i = count - 1, end = n_moments; i >= 0; end = tables->starts[i + 1][end], i--)
    {
      poses[i] = (gdouble) tables->shown[tables->starts[i + 1][end]][end] / STEPS;
      ends[i] = end == n_moments ? 1 : (end - 0.5) / STEPS;
    }

  return TRUE;
}
