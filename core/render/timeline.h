/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which moments of a model become frames. */

#pragma once

#include "core/base/option.h"
#include "core/render/subject.h"

typedef enum
{
  SM_FIT_CLIP,
  SM_FIT_ALL_CLIPS,
} SmFitTo;

typedef struct
{
  GFile  *model;
  gchar  *clip;
  gdouble fps;         /* 0: the clip's own */
  gint    frame_count; /* 0: the whole clip */

  GStrv    clips; /* takes precedence over @clip */
  GStrv    play_once;
  GStrv    loop;
  gboolean combine_clips;
  gint     clip_frames; /* takes precedence over @fps, unless it is 0 */
  GFile   *animations;
  gboolean in_place;
} SmTimelineOptions;

extern const SmOption sm_timeline_options[];
extern const SmOption sm_fit_option[]; /* describes an SmFitTo */

/* Never changes, so any thread may pose it. */
typedef struct _SmTimeline SmTimeline;

/* A model with no animation stands still, with a warning. @outfit may be NULL, and must outlive the
 * timeline. */
SmTimeline *sm_timeline_new (SmModel                 *model,
                             const SmOutfit          *outfit,
                             const SmTimelineOptions *options,
                             SmFitTo                  fit,
                             SmReport                *report,
                             GError                 **error);

void sm_timeline_free (SmTimeline *timeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmTimeline, sm_timeline_free)

/* Lasts as long as @timeline. */
const SmSubject *sm_timeline_get_subject (const SmTimeline *timeline);

/* The model's SmMotions that are played: one for each clip, unless they are combined. */
const GPtrArray *sm_timeline_get_motions (const SmTimeline *timeline);
