/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where a model lies on its skin. */

#pragma once

#include "core/document/texel-set.h"
#include "core/model/model.h"

/* The squares that the UVs of any part reach, of a skin that is cut into @side by @side. NULL if
 * they reach most of them, or if that would take long to tell. */
SmTexelSet *sm_model_find_footprint (const SmModel *model, gint side);
