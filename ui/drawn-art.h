/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Shows the art of a drawn character under its grid, and hands clicks to the page that is open. */

#pragma once

#include "ui/character-form.h"

#define SM_TYPE_ART_VIEW (sm_art_view_get_type ())
G_DECLARE_FINAL_TYPE (SmArtView, sm_art_view, SM, ART_VIEW, GtkBox)

/* A click on a cell, or a drag over several. */
typedef struct
{
  const GArray *cells; /* of gint, in reading order. There is at least one */
  gdouble       x, y;  /* where it ended, on the art */
  gboolean      is_secondary;
  gboolean      extends; /* Ctrl or Shift was down */
} SmGesture;

/* What a page does with the art. Both functions are called only while there is a flipbook. */
typedef struct
{
  const gchar *hint; /* marked with N_() */
  void (*act) (gpointer data, const SmGesture *gesture);
  void (*draw) (gpointer data, cairo_t *cr);
} SmArtTool;

GtkWidget *sm_art_view_new (SmEditor *editor);

/* The @tool is in use while its @page shows. */
void sm_art_view_add_tool (SmArtView *view, GtkWidget *page, const SmArtTool *tool, gpointer data);

/* For a tool's drawing. The first outlines a @cell that is picked, and puts any @text in its
 * corner. The second draws a cross at a point of the art. */
void
sm_art_view_mark (SmArtView *view, cairo_t *cr, gint cell, gboolean is_current, const gchar *text);
void sm_art_view_cross (SmArtView *view, cairo_t *cr, gint x, gint y);

/* drawn-clips.c and drawn-grid.c: the pages. */
GtkWidget *sm_drawn_clips_new (SmEditor *editor, SmArtView *view);
GtkWidget *sm_drawn_grid_new (SmEditor *editor, SmArtView *view);
