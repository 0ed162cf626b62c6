/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A skin layout made for painting. The model stands in its rest pose as on a model sheet: seen from
 * the front, the sides and the back, and from above and below. Gear has views of its own. Surfaces
 * that are hidden in a view are placed separately in the room that is left. The layout depends only
 * on the model and the skin's size. */

#pragma once

#include "core/model/model.h"

#define SM_PAINTABLE_MIN_SIDE 16
#define SM_PAINTABLE_MAX_SIDE 4096

/* The side where none is given. It is the same for any frame, so that a skin fits them all. An
 * 8-bit map can tell only 256 texels apart. */
gint sm_paintable_choose_side (gboolean eight_bit);

/* A model that shares all of @model's data and keeps it alive, and whose surfaces lie on a square
 * skin of @side texels. */
SmModel *sm_model_make_paintable (SmModel          *model,
                                  gint              side,
                                  SmReport         *report,
                                  const SmProgress *progress,
                                  GError          **error);

/* As sm_skin_layout_to_string() gives it. */
const gchar *sm_paintable_describe (const SmPaintable *self);

/* A stored layout bakes its skin and guide only when they are first asked for. Call this beforehand
 * to get the warnings from baking, and an error if memory is short. Any thread may call it. */
gboolean sm_paintable_prepare (const SmPaintable *self, SmReport *report, GError **error);

/* The model's own look in this layout, in 8-bit sRGB. */
SmRaster *sm_paintable_get_skin (const SmPaintable *self);

/* Returns the guide, which completes the picture of each view on the texels that no surface
 * uses. */
SmRaster *sm_paintable_get_guide (const SmPaintable *self);

/* The skin's texels that belong to the parts from @first to @last, and where they lie in it. */
SmRaster *sm_paintable_cut_out (const SmPaintable *self,
                                gint               first,
                                gint               last,
                                SmRect            *bounds,
                                GError           **error);

/* Whether it follows the model's own UVs. */
gboolean sm_paintable_follows_uvs (const SmPaintable *self);

/* For each texel, a number from 1 for the mesh that it belongs to, or 0. */
gint32 *sm_paintable_find_meshes (const SmPaintable *self, GError **error);

/* For each texel, the one that lies opposite on the figure's other side, or -1. */
gint32 *sm_paintable_find_mirrors (const SmPaintable *self, GError **error);
