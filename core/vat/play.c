/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/vat/play.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"

#define FIELD(name) G_STRUCT_OFFSET (SmPlayOptions, name)

static const SmChoice modes[] = {
  { "loop", N_ ("Loop") },
  { "ping-pong", N_ ("Ping-pong") },
  { "scrub", N_ ("Scrub") },
  { NULL },
};

const SmOption sm_play_options[] = {
  { "vat", N_ ("_Baked set"),
    N_ ("Any file of a baked animation: its mesh, its texture or its JSON file"), SM_OPTION_FILE,
    FIELD (vat) },
  { "clip", N_ ("Cl_ip"), N_ ("The animation to play; the whole texture if empty"),
    SM_OPTION_STRING, FIELD (clip) },
  { "start", N_ ("Start frame"), N_ ("The first frame played, counted from 0 within the clip"),
    SM_OPTION_INT, FIELD (start), .maximum = SM_VAT_MAX_SIDE - 1 },
  { "end", N_ ("End frame"), N_ ("The last frame played; 0 for the clip’s last"), SM_OPTION_INT,
    FIELD (end), .maximum = SM_VAT_MAX_SIDE - 1 },
  { "mode", N_ ("Play mode"), N_ ("Play in a loop, play to and fro, or hold one position"),
    SM_OPTION_CHOICE, FIELD (mode), modes },
  { "speed", N_ ("Speed"), N_ ("Multiplies the clip’s frame rate"), SM_OPTION_DOUBLE, FIELD (speed),
    .minimum = -100, .maximum = 100, .initial = 1 },
  { "scrub", N_ ("Position"),
    N_ ("The moment that the mode Scrub shows: 0 is the start frame, and 1 is the end frame"),
    SM_OPTION_DOUBLE, FIELD (scrub), .maximum = 1 },
  { "scale", N_ ("Motion scal_e"), N_ ("Multiplies how far the vertices move"), SM_OPTION_DOUBLE,
    FIELD (scale), .minimum = -1000, .maximum = 1000, .initial = 1 },
  { NULL },
};

void
sm_playback_pose (const SmPlayback *playback, SmFrameBlend frames, SmPose *pose)
{
  frames.from += playback->first;
  frames.to += playback->first;
  sm_vat_decode (playback->vat, frames, playback->scale, pose);
}

static void
pose_stored (gint frame, SmPose *pose, gconstpointer data)
{
  sm_playback_pose (data, (SmFrameBlend) { frame, frame }, pose);
}

static gboolean
joins (gint from, gint to, gconstpointer data)
{
  const SmPlayback *playback = data;

  return sm_vat_layout_joins (playback->vat->layout, playback->first + from, playback->first + to);
}

static void
pose_in_range (gint frame, SmPose *pose, gconstpointer data)
{
  pose_stored (((const SmPlayback *) data)->clock.start + frame, pose, data);
}

static void
pose_played (gint frame, SmPose *pose, gconstpointer data)
{
  const SmPlayback *playback = data;

  sm_playback_pose (playback, sm_clock_blend (&playback->clock, frame * playback->clock.speed),
                    pose);
}

static const SmClip *
find_clip (const SmVatLayout *layout, const gchar *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < layout->clips->len; i++)
    {
      const SmClip *clip = sm_vat_layout_clip (layout, i);

      if (g_str_equal (clip->name, name))
        return clip;

      g_string_append_printf (names, "%s%s", i ? ", " : "", clip->name);
    }

  if (layout->clips->len > 0)
    sm_fail (error, SM_ERROR_INPUT, _ ("The texture has no clip “%s”. Its clips are: %s."), name,
             names->str);
  else
    sm_fail (error, SM_ERROR_INPUT,
             _ ("The texture has no clip “%s”, nor any other. Give start and end frames instead."),
             name);

  return NULL;
}

static gdouble
rate_at (const SmVatLayout *layout, gint frame)
{
  for (guint i = 0; i < layout->clips->len; i++)
    {
      const SmClip *clip = sm_vat_layout_clip (layout, i);

      if (sm_clip_holds (clip, 0, frame))
        return clip->fps;
    }

  return SM_CLOCK_DEFAULT_FPS;
}

/* Whether the frames are a looping clip that leaves its first pose and ends on it. Other tools'
 * cycles often stop a frame short. */
static gboolean
is_cycle (const SmVat *vat, gint first, gint last)
{
  const SmVatLayout *layout = vat->layout;
  gboolean           loops = FALSE;

  for (guint i = 0; i < layout->clips->len; i++)
    {
      const SmClip *clip = sm_vat_layout_clip (layout, i);

      loops |= clip->loop && clip->first_cells[0] == first && sm_clip_last_cell (clip, 0) == last;
    }

  if (! loops || ! sm_vat_frames_match (vat, first, last))
    return FALSE;

  for (gint frame = first + 1; frame < last; frame++)
    if (! sm_vat_frames_match (vat, first, frame))
      return TRUE;

  return FALSE;
}

SmPlayback *
sm_playback_new (SmVat *vat, const SmPlayOptions *options, GError **error)
{
  SmClip        whole = { .fps = rate_at (vat->layout, options->start),
                          .frame_count = vat->layout->n_frames };
  const SmClip *clip = *options->clip ? find_clip (vat->layout, options->clip, error) : &whole;
  SmPlayback   *playback;
  gint          last;

  if (! clip)
    return NULL;

  last = options->end > 0 ? options->end : clip->frame_count - 1;
  if (options->start > last || last >= clip->frame_count)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("Frames %d to %d cannot be played. Choose a start and an end from 0 to %d, in "
                  "that order."),
               options->start, last, clip->frame_count - 1);
      return NULL;
    }

  playback = g_new (SmPlayback, 1);
  *playback = (SmPlayback) {
    .vat = sm_vat_ref (vat),
    .clock = { clip->frame_count, clip->fps, options->mode, options->speed, options->scrub,
               options->start, options->end },
    .first = clip->first_cells[0],
    .scale = options->scale,
    .stored = { vat->model, clip->frame_count, clip->fps, pose_stored, playback, joins },
    .fitted = { vat->model, last - options->start + 1, clip->fps, pose_in_range, playback },
  };

  if (options->mode == SM_PLAY_LOOP &&
      is_cycle (vat, clip->first_cells[0] + options->start, clip->first_cells[0] + last))
    playback->clock.end = last - 1;

  return playback;
}

void
sm_playback_free (SmPlayback *playback)
{
  sm_vat_unref (playback->vat);
  g_free (playback);
}

gboolean
sm_playback_get_frames (const SmPlayback *playback, SmFrames *frames, GError **error)
{
  const SmClock *clock = &playback->clock;
  gint           period = sm_clock_period (clock);

  /* The allowance keeps a speed such as 0.1 from gaining a frame by rounding. */
  gdouble count = period == 1 || clock->speed == 0 ? 1 : ceil (period / fabs (clock->speed) - 1e-6);

  if (count > SM_MODEL_MAX_FRAMES)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("At speed %g the map would have more than %d frames. Raise the speed."),
                    clock->speed, SM_MODEL_MAX_FRAMES);

  *frames = (SmFrames) { playback->vat->model, (gint) count, clock->fps, pose_played, playback };

  return TRUE;
}
