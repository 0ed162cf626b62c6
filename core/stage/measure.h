/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds a character's scale from its height, and the cell that holds all its frames. */

#pragma once

#include "core/document/blueprint.h"
#include "core/render/camera.h"

/* Sets the scale and the origin by the body at rest, as the @recipe's camera sees it. */
gboolean sm_measure_body (SmMeasures      *measures,
                          JsonObject      *recipe,
                          const SmSubject *subject,
                          GError         **error);

/* Sets the cell and the pivot, so that every frame of @subject fits in every direction, with all
 * its gear. So does @room, which counts from the pivot and may be empty. */
gboolean sm_measure_cell (SmMeasures       *measures,
                          JsonObject       *recipe,
                          const SmSubject  *subject,
                          const SmRect     *room,
                          const SmProgress *progress,
                          GError          **error);

/* How the @recipe is rendered, in cells as they were measured. */
SmRenderSettings sm_measures_get_settings (const SmMeasures *measures, JsonObject *recipe);
SmFraming        sm_measures_get_framing (const SmMeasures *measures);
