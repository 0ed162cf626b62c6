/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells whether a paintable skin was laid out as the map was. */

#pragma once

#include "core/dress/pipeline.h"

/* Warns if it was not. @comment is that of the skin's file or image, and may be NULL. */
void sm_pipeline_check_layout (const SmPipeline *pipeline,
                               const SmRaster   *skin,
                               const gchar      *comment,
                               SmReport         *report);
