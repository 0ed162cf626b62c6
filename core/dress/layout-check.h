/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells whether a paintable skin was laid out as the map was. */

#pragma once

#include "core/dress/pipeline.h"

/* Replaces a *@skin from before a character's skin grew with one that takes what it lacks from the
 * model's own colors. On failure it becomes NULL. */
gboolean sm_pipeline_complete_skin (const SmPipeline *pipeline,
                                    SmRaster        **skin,
                                    SmReport         *report,
                                    GError          **error);

/* Warns if it was not. @comment is that of the skin's file or image, and may be NULL. */
void sm_pipeline_check_layout (const SmPipeline *pipeline,
                               const SmRaster   *skin,
                               const gchar      *comment,
                               SmReport         *report);
