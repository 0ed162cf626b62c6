/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From the user's layers to a pipeline and a skin: what every procedure with a map shares. */

#pragma once

#include "core/dress/pipeline.h"
#include "plugin/gimp/documents/sheet-reader.h"

/* The argument "follow": whether a skin is its layer, or all that its image shows. */
typedef enum
{
  SM_FOLLOW_AUTO,
  SM_FOLLOW_IMAGE,
  SM_FOLLOW_LAYER,
} SmFollow;

extern const SmChoice sm_follow_choices[];

/* The table row, for a field at @offset. It needs no widget: the skin's picker sets it. By default
 * the layer that is named is the skin, since an image may hold a skin in each of its layers. */
#define SM_FOLLOW_OPTION(offset)                                                                   \
  { "follow",                                                                                      \
    N_ ("What to use as the skin"),                                                                \
    N_ ("Automatic takes the layer alone if it is in the map’s image. Otherwise it takes all "     \
        "visible layers of the skin’s image"),                                                     \
    SM_OPTION_CHOICE,                                                                              \
    offset,                                                                                        \
    sm_follow_choices,                                                                             \
    .initial = SM_FOLLOW_LAYER }

/* Whether the skin is all that its image shows, but for guides and results. */
gboolean sm_follows_image (SmFollow follow, GimpDrawable *skin, GimpDrawable *map);

/* Arguments. */
typedef struct
{
  SmPicked          picked;
  SmFollow          follow;
  SmPipelineOptions options;
  gboolean          rendered_shading;
} SmInputs;

/* The table row, for a field at @offset. Where layers are picked, the shading's picker serves. */
#define SM_RENDERED_SHADING_OPTION(offset)                                                         \
  { "rendered-shading",                                                                            \
    N_ ("Use the rendered shading"),                                                               \
    N_ ("Where no shading is given, take the pass that was rendered with the map"),                \
    SM_OPTION_BOOLEAN,                                                                             \
    offset,                                                                                        \
    .initial = TRUE }

/* Rows that several procedures share, for an SmInputs at the offset @inputs. */
#define SM_SHADING_OPTION(inputs)                                                                  \
  { "shading",                                                                                     \
    N_ ("Shading"),                                                                                \
    N_ ("A lit pass of the size of the map or of the result, multiplied in linear light"),         \
    SM_OPTION_DRAWABLE,                                                                            \
    (inputs) + offsetof (SmInputs, picked.shading),                                                \
    .optional = TRUE },                                                                            \
      SM_RENDERED_SHADING_OPTION ((inputs) + offsetof (SmInputs, rendered_shading))

#define SM_NORMALS_OPTION(inputs)                                                                  \
  { "normals",                                                                                     \
    N_ ("Normals"),                                                                                \
    N_ ("Normals from another renderer, of the map’s size. A map from Render Model brings its "    \
        "own"),                                                                                    \
    SM_OPTION_DRAWABLE,                                                                            \
    (inputs) + offsetof (SmInputs, picked.normals),                                                \
    .optional = TRUE }

#define SM_EACH_LAYER_OPTION(inputs)                                                               \
  { "each-layer", N_ ("Each layer is a frame"),                                                    \
    N_ ("Also take the layers beside the map. Frames from Render Model, and a group of frames, "   \
        "are always taken whole"),                                                                 \
    SM_OPTION_BOOLEAN, (inputs) + offsetof (SmInputs, picked.each_layer) }

/* The character that the picked layers make. @join is as for sm_sheet_layers_open(). */
SmCharacter *
sm_inputs_read_character (const SmInputs *inputs, SmJoin join, SmReport *report, GError **error);

/* A skin, read for one map. */
typedef struct
{
  SmRaster   *pixels;
  const Babl *space;       /* of @pixels; NULL for sRGB */
  SmRect      rect;        /* where they come from, relative to the skin's layer */
  gboolean    maybe_grown; /* see sm_lookup_find_skin() */
  gboolean    swapped;     /* it looks like a map, and the map does not */
  gchar      *mark;        /* see sm_pipeline_check_layout() */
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
