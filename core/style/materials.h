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
  gint16 material; /* 0 for a clear texel */
  gint16 tone;     /* from the material's color, in SM_LIGHT_UNITS */
} SmPaint;

typedef struct
{
  gint            count; /* material 0 included */
  SmMaterialColor materials[SM_MAX_MATERIALS];
  SmPaint        *paints;    /* for each of the samples' texels */
  gboolean        has_holes; /* some sample in front is clear */
} SmSkinMaterials;

/* Goes by the texels that @samples show, and by how often. @skin is in 8-bit sRGB. */
void sm_skin_materials_init (SmSkinMaterials    *self,
                             const SmLook       *look,
                             const SmArtSamples *samples,
                             const SmRaster     *skin);
void sm_skin_materials_clear (SmSkinMaterials *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmSkinMaterials, sm_skin_materials_clear)

/* Whether @sample shows. Ask a pixel's samples in order; @filled starts at 0 and keeps its spots.
 */
static inline gboolean
sm_sample_shows (const SmArtSample *sample, gboolean opaque, guint64 *filled)
{
  guint64 before = *filled;

  *filled |= (guint64) opaque << sample->spot;

  return *filled != before;
}
