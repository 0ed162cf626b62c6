/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The pictures of a sheet, or of some of its rows: the passes of each piece, and the record. */

#pragma once

#include "core/base/parallel.h"
#include "core/base/source.h"
#include "core/document/record.h"

/* The passes of one piece, or of one surface of several pieces. All but @map may be NULL. */
typedef struct
{
  SmSource *map;     /* stored values */
  SmSource *depth;   /* stored values, of the map's size */
  SmSource *normals; /* likewise */
  SmSource *shading; /* color, of the size of the map or of the result */
} SmSurface;

void sm_surface_clear (SmSurface *surface);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmSurface, sm_surface_clear)

/* Reads the depth of a pixel, whose row must have been fetched. A greater value is nearer. A pixel
 * without depth, such as one that was painted onto a piece, is nearest of all. */
guint32 sm_depth_at (const SmSource *depth, gint x, gint y);

typedef struct
{
  gchar    *name;
  gint      number; /* among the record's pieces; 0 is the body */
  gboolean  hidden; /* not worn. Unless it is the first, it may then lack even its map */
  SmSurface surface;
  SmSource *shadow; /* black with alpha, of the map's size; or NULL */
} SmPiece;

/* Owns all that it points to. */
typedef struct _SmPasses
{
  gchar    *name;            /* of the layer or file, for messages */
  SmRecord *record;          /* as much as fits the pixels; never NULL */
  GArray   *pieces;          /* of SmPiece, all of one size; one for a plain map */
  gint      x, y;            /* of the map in its image */
  gboolean  one_shading;     /* the first piece's shading serves all */
  gboolean  maybe_converted; /* see sm_inspection_warn() */
  gboolean  edited;          /* the map was edited, so its passes may no longer line up */

  /* If a crop cut through cells, this is the part of the sheet that the map still covers. Otherwise
   * it is empty. */
  SmRect shown;

  /* Of SmRect: for a sheet that was joined from frames, where each lay in its image; else NULL. */
  GArray *pictures;

  /* Only if they were rendered by a recipe */
  GArray  *holds;     /* of SmHolds, for each cell: see holds.h */
  gdouble  body_size; /* at rest, in finished pixels */
  gboolean oval;      /* the shadow is a plain oval */

  /* What the sources read from, where that must be closed after them. */
  gpointer       origin;
  GDestroyNotify close;
} SmPasses;

/* Adds a reference to @record, which may be NULL. */
SmPasses *sm_passes_new (const gchar *name, SmRecord *record);

/* The name, record and pieces of @model, with no passes yet. */
SmPasses *sm_passes_new_like (const SmPasses *model);
void      sm_passes_free (SmPasses *passes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPasses, sm_passes_free)

/* Adds a piece with no passes yet, for the caller to fill in before it adds another. */
SmPiece *sm_passes_add (SmPasses *passes, const gchar *name);

/* Whether a pass is read as color, and not by its stored values. */
static inline gboolean
sm_pass_is_color (SmPass pass)
{
  return pass == SM_PASS_SHADING || pass == SM_PASS_SHADOW;
}

/* Where @piece keeps a @pass. */
SmSource **sm_piece_pass (SmPiece *piece, SmPass pass);

/* Replaces any shading of the pieces with one @shading for the whole figure, which may be NULL.
 * Takes ownership of it. */
void sm_passes_set_shading (SmPasses *passes, SmSource *shading);

/* If the shading has the size of @shown, at the map's scale or the result's, pads it so that it
 * covers the whole sheet. */
void sm_passes_place_shading (SmPasses *passes, gint downscale);

/* Warns of pieces that were moved or merged apart from their depth. */
void sm_passes_check_pieces (const SmPasses *passes, SmReport *report);

/* Returns the bounds of the map in its image. */
SmRect sm_passes_get_bounds (const SmPasses *passes);

/* Gives @passes a record of its own, which the caller may change. */
SmRecord *sm_passes_edit_record (SmPasses *passes);

/* How many times smaller than the map one of its passes is. Shading may be @downscale times. */
gint sm_passes_get_reduction (const SmPasses *passes, const SmSource *pass, gint downscale);

/* Fails unless @shading has the size of a @width by @height map, or of its result. */
gboolean sm_check_shading_size (const SmSource *shading,
                                gint            width,
                                gint            height,
                                gint            downscale,
                                GError        **error);

/* Reads the passes of all worn pieces into memory and drops the others. Any one thread may then use
 * @passes. */
gboolean sm_passes_hold (SmPasses *passes, const SmProgress *progress, GError **error);

static inline SmPiece *
sm_passes_piece (const SmPasses *passes, guint index)
{
  return &g_array_index (passes->pieces, SmPiece, index);
}
