/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/camera.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

/* Pixels left clear on each side, so that filtering never reaches the next frame of a sheet. */
#define MARGIN  1
#define OUTLINE 1 /* more, for the pixel art style */

/* Degrees. A side view would see a true shadow edge on, and games draw it about this flat. */
#define MIN_SHADOW_PITCH 12

/* A model whose lowest point is within this share of its height from 0 stands on the ground. */
#define STANDING 0.1

/* Vertices times poses times views, measured in about 20 ms. */
#define QUICK_WORK 3000000

#define REACH_SLACK 1.25 /* for the poses that a quick fit leaves out */
#define ROUNDING    1e-6 /* pixels */

typedef struct
{
  gdouble low, high;
} Range;

#define EMPTY_RANGE ((Range) { INFINITY, -INFINITY })

/* Along a view's right, its up, and the level line towards the camera. */
typedef struct
{
  Range x, y, forward;
} Extent;

typedef struct
{
  const SmSubject        *subject;
  const SmRenderSettings *settings;
  gboolean                quickly;
  const SmProgress       *progress;
  SmPose                 *pose;
  guint8                 *shown;  /* for each vertex */
  SmVector               *points; /* room for all of them */

  /* Of each direction, and after those of the world's own axes. */
  Extent extents[SM_MAX_DIRECTIONS + 1];
} Gauge;

/* The picture about the pivot, in model units, with Y down. */
typedef struct
{
  Range x, y;
} Spread;

SmMatrix
sm_camera_rotation (gdouble yaw, gdouble pitch)
{
  gdouble sin_yaw = sin (yaw * G_PI / 180), cos_yaw = cos (yaw * G_PI / 180);
  gdouble sin_pitch = sin (pitch * G_PI / 180), cos_pitch = cos (pitch * G_PI / 180);

  return (SmMatrix) { { { cos_yaw, 0, -sin_yaw },
                        { -sin_pitch * sin_yaw, cos_pitch, -sin_pitch * cos_yaw },
                        { cos_pitch * sin_yaw, sin_pitch, cos_pitch * cos_yaw } } };
}

SmMatrix
sm_camera_shadow (gdouble yaw, gdouble pitch, gdouble ground)
{
  SmMatrix view =
      sm_camera_rotation (yaw, fabs (pitch) < MIN_SHADOW_PITCH ? MIN_SHADOW_PITCH : pitch);

  view.m[1][1] = 0;
  view.m[1][3] = ground * cos (pitch * G_PI / 180);
  memset (view.m[2], 0, sizeof view.m[2]);

  return view;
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

static SmMatrix
make_view (const SmRenderSettings *settings, gint index)
{
  gdouble  yaw = sm_render_settings_yaw (settings, index);
  SmMatrix view = sm_camera_rotation (yaw, settings->pitch);
  SmMatrix level = sm_camera_rotation (yaw, 0);

  memcpy (view.m[2], level.m[2], sizeof view.m[2]);

  return index < settings->directions ? view : SM_MATRIX_IDENTITY;
}

static gint
gather_drawn_points (const Gauge *gauge)
{
  const SmModel *model = gauge->subject->frames.model;
  gint           count = 0;

  sm_pose_find_shown (gauge->pose, model, gauge->shown);
  for (gint i = 0; i < model->n_parts; i++)
    if (sm_outfit_get_piece (gauge->subject->outfit, i) != SM_PIECE_OFF)
      for (gint v = model->parts[i].first_vertex, end = v + model->parts[i].n_vertices; v < end;
           v++)
        {
          SmVector point = gauge->pose->positions[v];

          if (gauge->shown[v] && isfinite (point.x + point.y + point.z))
            gauge->points[count++] = point;
        }

  return count;
}

static void
measure_pose (Gauge *gauge)
{
  gint count = gather_drawn_points (gauge);

  for (gint i = 0; i <= gauge->settings->directions; i++)
    {
      SmMatrix view = make_view (gauge->settings, i);
      Extent   extent = gauge->extents[i];

      for (gint v = 0; v < count; v++)
        {
          SmVector point = sm_matrix_apply (&view, gauge->points[v]);

          widen (&extent.x, point.x, point.x);
          widen (&extent.y, point.y, point.y);
          widen (&extent.forward, point.z, point.z);
        }

      gauge->extents[i] = extent;
    }
}

static void
reset (Gauge *gauge)
{
  for (gint i = 0; i <= gauge->settings->directions; i++)
    gauge->extents[i] = (Extent) { EMPTY_RANGE, EMPTY_RANGE, EMPTY_RANGE };
}

static gboolean
measure (Gauge *gauge, const SmFrames *frames, gint first, gint count, GError **error)
{
  gint64 work =
      (gint64) frames->model->n_vertices * frames->count * (gauge->settings->directions + 1);
  gint step = gauge->quickly ? MIN (1 + work / QUICK_WORK, count) : 1;

  reset (gauge);
  for (gint frame = first; frame < first + count; frame += step)
    {
      if (! sm_progress_step (gauge->progress, 0, error))
        return FALSE;

      frames->pose (frame, gauge->pose, frames->data);
      measure_pose (gauge);
    }

  return TRUE;
}

/* A model that floats over its origin is taken to fly if the camera is on its feet. */
static gdouble
find_ground (Gauge *gauge)
{
  const Range *height = &gauge->extents[gauge->settings->directions].y;
  gdouble      slack;

  reset (gauge);
  sm_pose_evaluate (gauge->pose, gauge->subject->frames.model, NULL, 0);
  measure_pose (gauge);
  slack = STANDING * (height->high - height->low);

  return slack < 0 || fabs (height->low) <= slack ||
                 (height->low > 0 && gauge->settings->pivot == SM_PIVOT_FEET)
             ? 0
             : height->low;
}

static Spread
find_spread (const Gauge *gauge, const SmFraming *framing)
{
  const SmRenderSettings *settings = gauge->settings;
  SmMatrix                shadow = sm_camera_shadow (0, settings->pitch, framing->ground);
  Spread                  spread = { EMPTY_RANGE, EMPTY_RANGE };

  for (gint i = 0; i < settings->directions && gauge->extents[i].x.low <= gauge->extents[i].x.high;
       i++)
    {
      const Extent *extent = &gauge->extents[i];
      SmMatrix      view = make_view (settings, i);
      SmVector      pivot = sm_matrix_apply (&view, framing->pivot);

      widen (&spread.x, extent->x.low - pivot.x, extent->x.high - pivot.x);
      widen (&spread.y, pivot.y - extent->y.high, pivot.y - extent->y.low);

      for (gint end = 0; end < 2 && settings->shadow; end++)
        {
          SmVector edge = { .z = (end ? extent->forward.high : extent->forward.low) - pivot.z };
          gdouble  y = -sm_matrix_apply (&shadow, edge).y;

          widen (&spread.y, y, y);
        }
    }

  return spread;
}

/* One side of the frame. */
typedef struct
{
  Range range; /* of the picture about the pivot */
  gint  size;
  gint  margin;
  gint  pivot; /* as the user fixed it, or -1 */
} Axis;

static Axis
make_axis (Range range, gint size, gint pivot, const SmRenderSettings *settings)
{
  gint margin = MARGIN + (settings->style == SM_RENDER_STYLE_PIXEL_ART ? OUTLINE : 0);

  /* Unless it is put elsewhere, the origin has to land in the frame. */
  if (settings->pivot == SM_PIVOT_FEET && pivot < 0)
    widen (&range, 0, 0);

  return (Axis) {
    .range = range, .size = size, .margin = size > 4 * margin ? margin : 0, .pivot = pivot
  };
}

/* This and the next two are infinite where any scale would do. */
static gdouble
fit_freely (const Axis *axis)
{
  gdouble length = axis->range.high - axis->range.low;

  return length > 0 ? (axis->size - 2 * axis->margin) / length : INFINITY;
}

/* A side with no room at all cannot be helped by any scale, and is cut off. */
static gdouble
fit_about (const Axis *axis, gint pivot)
{
  gint before = pivot - axis->margin, after = axis->size - axis->margin - pivot;

  return fmin (axis->range.low < 0 && before > 0 ? before / -axis->range.low : INFINITY,
               axis->range.high > 0 && after > 0 ? after / axis->range.high : INFINITY);
}

static gboolean
holds (const Axis *axis, gdouble pivot, gdouble scale, gdouble margin)
{
  return pivot + scale * axis->range.low >= margin - ROUNDING &&
         pivot + scale * axis->range.high <= axis->size - margin + ROUNDING;
}

static gdouble
fit_on_whole_pixel (const Axis *axis)
{
  gdouble free = fit_freely (axis), best = 0;

  if (axis->pivot >= 0)
    return fit_about (axis, axis->pivot);

  for (gint pivot = axis->margin; pivot <= axis->size - axis->margin; pivot++)
    {
      gdouble scale = fmin (free, fit_about (axis, pivot));

      if (holds (axis, pivot, scale, axis->margin))
        best = MAX (best, scale);
    }

  return best > 0 ? best : free;
}

static gdouble
center (const Axis *axis, gdouble scale)
{
  return axis->size / 2.0 - scale * middle (&axis->range);
}

/* The places that hold the picture lie evenly about its center, so the nearest is among them. */
static gdouble
place_on_whole_pixel (const Axis *axis, gdouble scale)
{
  return axis->pivot >= 0 ? axis->pivot : CLAMP (round (center (axis, scale)), 0, axis->size);
}

static void
place (SmFraming *framing, const Spread *spread, const SmRenderSettings *settings)
{
  gboolean feet = settings->pivot == SM_PIVOT_FEET;
  Axis     x = make_axis (spread->x, settings->width, settings->pivot_x, settings);
  Axis     y = make_axis (spread->y, settings->height, settings->pivot_y, settings);

  framing->scale = settings->pixels_per_unit > 0 ? settings->pixels_per_unit
                   : feet ? fmin (fit_on_whole_pixel (&x), fit_on_whole_pixel (&y))
                          : fmin (fit_freely (&x), fit_freely (&y));
  if (! isfinite (framing->scale))
    framing->scale = 1;

  framing->x = feet ? place_on_whole_pixel (&x, framing->scale) : center (&x, framing->scale);
  framing->y = feet ? place_on_whole_pixel (&y, framing->scale) : center (&y, framing->scale);
}

static gdouble
farthest (const Range *range, gdouble from)
{
  return range->low <= range->high ? MAX (range->high - from, from - range->low) : 1;
}

static gboolean
report_cut_clips (Gauge *gauge, const SmFraming *framing, SmReport *report, GError **error)
{
  const SmSubject        *subject = gauge->subject;
  const SmRenderSettings *settings = gauge->settings;
  g_autoptr (GPtrArray)   names = g_ptr_array_new ();
  g_autofree gchar       *listed = NULL;

  /* What reaches less than half a sample past the edge would have covered none. */
  gdouble margin =
      (settings->style == SM_RENDER_STYLE_PIXEL_ART ? OUTLINE : 0) - 0.5 / settings->supersample;

  for (const SmClip *clip = subject->clips; clip < subject->clips + subject->n_clips; clip++)
    {
      Spread spread;

      if (! measure (gauge, &subject->frames, clip->first_cells[0], clip->frame_count, error))
        return FALSE;

      spread = find_spread (gauge, framing);
      if (! holds (&(Axis) { .range = spread.x, .size = settings->width }, framing->x,
                   framing->scale, margin) ||
          ! holds (&(Axis) { .range = spread.y, .size = settings->height }, framing->y,
                   framing->scale, margin))
        g_ptr_array_add (names,
                         (gpointer) (*clip->name ? clip->name : subject->frames.model->name));
    }

  listed = sm_join_names (names);
  if (names->len > 0)
    sm_report_warn (report,
                    _ ("The edge of the frame cuts off %s. Enlarge the frame, lower the pixels per "
                       "unit or move the pivot."),
                    listed);

  return TRUE;
}

static void
warn_of_far_origin (const Extent *world, SmReport *report)
{
  gdouble size = hypot (hypot (world->x.high - world->x.low, world->y.high - world->y.low),
                        world->forward.high - world->forward.low);

  if (hypot (hypot (middle (&world->x), middle (&world->y)), middle (&world->forward)) > 2 * size)
    sm_report_warn (report,
                    _ ("The model is far from its origin, and so comes out small. Set the "
                       "pivot to its center, or move it to the origin and export it again."));
}

gboolean
sm_framing_fit (SmFraming              *framing,
                const SmSubject        *subject,
                const SmRenderSettings *settings,
                gboolean                quickly,
                SmReport               *report,
                const SmProgress       *progress,
                GError                **error)
{
  const SmModel       *model = subject->frames.model;
  gboolean             feet = settings->pivot == SM_PIVOT_FEET;
  g_autoptr (SmPose)   pose = sm_pose_new (model, error);
  g_autofree guint8   *shown = pose ? sm_try_alloc (model->n_vertices, 1, error) : NULL;
  g_autofree SmVector *points =
      shown ? sm_try_alloc (model->n_vertices, sizeof (SmVector), error) : NULL;
  Gauge         gauge = { .subject = subject,
                          .settings = settings,
                          .quickly = quickly,
                          .progress = progress,
                          .pose = pose,
                          .shown = shown,
                          .points = points };
  const Extent *world = &gauge.extents[settings->directions];
  Spread        spread;

  g_assert (settings->directions <= SM_MAX_DIRECTIONS);

  if (! points)
    return FALSE;
  if (feet && (settings->pivot_x > settings->width || settings->pivot_y > settings->height))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The pivot lies outside the frame of %d × %d pixels. Move it inside."),
                    settings->width, settings->height);

  *framing = (SmFraming) { .ground = settings->shadow ? find_ground (&gauge) : 0 };
  if (! measure (&gauge, &subject->fitted, 0, subject->fitted.count, error))
    return FALSE;

  if (feet)
    warn_of_far_origin (world, report);
  else
    framing->pivot = (SmVector) { middle (&world->x), 0, middle (&world->forward) };
  framing->reach =
      REACH_SLACK * hypot (hypot (farthest (&world->x, framing->pivot.x), farthest (&world->y, 0)),
                           farthest (&world->forward, framing->pivot.z));
  spread = find_spread (&gauge, framing);
  place (framing, &spread, settings);

  if (settings->pixels_per_unit > 0 || (feet && MAX (settings->pivot_x, settings->pivot_y) >= 0))
    return report_cut_clips (&gauge, framing, report, error);

  return TRUE;
}

void
sm_framing_record (const SmFraming *framing, SmRecord *record)
{
  record->has_pivot = TRUE;
  record->pivot_x = framing->x;
  record->pivot_y = framing->y;
  record->pixels_per_unit = framing->scale;
  record->depth_range = record->passes & 1u << SM_PASS_DEPTH ? 2 * framing->reach : 0;
}
