/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a rendered map says of itself in pixels that have no coverage, and that no lookup reads. It
 * outlasts exports that drop the comment, and tells where a crop has left the cells.
 * docs/formats.md has the stored form. */

#pragma once

#include "core/document/record.h"

/* In pixels, from the top left corner of its cell. */
#define SM_STAMP_LENGTH 14

/* The red, in 8 bits, of the pixel below its first one. That tells up from down. */
#define SM_STAMP_FOOT 16

/* What one cell's stamp says of its map. */
typedef struct
{
  gint     x; /* where the first cell starts, or started before a crop */
  gint     y;
  gint     frame_width;
  gint     frame_height;
  gint     supersample;
  gboolean pixel_art;
  gboolean alone; /* the cell is a picture of its own */
  SmDepth  depth; /* of the map as it was made */

  /* What has become of it */
  gboolean flipped; /* and then @x and @y mean nothing */
  gboolean linearized;
  gboolean exact; /* to 16 bits */
} SmStamp;

/* Draws the stamp of a @cell as SM_STAMP_LENGTH 8-bit pixels. Returns FALSE if it has no room. */
gboolean sm_stamp_draw (const SmRecord *record, gint cell, SmDepth depth, guint8 *pixels);

/* Looks for a stamp near the top of @map. */
gboolean sm_stamp_find (SmSource *map, SmStamp *stamp);

/* The part of @map whose cells are still there. The rest was cropped away, even if the canvas has
 * grown over it again. */
SmRect sm_stamp_find_extent (SmSource *map, const SmStamp *found);

/* The whole of @record as a row of 8-bit pixels. They go wherever the first row of cells is empty,
 * in reading order from its second row of pixels on. */
SmRaster *sm_stamp_draw_record (const SmRecord *record);

/* NULL if any of those pixels is gone. */
SmRecord *sm_stamp_read_record (SmSource *map, const SmStamp *found, SmReport *report);
