/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A frame as it will look once skinned, quickly enough for a preview: large frames are drawn
 * smaller, and the framing of a heavy model goes by some of its poses only. */

#pragma once

#include "core/sheet/clock.h"
#include "core/model/pose.h"
#include "core/render/settings.h"

typedef struct _SmViewfinder SmViewfinder;

/* What @frames point to, and @skin, must outlive it. */
SmViewfinder *sm_viewfinder_new (const SmFrames         *frames,
                                 const SmFrames         *fitted,
                                 const SmRenderSettings *settings,
                                 const SmRaster         *skin,
                                 GError                **error);
void          sm_viewfinder_free (SmViewfinder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmViewfinder, sm_viewfinder_free)

/* The first direction, at the skin's depth. */
SmRaster *sm_viewfinder_draw (SmViewfinder *self, const SmFrameBlend *blend, GError **error);
