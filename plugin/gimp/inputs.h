/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From the user's layers to a settled lookup: the steps that every procedure with a map shares. */

#pragma once

#include "core/plan/lookup.h"
#include "plugin/gimp/choose.h"

/* A skin, read for one map. */
typedef struct
{
  SmRaster   *pixels;
  const Babl *space;       /* of @pixels; NULL for sRGB */
  SmRect      rect;        /* where they come from, relative to the skin's layer */
  gboolean    maybe_grown; /* see sm_lookup_find_skin() */
} SmSkinInput;

void sm_skin_input_clear (SmSkinInput *skin);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmSkinInput, sm_skin_input_clear)

/* Refuses a drawable that cannot be a map, and completes @options from the map's record. */
gboolean sm_inputs_accept_map (GimpDrawable *map, SmLookupOptions *options, GError **error);

/* Whether the map lies over other layers, and so may have come through Open as Layers. */
gboolean sm_inputs_maybe_converted (GimpDrawable *map);

/* Inspects @maps, which are the frames of one animation, and warns of damage. */
gboolean sm_inputs_inspect (GimpDrawable *const   *maps,
                            gint                   n_maps,
                            const SmLookupOptions *options,
                            SmInspection          *inspection,
                            SmReport              *report,
                            const SmProgress      *progress,
                            GError               **error);

/* The same for one map, which it returns ready for the next pass. */
SmSource *sm_inputs_open_inspected (GimpDrawable          *map,
                                    const SmLookupOptions *options,
                                    SmInspection          *inspection,
                                    SmReport              *report,
                                    const SmProgress      *progress,
                                    GError               **error);

/* Reads the rectangle that "skin-bounds" names, as the layer shows it. */
gboolean sm_inputs_read_skin_bounds (GimpDrawable          *skin,
                                     GimpDrawable          *map,
                                     const SmLookupOptions *options,
                                     SmSkinInput           *input,
                                     SmReport              *report,
                                     GError               **error);

/* The same, narrowed to the skin itself on a layer that was grown to the canvas. */
gboolean sm_inputs_read_skin (GimpDrawable          *skin,
                              GimpDrawable          *map,
                              const SmInspection    *inspection,
                              const SmLookupOptions *options,
                              SmSkinInput           *input,
                              SmReport              *report,
                              GError               **error);

/* Fails unless @shading has the size of @map or of its result. */
SmSource *
sm_inputs_open_shading (GimpDrawable *shading, GimpDrawable *map, gint downscale, GError **error);
