/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From the user's layers to a pipeline and a skin: what every procedure with a map shares. */

#pragma once

#include "core/dress/pipeline.h"

#include "plugin/gimp/documents/sheet-layers.h"
#include "plugin/gimp/inputs/follow.h"

/* Arguments. Any layer but the map may be NULL. */
typedef struct
{
  GimpDrawable     *map;
  GimpDrawable     *skin;
  GimpDrawable     *shading;
  GimpDrawable     *normals; /* in place of those that the record names */
  SmFollow          follow;
  gboolean          each_layer;
  SmPipelineOptions options;
} SmInputs;

/* Rows that several procedures share, for an SmInputs at the offset @inputs. */
#define SM_SHADING_OPTION(inputs)                                                                  \
  { "shading",                                                                                     \
    N_ ("Shading"),                                                                                \
    N_ ("A lit pass of the size of the map or of the result, multiplied in linear light"),         \
    SM_OPTION_DRAWABLE,                                                                            \
    (inputs) + offsetof (SmInputs, shading),                                                       \
    .optional = TRUE }

#define SM_NORMALS_OPTION(inputs)                                                                  \
  { "normals",                                                                                     \
    N_ ("Normals"),                                                                                \
    N_ ("Normals from another renderer, of the map’s size. A map from Render Model brings its "    \
        "own"),                                                                                    \
    SM_OPTION_DRAWABLE,                                                                            \
    (inputs) + offsetof (SmInputs, normals),                                                       \
    .optional = TRUE }

#define SM_EACH_LAYER_OPTION(inputs)                                                               \
  { "each-layer", N_ ("Each layer is a frame"),                                                    \
    N_ ("Also take the layers beside the map. Frames from Render Model, and a group of frames, "   \
        "are always taken whole"),                                                                 \
    SM_OPTION_BOOLEAN, (inputs) + offsetof (SmInputs, each_layer) }

/* For a command that is of use only on a whole animation. Sets "each-layer" if the map's frames
 * are layers, and warns if they may be. */
void sm_inputs_take_all_frames (SmInputs *inputs, SmReport *report);

/* Refuses a map that is too large for the painting tools, before it is read. */
gboolean sm_inputs_check_traceable (const SmInputs *inputs, GError **error);

/* The map with all its passes and frames, as one sheet. Completes the options from its record. */
SmPasses *sm_inputs_open_passes (SmInputs *inputs, SmReport *report, GError **error);

/* The same, made into a pipeline. */
SmPipeline *
sm_inputs_open (SmInputs *inputs, SmReport *report, const SmProgress *progress, GError **error);

/* A skin, read for one map. */
typedef struct
{
  SmRaster   *pixels;
  const Babl *space;       /* of @pixels; NULL for sRGB */
  SmRect      rect;        /* where they come from, relative to the skin's layer */
  gboolean    maybe_grown; /* see sm_pipeline_find_skin() */
  gboolean    swapped;     /* it looks like a map, and the map does not */
} SmSkinInput;

void sm_skin_input_clear (SmSkinInput *skin);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmSkinInput, sm_skin_input_clear)

/* Reads the rectangle that "skin-bounds" names, as the layer or its image shows it. With a
 * @pipeline, that is narrowed to the skin itself on a layer that was grown to the canvas. */
gboolean sm_inputs_read_skin (const SmInputs   *inputs,
                              const SmPipeline *pipeline,
                              SmSkinInput      *skin,
                              SmReport         *report,
                              GError          **error);

/* sm_sheet_layers_find() for @inputs, with their normals. */
SmSheetLayers *sm_inputs_find_layers (const SmInputs *inputs, SmReport *report, GError **error);
