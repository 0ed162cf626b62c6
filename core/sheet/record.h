/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a map records of itself, so that no later step needs settings for it. It is stored as one
 * line of text (docs/formats.md), in a layer parasite and in the image's comment. */

#pragma once

#include <glib.h>

/* Sizes are in the map's pixels. A field that is 0 is not known. */
typedef struct
{
  gint     width; /* of the whole map: a record that no longer fits its pixels is ignored */
  gint     height;
  gint     frame_width;
  gint     frame_height;
  gint     frame_count; /* cells in use, in reading order */
  gint     supersample;
  gdouble  fps;
  gboolean scaled; /* spans the whole skin, however little of it the values reach */
} SmSheet;

gchar *sm_sheet_to_string (const SmSheet *sheet);

/* Finds a record in @text, which may be NULL, for a map of the given size. Without one, returns
 * FALSE and zeroes @sheet. */
gboolean sm_sheet_parse (const gchar *text, gint width, gint height, SmSheet *sheet);
