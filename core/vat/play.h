/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which moments of a vertex animation texture become frames. */

#pragma once

#include "core/base/option.h"
#include "core/vat/decode.h"

typedef struct
{
  GFile     *vat;
  gchar     *clip;  /* empty: the whole texture */
  gint       start; /* within the clip, from 0 */
  gint       end;
  SmPlayMode mode;
  gdouble    speed;
  gdouble    scrub;
  gdouble    scale;
} SmPlayOptions;

extern const SmOption sm_play_options[];

/* Never changes, so any thread may pose it. */
typedef struct
{
  SmVat   *vat;
  SmClock  clock; /* counts within the clip */
  gint     first; /* the clip's first frame in the texture */
  gfloat   scale;
  SmFrames stored; /* the clip's frames as the texture has them */
  SmFrames fitted; /* those of the range played: what the framing must hold */
} SmPlayback;

SmPlayback *sm_playback_new (SmVat *vat, const SmPlayOptions *options, GError **error);
void        sm_playback_free (SmPlayback *playback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPlayback, sm_playback_free)

/* @frames count within the clip, as the clock gives them. */
void sm_playback_pose (const SmPlayback *playback, SmFrameBlend frames, SmPose *pose);

/* One period, sampled at the clip's frame rate. Fails if a low speed makes that too many. */
gboolean sm_playback_get_frames (const SmPlayback *playback, SmFrames *frames, GError **error);
