/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where each frame of a character lies on the pages of an atlas, for every skin alike.
 *
 *   new -> study, for each track's sheets -> pack -> draw, for any sheet of a track
 *
 * The sheets that are studied must tell frames apart as well as any skin can. Drawing checks that,
 * and where a skin proves them wrong, the atlas is packed again. */

#pragma once

#include "core/export/puppet.h"

typedef struct _SmAtlas SmAtlas;

typedef struct
{
  gint     page;
  SmRect   rect; /* on that page. A frame that shows nothing is one clear pixel. */
  gint     x, y; /* of @rect in the untrimmed frame */
  gint     slot; /* the same for frames that share their pixels; below sm_atlas_count_slots() */
  gboolean empty;
} SmAtlasFrame;

/* @character must outlive it. */
SmAtlas *sm_atlas_new (const SmPuppet *puppet);
void     sm_atlas_free (SmAtlas *atlas);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmAtlas, sm_atlas_free)

/* Trims @track's frames to the alpha of the 8-bit @sprites, and finds those that are equal there
 * and in each of the @n_others sheets, which may be NULL. */
void sm_atlas_study (SmAtlas               *atlas,
                     gint                   track,
                     const SmRaster        *sprites,
                     const SmRaster *const *others,
                     gint                   n_others);

/* Keeps each animation of a track on one page where it can. */
gboolean sm_atlas_pack (SmAtlas *atlas, gint max_side, GError **error);

/* Whether the packing serves these 8-bit @sprites. If not, the next one will. Thread-safe. */
gboolean sm_atlas_check (SmAtlas *atlas, gint track, const SmRaster *sprites);

/* Clear pages, of SmRaster. */
GPtrArray *sm_atlas_new_pages (const SmAtlas *atlas, SmDepth depth, GError **error);

/* Copies @track's frames from a @sheet of the pages' depth. */
void sm_atlas_draw (const SmAtlas *atlas, gint track, const SmRaster *sheet, GPtrArray *pages);

gint   sm_atlas_count_pages (const SmAtlas *atlas);
gint   sm_atlas_count_slots (const SmAtlas *atlas);
SmRect sm_atlas_get_page (const SmAtlas *atlas, gint page);

/* Whether an animation had to be spread over several pages. */
gboolean sm_atlas_splits_animations (const SmAtlas *atlas);

/* The frames of @animation on @track, in order. */
const SmAtlasFrame *
sm_atlas_get_frames (const SmAtlas *atlas, gint track, const SmAnimation *animation);
