/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Draws a pose as a placement map: depth-buffered, watertight, one sample at each pixel's center.
 */

#pragma once

#include "core/render/camera.h"

typedef struct SmRasterizer SmRasterizer;

/* Keeps @model, which must outlive it, and copies of the rest. */
SmRasterizer *sm_rasterizer_new (const SmModel          *model,
                                 const SmRenderSettings *settings,
                                 const SmFraming        *framing,
                                 GError                **error);
void          sm_rasterizer_free (SmRasterizer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmRasterizer, sm_rasterizer_free)

/* Draws one frame, on all cores. The rasters below are overwritten by the next call. */
void sm_rasterizer_draw (SmRasterizer *self, const SmPose *pose, gint direction);

/* Both have the supersampled size of a frame. The shading is NULL unless the shot asks for it. */
SmRaster *sm_rasterizer_get_map (const SmRasterizer *self);
SmRaster *sm_rasterizer_get_shading (const SmRasterizer *self);
