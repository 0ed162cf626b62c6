/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Render Model: what the procedure and its dialog share. */

#pragma once

#include "core/render/settings.h"
#include "core/render/timeline.h"
#include "plugin/procedure.h"

typedef enum
{
  SM_SKIN_LAYOUT_MODEL,
  SM_SKIN_LAYOUT_PAINTABLE,
} SmSkinLayout;

typedef struct
{
  SmTimelineOptions timeline;
  SmRenderSettings  settings;
  SmFitTo           fit;
  SmOutfitOptions   outfit;
  gboolean          open_skin;
  SmSkinLayout      skin_layout;
  gint              skin_size;
  gboolean          sequence;

  SmModel *model; /* not an option: the model that the dialog loaded, for the run to reuse */
} SmRenderArguments;

/* Returns the side of the paintable skin that @arguments ask for, or 0 for the model's own UVs. */
gint sm_render_get_skin_side (const SmRenderArguments *arguments);

/* What the arguments make of a model. */
typedef struct
{
  SmOutfit        *outfit;
  SmTimeline      *timeline;
  const SmSubject *subject;
  SmRenderSettings settings;
} SmRenderJob;

SmRenderJob *sm_render_job_new (const SmRenderArguments *arguments,
                                SmModel                 *model,
                                SmReport                *report,
                                GError                 **error);
void         sm_render_job_free (SmRenderJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmRenderJob, sm_render_job_free)

gboolean sm_render_ask (SmCall *call, SmDialog *dialog);
