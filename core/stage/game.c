/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Places sockets and boxes in each frame, by the same scene that is drawn. */

#include "core/stage/game.h"

#include "core/base/error.h"
#include "core/stage/anchor.h"
#include "core/stage/measure.h"

/* Steps from one frame to the next. A blade that turns half a circle in them strays from its arc by
 * less than 1% of its length. */
#define SWEEP_STEPS 12

/* In pixels. What is level with the trunk, as a hat is, counts as in front. */
#define LEVEL 0.5

typedef struct
{
  const SmStage   *stage;
  SmGameData      *data;
  SmRenderSettings settings;
  SmFraming        framing;

  /* For each socket or box. One that is on gear that is off has no piece, or no points. */
  GArray    *anchors;
  GPtrArray *points;

  SmScene *scene;
  SmPose  *between;
  guint8  *shown;
} Survey;

static void
survey_clear (Survey *survey)
{
  g_clear_pointer (&survey->data, sm_game_data_free);
  g_array_unref (survey->anchors);
  g_ptr_array_unref (survey->points);
  g_clear_pointer (&survey->scene, sm_scene_free);
  g_clear_pointer (&survey->between, sm_pose_free);
  g_free (survey->shown);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Survey, survey_clear)

/* Tells a @fitting of its @piece, and returns whether it is to be placed. */
static gboolean
join_piece (SmFitting *fitting, const SmOutfit *outfit, gint piece, gboolean all_gear)
{
  fitting->gear = g_strdup (outfit->names[piece]);

  return all_gear || ! outfit->hidden[piece];
}

static gboolean
find_places (Survey *survey, gboolean all_gear, GError **error)
{
  const SmStage *stage = survey->stage;
  JsonObject    *recipe = stage->maker.blueprint->recipe;

  for (guint i = 0; i < survey->data->sockets->len; i++)
    {
      SmFitting *socket = sm_fitting_at (survey->data->sockets, i);
      SmAnchor   anchor;

      if (! sm_anchor_find (&anchor, stage,
                            sm_json_object (sm_json_object (recipe, "sockets"), socket->name),
                            socket->name, error))
        return FALSE;
      if (! join_piece (socket, stage->outfit, anchor.piece, all_gear))
        anchor.piece = SM_PIECE_OFF;
      g_array_append_val (survey->anchors, anchor);
    }

  for (guint i = 0; i < survey->data->boxes->len; i++)
    {
      SmFitting *box = sm_fitting_at (survey->data->boxes, i);
      gint       piece = SM_PIECE_BODY;
      GArray    *points =
          sm_box_find_points (stage, sm_json_object (sm_json_object (recipe, "boxes"), box->name),
                              box->name, &piece, error);

      if (! points)
        return FALSE;
      if (! join_piece (box, stage->outfit, piece, all_gear))
        g_array_set_size (points, 0);
      g_ptr_array_add (survey->points, points);
    }

  return TRUE;
}

static SmMatrix
get_view (const Survey *survey, gint direction, gdouble pitch)
{
  return sm_camera_rotation (sm_render_settings_yaw (&survey->settings, direction), pitch);
}

/* In pixels from the pivot, with y down and z toward the viewer. */
static SmVector
project (const Survey *survey, const SmMatrix *view, SmVector point)
{
  SmVector seen = sm_matrix_apply (view, sm_vector_subtract (point, survey->framing.pivot));
  gdouble  scale = survey->framing.scale;

  return (SmVector) { scale * seen.x, -scale * seen.y, scale * seen.z };
}

/* Judged against the nearest bone of the trunk, since a body may lean or lie. */
static gboolean
is_in_front (const Survey *survey, gint direction, SmVector point)
{
  const gint *bones = sm_reel_get_skeleton (survey->stage->reel)->bones;
  SmMatrix    level = get_view (survey, direction, 0);
  SmVector    trunk = survey->framing.pivot;
  gfloat      least = INFINITY;

  for (SmBoneRole role = SM_BONE_HIPS; role <= SM_BONE_HEAD; role++)
    if (bones[role] != SM_NO_NODE)
      {
        SmVector joint = sm_matrix_column (&survey->scene->worlds[bones[role]], 3);
        gfloat   distance = sm_vector_length (sm_vector_subtract (joint, point));

        trunk = distance < least ? joint : trunk;
        least = MIN (least, distance);
      }

  return project (survey, &level, point).z >= project (survey, &level, trunk).z - LEVEL;
}

static SmSocket
place_socket (const Survey *survey, const SmAnchor *anchor, gint direction)
{
  const SmScene  *scene = survey->scene;
  const SmMatrix *world = &scene->worlds[anchor->node];
  SmMatrix        view = get_view (survey, direction, survey->settings.pitch);
  SmVector        flesh = sm_surface_point_blend (&anchor->surface, scene->pose->positions);
  SmVector        point = flesh, heading, seen;

  if (anchor->on_surface)
    {
      heading = sm_surface_point_blend (&anchor->surface, scene->pose->normals);
    }
  else
    {
      heading = sm_matrix_apply_to_step (world, anchor->heading);
      point = sm_vector_add_scaled (
          sm_matrix_apply (world, anchor->point),
          sm_vector_subtract (flesh, sm_surface_point_blend (&anchor->surface, scene->unshifted)),
          anchor->has_flesh);
    }

  point = sm_vector_add_scaled (point, sm_matrix_apply_to_step (world, anchor->offset), 1);
  seen = project (survey, &view, point);
  heading = sm_matrix_apply (&view, heading);

  return (SmSocket) { isfinite (seen.x + seen.y + heading.x + heading.y),
                      is_in_front (survey, direction, point), seen.x, seen.y,
                      atan2f (-heading.y, heading.x) * 180 / G_PI };
}

/* Grows the boxes of a @cell to hold their points in a @pose. */
static void
grow_boxes (const Survey *survey,
            const SmPose *pose,
            gint          cell,
            gint          direction,
            gboolean      swept_only)
{
  SmMatrix view = get_view (survey, direction, survey->settings.pitch);

  for (guint i = 0; i < survey->points->len; i++)
    {
      const GArray *points = survey->points->pdata[i];
      SmBox         seen = SM_BOX_EMPTY;
      SmRect        rect;

      if ((swept_only && ! sm_fitting_at (survey->data->boxes, i)->during) ||
          ! sm_game_data_wants_box (survey->data, cell, i))
        continue;

      for (guint j = 0; j < points->len; j++)
        {
          const SmSurfacePoint *point = &g_array_index (points, SmSurfacePoint, j);
          SmVector place = project (survey, &view, sm_surface_point_blend (point, pose->positions));

          if (survey->shown[point->vertices[0]] && isfinite (place.x + place.y))
            sm_box_include (&seen, place);
        }
      if (seen.low.x > seen.high.x)
        continue;

      rect = sm_rect_around (seen.low.x, seen.low.y, seen.high.x, seen.high.y);
      sm_rect_include (sm_game_data_box (survey->data, cell, i), &rect);
    }
}

static gboolean
has_swept_box (const SmGameData *data, gint cell)
{
  for (guint i = 0; i < data->boxes->len; i++)
    if (sm_fitting_at (data->boxes, i)->during && sm_game_data_wants_box (data, cell, i))
      return TRUE;

  return FALSE;
}

/* A box that waits for an event also covers its way since the frame before. */
static void
sweep (const Survey *survey, gint number, gint frame)
{
  const SmReel   *reel = survey->stage->reel;
  const SmClip   *clip = survey->stage->maker.record->clips->pdata[number];
  const SmPlayed *played = sm_reel_get_played (reel, number);
  gint            first = sm_reel_get_subject (reel)->clips[number].first_cells[0];
  gdouble         to = sm_reel_get_time (reel, first + frame);
  gdouble         from = frame > 0
                             ? sm_reel_get_time (reel, first + frame - 1)
                             : sm_reel_get_time (reel, first + clip->frame_count - 1) - played->length;

  for (gint step = 0; step < SWEEP_STEPS && (frame > 0 || clip->loop); step++)
    {
      gdouble time = from + (to - from) * step / SWEEP_STEPS;

      sm_pose_evaluate (survey->between, played->model, played->motion,
                        time < 0 ? time + played->length : time);
      sm_pose_find_shown (survey->between, played->model, survey->shown);
      for (gint direction = 0; direction < survey->settings.directions; direction++)
        grow_boxes (survey, survey->between, clip->first_cells[direction] + frame, direction, TRUE);
    }
}

static void
survey_frame (const Survey *survey, gint number, gint frame)
{
  const SmReel    *reel = survey->stage->reel;
  const SmSubject *subject = sm_reel_get_subject (reel);
  const SmClip    *clip = survey->stage->maker.record->clips->pdata[number];
  const SmPlayed  *played = sm_reel_get_played (reel, number);
  gint             index = subject->clips[number].first_cells[0] + frame;

  /* Arranging moves the nodes from there only where it steadies them. */
  sm_pose_place_nodes (played->model, played->motion, sm_reel_get_time (reel, index),
                       survey->scene->worlds);
  for (gint direction = 0; direction < survey->settings.directions; direction++)
    {
      gint cell = clip->first_cells[direction] + frame;

      subject->arrange (survey->scene, index, sm_render_settings_yaw (&survey->settings, direction),
                        survey->settings.pitch, subject->frames.data);
      if (direction == 0)
        sm_pose_find_shown (survey->scene->pose, played->model, survey->shown);

      grow_boxes (survey, survey->scene->pose, cell, direction, FALSE);
      for (guint i = 0; i < survey->anchors->len; i++)
        if (g_array_index (survey->anchors, SmAnchor, i).piece != SM_PIECE_OFF)
          *sm_game_data_socket (survey->data, cell, i) =
              place_socket (survey, &g_array_index (survey->anchors, SmAnchor, i), direction);
    }

  if (has_swept_box (survey->data, clip->first_cells[0] + frame))
    sweep (survey, number, frame);
}

SmGameData *
sm_stage_new_game_data (SmMaker             *maker,
                        const SmGameRequest *request,
                        const SmProgress    *progress,
                        GError             **error)
{
  const SmStage     *stage = (SmStage *) maker;
  const SmBlueprint *blueprint = maker->blueprint;
  const SmModel     *model = stage->assembly->model;
  const GPtrArray   *clips = maker->record->clips;
  g_auto (Survey)    survey = {
    stage,
    sm_game_data_new (blueprint->recipe, maker->record, error),
    sm_measures_get_settings (&blueprint->measures, blueprint->recipe),
    sm_measures_get_framing (&blueprint->measures),
    g_array_new (FALSE, FALSE, sizeof (SmAnchor)),
    g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
  };

  survey.scene = survey.data ? sm_scene_new (model, error) : NULL;
  survey.between = survey.scene ? sm_pose_new (model, error) : NULL;
  survey.shown = survey.between ? sm_try_alloc (model->n_vertices, 1, error) : NULL;
  if (! survey.shown || ! find_places (&survey, request->all_gear, error))
    return NULL;

  for (guint i = 0; i < clips->len && survey.anchors->len + survey.points->len > 0; i++)
    {
      const SmClip *clip = clips->pdata[i];

      if (request->clip && ! g_str_equal (clip->name, request->clip->name))
        continue;
      if (! sm_progress_step (progress, (gdouble) i / clips->len, error) ||
          ! sm_reel_prepare (stage->reel, i, error))
        return NULL;

      for (gint frame = 0; frame < clip->frame_count; frame++)
        survey_frame (&survey, i, frame);
    }

  return g_steal_pointer (&survey.data);
}
