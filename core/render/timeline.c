/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/timeline.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/model/clip.h"

#define STILL_FPS 30

#define FIELD(name) G_STRUCT_OFFSET (SmTimelineOptions, name)

const SmOption sm_timeline_options[] = {
  { "model", N_ ("Mod_el"),
    N_ ("A glTF, GLB, FBX or Collada file, or one of a run of numbered OBJ files"), SM_OPTION_FILE,
    FIELD (model) },
  { "clip", N_ ("Cl_ip"), N_ ("The animation to render; the first if empty"), SM_OPTION_STRING,
    FIELD (clip) },
  { "fps", N_ ("Frames _a second"), N_ ("How often the clip is sampled; 0 for its own rate"),
    SM_OPTION_DOUBLE, FIELD (fps), .maximum = 240, .unset = N_ ("As saved") },
  { "frame-count", N_ ("Num_ber of frames"),
    N_ ("How many frames from the clip’s start; 0 for the whole clip"), SM_OPTION_INT,
    FIELD (frame_count), .maximum = SM_MODEL_MAX_FRAMES, .unset = N_ ("All") },
  { NULL },
};

static const SmChoice fits[] = { { "clip", N_ ("This clip") },
                                 { "all-clips", N_ ("All clips") },
                                 { NULL } };

const SmOption sm_fit_option[] = {
  { "fit", N_ ("Fit to"), N_ ("Fit to all clips to give each the same size and position"),
    SM_OPTION_CHOICE, 0, fits },
  { NULL },
};

static void
pose_in_clip (gint frame, SmPose *pose, gconstpointer data)
{
  const SmTimeline *timeline = data;

  sm_pose_evaluate (pose, timeline->model, timeline->clip,
                    timeline->clip ? sm_clip_frame_time (timeline->clip, frame % timeline->period,
                                                         timeline->subject.frames.fps)
                                   : 0);
}

static gdouble
fitted_fps (const SmTimeline *timeline, const SmClip *clip)
{
  return timeline->subject.fitted.fps > 0 ? timeline->subject.fitted.fps : clip->fps;
}

static gint
count_fitted (const SmTimeline *timeline, const SmClip *clip)
{
  return MIN (sm_clip_count_frames (clip, fitted_fps (timeline, clip)), SM_MODEL_MAX_FRAMES);
}

static void
pose_in_all_clips (gint frame, SmPose *pose, gconstpointer data)
{
  const SmTimeline *timeline = data;
  const SmClip     *clip = timeline->model->clips;

  for (; frame >= count_fitted (timeline, clip); clip++)
    frame -= count_fitted (timeline, clip);

  sm_pose_evaluate (pose, timeline->model, clip,
                    sm_clip_frame_time (clip, frame, fitted_fps (timeline, clip)));
}

/* A cycle ends on its first pose, and a sprite that showed both would stutter. */
static gboolean
drop_repeated_frame (SmTimeline *timeline, SmReport *report, GError **error)
{
  gdouble last =
      sm_clip_frame_time (timeline->clip, timeline->period - 1, timeline->subject.frames.fps);
  gboolean repeats;

  if (! sm_clip_check_return (timeline->model, timeline->clip, last, &repeats, error))
    return FALSE;

  if (repeats)
    {
      timeline->period--;
      sm_report_note (report,
                      _ ("The clip is a cycle: its last frame repeats its first and is left out."));
    }

  return TRUE;
}

static gboolean
choose_clip (SmTimeline              *timeline,
             const SmTimelineOptions *options,
             SmReport                *report,
             GError                 **error)
{
  const SmClip *clip = sm_model_find_clip (timeline->model, options->clip, error);

  if (! clip)
    return FALSE;

  timeline->clip = clip;
  timeline->subject.frames.fps = options->fps > 0 ? options->fps : clip->fps;
  timeline->period = sm_clip_count_frames (clip, timeline->subject.frames.fps);
  sm_report_note (report, _ ("Clip “%s” at %g frames a second."), clip->name,
                  timeline->subject.frames.fps);

  if (timeline->period > SM_MODEL_MAX_FRAMES)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The clip “%s” has more frames than the limit of %d. "
                       "Lower the frame rate or shorten the clip."),
                    clip->name, SM_MODEL_MAX_FRAMES);

  /* A run of files cannot repeat its first, so there is no telling. */
  timeline->played.looping = clip->untimed;
  if (! clip->untimed && ! sm_clip_check_return (timeline->model, clip, clip->duration,
                                                 &timeline->played.looping, error))
    return FALSE;

  /* Frames that are asked for by number are all given. */
  if (timeline->period > 2 && ! clip->untimed &&
      (options->frame_count == 0 || options->frame_count > timeline->period) &&
      ! drop_repeated_frame (timeline, report, error))
    return FALSE;

  if (options->frame_count > timeline->period)
    sm_report_note (report, _ ("The clip is shorter than the frames asked for, and starts again."));

  return TRUE;
}

SmTimeline *
sm_timeline_new (SmModel                 *model,
                 const SmTimelineOptions *options,
                 SmFit                    fit,
                 SmReport                *report,
                 GError                 **error)
{
  g_autoptr (SmTimeline) timeline = g_new0 (SmTimeline, 1);

  timeline->model = sm_model_ref (model);
  timeline->period = 1;
  timeline->subject.frames =
      (SmFrames) { model, 0, options->fps > 0 ? options->fps : STILL_FPS, pose_in_clip, timeline };

  if (! sm_model_require_uvs (model, report, error))
    return NULL;

  if (model->n_clips == 0 && options->frame_count == 0)
    {
      sm_fail (
          error, SM_ERROR_INPUT,
          _ ("“%s” has no animation. Export it with its clips, or ask for 1 frame to get a still."),
          model->name);
      return NULL;
    }

  if (model->n_clips == 0)
    sm_report_warn (report, _ ("“%s” has no animation, and stands still."), model->name);
  else if (! choose_clip (timeline, options, report, error))
    return NULL;

  timeline->subject.frames.count =
      options->frame_count > 0 ? options->frame_count : timeline->period;
  timeline->played.name = timeline->clip ? timeline->clip->name : "";
  timeline->played.count = timeline->subject.frames.count;
  timeline->played.fps = timeline->subject.frames.fps;
  timeline->subject.clips = &timeline->played;
  timeline->subject.n_clips = 1;
  timeline->subject.fitted = timeline->subject.frames;
  timeline->subject.fitted.count = timeline->period;

  if (fit == SM_FIT_ALL_CLIPS && timeline->clip)
    {
      timeline->subject.fitted.pose = pose_in_all_clips;
      timeline->subject.fitted.fps = options->fps;
      timeline->subject.fitted.count = 0;
      for (gint i = 0; i < model->n_clips; i++)
        timeline->subject.fitted.count += count_fitted (timeline, &model->clips[i]);
    }

  return g_steal_pointer (&timeline);
}

void
sm_timeline_free (SmTimeline *timeline)
{
  sm_model_unref (timeline->model);
  g_free (timeline);
}
