/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How frames are shot: their size, the camera, and their places on a sheet. */

#pragma once

#include "core/base/option.h"
#include "core/base/raster.h"
#include "core/sheet/record.h"

typedef enum
{
  SM_RENDER_DEPTH_16,
  SM_RENDER_DEPTH_8,
} SmRenderDepth;

typedef enum
{
  SM_LAYOUT_SHEET,
  SM_LAYOUT_LAYERS,
} SmLayout;

typedef enum
{
  SM_MATERIALS_SEPARATE,
  SM_MATERIALS_SHARED,
} SmMaterials;

typedef struct
{
  gint          width; /* of a frame, before supersampling */
  gint          height;
  gint          directions;
  gdouble       yaw; /* degrees; the camera moves from +Z towards +X */
  gdouble       pitch;
  gint          supersample;
  SmRenderDepth depth;
  SmLayout      layout;
  gboolean      shading;
  SmMaterials   materials;
} SmRenderSettings;

extern const SmOption sm_render_options[];

/* The yaw of a direction: they divide a full turn evenly. */
gdouble sm_render_settings_yaw (const SmRenderSettings *settings, gint direction);

/* Lays out @n_frames in every direction, or fails if that is past the limits. Cell d * n_frames + f
 * holds frame f of direction d. For layers, @sheet describes any one of them. */
gboolean sm_render_settings_lay_out (const SmRenderSettings *settings,
                                     gint                    n_frames,
                                     gdouble                 fps,
                                     SmSheet                *sheet,
                                     GError                **error);

/* Where a cell lies on @sheet, or in its own layer. */
SmRect sm_render_settings_cell (const SmRenderSettings *settings, const SmSheet *sheet, gint cell);
