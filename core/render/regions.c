/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/regions.h"

#include <glib/gi18n-lib.h>

#define MAX_SIDE     256 /* an 8-bit map then has one code for each region */
#define MAX_REPORTED 64

SmRegions
sm_regions_new (const SmModel *model, SmMaterials materials)
{
  SmRegions regions = { 1, 1 };

  while (materials == SM_MATERIALS_SEPARATE && ! model->paintable &&
         regions.columns * regions.rows < model->n_materials && regions.rows < MAX_SIDE)
    if (regions.columns == regions.rows)
      regions.columns *= 2;
    else
      regions.rows *= 2;

  return regions;
}

SmRect
sm_regions_get (SmRegions regions, gint material, gint width, gint height)
{
  gint column = material % regions.columns, row = material / regions.columns % regions.rows;

  width /= regions.columns;
  height /= regions.rows;

  return (SmRect) { column * width, row * height, width, height };
}

void
sm_regions_report (SmRegions regions, const SmModel *model, SmReport *report)
{
  if (! model->paintable)
    sm_model_report_uvs (model, report);
  if (regions.columns == 1)
    return;

  sm_report_note (report, _ ("The materials divide the skin into %d × %d regions, counted from 0."),
                  regions.columns, regions.rows);

  for (gint i = 0; i < MIN (model->n_materials, MAX_REPORTED); i++)
    sm_report_note (report, _ ("Column %d, row %d: “%s”"), i % regions.columns, i / regions.columns,
                    model->materials[i].name);
}
