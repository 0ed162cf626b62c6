/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/reel.h"

#include <glib/gi18n-lib.h>

#include "core/model/motion.h"
#include "core/base/error.h"
#include "core/stage/measure.h"
#include "core/stage/oval.h"
#include "core/stage/smear.h"
#include "core/stage/steady-parts.h"

#define STILL_FPS 10
#define MIN_FPS   0.01 /* what a record takes */
#define MAX_FPS   1000

/* What one clip plays. */
typedef struct
{
  JsonObject     *wanted;
  const SmMotion *source; /* NULL for the rest pose */
  SmPlayed        played;

  /* Once the clip is prepared, and where it needs them */
  gboolean       prepared;
  SmMotion      *motion;
  SmSteadyParts *steady;
  SmSmear       *smear;
} Take;

typedef struct
{
  gint    clip;
  gdouble time;
} Moment;

struct SmReel
{
  JsonObject       *recipe;
  const SmMeasures *measures;
  SmSkeleton       *skeleton;
  SmFootprint       footprint;
  GArray           *clips;   /* of SmClip */
  GArray           *takes;   /* for each clip */
  GArray           *moments; /* for each frame */
  SmSubject         subject;
  GMutex            preparing;
};

SmMotion *
sm_recipe_make_motion (JsonObject     *recipe,
                       const SmModel  *model,
                       const SmOutfit *outfit,
                       const SmMotion *source,
                       GError        **error)
{
  SmMotion            *motion = sm_motion_combine (&source, 1);
  g_autofree gboolean *in_body = g_new (gboolean, model->n_parts);

  /* The body alone tells the travel, so that no change of gear moves it. */
  for (gint i = 0; i < model->n_parts; i++)
    in_body[i] = sm_outfit_get_piece (outfit, i) == SM_PIECE_BODY;
  if (sm_json_boolean (recipe, "in-place", TRUE) &&
      ! sm_motion_hold_in_place (motion, model, in_body, error))
    g_clear_pointer (&motion, sm_motion_free);

  return motion;
}

static void
clear_take (gpointer data)
{
  Take *take = data;

  g_clear_pointer (&take->smear, sm_smear_free);
  g_clear_pointer (&take->steady, sm_steady_parts_free);
  g_clear_pointer (&take->motion, sm_motion_free);
}

static gboolean
prepare_take (const SmReel *reel, const SmClip *clip, Take *take, GError **error)
{
  const gchar        *smeared = sm_json_string (take->wanted, "smear");
  SmPlayed           *played = &take->played;
  g_autofree gdouble *times = g_new (gdouble, clip->frame_count);

  played->scale = reel->measures->scale;
  played->origin = sm_measures_get_framing (reel->measures).pivot;
  if (take->source)
    {
      played->motion = take->motion =
          sm_recipe_make_motion (reel->recipe, played->model, played->outfit, take->source, error);
      if (! take->motion)
        return FALSE;
    }

  if (sm_json_boolean (reel->recipe, "steady", FALSE))
    {
      take->steady = sm_steady_parts_new (played, reel->skeleton, error);
      if (! take->steady)
        return FALSE;
    }

  for (gint i = 0; i < clip->frame_count; i++)
    times[i] = sm_reel_get_time (reel, clip->first_cells[0] + i);
  if (*smeared)
    take->smear = sm_smear_new (played, smeared, clip, times, error);

  return take->smear || ! *smeared;
}

gboolean
sm_reel_prepare (SmReel *reel, gint clip, GError **error)
{
  Take    *take = &g_array_index (reel->takes, Take, clip);
  gboolean ready;

  g_mutex_lock (&reel->preparing);
  ready = take->prepared || prepare_take (reel, &reel->subject.clips[clip], take, error);
  if (! ready)
    clear_take (take);
  take->prepared = ready;
  g_mutex_unlock (&reel->preparing);

  return ready;
}

static void
pose_frame (gint frame, SmPose *pose, gconstpointer data)
{
  const SmReel *reel = data;
  const Moment *moment = &g_array_index (reel->moments, Moment, frame);

  sm_pose_evaluate (pose, reel->subject.frames.model,
                    g_array_index (reel->takes, Take, moment->clip).motion, moment->time);
}

static void
arrange_scene (SmScene *scene, gint frame, gdouble yaw, gdouble pitch, gconstpointer data)
{
  const SmReel *reel = data;
  const Moment *moment = &g_array_index (reel->moments, Moment, frame);
  const Take   *take = &g_array_index (reel->takes, Take, moment->clip);
  SmMatrix      view = sm_camera_rotation (yaw, pitch);

  if (scene->frame != frame)
    {
      if (take->steady)
        sm_steady_parts_pose (take->steady, moment->time, scene);
      else
        pose_frame (frame, scene->pose, reel);
      memcpy (scene->unshifted, scene->pose->positions,
              scene->pose->n_vertices * sizeof (SmVector));
      scene->frame = frame;
    }

  g_array_set_size (scene->smear, 0);
  if (take->steady)
    sm_steady_parts_snap (take->steady, &view, scene);
  if (take->smear)
    sm_smear_add (take->smear, frame - reel->subject.clips[moment->clip].first_cells[0], &view,
                  scene);
  if (g_str_equal (sm_json_string (reel->recipe, "shadow"), "oval"))
    sm_oval_place (&reel->footprint, &take->played, yaw, pitch, scene);
}

static gboolean
check_count (const gchar *name, JsonObject *clip, const gchar *key, GError **error)
{
  JsonArray *list = sm_json_array (clip, key);
  gint       frames = sm_json_int (clip, "frames", 1);

  return ! list || (gint) sm_json_length (list) == frames ||
         sm_fail (
             error, SM_ERROR_INPUT,
             _ ("The clip “%s” has “frames” %d, but its “%s” lists %u. Give one for each frame."),
             name, frames, key, sm_json_length (list));
}

gboolean
sm_clip_check_timing (const gchar *name, JsonObject *clip, GError **error)
{
  return check_count (name, clip, "poses", error) && check_count (name, clip, "durations", error);
}

static gboolean
check_smear (const gchar *name, JsonObject *clip, const SmModel *model, GError **error)
{
  const gchar          *smeared = sm_json_string (clip, "smear");
  g_autoptr (GPtrArray) meshes = *smeared ? sm_model_list_mesh_nodes (model) : NULL;
  g_autofree gchar     *key = g_strdup_printf ("clips/%s/smear", name);

  return ! meshes || g_ptr_array_find_with_equal_func (meshes, smeared, g_str_equal, NULL) ||
         sm_recipe_fail_name (key, smeared, meshes, error);
}

static void
set_rate (SmClip *clip, JsonObject *wanted, gdouble length)
{
  JsonArray       *given = sm_json_array (wanted, "durations");
  g_autofree gint *durations = g_new (gint, clip->frame_count);

  clip->fps = length > 0 ? clip->frame_count / length : STILL_FPS;
  for (gint i = 0; i < clip->frame_count; i++)
    durations[i] = sm_json_int_at (given, i, 1);
  if (given)
    sm_clip_set_durations (clip, durations);

  clip->fps *= sm_json_number (wanted, "speed", 1);
  clip->fps = CLAMP (clip->fps, MIN_FPS, MAX_FPS);
}

/* Unless poses are given, a loop's frames divide its length, so that the step from the last to the
 * first is like any other, and a clip that plays once shows both of its ends. */
static void
add_clip (SmReel         *reel,
          const gchar    *name,
          JsonObject     *wanted,
          const SmMotion *source,
          gdouble         length)
{
  JsonArray *poses = sm_json_array (wanted, "poses");
  SmClip     clip = { .name = name,
                      .loop = sm_json_boolean (wanted, "loop", FALSE),
                      .frame_count = sm_json_int (wanted, "frames", 1),
                      .first_cells = { reel->moments->len } };
  gint       steps = clip.loop ? clip.frame_count : MAX (clip.frame_count - 1, 1);
  Take       take = { wanted,
                      source,
                      { reel->subject.frames.model, reel->subject.outfit, .length = length,
                        .loop = clip.loop, .size = reel->footprint.size } };

  for (gint i = 0; i < clip.frame_count; i++)
    {
      Moment moment = { reel->clips->len,
                        poses ? length * sm_json_as_number (sm_json_element (poses, i))
                              : length * i / steps };

      g_array_append_val (reel->moments, moment);
    }

  set_rate (&clip, wanted, length);
  g_array_append_val (reel->takes, take);
  g_array_append_val (reel->clips, clip);
}

static gboolean
study_body (SmReel *reel, GError **error)
{
  const SmModel    *model = reel->subject.frames.model;
  const SmSkeleton *skeleton = reel->skeleton = sm_skeleton_new (model, error);

  if (! skeleton)
    return FALSE;

  reel->footprint = sm_footprint_measure (model, reel->subject.outfit, skeleton->rest);
  reel->subject.body_size = reel->footprint.size;

  return TRUE;
}

static gboolean
add_clips (SmReel *reel, const SmBlueprint *blueprint, const SmAssembly *assembly, GError **error)
{
  JsonObject           *clips = sm_json_object (blueprint->recipe, "clips");
  JsonArray            *order = sm_json_array (blueprint->recipe, "order");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);

  for (guint i = 0; i < sm_json_length (order); i++)
    {
      const gchar   *name = sm_json_string_at (order, i);
      JsonObject    *clip = sm_json_object (clips, name);
      const SmOffer *offer;

      if (! clip)
        return sm_recipe_fail_name ("order", name, names, error);
      if (! sm_assembly_find_offer (assembly, name, clip, &offer, error) ||
          ! sm_clip_check_timing (name, clip, error) ||
          ! check_smear (name, clip, assembly->model, error))
        return FALSE;

      add_clip (reel, name, clip, sm_assembly_get_motion (assembly, offer),
                g_array_index (blueprint->lengths, gdouble, i));
    }

  return TRUE;
}

SmReel *
sm_reel_new (const SmBlueprint *blueprint,
             const SmAssembly  *assembly,
             const SmOutfit    *outfit,
             GError           **error)
{
  SmReel    *reel = g_new0 (SmReel, 1);
  SmSubject *subject = &reel->subject;

  reel->recipe = json_object_ref (blueprint->recipe);
  reel->clips = g_array_new (FALSE, FALSE, sizeof (SmClip));
  reel->takes = g_array_new (FALSE, FALSE, sizeof (Take));
  reel->moments = g_array_new (FALSE, FALSE, sizeof (Moment));
  g_mutex_init (&reel->preparing);
  g_array_set_clear_func (reel->takes, clear_take);
  reel->measures = &blueprint->measures;
  subject->frames.model = assembly->model;
  subject->outfit = outfit;
  subject->arrange = arrange_scene;
  if (! study_body (reel, error) || ! add_clips (reel, blueprint, assembly, error))
    {
      sm_reel_free (reel);
      return NULL;
    }

  subject->clips = &g_array_index (reel->clips, SmClip, 0);
  subject->n_clips = reel->clips->len;
  subject->frames = subject->fitted = (SmFrames) { .model = assembly->model,
                                                   .count = reel->moments->len,
                                                   .fps = subject->clips[0].fps,
                                                   .pose = pose_frame,
                                                   .data = reel };

  return reel;
}

void
sm_reel_free (SmReel *reel)
{
  for (guint i = 0; i < reel->clips->len; i++)
    g_free ((gint *) g_array_index (reel->clips, SmClip, i).durations);

  g_mutex_clear (&reel->preparing);
  g_clear_pointer (&reel->skeleton, sm_skeleton_free);
  g_array_unref (reel->moments);
  g_array_unref (reel->takes);
  g_array_unref (reel->clips);
  json_object_unref (reel->recipe);
  g_free (reel);
}

const SmSubject *
sm_reel_get_subject (const SmReel *reel)
{
  return &reel->subject;
}

gdouble
sm_reel_get_time (const SmReel *reel, gint frame)
{
  return g_array_index (reel->moments, Moment, frame).time;
}

const SmPlayed *
sm_reel_get_played (const SmReel *reel, gint clip)
{
  return &g_array_index (reel->takes, Take, clip).played;
}

const SmSkeleton *
sm_reel_get_skeleton (const SmReel *reel)
{
  return reel->skeleton;
}
