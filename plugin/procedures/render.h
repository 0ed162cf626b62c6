/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Render Model: what the procedure and its dialog share. */

#pragma once

#include "core/render/settings.h"
#include "core/render/timeline.h"
#include "plugin/procedure.h"

typedef struct
{
  SmTimelineOptions timeline;
  SmRenderSettings  settings;
  SmFit             fit;
  gboolean          open_skin;

  SmModel *model; /* no option: what the dialog has loaded, so that the run need not */
} SmRenderArguments;

SmTimeline *
sm_render_make_timeline (const SmCall *call, SmModel *model, SmReport *report, GError **error);

gboolean sm_render_ask (SmCall *call, SmDialog *dialog);
