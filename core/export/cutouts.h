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

/* A GRcBox. */
typedef struct _SmCutouts
{
  SmCutout *frames;        /* through all the puppet's animations */
  gboolean  keeps_digests; /* in place of pixels; set it before any rows are written */

  /* Private */
  const SmPuppet          *puppet;
  const struct _SmCutouts *model;
  SmRaster                *pending; /* a row of cells that has come only in part, or NULL */
} SmCutouts;

/* Without a @model, the cutouts trim 8-bit sprites to their alpha. With a @model, they trim a sheet
 * of any depth just as the model was trimmed, so the model must be given its rows first. @puppet
 * must outlive the cutouts. */
SmCutouts *sm_cutouts_new (const SmPuppet *puppet, const SmCutouts *model);

/* Accepts NULL, as for a track that lacks a pass. */
void sm_cutouts_unref (SmCutouts *cutouts);

/* An SmWriteFunc. */
gboolean sm_cutouts_write (gpointer data, gint y, SmRaster *rows, GError **error);
