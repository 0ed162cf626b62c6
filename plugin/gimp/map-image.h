/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Renders frames into a new image: what Render Model and Play Vertex Animation both make. */

#pragma once

#include "core/render/settings.h"
#include "core/render/subject.h"
#include "plugin/procedure.h"

/* Frames the camera, renders @subject, and sets the call's layer to what Apply Skin takes as the
 * map: the sheet or its first frame, or the character's group where there is gear. That is named
 * for @name and carries the record. The other passes are hidden below it, or in it. */
gboolean sm_map_image_render (SmCall                 *call,
                              const SmSubject        *subject,
                              const SmRenderSettings *settings,
                              const gchar            *name,
                              GError                **error);
