/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The cells that one clip of a drawn character shows in each direction, in a form to be edited. */

#pragma once

#include <gtk/gtk.h>

#include "ui/character-editor.h"

/* A side is a point of the compass, counted from the south through the west. */
#define SM_N_SIDES  8
#define SM_ANY_SIDE SM_N_SIDES
#define SM_NO_SIDE  (-1)

/* As the recipe names them, and as arrows. */
extern const gchar *const sm_side_names[SM_N_SIDES];
extern const gchar *const sm_side_arrows[SM_N_SIDES];

/* The side of this @name, or SM_NO_SIDE. */
gint sm_side_from_name (const gchar *name);

typedef struct
{
  /* Each is an array of gint. While the run of SM_ANY_SIDE has cells, the others have none. */
  GArray *runs[SM_N_SIDES + 1];

  gint     originals[SM_N_SIDES]; /* the side that each mirrors, or SM_NO_SIDE */
  gboolean is_unpicked;           /* nothing has been picked, so it shows all cells */
} SmPicks;

/* @clip is one of a recipe's, or NULL. */
SmPicks sm_picks_read (JsonObject *clip);
void    sm_picks_clear (SmPicks *picks);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmPicks, sm_picks_clear)

/* Returns the number of frames in the longest run. */
guint sm_picks_count_frames (const SmPicks *picks);

/* Returns the run of a @side so that the caller can change it. Any mirroring or other pick that
 * would overrule that run is removed. */
GArray *sm_picks_edit (SmPicks *picks, gint side);

/* Makes @side mirror the side @original, or nothing for SM_NO_SIDE. */
void sm_picks_mirror (SmPicks *picks, gint side, gint original);

/* sm_picks_list_cells() returns all cells, run after run, in the order in which the runs lie on the
 * art. sm_picks_name_order() returns the names of their sides in that order, with spaces between
 * them. */
GArray *sm_picks_list_cells (const SmPicks *picks);
gchar  *sm_picks_name_order (const SmPicks *picks);

/* Replaces all picks with the @runs, which are arrays of cells. @order names their sides, as
 * sm_picks_name_order() does. A side that gets no run mirrors its left or right counterpart. */
void sm_picks_deal (SmPicks *picks, const GPtrArray *runs, const gchar *order);

/* Has each run play backward after its end, so that 0 1 2 becomes 0 1 2 1. */
void sm_picks_go_and_return (SmPicks *picks);

/* Stores the @picks in the editor's selected clip. */
void sm_picks_store (const SmPicks *picks, SmEditor *editor);

/* Splits @cells into a run for each row or column of the art that has drawings, and drops the empty
 * cells at the end of each. */
GPtrArray *sm_split_cells (const SmOutcome *outcome, const GArray *cells, GtkOrientation along);
