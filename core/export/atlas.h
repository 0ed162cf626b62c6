/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where each frame of a character lies on the pages of an atlas, for every skin alike.
 *
 *   new -> study each track -> pack -> check and draw, for any skin
 *
 * The sprites that are studied must tell frames apart as well as any skin can. Where the check of a
 * skin proves them wrong, the atlas is packed again. */

#pragma once

#include "core/export/cutouts.h"

typedef struct
{
  gint     page;
  SmRect   rect; /* on that page. A frame that shows nothing is one clear pixel. */
  gint     x, y; /* of @rect in the untrimmed frame */
  gint     slot; /* the same for frames that share their pixels */
  gboolean empty;
} SmAtlasFrame;

typedef struct
{
  const SmPuppet *puppet;
  GArray         *pages;  /* of SmRect */
  GArray         *owners; /* of gint: for each slot, the first frame that lies in it */

  /* Private */
  gint                  n_frames; /* of all tracks, one track after another */
  SmAtlasFrame         *frames;
  struct _SmAtlasStudy *studies;
} SmAtlas;

/* @puppet must outlive it. */
SmAtlas *sm_atlas_new (const SmPuppet *puppet);
void     sm_atlas_free (SmAtlas *atlas);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmAtlas, sm_atlas_free)

/* Takes the trimmed rectangles of @track's frames from the first of the @passes, which is its
 * sprites, and finds the frames that are equal in all passes. The other passes may be NULL. */
void sm_atlas_study (SmAtlas *atlas, gint track, SmCutouts *const *passes, gint n_passes);

/* Keeps each animation of a track on one page where it can. */
gboolean sm_atlas_pack (SmAtlas *atlas, gint max_side, GError **error);

/* Whether the current packing is right for these @sprites. If it is not, the next packing will
 * be. */
gboolean sm_atlas_check (SmAtlas *atlas, gint track, const SmCutouts *sprites);

/* What is drawn on an atlas. */
typedef struct
{
  GPtrArray    *tracks; /* of SmCutouts; NULL for a track that has none */
  SmDepth       depth;
  const gfloat *background; /* one pixel, or NULL for clear pages */
} SmAtlasPicture;

SmRaster *
sm_atlas_draw_page (const SmAtlas *atlas, gint page, const SmAtlasPicture *picture, GError **error);

/* What lies in the rectangle of one @frame, which is from sm_atlas_get_frames(). */
SmRaster *sm_atlas_draw_frame (const SmAtlas        *atlas,
                               const SmAtlasFrame   *frame,
                               const SmAtlasPicture *picture,
                               GError              **error);

/* The frames of @animation on @track, in order. */
const SmAtlasFrame *sm_atlas_get_frames (const SmAtlas *atlas, gint track, const SmClip *animation);
