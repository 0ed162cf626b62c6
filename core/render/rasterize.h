/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Draws one piece of a pose: depth-buffered, watertight, one sample at each pixel's center. */

#pragma once

#include "core/render/camera.h"
#include "core/render/drawing.h"

typedef struct SmRasterizer SmRasterizer;

/* @model and @outfit must outlive the rasterizer, and @outfit may be NULL. The other arguments are
 * copied. */
SmRasterizer *sm_rasterizer_new (const SmModel          *model,
                                 const SmOutfit         *outfit,
                                 const SmRenderSettings *settings,
                                 const SmFraming        *framing,
                                 GError                **error);
void          sm_rasterizer_free (SmRasterizer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmRasterizer, sm_rasterizer_free)

/* Draws the map and every pass that the settings ask for, on all cores. Without gear, the passes
 * fill the frame. With gear, each piece's passes are only as large as the piece. */
SmDrawing *sm_rasterizer_draw (SmRasterizer *self,
                               const SmPose *pose,
                               gint          direction,
                               gint          piece,
                               GError      **error);

/* The same with the scene's tags, its smear and its oval. */
SmDrawing *sm_rasterizer_draw_scene (SmRasterizer  *self,
                                     const SmScene *scene,
                                     gint           direction,
                                     gint           piece,
                                     GError       **error);
