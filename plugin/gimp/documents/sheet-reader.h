/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads the layers of a sheet into a character. */

#pragma once

#include "core/document/character.h"
#include "core/document/join.h"
#include "plugin/gimp/documents/sheet-layers.h"

/* A replacement for reading a layer's pixels directly. It also sets the layer's @bounds in its
 * image. It is not called for hidden pieces, except for the first piece. */
typedef struct
{
  SmSource *(
      *open) (GimpDrawable *layer, SmPass pass, SmRect *bounds, gpointer data, GError **error);
  gpointer data;
} SmLayerReader;

/* Opens the layers as one sheet, with as much of the record as its pixels confirm. Frames that are
 * layers are joined as @join says. @downscale is the user's, or 0. @reader may be NULL. No pixel is
 * copied until it is needed. */
SmPasses *sm_sheet_layers_open (const SmSheetLayers *layers,
                                SmJoin               join,
                                gint                 downscale,
                                const SmLayerReader *reader,
                                SmReport            *report,
                                GError             **error);

/* A character with that sheet as the source of its frames. */
SmCharacter *sm_sheet_layers_read (const SmSheetLayers *layers,
                                   SmJoin               join,
                                   gint                 downscale,
                                   const SmLayerReader *reader,
                                   SmReport            *report,
                                   GError             **error);
