/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The frames of one track, each cut out of the sheet as its rows go by. They take no more memory
 * than the pages of the atlas that they will lie on. */

#pragma once

#include "core/export/puppet.h"

typedef struct
{
  SmRect    trim;   /* within the frame; all zero if the frame shows nothing */
  SmRaster *pixels; /* of the trim; NULL if that is empty, or if only the digest is kept */
  gchar    *digest; /* of those pixels, where they are not kept */
} SmCutout;

typedef struct _SmCutouts SmCutouts;

/* Trims 8-bit sprites to their alpha. @puppet must outlive the cutouts. */
SmCutouts *sm_cutouts_new (const SmPuppet *puppet);

/* The same, but keeps only a digest of each frame. */
SmCutouts *sm_cutouts_new_digests (const SmPuppet *puppet);

/* Trims a sheet of any depth as @model was trimmed, which must be given its rows first. */
SmCutouts *sm_cutouts_new_like (const SmCutouts *model);
SmCutouts *sm_cutouts_ref (SmCutouts *cutouts);

/* Accepts NULL, as for a track that lacks a pass. */
void sm_cutouts_unref (SmCutouts *cutouts);

/* An SmWriteFunc. */
gboolean sm_cutouts_write (gpointer data, gint y, SmRaster *rows, GError **error);

/* @frame counts through all the puppet's animations. */
const SmCutout *sm_cutouts_get (const SmCutouts *cutouts, gint frame);
