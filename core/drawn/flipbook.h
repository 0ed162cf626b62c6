/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A flipbook is the maker of a character that comes from drawings. Its map points each pixel of a
 * frame at the texel where that is drawn, so any skin that is laid out like the art dresses it
 * pixel for pixel. It never changes once it is shared. */

#pragma once

#include "core/base/report.h"
#include "core/document/maker.h"
#include "core/drawn/cut.h"
#include "core/drawn/outfit-map.h"

/* How long a frame shows unless its clip has durations. */
#define SM_USUAL_MILLISECONDS 100

/* What one cell of the sheet shows. */
typedef struct
{
  SmRect   source; /* on the art; empty for a cell that is not in use */
  gint     x, y;   /* where @source lies in the cell */
  gboolean mirrored;
} SmLeaf;

typedef struct
{
  SmMaker     maker;
  SmDrawings *drawings;
  GArray     *cells;  /* of SmDrawnCell */
  GArray     *leaves; /* for each cell of the sheet */

  /* Both are NULL until a map is learned. */
  SmOutfitMap *outfit_map;
  SmRaster    *body; /* the blueprint's, without its background */

  /* What making this revision found out, which the blueprint does not store */
  GHashTable *renames;   /* from a clip's name to the one that it had */
  gboolean    is_unsure; /* of the grid that it guessed */
} SmFlipbook;

/* Brings a stored @blueprint to life. */
SmFlipbook *sm_flipbook_open (SmBlueprint *blueprint, GError **error);

static inline void
sm_flipbook_unref (SmFlipbook *flipbook)
{
  sm_maker_unref (&flipbook->maker);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmFlipbook, sm_flipbook_unref)

/* flipbook-revise.c. At least one of @drawings, @base and @previous must be given. */
typedef struct
{
  JsonObject        *recipe; /* whole, as sm_recipe_apply() gives it; it need not be settled */
  const SmBlueprint *base;   /* as the character's image stores it */
  const SmRaster    *skin;   /* the one that @base shows, in 8-bit sRGB */

  /* Drawings that have just been read and passed to sm_drawings_make_ready(). They replace those of
   * @base. */
  SmDrawings *drawings;

  const SmFlipbook *previous; /* a revision of the same base that this goes on from, or NULL */
} SmDrawnRevision;

/* Joins drawings that have just been read. */
gboolean sm_drawings_make_ready (SmDrawings *drawings, GError **error);

/* Makes the character's next blueprint. Any thread may call this. */
SmFlipbook *sm_flipbook_revise (const SmDrawnRevision *revision, SmReport *report, GError **error);

/* sm_flipbook_prepare_skins() loads from the blueprint what is needed to complete skins.
 * sm_flipbook_clear_background() returns @skin, which has the art's size, without its background.
 * Both are in flipbook-skins.c. */
gboolean sm_flipbook_prepare_skins (SmFlipbook *flipbook, GError **error);
SmRaster *
sm_flipbook_clear_background (const SmFlipbook *flipbook, const SmRaster *skin, GError **error);

/* flipbook-follow.c: the flipbook's implementation of SmMaker's follow_touch_ups(). */
SmTouchUps *sm_flipbook_follow_touch_ups (const SmMaker    *from,
                                          const SmMaker    *to,
                                          const SmTouchUps *touch_ups,
                                          SmTouchUps       *set_aside,
                                          GError          **error);

/* The steps of making one, for flipbook-revise.c. The first adds references, and cuts the drawings.
 * The second lays out the clips of the settled recipe, and gives the @measures that result. */
SmFlipbook *sm_flipbook_begin (SmBlueprint *blueprint, SmDrawings *drawings, GError **error);
gboolean    sm_flipbook_lay_out (SmFlipbook *flipbook, SmMeasures *measures, GError **error);

/* Returns a size that holds each of the frames. A smaller frame stands in the middle of its bottom
 * edge. */
SmRect sm_flipbook_measure_frame (const SmFlipbook *flipbook);
