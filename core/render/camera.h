/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The orthographic camera. */

#pragma once

#include "core/model/pose.h"
#include "core/render/settings.h"

/* One framing serves every frame and direction. */
typedef struct
{
  SmVector pivot; /* the camera circles the vertical through this point */
  gdouble  x, y;  /* where the pivot lands, in pixels of a frame before supersampling */
  gdouble  scale; /* such pixels per model unit */
} SmFraming;

/* The largest framing that keeps all of @frames inside the frame in every direction of @settings.
 */
gboolean sm_framing_fit (SmFraming              *framing,
                         const SmFrames         *frames,
                         const SmRenderSettings *settings,
                         const SmProgress       *progress,
                         GError                **error);

/* Turns world axes into the camera's: X right, Y up, Z towards the viewer. */
SmMatrix sm_camera_rotation (gdouble yaw, gdouble pitch);
