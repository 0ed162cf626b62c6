/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What lies under each finished pixel, whatever the skin: the map's pixels there, each with its
 * texel, depth, normal and light. */

#pragma once

#include "core/document/cells.h"
#include "core/document/holds.h"
#include "core/document/passes.h"
#include "core/lookup/plan/lookup.h"
#include "core/style/look.h"

#define SM_DEPTH_UNITS  16 /* in one finished pixel */
#define SM_LIGHT_UNITS  24 /* in one band */
#define SM_NORMAL_UNITS 127

typedef struct
{
  guint32 texel; /* an index into the sheet's texels */
  guint16 depth; /* more is nearer */
  gint8   light;
  gint8   normal[2];
  guint8  coverage;
  guint8  spot;   /* which of the map's pixels, within the finished one */
  guint8  behind; /* it shows only where the samples before it leave its spot clear */
} SmArtSample;

/* What the tags of a pixel's nearest samples say. No skin changes it. */
typedef struct
{
  guint8 hold;  /* the SmTag of the steady part that has most of the pixel, or none */
  guint8 held;  /* how many samples that part has */
  guint8 loose; /* how many samples everything else has, not counting a smear */
  guint8 smear; /* the SmTag of a smear that fills the pixel. Its sample is the pixel's last */
} SmArtTags;

typedef struct
{
  SmArtTags   *tags;    /* for each pixel, if the samples have holds */
  guint32     *starts;  /* for each pixel, and one more */
  SmArtSample *samples; /* in each pixel, those that are behind come last */
} SmArtRow;

typedef struct
{
  SmCells   cells; /* shares its runs with those that it was made from */
  SmArtRow *rows;
  guint32  *texels; /* those that samples have, as row x the skin's width + column; some repeat */
  guint32   n_texels;
  SmRect   *reaches; /* for each run, the part of its cells that samples and their outline reach */
  gint      skin_size[2];
  gboolean  has_light;
  gboolean  has_depth;
  gboolean  has_normals;
  gfloat    figure_size; /* the side of a square with about as many pixels as a frame covers */
  gint      corner[2];   /* a pixel of every cell, from which patterns count */
  GArray   *holds;       /* as the passes have them: only with a recipe */
} SmArtSamples;

/* Reads the @surfaces, the nearest first, once from the top down. They are made from the @passes,
 * whose record gives the scale of depth.
 */
SmArtSamples *sm_art_samples_new (const SmLook     *look,
                                  const SmPasses   *passes,
                                  const SmCells    *cells,
                                  const SmLookup   *lookup,
                                  const SmSurface  *surfaces,
                                  gint              n_surfaces,
                                  const SmProgress *progress,
                                  GError          **error);
void          sm_art_samples_free (SmArtSamples *samples);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmArtSamples, sm_art_samples_free)
