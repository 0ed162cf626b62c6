/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The orthographic camera. */

#pragma once

#include "core/render/settings.h"
#include "core/render/subject.h"

/* One framing serves every frame, direction and piece. */
typedef struct
{
  SmVector pivot;  /* the camera circles the vertical through this point */
  gdouble  x, y;   /* where the pivot lands, in pixels of a frame before supersampling */
  gdouble  scale;  /* such pixels per model unit */
  gdouble  reach;  /* nothing is further than this from the pivot, in model units */
  gdouble  ground; /* the height at which a shadow falls */
} SmFraming;

/* The largest framing that keeps @subject inside the frame in every direction, as far as @settings
 * leave the scale and the pivot open. Clips that are cut off are named in @report. If @quickly, a
 * heavy model is judged by some of its poses only. */
gboolean sm_framing_fit (SmFraming              *framing,
                         const SmSubject        *subject,
                         const SmRenderSettings *settings,
                         gboolean                quickly,
                         SmReport               *report,
                         const SmProgress       *progress,
                         GError                **error);

void sm_framing_record (const SmFraming *framing, SmRecord *record);

/* Turns world axes into the camera's: X right, Y up, Z towards the viewer. */
SmMatrix sm_camera_rotation (gdouble yaw, gdouble pitch);

/* The same for a point's shadow, which lies straight below it at the height of @ground. */
SmMatrix sm_camera_shadow (gdouble yaw, gdouble pitch, gdouble ground);
