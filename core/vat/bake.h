/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Samples a model's clips into textures, in memory. */

#pragma once

#include "core/base/option.h"
#include "core/model/export.h"
#include "core/vat/layout.h"

typedef enum
{
  SM_VAT_EXR,
  SM_VAT_PNG16,
  SM_VAT_PNG8,
  SM_VAT_CLASSIC,
} SmVatFormat;

typedef struct
{
  GFile       *model;
  GFile       *output;
  GStrv        clips; /* none: all */
  gdouble      fps;   /* 0: each clip's own */
  SmVatFormat  format;
  SmMeshFormat mesh_format;
  gboolean     normals;
  gint         max_width;
} SmBakeOptions;

extern const SmOption sm_bake_options[];

/* What a bake will hold. This is quick to work out, so that the limits are checked before any work
 * is done. */
typedef struct
{
  SmVatLayout *layout; /* its range is set by sm_bake_sample() */
  gint         width;
  gint         height;

  /* Filled by sm_bake_sample() */
  SmPose   *rest;
  SmUv     *anchors; /* the center of each vertex's texel in the first frame */
  SmRaster *positions;
  SmRaster *normals;     /* or NULL */
  gdouble   worst_error; /* between a decoded position and the true one, in model units */
} SmBake;

SmBake *sm_bake_new (const SmModel *model, const SmBakeOptions *options, GError **error);
void    sm_bake_free (SmBake *bake);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmBake, sm_bake_free)

/* @model and @options must be those that @bake was made from. */
gboolean sm_bake_sample (SmBake              *bake,
                         const SmModel       *model,
                         const SmBakeOptions *options,
                         const SmProgress    *progress,
                         GError             **error);
