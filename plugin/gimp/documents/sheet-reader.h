/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads the layers of a sheet into a character. */

#pragma once

#include "core/document/character.h"
#include "core/document/join.h"
#include "plugin/gimp/documents/sheet-layers.h"

/* Another way to the pixels of a layer than reading it. Gives its @bounds in its image too. It is
 * not asked for hidden pieces, but for the first. */
typedef struct
{
  SmSource *(
      *open) (GimpDrawable *layer, SmPass pass, SmRect *bounds, gpointer data, GError **error);
  gpointer data;
} SmLayerReader;

/* One sheet, with the record that its pixels bear out. Frames that are layers are joined as @join
 * says. @downscale is the user's, or 0. @reader may be NULL. No pixel is copied until it is needed.
 */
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
