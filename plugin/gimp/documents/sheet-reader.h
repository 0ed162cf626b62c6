/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From the layers of a sheet to the pipeline's input. */

#pragma once

#include "plugin/gimp/documents/sheet-layers.h"

/* Another way to the pixels of a layer than reading it. Gives its @bounds in its image too. It is
 * not asked for hidden pieces, but for the first. */
typedef struct
{
  SmSource *(
      *open) (GimpDrawable *layer, SmPass pass, SmRect *bounds, gpointer data, GError **error);
  gpointer data;
} SmLayerReader;

/* An SmPasses for each frame, with the record that its pixels bear out. @downscale is the user's,
 * or 0. @reader may be NULL. */
GPtrArray *sm_sheet_layers_open (const SmSheetLayers *layers,
                                 gint                 downscale,
                                 const SmLayerReader *reader,
                                 SmReport            *report,
                                 GError             **error);

/* The same as one sheet. */
SmPasses *sm_sheet_layers_open_joined (const SmSheetLayers *layers,
                                       gint                 downscale,
                                       const SmLayerReader *reader,
                                       SmReport            *report,
                                       GError             **error);
