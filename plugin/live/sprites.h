/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Live Preview shows: a watched map dressed in a watched skin. It has no widgets. */

#pragma once

#include "core/sheet/grid.h"
#include "core/paint/trace.h"
#include "plugin/live/layer-monitor.h"

typedef enum
{
  SM_FOLLOW_AUTO,
  SM_FOLLOW_IMAGE,
  SM_FOLLOW_LAYER,
} SmFollow;

typedef struct
{
  GimpDrawable   *map;  /* or NULL */
  GimpDrawable   *skin; /* or NULL */
  SmLookupOptions lookup;
  gint            frame_count; /* 0: as remembered, recorded or guessed */
  gdouble         fps;         /* likewise */
  gboolean        each_layer;
  SmFollow        follow;
} SmSceneSettings;

typedef struct
{
  /* Either @sprites or @error is set. */
  SmRaster *sprites; /* every frame, in 8-bit sRGB */
  GError   *error;
  SmSheet   sheet; /* complete while there are sprites */
  SmLookup  lookup;
  SmReport *report;

  SmSceneSettings settings;

  /* Private */
  GPtrArray   *frames; /* of SmWatch; one for a sheet */
  guint        turn;   /* counts polls */
  SmWatch     *skin;
  SmRaster    *map; /* frames that are layers are stacked into a column */
  GError      *map_error;
  SmInspection inspection;
  SmPlan      *plan;
  SmTrace     *trace;
  SmRaster    *figures; /* the sprites in an opaque skin */
} SmScene;

SmScene *sm_scene_new (void);
void     sm_scene_free (SmScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmScene, sm_scene_free)

void sm_scene_configure (SmScene *scene, const SmSceneSettings *settings);

/* To be called every SM_WATCH_INTERVAL. Returns whether the scene changed. */
gboolean sm_scene_poll (SmScene *scene);

/* Makes the next polls compare every pixel. */
void sm_scene_doubt (SmScene *scene);

/* Takes the frame size, count and rate from @grid, where 0 is as recorded or guessed, and
 * remembers them in the map's image. */
void sm_scene_set_grid (SmScene *scene, const SmSheet *grid);

/* A copy of one frame of the sprites, with a ghost of its unpainted parts if @ghost is set. */
SmRaster *sm_scene_get_frame (SmScene *scene, gint frame, gboolean ghost, GError **error);

/* The column and row of the texel that a pixel of the sprites shows; FALSE if it shows none. */
gboolean sm_scene_find_texel (SmScene *scene, gint x, gint y, gint *column, gint *row);
