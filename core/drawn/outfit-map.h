/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Learn Map adds to a drawn character. It says, for each texel of the art, which texel of a
 * key frame belongs there. So an outfit that is drawn on the keys is completed before it is worn,
 * and all that follows sees a skin like any other. It never changes once it is shared. */

#pragma once

#include "core/base/raster.h"

#define SM_NO_ORIGIN (-1)

typedef struct
{
  gint     size[2]; /* of the art */
  gboolean mirror;  /* keys also serve flipped */
  GArray  *cells;   /* of SmRect: the places on the art, as it was cut for learning */
  GArray  *keys;    /* of gint: indices of those, in rising order */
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

/* A frame that is drawn whole in @outfit stays as it is. Any other gets its draft, under whatever
 * strokes it has. Both rasters are in 8-bit sRGB, of the art's size and without a background. */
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
