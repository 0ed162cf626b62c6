/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which moments of a model become frames. */

#pragma once

#include "core/base/option.h"
#include "core/render/subject.h"

typedef enum
{
  SM_FIT_CLIP,
  SM_FIT_ALL_CLIPS,
} SmFit;

typedef struct
{
  GFile  *model;
  gchar  *clip;
  gdouble fps;         /* 0: the clip's own */
  gint    frame_count; /* 0: the whole clip */
} SmTimelineOptions;

extern const SmOption sm_timeline_options[];
extern const SmOption sm_fit_option[]; /* describes an SmFit */

/* Never changes, so any thread may pose it. */
typedef struct
{
  SmModel      *model;
  const SmClip *clip;   /* NULL for a model that stands still */
  gint          period; /* frames after which the clip starts again */
  SmSubjectClip played;
  SmSubject     subject;
} SmTimeline;

/* A model with no animation is refused, unless @options ask for a number of frames. */
SmTimeline *sm_timeline_new (SmModel                 *model,
                             const SmTimelineOptions *options,
                             SmFit                    fit,
                             SmReport                *report,
                             GError                 **error);

void sm_timeline_free (SmTimeline *timeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmTimeline, sm_timeline_free)
