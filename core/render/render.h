/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Renders every frame in every direction, holding only a few at a time. Frames are posed and drawn
 * on another thread. */

#pragma once

#include "core/render/camera.h"
#include "core/render/subject.h"

/* Takes one cell (see sm_render_settings_lay_out()), on the caller's thread. @shading may be NULL.
 */
typedef void (*SmCellFunc) (gint cell, const SmRaster *map, const SmRaster *shading, gpointer data);

gboolean sm_render_cells (const SmFrames         *frames,
                          const SmRenderSettings *settings,
                          const SmFraming        *framing,
                          SmCellFunc              take,
                          gpointer                data,
                          const SmProgress       *progress,
                          GError                **error);

/* All that is known of such a render, laid out as @sheet. */
SmRecord *sm_render_make_record (const SmSubject        *subject,
                                 const SmRenderSettings *settings,
                                 const SmFraming        *framing,
                                 const SmSheet          *sheet);
