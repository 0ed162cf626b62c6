/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Drawings as a character's source. All their pictures are laid side by side, untouched, as its
 * first skin: the art. So the character itself stores only where each picture lies there. */

#pragma once

#include "core/base/raster.h"
#include "core/document/bundle.h"

#define SM_DRAWINGS_MAX_SIDE     16384
#define SM_DRAWINGS_MAX_PIXELS   (32 << 20)
#define SM_DRAWINGS_MAX_PICTURES 16384

typedef struct
{
  SmRect   place;        /* on the art */
  gboolean is_frame;     /* one frame, and not a sheet that the recipe's grid cuts */
  gint     frame[2];     /* for a sheet that the recipe's grid does not fit; else 0 */
  gint     milliseconds; /* 0 if the file does not say */
} SmDrawnPicture;

/* A clip that the source names: by a tag, a file's name or a folder's. */
typedef struct
{
  gchar   *name;
  GArray  *pictures; /* of gint, in the order in which they play */
  gboolean plays_once;
} SmDrawnRun;

typedef struct
{
  gchar  *name; /* of the file, folder or layer */
  GArray *pictures;
  GArray *runs;
  gint    size[2]; /* of the art */

  /* Only drawings that have just been read have these. All are in 8-bit sRGB. */
  GPtrArray *pixels; /* of each picture */
  SmRaster  *art;    /* once they are joined */

  gint64 n_pixels; /* private */
} SmDrawings;

SmDrawings *sm_drawings_new (const gchar *name);
SmDrawings *sm_drawings_ref (SmDrawings *drawings);
void        sm_drawings_unref (SmDrawings *drawings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmDrawings, sm_drawings_unref)

/* Fails if a further picture of this size would be past the limits. */
gboolean sm_drawings_check_room (const SmDrawings *drawings,
                                 gint64            width,
                                 gint64            height,
                                 gint64            count,
                                 GError          **error);

/* Adds a reference to @pixels. The place of @picture is not read. */
gboolean
sm_drawings_add (SmDrawings *drawings, SmRaster *pixels, SmDrawnPicture picture, GError **error);

/* Adds a run of the pictures from @first to @last, under a name that no other has. */
SmDrawnRun *sm_drawings_add_run (SmDrawings *drawings, const gchar *name, gint first, gint last);

/* Adds the pictures and runs of @other. If that names no run, it becomes one of this @name. */
gboolean sm_drawings_add_all (SmDrawings       *drawings,
                              const SmDrawings *other,
                              const gchar      *name,
                              GError          **error);

/* Gives the pictures their places, and makes the art. */
gboolean sm_drawings_join (SmDrawings *drawings, GError **error);

/* These store joined drawings and load them again. The stored form has no pixels, and loading does
 * not trust it. */
SmBundle   *sm_drawings_store (const SmDrawings *drawings, GError **error);
SmDrawings *sm_drawings_load (const SmBundle *bundle, GError **error);

static inline SmDrawnPicture *
sm_drawings_picture (const SmDrawings *drawings, guint index)
{
  return &g_array_index (drawings->pictures, SmDrawnPicture, index);
}

static inline SmDrawnRun *
sm_drawings_run (const SmDrawings *drawings, guint index)
{
  return &g_array_index (drawings->runs, SmDrawnRun, index);
}
