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

/* Finds the largest framing that keeps @subject inside the frame in every direction. A scale or a
 * pivot that @settings fix is kept, and clips that are cut off are named in @report. With @quickly,
 * only some poses of a heavy model are measured. */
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

/* The same for a point's shadow, which lies straight below the point at the height of @ground. */
SmMatrix sm_camera_shadow (gdouble yaw, gdouble pitch, gdouble ground);
