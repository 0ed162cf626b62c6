/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Renders every frame in every direction, holding only a few at a time. Frames are posed and drawn
 * on another thread. */

#pragma once

#include "core/render/camera.h"
#include "core/render/drawing.h"

/* Takes one piece of one cell, on the caller's thread. */
typedef void (*SmCellFunc) (gint cell, gint piece, const SmDrawing *drawing, gpointer data);

/* Cells are numbered as in @layout, from sm_render_lay_out(). */
gboolean sm_render_cells (const SmSubject        *subject,
                          const SmRenderSettings *settings,
                          const SmFraming        *framing,
                          const SmRecord         *layout,
                          SmCellFunc              take,
                          gpointer                data,
                          const SmProgress       *progress,
                          GError                **error);
