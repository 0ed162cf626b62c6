/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From the layer that the user picked as the map to the pipeline's input. */

#pragma once

#include <libgimp/gimp.h>

#include "core/sprite/passes.h"

/* The layers of one piece. Each list has a drawable for every frame, or is NULL. */
typedef struct
{
  gchar     *name;
  GPtrArray *passes[SM_N_PASSES];
} SmPieceLayers;

/* Which layers make up a sheet, or the frames of an animation. No pixel has been read. */
typedef struct
{
  GimpDrawable *map;    /* the one that was picked */
  GPtrArray    *frames; /* the drawable that holds each frame's record */
  GPtrArray    *pieces; /* of SmPieceLayers */
} SmSheetLayers;

/* Refuses a drawable that cannot be a map. @skin and @shading may be NULL. */
SmSheetLayers *sm_sheet_layers_find (GimpDrawable *map,
                                     GimpDrawable *skin,
                                     GimpDrawable *shading,
                                     gboolean      each_layer,
                                     SmReport     *report,
                                     GError      **error);
SmSheetLayers *sm_sheet_layers_copy (const SmSheetLayers *layers);
void           sm_sheet_layers_free (SmSheetLayers *layers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmSheetLayers, sm_sheet_layers_free)

/* Leaves out one of several frames. */
void sm_sheet_layers_remove_frame (SmSheetLayers *layers, guint frame);

/* Another way to the pixels of a layer than reading it. Gives its @bounds in its image too. */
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
