/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/measure.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

#define SUPERSAMPLE 4

/* Pixels left clear around every frame: as far as the outline and the plain style's filter reach.
 * No pixel of a clip then depends on the size of the cell. */
#define MARGIN 3

/* Pixels before and behind the pivot that depth spans. It is fixed for the same reason. */
#define DEPTH_REACH 2000

/* A body whose lowest point is less than this share of its height below 0 stands on the ground. */
#define STANDING 0.1

/* In heights of the body. One that is further from its origin is not meant to stand on it. */
#define FAR_FROM_ORIGIN 1.5

/* The vertices of a pose that count. */
typedef struct
{
  const SmSubject *subject;
  SmPose          *pose;
  guint8          *shown;
  GArray          *points; /* of SmVector */
} Cloud;

static void
cloud_clear (Cloud *cloud)
{
  g_clear_pointer (&cloud->pose, sm_pose_free);
  g_free (cloud->shown);
  g_clear_pointer (&cloud->points, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Cloud, cloud_clear)

static gboolean
cloud_init (Cloud *cloud, const SmSubject *subject, GError **error)
{
  const SmModel *model = subject->frames.model;

  *cloud = (Cloud) { subject, sm_pose_new (model, error),
                     .points = g_array_new (FALSE, FALSE, sizeof (SmVector)) };
  cloud->shown = cloud->pose ? sm_try_alloc (model->n_vertices, 1, error) : NULL;

  return cloud->shown != NULL;
}

static void
gather_points (Cloud *cloud, const SmPose *pose, gboolean with_gear)
{
  const SmModel *model = cloud->subject->frames.model;

  g_array_set_size (cloud->points, 0);
  for (const SmPart *part = model->parts; part < model->parts + model->n_parts; part++)
    {
      gint piece = sm_outfit_get_piece (cloud->subject->outfit, part - model->parts);

      if (piece == SM_PIECE_OFF || (piece != SM_PIECE_BODY && ! with_gear))
        continue;

      for (gint v = part->first_vertex; v < part->first_vertex + part->n_vertices; v++)
        {
          SmVector point = pose->positions[v];

          if (cloud->shown[v] && isfinite (point.x + point.y + point.z))
            g_array_append_val (cloud->points, point);
        }
    }
}

static void
include_view (SmBox *box, const Cloud *cloud, SmMatrix view, SmVector origin)
{
  for (guint i = 0; i < cloud->points->len; i++)
    sm_box_include (
        box, sm_matrix_apply (
                 &view, sm_vector_subtract (g_array_index (cloud->points, SmVector, i), origin)));
}

/* The model's own origin, unless the body is beside that or sunk in it. Above it, the body flies.
 */
static void
find_origin (gdouble origin[3], SmBox body)
{
  SmVector size = sm_box_size (body), middle = sm_vector_mix (body.low, body.high, 0.5f);
  gdouble  far = FAR_FROM_ORIGIN * sm_vector_largest (size);
  gboolean beside = hypot (middle.x, middle.z) > sm_vector_largest (size) / 2;

  origin[0] = beside ? middle.x : 0;
  origin[1] = body.low.y < -STANDING * size.y || body.low.y > far ? body.low.y : 0;
  origin[2] = beside ? middle.z : 0;
}

gboolean
sm_measure_body (SmMeasures *measures, JsonObject *recipe, const SmSubject *subject, GError **error)
{
  g_auto (Cloud) cloud = { 0 };
  SmBox          body = SM_BOX_EMPTY, seen = SM_BOX_EMPTY;
  gdouble        given = sm_json_number (recipe, "pixels-per-unit", 0);

  if (! cloud_init (&cloud, subject, error))
    return FALSE;

  sm_pose_evaluate (cloud.pose, subject->frames.model, NULL, 0);
  sm_pose_find_shown (cloud.pose, subject->frames.model, cloud.shown);
  gather_points (&cloud, cloud.pose, FALSE);
  include_view (&body, &cloud, SM_MATRIX_IDENTITY, (SmVector) { 0 });
  include_view (&seen, &cloud, sm_camera_rotation (0, sm_json_number (recipe, "pitch", 0)),
                (SmVector) { 0 });
  if (! isnormal (sm_box_size (seen).y))
    return sm_fail (
        error, SM_ERROR_INPUT,
        _ ("No body of “%s” shows at rest. Wear at least one of its parts, and not as gear."),
        subject->frames.model->name);

  find_origin (measures->origin, body);
  measures->scale = given > 0 ? given : sm_json_number (recipe, "height", 1) / sm_box_size (seen).y;

  return TRUE;
}

static gboolean
set_cell (SmMeasures *measures, SmBox seen, const SmRect *room, GError **error)
{
  gdouble scale = measures->scale;
  gdouble side = fmax (ceil (scale * fmax (-seen.low.x, seen.high.x)) + MARGIN,
                       MAX (-room->x, room->x + room->width));
  gdouble above = fmax (ceil (scale * seen.high.y) + MARGIN, -room->y);
  gdouble below = fmax (ceil (scale * -seen.low.y) + MARGIN, room->y + room->height);

  if (! (fmax (2 * side, above + below) <= SM_MAX_CELL_SIDE))
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The frames would be more than %d pixels wide or high. Lower the height, or "
                       "leave out a clip that moves far."),
                    SM_MAX_CELL_SIDE);

  measures->pivot[0] = side;
  measures->pivot[1] = above;
  measures->cell[0] = 2 * side;
  measures->cell[1] = above + below;

  return TRUE;
}

/* Widens @seen to hold a @scene, as it is arranged for a direction with this @yaw. */
static void
include_scene (SmBox                  *seen,
               Cloud                  *cloud,
               const SmScene          *scene,
               const SmMeasures       *measures,
               const SmRenderSettings *settings,
               gdouble                 yaw)
{
  SmVector origin = sm_measures_get_framing (measures).pivot;
  SmMatrix view = sm_camera_rotation (yaw, settings->pitch);
  SmRect   oval = scene->oval;

  gather_points (cloud, scene->pose, TRUE);
  include_view (seen, cloud, view, origin);
  for (guint i = 0; i < 3 * scene->smear->len; i++)
    sm_box_include (
        seen,
        sm_matrix_apply (
            &view, sm_vector_subtract (
                       g_array_index (scene->smear, SmSmearFace, i / 3).corners[i % 3], origin)));

  if (settings->shadow && oval.width == 0)
    include_view (seen, cloud, sm_camera_shadow (yaw, settings->pitch, 0), origin);
  sm_box_include (seen, (SmVector) { oval.x / measures->scale, -oval.y / measures->scale });
  sm_box_include (seen, (SmVector) { (oval.x + oval.width) / measures->scale,
                                     -(oval.y + oval.height) / measures->scale });
}

gboolean
sm_measure_cell (SmMeasures       *measures,
                 JsonObject       *recipe,
                 const SmSubject  *subject,
                 const SmRect     *room,
                 const SmProgress *progress,
                 GError          **error)
{
  SmRenderSettings    settings = sm_measures_get_settings (measures, recipe);
  g_autoptr (SmScene) scene = sm_scene_new (subject->frames.model, error);
  g_auto (Cloud)      cloud = { 0 };
  SmBox               seen = { 0 }; /* It always holds the pivot. */

  if (! scene || ! cloud_init (&cloud, subject, error))
    return FALSE;

  for (gint frame = 0; frame < subject->frames.count; frame++)
    {
      if (! sm_progress_step (progress, (gdouble) frame / subject->frames.count, error))
        return FALSE;

      for (gint direction = 0; direction < settings.directions; direction++)
        {
          gdouble yaw = sm_render_settings_yaw (&settings, direction);

          if (subject->arrange)
            subject->arrange (scene, frame, yaw, settings.pitch, subject->frames.data);
          else if (direction == 0)
            subject->frames.pose (frame, scene->pose, subject->frames.data);
          if (direction == 0)
            sm_pose_find_shown (scene->pose, subject->frames.model, cloud.shown);
          include_scene (&seen, &cloud, scene, measures, &settings, yaw);
        }
    }

  return set_cell (measures, seen, room, error);
}

SmRenderSettings
sm_measures_get_settings (const SmMeasures *measures, JsonObject *recipe)
{
  return (SmRenderSettings) {
    .width = measures->cell[0],
    .height = measures->cell[1],
    .directions = sm_json_int (recipe, "directions", 1),
    .yaw = sm_json_number (recipe, "yaw", 0),
    .pitch = sm_json_number (recipe, "pitch", 0),
    .supersample = SUPERSAMPLE,
    .pivot = SM_PIVOT_FEET,
    .normals = TRUE,
    .shadow = ! g_str_equal (sm_json_string (recipe, "shadow"), "none"),
    .style = g_str_equal (sm_json_string (recipe, "style"), "plain") ? SM_RENDER_STYLE_PLAIN
                                                                     : SM_RENDER_STYLE_PIXEL_ART,
  };
}

SmFraming
sm_measures_get_framing (const SmMeasures *measures)
{
  return (SmFraming) { .pivot = { measures->origin[0], measures->origin[1], measures->origin[2] },
                       .x = measures->pivot[0],
                       .y = measures->pivot[1],
                       .scale = measures->scale,
                       .reach = DEPTH_REACH / measures->scale };
}
