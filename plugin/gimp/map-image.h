/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Renders frames into a new image: what Render Model and Play Vertex Animation both make. */

#pragma once

#include "core/render/settings.h"
#include "core/render/subject.h"
#include "plugin/procedure.h"

/* Frames the camera, renders @subject, and sets the call's layer to the sheet, or to the
 * first frame. Layers are named for @name and carry their record. Shading goes in a hidden layer,
 * or a hidden group, below the map. */
gboolean sm_map_image_render (SmCall                 *call,
                              const SmSubject        *subject,
                              const SmRenderSettings *settings,
                              const gchar            *name,
                              GError                **error);
