/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells whether a paintable skin was laid out as the map was. */

#pragma once

#include "core/dress/pipeline.h"

/* If *@skin dates from before the character's skin grew, replaces it with a copy that takes the
 * missing texels from the model's own colors. On failure, *@skin becomes NULL. */
gboolean sm_pipeline_complete_skin (const SmPipeline *pipeline,
                                    SmRaster        **skin,
                                    SmReport         *report,
                                    GError          **error);

/* Warns if @skin has another layout than the map. @comment is that of the skin's file or image, and
 * may be NULL. */
void sm_pipeline_check_layout (const SmPipeline *pipeline,
                               const SmRaster   *skin,
                               const gchar      *comment,
                               SmReport         *report);
