/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads a skin as a pixel artist would: as a few materials, each one color in several shades. A
 * gradient that was painted into the skin becomes shades of its material, as light does. */

#pragma once

#include "core/style/histogram.h"
#include "core/style/samples.h"

/* Material 0 is nothing. A set of them fits 32 bits. */
#define SM_MAX_MATERIALS 32
#define SM_MAX_SWATCHES  96

/* Texels with less alpha are clear. */
#define SM_HALF_ALPHA 128

typedef struct
{
  SmLab    color;
  gboolean rare; /* such as an eye or a face, which lines must not cover */
} SmMaterialColor;

typedef struct
{
  const guint8   *skin; /* 8-bit sRGB, borrowed */
  SmHistogram    *histogram;
  gint            count; /* material 0 included */
  SmMaterialColor materials[SM_MAX_MATERIALS];
  guint8          material_of[SM_MAX_SWATCHES];
  gint16          tone_of[SM_MAX_SWATCHES]; /* from the material's color, in SM_LIGHT_UNITS */
} SmSkinMaterials;

/* Goes by the texels that @samples show, and by how often. */
void sm_skin_materials_init (SmSkinMaterials    *self,
                             const SmLook       *look,
                             const SmArtSamples *samples,
                             const SmRaster     *skin);
void sm_skin_materials_clear (SmSkinMaterials *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmSkinMaterials, sm_skin_materials_clear)

/* The next of the samples up to @end that shows in @skin, or @end. @sample must be the first of a
 * pixel, or follow one that shows. */
static inline const SmArtSample *
sm_sample_next_shown (const SmArtSample *sample, const SmArtSample *end, const guint8 *skin)
{
  while (sample < end && sample->behind)
    sample++;
  while (sample < end && skin[4 * (gsize) sample->texel + 3] < SM_HALF_ALPHA)
    sample++;

  return sample;
}
