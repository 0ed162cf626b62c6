/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A stamp is a few bytes that describe a rendered map. It is stored in pixels that have no
 * coverage, which no lookup reads. It survives exports that drop the comment, and tells where the
 * cells lie after a crop. docs/formats.md has the stored form. */

#pragma once

#include "core/document/record.h"

/* The length of a stamp in pixels. It starts at the top left corner of its cell. */
#define SM_STAMP_LENGTH 14

/* The 8-bit red value of the pixel below a stamp's first pixel. It tells which way is up. */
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

  /* What has happened to the map since */
  gboolean flipped; /* and then @x and @y mean nothing */
  gboolean linearized;
  gboolean exact; /* the stamp's values are still exact to 16 bits */
} SmStamp;

/* Draws the stamp of a @cell as SM_STAMP_LENGTH 8-bit pixels. Returns FALSE if it has no room. */
gboolean sm_stamp_draw (const SmRecord *record, gint cell, SmDepth depth, guint8 *pixels);

/* Looks for a stamp near the top of @map. */
gboolean sm_stamp_find (SmSource *map, SmStamp *stamp);

/* The part of @map whose cells are still there. The rest was cropped away, even if the canvas has
 * grown over it again. */
SmRect sm_stamp_find_extent (SmSource *map, const SmStamp *found);

/* Encodes all of @record as a row of 8-bit pixels. In the map, these go wherever the first row of
 * cells is empty, in reading order from its second row of pixels on. */
SmRaster *sm_stamp_draw_record (const SmRecord *record);

/* Reads such a record back from @map. Returns NULL if any of its pixels is gone. */
SmRecord *sm_stamp_read_record (SmSource *map, const SmStamp *found, SmReport *report);
