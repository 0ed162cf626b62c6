/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A character's tracks: dresses them into cutouts, and keeps those that no skin changes. */

#pragma once

#include "core/export/atlas.h"
#include "core/export/draw-order.h"
#include "core/export/engine-map.h"
#include "core/export/export.h"

typedef struct
{
  SmPuppet *puppet;
  SmAtlas  *atlas; /* studied by the first dressing */

  /* Each has the SmCutouts of every track, or NULL where a track has none. */
  GPtrArray *normals;
  GPtrArray *map;
  GPtrArray *light;

  SmEngineMap engine_map;

  /* Private */
  const SmExport *export;
  guint       n_dressed; /* the tracks before the shadow's */
  GPtrArray  *outlines;  /* digests of the sprites in a skin of noise; NULL until they are drawn */
  SmCutouts  *shadow;
  SmOverlaps *overlaps;
  SmCostume  *stencil; /* of the variants, with its sprites as its data; or NULL */
} SmTrackSet;

/* The atlas is studied with the lookup of @first, and the map for shaders is made for that lookup
 * too. Both arguments must outlive the set. */
SmTrackSet *sm_track_set_new (const SmExport *export, SmCostume *first, GError **error);
void        sm_track_set_free (SmTrackSet *tracks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmTrackSet, sm_track_set_free)

/* Returns, for each of the @costumes, an array with the SmCutouts of every track in 8-bit sRGB.
 * Variants may share one, which has their shapes and not yet their colors. */
GPtrArray *sm_track_set_dress (SmTrackSet       *tracks,
                               GPtrArray        *costumes,
                               const SmProgress *progress,
                               GError          **error);

/* Returns @sprites from sm_track_set_dress() in the colors of their @costume. Any thread may call
 * it. */
GPtrArray *sm_track_set_color (const SmTrackSet *tracks,
                               const SmCostume  *costume,
                               GPtrArray        *sprites,
                               GError          **error);
