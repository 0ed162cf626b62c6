/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How a model's materials divide one skin: a grid whose sides are powers of two, so that regions
 * end on texel borders, filled in reading order. */

#pragma once

#include "core/model/model.h"
#include "core/render/settings.h"

typedef struct
{
  gint columns;
  gint rows;
} SmRegions;

SmRegions sm_regions_new (const SmModel *model, SmMaterials materials);

/* A material's region on a skin of the given size. */
SmRect sm_regions_get (SmRegions regions, gint material, gint width, gint height);

/* Says where each material lies, if they lie apart, and what is amiss with the UVs. */
void sm_regions_report (SmRegions regions, const SmModel *model, SmReport *report);
