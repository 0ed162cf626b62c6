/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Follows pixels that the artist is changing, and changes nothing of the artist's.
 *
 * GIMP sends plug-ins no events, and ends one that reads a layer while it is being deleted,
 * resized or converted. So a watch only makes requests that GIMP answers in one piece: it compares
 * thumbnails, and after a change reads a private copy. The caller must have set
 * GIMP_PDB_ERROR_HANDLER_PLUGIN, since any request may fail. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/raster.h"

/* How often to call sm_watch_poll(), in milliseconds. */
#define SM_WATCH_INTERVAL 50

typedef enum
{
  SM_WATCH_STORED, /* the drawable's stored values; looked at once a second */
  SM_WATCH_DATA,   /* the same, but as often as color and to the last bit, which costs more */
  SM_WATCH_LAYER,  /* its color, with mask and opacity */
  SM_WATCH_CANVAS, /* the same, over its image's canvas */
  SM_WATCH_IMAGE,  /* all that its image shows, but for guides and other results of ours */
} SmWatchKind;

typedef struct
{
  /* Either @pixels or @error is set. A deleted layer comes back with undo. */
  SmRaster   *pixels;
  const Babl *space;
  SmRect      bounds; /* of @pixels in the image */
  GError     *error;

  GimpDrawable *drawable;
  SmWatchKind   kind;

  /* Private */
  GimpImage  *image;
  guint       tattoo;
  gchar      *name;
  GimpImage  *workspace;
  GByteArray *fingerprint;
  gboolean    trusts_thumbnails;
  gboolean    needs_twin; /* a copy may take a duplicate of the image */
  gint64      read_at;
  gint64      changed_at;
  gint64      due;
} SmWatch;

/* Has read the pixels once when it returns. */
SmWatch *sm_watch_new (GimpDrawable *drawable, SmWatchKind kind);
void     sm_watch_free (SmWatch *watch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmWatch, sm_watch_free)

/* Returns whether the pixels or the error changed. Some calls do not look. */
gboolean sm_watch_poll (SmWatch *watch);

/* Makes the next poll compare every pixel. */
void sm_watch_doubt (SmWatch *watch);
