/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where a render's frames go. Each clip is a block of the sheet, with a row for each direction. */

#pragma once

#include "core/render/settings.h"
#include "core/render/subject.h"

/* The record of the render, all but its framing; or NULL if that is past the limits. For a map of
 * layers, its sheet describes any one of them, and cells count the layers from the bottom. */
SmRecord *
sm_render_lay_out (const SmSubject *subject, const SmRenderSettings *settings, GError **error);
