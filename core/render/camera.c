/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/camera.h"

#include <math.h>

#define MAX_DIRECTIONS 16

/* Pixels left clear on each side, so that filtering never reaches the next frame of a sheet. */
#define MARGIN 1

typedef struct
{
  gdouble low, high;
} Range;

#define EMPTY_RANGE ((Range) { INFINITY, -INFINITY })

/* The extents of all poses along each direction's screen axes, and along the ground's. */
typedef struct
{
  gint     n_views;
  SmMatrix views[MAX_DIRECTIONS + 1];
  Range    x[MAX_DIRECTIONS + 1];
  Range    y[MAX_DIRECTIONS + 1];
} Extents;

SmMatrix
sm_camera_rotation (gdouble yaw, gdouble pitch)
{
  gdouble sin_yaw = sin (yaw * G_PI / 180), cos_yaw = cos (yaw * G_PI / 180);
  gdouble sin_pitch = sin (pitch * G_PI / 180), cos_pitch = cos (pitch * G_PI / 180);

  return (SmMatrix) { { { cos_yaw, 0, -sin_yaw },
                        { -sin_pitch * sin_yaw, cos_pitch, -sin_pitch * cos_yaw },
                        { cos_pitch * sin_yaw, sin_pitch, cos_pitch * cos_yaw } } };
}

static void
widen (Range *range, gdouble low, gdouble high)
{
  range->low = MIN (range->low, low);
  range->high = MAX (range->high, high);
}

static gdouble
middle (const Range *range)
{
  return range->low <= range->high ? (range->low + range->high) / 2 : 0;
}

static void
measure (Extents *extents, const SmPose *pose)
{
  for (gint view = 0; view < extents->n_views; view++)
    {
      Range x = extents->x[view], y = extents->y[view];

      for (gint v = 0; v < pose->n_vertices; v++)
        {
          SmVector point = sm_matrix_apply (&extents->views[view], pose->positions[v]);

          if (isfinite (point.x + point.y))
            {
              widen (&x, point.x, point.x);
              widen (&y, point.y, point.y);
            }
        }

      extents->x[view] = x;
      extents->y[view] = y;
    }
}

/* Infinite for a range with no length. */
static gdouble
scale_to_fit (const Range *range, gint size)
{
  gint room = size > 4 * MARGIN ? size - 2 * MARGIN : size;

  return range->high > range->low ? room / (range->high - range->low) : INFINITY;
}

gboolean
sm_framing_fit (SmFraming              *framing,
                const SmFrames         *frames,
                const SmRenderSettings *settings,
                const SmProgress       *progress,
                GError                **error)
{
  g_autoptr (SmPose) pose = sm_pose_new (frames->model, error);
  gint               ground = settings->directions;
  Extents            extents = { ground + 1 };
  Range              x = EMPTY_RANGE, y = EMPTY_RANGE;

  g_assert (settings->directions <= MAX_DIRECTIONS);

  if (! pose)
    return FALSE;

  for (gint view = 0; view <= ground; view++)
    {
      extents.views[view] =
          view == ground
              ? sm_camera_rotation (0, 90)
              : sm_camera_rotation (sm_render_settings_yaw (settings, view), settings->pitch);
      extents.x[view] = extents.y[view] = EMPTY_RANGE;
    }

  for (gint frame = 0; frame < frames->count; frame++)
    {
      if (! sm_progress_step (progress, 0, error))
        return FALSE;

      frames->pose (frame, pose, frames->data);
      measure (&extents, pose);
    }

  /* Seen from above, the screen's Y is the world's -Z. */
  framing->pivot = (SmVector) { middle (&extents.x[ground]), 0, -middle (&extents.y[ground]) };

  for (gint view = 0; view < ground; view++)
    {
      SmVector pivot = sm_matrix_apply (&extents.views[view], framing->pivot);

      widen (&x, extents.x[view].low - pivot.x, extents.x[view].high - pivot.x);
      widen (&y, extents.y[view].low - pivot.y, extents.y[view].high - pivot.y);
    }

  framing->scale = fmin (scale_to_fit (&x, settings->width), scale_to_fit (&y, settings->height));
  if (! isfinite (framing->scale))
    framing->scale = 1;
  framing->x = settings->width / 2.0 - framing->scale * middle (&x);
  framing->y = settings->height / 2.0 + framing->scale * middle (&y);

  return TRUE;
}
