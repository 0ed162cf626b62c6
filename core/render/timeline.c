/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/timeline.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/render/suggest.h"

#define STILL_FPS       30
#define MAX_FPS         1000 /* what a record takes */
#define MAX_CLIP_FRAMES 1024

#define FIELD(name) G_STRUCT_OFFSET (SmTimelineOptions, name)

const SmOption sm_timeline_options[] = {
  { "model", N_ ("Mod_el"),
    N_ ("A glTF, GLB, VRM, FBX or Collada file, or one of a run of numbered OBJ files"),
    SM_OPTION_FILE, FIELD (model) },
  { "clip", N_ ("Cl_ip"), N_ ("The animation to render; the first if empty"), SM_OPTION_STRING,
    FIELD (clip) },
  { "fps", N_ ("Frames per second"), N_ ("How often the clip is sampled; 0 for its own rate"),
    SM_OPTION_DOUBLE, FIELD (fps), .maximum = 240, .unset = N_ ("As saved") },
  { "frame-count", N_ ("Number of frames"),
    N_ ("How many frames from the clip’s start; 0 for the whole clip"), SM_OPTION_INT,
    FIELD (frame_count), .maximum = SM_MODEL_MAX_FRAMES, .unset = N_ ("All") },
  { "clips", N_ ("Cl_ips"), N_ ("The animations to render on one sheet, in this order"),
    SM_OPTION_STRINGS, FIELD (clips) },
  { "play-once", N_ ("Play once"),
    N_ ("Clips that do not loop, whatever their names and endings suggest"), SM_OPTION_STRINGS,
    FIELD (play_once) },
  { "combine-clips", N_ ("Play the clips together"),
    N_ ("Make one animation of them, for a file that holds a clip for each object"),
    SM_OPTION_BOOLEAN, FIELD (combine_clips) },
  { "clip-frames", N_ ("_Frames per clip"),
    N_ ("Sample each clip evenly at this many frames, keeping its length in time; 0 for every "
        "frame"),
    SM_OPTION_INT, FIELD (clip_frames), .maximum = MAX_CLIP_FRAMES, .unset = N_ ("All") },
  { "animations", N_ ("Clips from"),
    N_ ("A file or folder of further clips, for the same skeleton or for any humanoid"),
    SM_OPTION_FILE_OR_FOLDER, FIELD (animations), .optional = TRUE },
  { "in-place", N_ ("Run on the spot"),
    N_ ("Take out each clip’s travel over the ground, and keep its bob and sway"),
    SM_OPTION_BOOLEAN, FIELD (in_place) },
  { "loop", N_ ("Loop"), N_ ("Clips that loop, whatever their names and endings suggest"),
    SM_OPTION_STRINGS, FIELD (loop) },
  { NULL },
};

static const SmChoice fits[] = { { "clip", N_ ("Chosen clips") },
                                 { "all-clips", N_ ("All clips") },
                                 { NULL } };

const SmOption sm_fit_option[] = {
  { "fit", N_ ("Fit to"),
    N_ ("Choose All clips to get the same size and position whichever clips you render"),
    SM_OPTION_CHOICE, 0, fits },
  { NULL },
};

/* Evenly spaced moments of one motion. */
typedef struct
{
  const SmMotion *motion; /* NULL for a model that stands still */
  gdouble         rate;   /* frames in a second of the motion */
  gint            period; /* frames after which it starts again */
  gint            count;
} Sampling;

/* Samplings end to end. */
typedef struct
{
  const SmModel *model;
  GArray        *samplings;
} Reel;

struct _SmTimeline
{
  SmModel   *model;
  GPtrArray *motions;      /* the model's that were chosen */
  GPtrArray *made_motions; /* combined, or held in place */
  GArray    *clips;        /* of SmClip */
  Reel       rendered;
  Reel       fitted;
  SmSubject  subject;
};

/* What sm_timeline_new() works with. */
typedef struct
{
  SmTimeline              *timeline;
  const SmTimelineOptions *options;
  const GPtrArray         *play_once; /* of SmMotion */
  const GPtrArray         *loop;
  SmReport                *report;
} Builder;

static void
pose_reel (gint frame, SmPose *pose, gconstpointer data)
{
  const Reel     *reel = data;
  const Sampling *sampling = &g_array_index (reel->samplings, Sampling, 0);

  for (; frame >= sampling->count; sampling++)
    frame -= sampling->count;

  sm_pose_evaluate (pose, reel->model, sampling->motion, frame % sampling->period / sampling->rate);
}

static SmFrames
get_frames (const Reel *reel, gdouble fps)
{
  SmFrames frames = { .model = reel->model, .fps = fps, .pose = pose_reel, .data = reel };

  for (guint i = 0; i < reel->samplings->len; i++)
    frames.count += g_array_index (reel->samplings, Sampling, i).count;

  return frames;
}

static GPtrArray *
choose_motions (const SmModel *model, const SmTimelineOptions *options, GError **error)
{
  g_autoptr (GPtrArray) motions = sm_model_find_motions (model, options->clips, error);
  const gchar          *name = options->clip ? options->clip : "";
  const SmMotion       *only;

  if (! motions || motions->len > 0 || model->n_motions == 0)
    return g_steal_pointer (&motions);

  only = sm_model_find_motion (model, name, error);
  if (! only)
    return NULL;

  for (const SmMotion *motion = model->motions; motion < model->motions + model->n_motions;
       motion++)
    if (motion == only || (options->combine_clips && ! *name))
      g_ptr_array_add (motions, (gpointer) motion);

  return g_steal_pointer (&motions);
}

/* One motion of the @count @sources, as the options have it played. */
static const SmMotion *
prepare_motion (const Builder *builder, const SmMotion *const *sources, gint count, GError **error)
{
  SmTimeline          *timeline = builder->timeline;
  g_autofree gboolean *drawn = NULL;
  SmMotion            *motion;

  if (count == 1 && ! builder->options->in_place)
    return sources[0];

  motion = sm_motion_combine (sources, count);
  g_ptr_array_add (timeline->made_motions, motion);
  if (! builder->options->in_place)
    return motion;

  drawn = g_new (gboolean, timeline->model->n_parts);
  for (gint i = 0; i < timeline->model->n_parts; i++)
    drawn[i] = sm_outfit_get_piece (timeline->subject.outfit, i) != SM_PIECE_OFF;

  return sm_motion_hold_in_place (motion, timeline->model, drawn, error) ? motion : NULL;
}

static gboolean
lists_any (const GPtrArray *list, const SmMotion *const *motions, gint count)
{
  for (gint i = 0; i < count; i++)
    if (g_ptr_array_find ((GPtrArray *) list, motions[i], NULL))
      return TRUE;

  return FALSE;
}

/* A loop's frames divide its period, so that the step from the last to the first is like any
 * other. A clip that plays once shows both of its ends. */
static void
sample_evenly (Sampling *sampling, SmClip *played, SmMotionEnding ending, gint count, gdouble fps)
{
  const SmMotion *motion = sampling->motion;
  gdouble         length =
      motion->duration + (played->loop && ending == SM_ENDING_LEADS_BACK) / motion->fps;
  gint steps = played->loop ? count : MAX (count - 1, 1);

  sampling->period = count;
  sampling->rate = length > 0 ? steps / length : motion->fps;
  played->fps = motion->untimed ? count * fps / sm_motion_count_frames (motion, fps)
                : length > 0    ? MIN (count / length, MAX_FPS)
                                : motion->fps;
}

static Sampling
sample_all (const SmMotion *motion, gdouble fps)
{
  gint count = sm_motion_count_frames (motion, fps);

  return (Sampling) {
    .motion = motion, .rate = motion->untimed ? motion->fps : fps, .period = count, .count = count
  };
}

/* A cycle ends on its first pose, and a sprite that showed both would stutter. Frames that are
 * asked for by number are all given. */
static gboolean
drop_repeated_frame (const Builder *builder, Sampling *sampling, GError **error)
{
  gint     asked = builder->options->frame_count;
  gboolean repeats;

  if (sampling->period <= 2 || sampling->motion->untimed ||
      (asked > 0 && asked <= sampling->period))
    return TRUE;
  if (! sm_motion_check_return (builder->timeline->model, sampling->motion,
                                (sampling->period - 1) / sampling->rate, &repeats, error))
    return FALSE;

  sampling->period -= repeats;
  if (repeats)
    sm_report_note (builder->report,
                    _ ("The clip is a cycle: its last frame repeats its first and is left out."));

  return TRUE;
}

static gboolean
sample_at_rate (const Builder *builder, Sampling *sampling, gboolean loop, GError **error)
{
  if (sampling->period > SM_MODEL_MAX_FRAMES)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("The clip “%s” has more frames than the limit of %d. "
                       "Lower the frame rate or shorten the clip."),
                    sampling->motion->name, SM_MODEL_MAX_FRAMES);

  return ! loop || drop_repeated_frame (builder, sampling, error);
}

static void
count_frames (const Builder *builder, Sampling *sampling)
{
  gint asked = builder->options->frame_count;

  sampling->count = asked > 0 ? asked : sampling->period;
  if (asked > sampling->period)
    sm_report_note (builder->report,
                    _ ("The clip is shorter than the frames asked for, and starts again."));
}

static void
append (SmTimeline *timeline, Sampling sampling, SmClip played)
{
  played.first_cells[0] = get_frames (&timeline->rendered, 0).count;
  played.frame_count = sampling.count;
  g_array_append_val (timeline->clips, played);
  g_array_append_val (timeline->rendered.samplings, sampling);

  /* Fewer frames keep the framing of the whole clip. */
  sampling.count = sampling.period;
  g_array_append_val (timeline->fitted.samplings, sampling);
}

static gdouble
choose_fps (const SmTimelineOptions *options, const SmMotion *motion)
{
  return options->fps > 0 ? options->fps : motion ? motion->fps : STILL_FPS;
}

static gboolean
add_clip (const Builder *builder, const SmMotion *const *sources, gint count, GError **error)
{
  const SmMotion *motion = prepare_motion (builder, sources, count, error);
  SmMotionEnding  ending;
  SmClip          played;
  Sampling        sampling;

  if (! motion || ! sm_motion_find_ending (motion, builder->timeline->model, &ending, error))
    return FALSE;

  played = (SmClip) {
    .name = motion->name,
    .fps = choose_fps (builder->options, motion),
    .loop = ! lists_any (builder->play_once, sources, count) &&
            (lists_any (builder->loop, sources, count) || sm_suggest_loop (motion->name, ending)),
  };
  sampling = sample_all (motion, played.fps);

  if (builder->options->clip_frames > 0)
    sample_evenly (&sampling, &played, ending, builder->options->clip_frames, played.fps);
  else if (! sample_at_rate (builder, &sampling, played.loop, error))
    return FALSE;

  count_frames (builder, &sampling);
  sm_report_note (builder->report, _ ("Clip “%s” at %g frames a second."), motion->name,
                  played.fps);
  append (builder->timeline, sampling, played);

  return TRUE;
}

/* The framing then depends on no choice of clips, unless they are combined into a new one. */
static gboolean
fit_all_clips (const Builder *builder, GError **error)
{
  SmTimeline *timeline = builder->timeline;

  if (! builder->options->combine_clips && timeline->model->n_motions > 0)
    g_array_set_size (timeline->fitted.samplings, 0);

  for (gint i = 0; i < timeline->model->n_motions; i++)
    {
      const SmMotion *source = &timeline->model->motions[i];
      const SmMotion *motion = prepare_motion (builder, &source, 1, error);
      Sampling        sampling;

      if (! motion)
        return FALSE;

      sampling = sample_all (motion, builder->options->clip_frames > 0
                                         ? motion->fps
                                         : choose_fps (builder->options, motion));
      sampling.count = MIN (sampling.count, SM_MODEL_MAX_FRAMES);
      g_array_append_val (timeline->fitted.samplings, sampling);
    }

  return TRUE;
}

static gboolean
add_clips (const Builder *builder, const GPtrArray *chosen, SmFitTo fit, GError **error)
{
  const SmTimelineOptions *options = builder->options;
  guint                    at_once = options->combine_clips ? chosen->len : 1;

  if (chosen->len == 0)
    {
      sm_report_warn (builder->report, _ ("“%s” has no animation, and stands still."),
                      builder->timeline->model->name);
      append (builder->timeline,
              (Sampling) { .rate = 1, .period = 1, .count = MAX (options->frame_count, 1) },
              (SmClip) { .name = "", .fps = choose_fps (options, NULL) });
    }

  for (guint i = 0; i < chosen->len; i += at_once)
    if (! add_clip (builder, (const SmMotion *const *) chosen->pdata + i, at_once, error))
      return FALSE;

  return fit == SM_FIT_CLIP || fit_all_clips (builder, error);
}

SmTimeline *
sm_timeline_new (SmModel                 *model,
                 const SmOutfit          *outfit,
                 const SmTimelineOptions *options,
                 SmFitTo                  fit,
                 SmReport                *report,
                 GError                 **error)
{
  g_autoptr (SmTimeline) timeline = g_new (SmTimeline, 1);
  g_autoptr (GPtrArray)  chosen = choose_motions (model, options, error);
  g_autoptr (GPtrArray)  play_once =
      chosen ? sm_model_find_motions (model, options->play_once, error) : NULL;
  g_autoptr (GPtrArray) loop =
      play_once ? sm_model_find_motions (model, options->loop, error) : NULL;
  Builder builder = {
    .timeline = timeline,
    .options = options,
    .play_once = play_once,
    .loop = loop,
    .report = report,
  };
  SmSubject *subject = &timeline->subject;

  *timeline = (SmTimeline) {
    .model = sm_model_ref (model),
    .motions = chosen ? g_ptr_array_ref (chosen) : NULL,
    .made_motions = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_motion_free),
    .clips = g_array_new (FALSE, FALSE, sizeof (SmClip)),
    .rendered = { model, g_array_new (FALSE, FALSE, sizeof (Sampling)) },
    .fitted = { model, g_array_new (FALSE, FALSE, sizeof (Sampling)) },
    .subject.outfit = outfit,
  };
  if (! loop || ! add_clips (&builder, chosen, fit, error))
    return NULL;

  subject->clips = &g_array_index (timeline->clips, SmClip, 0);
  subject->n_clips = timeline->clips->len;
  subject->frames = get_frames (&timeline->rendered, subject->clips[0].fps);
  subject->fitted = get_frames (&timeline->fitted, subject->clips[0].fps);

  return g_steal_pointer (&timeline);
}

void
sm_timeline_free (SmTimeline *timeline)
{
  g_clear_pointer (&timeline->motions, g_ptr_array_unref);
  g_ptr_array_unref (timeline->made_motions);
  g_array_unref (timeline->clips);
  g_array_unref (timeline->rendered.samplings);
  g_array_unref (timeline->fitted.samplings);
  sm_model_unref (timeline->model);
  g_free (timeline);
}

const SmSubject *
sm_timeline_get_subject (const SmTimeline *timeline)
{
  return &timeline->subject;
}

const GPtrArray *
sm_timeline_get_motions (const SmTimeline *timeline)
{
  return timeline->motions;
}
