/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/reel.h"

#include "core/model/motion.h"

#define STILL_FPS 10
#define MIN_FPS   0.01 /* what a record takes */
#define MAX_FPS   1000

/* What one clip plays. */
typedef struct
{
  const SmMotion *source; /* NULL for the rest pose */
  SmMotion       *motion; /* as it is played; NULL until the clip is prepared */
} Take;

typedef struct
{
  gint    clip;
  gdouble time;
} Moment;

struct SmReel
{
  JsonObject *recipe;
  GArray     *clips;   /* of SmClip */
  GArray     *takes;   /* for each clip */
  GArray     *moments; /* for each frame */
  SmSubject   subject;
  GMutex      preparing;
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

gboolean
sm_reel_prepare (SmReel *reel, gint clip, GError **error)
{
  Take    *take = &g_array_index (reel->takes, Take, clip);
  gboolean ready;

  g_mutex_lock (&reel->preparing);
  if (take->source && ! take->motion)
    take->motion = sm_recipe_make_motion (reel->recipe, reel->subject.frames.model,
                                          reel->subject.outfit, take->source, error);
  ready = take->motion || ! take->source;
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

/* A loop's frames divide its length, so that the step from the last to the first is like any other.
 * A clip that plays once shows both of its ends. */
static void
add_clip (SmReel         *reel,
          const gchar    *name,
          JsonObject     *wanted,
          const SmMotion *source,
          gdouble         length)
{
  gint    count = sm_json_int (wanted, "frames", 1);
  gdouble fps = (length > 0 ? count / length : STILL_FPS) * sm_json_number (wanted, "speed", 1);
  SmClip  clip = { .name = name,
                   .fps = CLAMP (fps, MIN_FPS, MAX_FPS),
                   .loop = sm_json_boolean (wanted, "loop", FALSE),
                   .frame_count = count,
                   .first_cells = { reel->moments->len } };
  gint    steps = clip.loop ? count : MAX (count - 1, 1);

  for (gint i = 0; i < count; i++)
    g_array_append_vals (reel->moments, &(Moment) { reel->clips->len, length * i / steps }, 1);
  g_array_append_vals (reel->takes, &(Take) { source }, 1);
  g_array_append_val (reel->clips, clip);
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
      if (! sm_assembly_find_offer (assembly, name, clip, &offer, error))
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
  if (! add_clips (reel, blueprint, assembly, error))
    {
      sm_reel_free (reel);
      return NULL;
    }

  subject->outfit = outfit;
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
  for (guint i = 0; i < reel->takes->len; i++)
    g_clear_pointer (&g_array_index (reel->takes, Take, i).motion, sm_motion_free);

  g_mutex_clear (&reel->preparing);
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
