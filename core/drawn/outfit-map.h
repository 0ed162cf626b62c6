/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An outfit map is what Learn Map adds to a drawn character. For each texel of the art, it says
 * which texel of a key frame belongs there. With it, an outfit that is drawn only on the key frames
 * is completed before it is worn, so that later steps see an ordinary skin. It never changes once
 * it is shared. */

#pragma once

#include "core/base/raster.h"

#define SM_NO_ORIGIN (-1)

typedef struct
{
  gint     size[2]; /* of the art */
  gboolean mirror;  /* keys also serve flipped */
  GArray  *cells;   /* of SmRect: the places on the art, as it was cut for learning */
  GArray  *keys;    /* of gint: the indices of the key frames in @cells, rising */
  gint32  *origins; /* for each texel in reading order: another's index, or SM_NO_ORIGIN */

  /* Likewise, and in the same block. With these an outfit's own keys show which way suits it. */
  gint32 *pasted;   /* each frame as one whole key, and a key as another one */
  gint32 *retraced; /* only keys, each pieced together from the others */
} SmOutfitMap;

/* Has no cells or keys yet, and no texel has an origin. */
SmOutfitMap *sm_outfit_map_new (const gint size[2], GError **error);
void         sm_outfit_map_free (SmOutfitMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmOutfitMap, sm_outfit_map_free)

/* The stored form, which docs/formats.md has. Unpacking trusts nothing, and @bytes may be NULL. */
GBytes      *sm_outfit_map_pack (const SmOutfitMap *map, GError **error);
SmOutfitMap *sm_outfit_map_unpack (GBytes *bytes, const gint size[2], GError **error);

/* outfit.c */
typedef enum
{
  SM_OUTFIT_WORN,   /* every frame, over the body */
  SM_OUTFIT_APART,  /* every frame, with no more of the body than the outfit itself has */
  SM_OUTFIT_MENDED, /* likewise, but only the frames that have paint of their own */
} SmOutfitView;

/* Completes @outfit. A frame that is drawn whole in it stays as it is. Any other frame gets a draft
 * from the key frames, under whatever strokes it has. @body and @outfit are in 8-bit sRGB, have the
 * art's size, and have no background. */
SmRaster *sm_outfit_complete (const SmOutfitMap *map,
                              const SmRaster    *body,
                              const SmRaster    *outfit,
                              SmOutfitView       view,
                              GError           **error);

static inline const SmRect *
sm_outfit_map_cell (const SmOutfitMap *map, guint index)
{
  return &g_array_index (map->cells, SmRect, index);
}
