/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Frames as they will look once skinned, quickly enough for a preview: large frames are drawn
 * smaller, and the framing of a heavy model goes by some of its poses only. */

#pragma once

#include "core/document/clock.h"
#include "core/render/camera.h"

typedef struct _SmViewfinder SmViewfinder;

/* What @subject points to, and @skin, must outlive it. Gear that starts hidden is left out.
 * Warnings about the framing go to @report. */
SmViewfinder *sm_viewfinder_new (const SmSubject        *subject,
                                 const SmRenderSettings *settings,
                                 const SmRaster         *skin,
                                 SmReport               *report,
                                 GError                **error);
void          sm_viewfinder_free (SmViewfinder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmViewfinder, sm_viewfinder_free)

/* Returns the framing in pixels of the real frame, and not of the smaller preview. */
const SmFraming *sm_viewfinder_get_framing (const SmViewfinder *self);

/* Whether a frame's look depends on the other frames, and the whole sheet is small enough to dress
 * for a preview. */
gboolean sm_viewfinder_can_refine (const SmViewfinder *self);

/* Dresses the whole sheet, after which frames are exactly as Apply Skin will make them. One thread
 * may call this while another draws. */
gboolean sm_viewfinder_refine (SmViewfinder *self, const SmProgress *progress, GError **error);

/* The first direction, or all of them with @columns to a row, in 8-bit sRGB. */
SmRaster *sm_viewfinder_draw (SmViewfinder       *self,
                              const SmFrameBlend *blend,
                              gboolean            all_directions,
                              gint                columns,
                              GError            **error);
