/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How frames are shot: their size, the camera, and their places on a sheet. */

#pragma once

#include "core/base/option.h"
#include "core/base/raster.h"
#include "core/sheet/record.h"

typedef enum
{
  SM_SHOT_DEPTH_16,
  SM_SHOT_DEPTH_8,
} SmShotDepth;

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
  gint        width; /* of a frame, before supersampling */
  gint        height;
  gint        directions;
  gdouble     yaw; /* degrees; the camera moves from +Z towards +X */
  gdouble     pitch;
  gint        supersample;
  SmShotDepth depth;
  SmLayout    layout;
  gboolean    shading;
  SmMaterials materials;
} SmShot;

extern const SmOption sm_shot_options[];

/* The yaw of a direction: they divide a full turn evenly. */
gdouble sm_shot_yaw (const SmShot *shot, gint direction);

/* Lays out @n_frames in every direction, or fails if that is past the limits. Cell d * n_frames + f
 * holds frame f of direction d. For layers, @sheet describes any one of them. */
gboolean
sm_shot_lay_out (const SmShot *shot, gint n_frames, gdouble fps, SmSheet *sheet, GError **error);

/* Where a cell lies on @sheet, or in its own layer. */
SmRect sm_shot_cell (const SmShot *shot, const SmSheet *sheet, gint cell);
