/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How frames are rendered: their size, the camera and the passes. */

#pragma once

#include "core/base/option.h"
#include "core/base/raster.h"
#include "core/document/record.h"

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

typedef enum
{
  SM_PIVOT_CENTER,
  SM_PIVOT_FEET,
} SmPivot;

typedef enum
{
  SM_RENDER_STYLE_PLAIN,
  SM_RENDER_STYLE_PIXEL_ART,
} SmRenderStyle;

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

  SmPivot pivot;
  gint    pivot_x; /* where the feet land; -1 to fit */
  gint    pivot_y;
  gdouble pixels_per_unit; /* 0 to fit */

  gboolean      normals;
  gboolean      shadow;
  SmRenderStyle style;
} SmRenderSettings;

/* Each describes a part of SmRenderSettings. The last two may be left zero. */
extern const SmOption sm_render_options[];
extern const SmOption sm_pivot_options[];
extern const SmOption sm_pass_options[];

/* Adds what other settings imply: all that the style needs, and feet for a fixed pivot. */
SmRenderSettings sm_render_settings_settle (const SmRenderSettings *settings);

/* 1 << SmPass for each pass that is drawn beside the map. */
guint sm_render_settings_passes (const SmRenderSettings *settings, gint n_pieces);

SmDepth sm_render_settings_depth (const SmRenderSettings *settings, SmPass pass);

/* The yaw of a direction: they divide a full turn evenly. */
gdouble sm_render_settings_yaw (const SmRenderSettings *settings, gint direction);
