/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a map records of itself, so that no later step needs settings or guesses for it.
 * docs/formats.md has the stored form. */

#pragma once

#include "core/base/report.h"
#include "core/base/source.h"
#include "core/document/clip.h"

#define SM_MAX_MAP_SIDE    524288 /* GIMP's own limit */
#define SM_MAX_SUPERSAMPLE 8

/* The plain grid. Sizes are in the map's pixels. A field that is 0 is not known. */
typedef struct
{
  gint    width; /* of the whole map */
  gint    height;
  gint    frame_width;
  gint    frame_height;
  gint    frame_count; /* cells in use, in reading order */
  gint    supersample;
  gdouble fps;

  /* The coordinates span the whole skin, even if the map's values reach only a small part of it. */
  gboolean scaled;
} SmSheet;

/* Both known encodings count from the top left, hold coverage in blue and have straight edges, no
 * curve and no seams to repair. */
typedef enum
{
  SM_ENCODING_UNKNOWN, /* to be detected */
  SM_ENCODING_TEXEL,   /* 8-bit: column R, row G */
  SM_ENCODING_SCALED,  /* R and G span the skin */
} SmEncoding;

/* How the map's values point into a skin. */
typedef struct
{
  SmEncoding encoding;
  gint       skin_size[2];  /* of the skin that the map was made for; 0 for any */
  gboolean   whole_texels;  /* texels are copied, never blended */
  gboolean   never_stretch; /* a skin of another size is aligned at the top left */
} SmAddressing;

/* The pictures of a sheet, all of the map's size. Alpha is 0 where a pass has nothing. */
typedef enum
{
  SM_PASS_MAP,
  SM_PASS_DEPTH, /* 24 bits, a byte each in R (highest), G and B at any precision; more is nearer */
  SM_PASS_NORMALS, /* (n + 1) / 2 as stored values; x right, y up, z to the viewer */
  SM_PASS_SHADING, /* a picture that multiplies the sprites */
  SM_PASS_SHADOW,  /* black with alpha; that of several pieces is the greatest alpha */
  SM_N_PASSES,
} SmPass;

/* Its maker fills it in. Once it is shared, nobody changes it: see sm_record_copy(). The record
 * owns every string and array, and no array is NULL. */
typedef struct
{
  SmSheet sheet;
  gchar  *id;     /* ties the layers of its passes to it */
  gchar  *source; /* digests that renders of one model share, or NULL: see marks.h */
  gchar  *layout; /* of the paintable skins that it takes, or NULL: see skin-layout.h */

  gchar *footprint; /* of the model on a texture that it shares, or NULL: see texel-set.h */

  SmAddressing addressing;

  GPtrArray *clips;      /* of SmClip */
  GArray    *yaws;       /* of gdouble: Render Model's yaw for each direction, in degrees */
  GArray    *key_frames; /* of gint: the cells that a learned map reads its skin from */

  gboolean has_pivot;
  gdouble  pivot_x; /* from a cell's top left corner, in the finished frame's pixels */
  gdouble  pivot_y;
  gdouble  pixels_per_unit; /* likewise; 0 if not known */
  gdouble  depth_range;     /* the model's units from depth 0 to depth 1 */

  GPtrArray *pieces; /* of names, the body first; empty where there is no gear */
  guint      passes; /* 1 << SmPass for each pass that was made beside the map */

  gchar *style; /* a value of the "style" argument, or NULL */

  GArray  *fingerprint; /* see fingerprint.h; empty where the record was not tied to pixels */
  gboolean stamped;     /* each of its cells has a stamp: see stamp.h */
} SmRecord;

/* @sheet may be NULL, for a record that knows nothing. */
SmRecord *sm_record_new (const SmSheet *sheet);
SmRecord *sm_record_copy (const SmRecord *record);
SmRecord *sm_record_ref (SmRecord *record);
void      sm_record_unref (SmRecord *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmRecord, sm_record_unref)

/* Add the yaws first. Direction d starts at @first_cell + d * @direction_step. */
SmClip *sm_record_add_clip (SmRecord    *record,
                            const gchar *name,
                            gdouble      fps,
                            gboolean     loop,
                            gint         frame_count,
                            gint         first_cell,
                            gint         direction_step);

/* Whether all clips lie within the first @n_cells. */
gboolean sm_record_clips_fit (const SmRecord *record, gint n_cells);

/* Returns the number of directions, which is at least 1. */
gint sm_record_count_directions (const SmRecord *record);

/* Returns the compass point that the character faces on screen: "s" is toward the viewer and "e" is
 * to the right. If the directions do not all lie on different compass points, returns the
 * direction's number instead. */
gchar *sm_record_direction_name (const SmRecord *record, gint direction);

/* The clip that a @cell is in, or NULL. Sets its @direction, and its @frame in that clip. */
const SmClip *sm_record_find_cell (const SmRecord *record, gint cell, gint *direction, gint *frame);

/* For messages: its clip and direction, and its frame counted from 1. */
gchar *sm_record_name_cell (const SmRecord *record, gint cell);

/* Returns the name under which a @pass is stored. */
const gchar *sm_pass_name (SmPass pass);

/* Returns the stored form, which is short lines of ASCII. */
gchar *sm_record_to_string (const SmRecord *record);

/* Finds a record of either version in @text, which may be NULL. Returns NULL without one, with a
 * warning in @report (may be NULL) if it is damaged or from a later version. */
SmRecord *sm_record_parse (const gchar *text, SmReport *report);
