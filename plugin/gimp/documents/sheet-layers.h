/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which layers make up a sheet, given the one that the user picked as the map. */

#pragma once

#include <libgimp/gimp.h>

#include "core/document/passes.h"

/* What the user picked. Any layer but the map may be NULL. */
typedef struct
{
  GimpDrawable *map;
  GimpDrawable *skin;
  GimpDrawable *shading;
  GimpDrawable *normals;    /* in place of those that the record names */
  gboolean      each_layer; /* the layers beside the map are frames too */
} SmPicked;

/* For a command that only makes sense on a whole animation. Sets "each_layer" if the map's frames
 * are layers, and warns if they might be. */
void sm_picked_take_all_frames (SmPicked *picked, SmReport *report);

typedef struct
{
  gchar        *name;
  gint          number; /* as for SmPiece */
  gboolean      hidden;
  GimpDrawable *eye;                 /* the layer whose eye icon says if it is worn, or NULL */
  GPtrArray    *passes[SM_N_PASSES]; /* each has a drawable for every frame, or is NULL */
} SmPieceLayers;

typedef struct
{
  GimpDrawable *map;           /* the one that was picked */
  GimpDrawable *gear_group;    /* the group that holds the record where there is gear, or NULL */
  GimpDrawable *witness;       /* the layer of the first piece that the record is checked against */
  GPtrArray    *frames;        /* the first piece's map for each frame */
  GArray       *cells;         /* of gint: each frame's cell in the record; NULL if none says */
  GPtrArray    *pieces;        /* of SmPieceLayers */
  gboolean      each_layer;    /* the frames are layers */
  gboolean      one_shading;   /* as for SmPasses */
  gboolean      named_normals; /* the user chose the normals, as with the shading */
} SmSheetLayers;

/* It has no frames and no pieces yet. */
SmSheetLayers *sm_sheet_layers_new (GimpDrawable *map);

/* Refuses a drawable that cannot be a map. A piece of a character is taken alone. If the shading is
 * one of the character's own, every piece gets its own. */
SmSheetLayers *sm_sheet_layers_find (const SmPicked *picked, SmReport *report, GError **error);
SmSheetLayers *sm_sheet_layers_copy (const SmSheetLayers *layers);
void           sm_sheet_layers_free (SmSheetLayers *layers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmSheetLayers, sm_sheet_layers_free)

/* Leaves out one of several frames, or all but one. */
void sm_sheet_layers_remove_frame (SmSheetLayers *layers, guint frame);
void sm_sheet_layers_keep_frame (SmSheetLayers *layers, guint frame);

/* Reads the eye icons again. Returns whether the set of worn pieces has changed. */
gboolean sm_sheet_layers_update_outfit (SmSheetLayers *layers);

static inline SmPieceLayers *
sm_sheet_layers_piece (const SmSheetLayers *layers, guint index)
{
  return layers->pieces->pdata[index];
}
