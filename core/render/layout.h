/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where a render's frames go. Each clip is a block of the sheet, with a row for each direction. */

#pragma once

#include "core/render/settings.h"
#include "core/render/subject.h"

/* Returns the record of the render, complete except for its framing, or NULL if it would exceed the
 * limits. If the frames are layers, the record's sheet describes a single layer, and cells count
 * the layers from the bottom. */
SmRecord *
sm_render_lay_out (const SmSubject *subject, const SmRenderSettings *settings, GError **error);
