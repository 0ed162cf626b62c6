/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A quick look at what a layer monitor follows, through thumbnails. Two of them tell whether the
 * picture has changed, and roughly where. They may miss a faint edit of a large picture. */

#pragma once

#include "plugin/live/layer-monitor.h"

/* Up to this size a thumbnail has every pixel. A larger one costs more than a copy does. */
#define SM_THUMBNAIL_SIDE 256

/* @bounds are those of the monitor's pixels now. Without thumbnails, all glances are the same. */
SmGlance *sm_glance_take (const SmLayerMonitor *monitor, const SmRect *bounds);
void      sm_glance_free (SmGlance *glance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmGlance, sm_glance_free)

/* Returns whether they differ. If only paint does, @area is narrowed to the part that holds it. */
gboolean sm_glance_compare (const SmGlance *old, const SmGlance *now, SmRect *area);
