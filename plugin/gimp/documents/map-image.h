/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Renders frames into a new image: what Render Model and Play Vertex Animation both make. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/parallel.h"
#include "core/render/settings.h"
#include "core/render/subject.h"

/* Frames the camera, renders @subject, and returns what Apply Skin takes as the
 * map: the sheet or its first frame, or the character's group where there is gear. That is named
 * for @name and carries the record. The other passes are hidden below it, or in it. The image is
 * not committed yet. */
GimpLayer *sm_map_image_render (const SmSubject        *subject,
                                const SmRenderSettings *settings,
                                const gchar            *name,
                                SmReport               *report,
                                const SmProgress       *progress,
                                GError                **error);
