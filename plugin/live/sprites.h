/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Live Preview shows: a watched map dressed in a watched skin. It has no widgets. */

#pragma once

#include "core/document/clock.h"
#include "core/document/playlist.h"
#include "core/paint/pencil.h"
#include "plugin/live/redresser.h"
#include "plugin/live/sheet-monitor.h"
#include "plugin/wait.h"

typedef struct
{
  SmInputs     inputs;      /* even the map may be NULL */
  gint         frame_count; /* 0: as remembered, recorded or guessed */
  gdouble      fps;         /* likewise */
  const gchar *clip;        /* a name, or empty */
  const gchar *direction;

  /* Play a clip even if neither a clip nor a direction is named. A name that does not exist means
   * the first. */
  gboolean by_clip;
} SmLiveSettings;

typedef struct
{
  /* Either @sprites or @error is set. */
  SmRaster  *sprites; /* the rows in @band, in 8-bit sRGB */
  GError    *error;
  SmSheet    sheet; /* complete while there are sprites */
  SmPlaylist playlist;
  SmRecord  *record;
  SmLookup   lookup;
  SmReport  *report;

  SmLiveSettings settings; /* with interned names */
  const gchar *variant; /* the interned name of the one to show, if the character has it; or NULL */

  /* Called from the main loop when sprites that a poll asked for have come. */
  void (*changed) (gpointer data);
  gpointer changed_data;

  /* Private */
  SmRedresser     redresser;
  SmSheetMonitor *map;
  SmLayerMonitor *skin;
  gboolean        follows_skins; /* the skin is whichever one a character shows */
  SmPipeline     *pipeline;      /* or NULL, and @map_error is set */
  SmInspection   *inspection;    /* of the whole sheet, if the band is only a part of it; or NULL */
  GError         *map_error;
  SmReport       *map_report;
  SmRect          band;   /* the rows of the map that play, which are all that the pipeline has */
  SmRaster       *shadow; /* or NULL */
  SmTrace        *trace;  /* of the block that was last pointed at, or NULL */
  SmRect          traced;
  SmRaster       *figures; /* the sprites in an opaque skin */
  SmWait          wait;
} SmLiveSprites;

SmLiveSprites *sm_live_sprites_new (void);
void           sm_live_sprites_free (SmLiveSprites *live);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmLiveSprites, sm_live_sprites_free)

void sm_live_sprites_configure (SmLiveSprites *live, const SmLiveSettings *settings);

/* Call this every SM_MONITOR_INTERVAL. Returns whether the sprites changed. With a style, a changed
 * skin is dressed on other threads, and @changed is called instead. */
gboolean sm_live_sprites_poll (SmLiveSprites *live);

/* Updates the sprites at once after a change to the skin or the variant. Set @recipe if the recipe
 * has changed. */
void sm_live_sprites_catch_up (SmLiveSprites *live, gboolean recipe);

/* The dyes of the variant that is shown, or NULL. */
JsonObject *sm_live_sprites_get_variant (const SmLiveSprites *live);

/* Makes the next polls compare every pixel. */
void sm_live_sprites_doubt (SmLiveSprites *live);

/* Takes the frame size, count and rate from @grid, where 0 is as recorded or guessed, and
 * remembers them in the map's image. */
void sm_live_sprites_set_grid (SmLiveSprites *live, const SmSheet *grid);

/* Plays another clip or direction. */
void sm_live_sprites_choose (SmLiveSprites *live, const gchar *clip, const gchar *direction);

/* A frame of the playlist, its views side by side, with a ghost of its unpainted parts if @ghost is
 * set. */
SmRaster *
sm_live_sprites_get_frame (SmLiveSprites *live, gint frame, gboolean ghost, GError **error);

/* See sm_animation_save(). */
gboolean
sm_live_sprites_save (SmLiveSprites *live, GFile *file, const SmClock *clock, GError **error);

/* The view that a pixel of such a frame lies in, or -1. */
gint sm_live_sprites_find_view (const SmLiveSprites *live, gint x, gint y);

/* Sets @place to where a @view lies in the picture from sm_live_sprites_get_frame(), and @traced to
 * its trace, which is valid until the next call or the next change. Returns FALSE if there is no
 * such view. */
gboolean sm_live_sprites_trace (SmLiveSprites *live,
                                gint           frame,
                                gint           view,
                                SmTracedFrame *traced,
                                SmRect        *place);

/* The column and row of the texel that a pixel of such a frame shows; FALSE if it shows none. */
gboolean sm_live_sprites_find_texel (SmLiveSprites *live,
                                     gint           frame,
                                     gint           x,
                                     gint           y,
                                     gint          *column,
                                     gint          *row);
