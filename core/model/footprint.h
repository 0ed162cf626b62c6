/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where a model lies on its skin. */

#pragma once

#include "core/document/texel-set.h"
#include "core/model/model.h"

/* Cuts the skin into @side by @side squares, and returns those that the UVs of any part reach.
 * Returns NULL if they reach most squares, or if finding out would take long. */
SmTexelSet *sm_model_find_footprint (const SmModel *model, gint side);
