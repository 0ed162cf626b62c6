/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Live Preview shows: a watched map dressed in a watched skin. It has no widgets. */

#pragma once

#include "core/sheet/grid.h"
#include "core/paint/trace.h"
#include "plugin/live/sheet-monitor.h"

typedef struct
{
  SmInputs inputs;      /* even the map may be NULL */
  gint     frame_count; /* 0: as remembered, recorded or guessed */
  gdouble  fps;         /* likewise */
} SmLiveSettings;

typedef struct
{
  /* Either @sprites or @error is set. */
  SmRaster *sprites; /* every frame, in 8-bit sRGB */
  GError   *error;
  SmSheet   sheet; /* complete while there are sprites */
  SmLookup  lookup;
  SmReport *report;

  SmLiveSettings settings;

  /* Private */
  SmSheetMonitor *map;
  SmLayerMonitor *skin;
  SmPipeline     *pipeline; /* or NULL, and @map_error is set */
  GError         *map_error;
  SmReport       *map_report;
  SmTrace        *trace;
  SmRaster       *figures; /* the sprites in an opaque skin */
} SmLiveSprites;

SmLiveSprites *sm_live_sprites_new (void);
void           sm_live_sprites_free (SmLiveSprites *live);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmLiveSprites, sm_live_sprites_free)

void sm_live_sprites_configure (SmLiveSprites *live, const SmLiveSettings *settings);

/* To be called every SM_MONITOR_INTERVAL. Returns whether the scene changed. */
gboolean sm_live_sprites_poll (SmLiveSprites *live);

/* Makes the next polls compare every pixel. */
void sm_live_sprites_doubt (SmLiveSprites *live);

/* Takes the frame size, count and rate from @grid, where 0 is as recorded or guessed, and
 * remembers them in the map's image. */
void sm_live_sprites_set_grid (SmLiveSprites *live, const SmSheet *grid);

/* A copy of one frame of the sprites, with a ghost of its unpainted parts if @ghost is set. */
SmRaster *
sm_live_sprites_get_frame (SmLiveSprites *live, gint frame, gboolean ghost, GError **error);

/* The column and row of the texel that a pixel of the sprites shows; FALSE if it shows none. */
gboolean sm_live_sprites_find_texel (SmLiveSprites *live, gint x, gint y, gint *column, gint *row);
