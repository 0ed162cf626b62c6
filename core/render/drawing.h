/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The passes of one piece in one cell, and how samples are stored in them. */

#pragma once

#include "core/base/raster.h"
#include "core/document/holds.h"
#include "core/document/record.h"
#include "core/model/geometry.h"

/* A part of a supersampled frame. All around it is transparent. */
typedef struct
{
  gint      x, y;
  SmRaster *pixels; /* NULL if there is nothing at all */
} SmDrawnPass;

typedef struct
{
  SmDrawnPass passes[SM_N_PASSES];
  gboolean    covered; /* whether the map has a covered pixel */
  SmHolds     holds;
  gboolean    oval; /* the shadow is a plain oval */
} SmDrawing;

void sm_drawing_free (SmDrawing *drawing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmDrawing, sm_drawing_free)

/* The nearest surface at the center of a pixel. */
typedef struct
{
  gfloat  z;        /* greater is nearer; -INFINITY where there is none */
  guint16 codes[2]; /* the map's red and green */
} SmSample;

typedef struct
{
  const SmSample *samples;
  const SmVector *normals; /* in the camera's axes, of any length; only where a sample is covered */
  const guint8   *tags;    /* of SmTag, likewise; or NULL */
  gdouble         reach;   /* see SmFraming */
  gboolean        opaque;  /* around the figure, the map is black and the shading white */
} SmSampleRow;

/* Stores @row as row @y of @pixels, which are still transparent. */
void sm_pass_store_row (SmPass pass, const SmSampleRow *row, SmRaster *pixels, gint y);

/* Gives @drawing an oval shadow that fills @box, in whole finished pixels of a frame. */
gboolean
sm_drawing_add_oval (SmDrawing *drawing, const SmRect *box, gint supersample, GError **error);
