/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The parts of Live Preview's window that work on a character. */

#pragma once

#include "plugin/live/studio.h"
#include "ui/canvas.h"
#include "ui/dialog.h"
#include "ui/transport.h"

/* What they share with the window, which outlives them. */
typedef struct
{
  SmStudio     studio;
  SmDialog    *dialog;
  SmCanvas    *canvas;
  SmTransport *transport;

  void (*show_sprites) (gpointer data); /* updates the studio too */
  void (*show_frame) (gpointer data);
  gpointer data;
} SmStudioHost;

/* material-panel.c: the materials with their ramps, and the variants. */
typedef struct SmMaterialPanel SmMaterialPanel;

/* Puts its widgets into @parent. */
SmMaterialPanel *sm_material_panel_new (SmStudioHost *host, GtkContainer *parent);
void             sm_material_panel_free (SmMaterialPanel *panel);

/* Call it after the studio has been updated. */
void sm_material_panel_show (SmMaterialPanel *panel);
void sm_material_panel_select (SmMaterialPanel *panel, gint material);

/* If the pointer is on a material, dims everything else in a @picture of @frame. */
void sm_material_panel_mark (SmMaterialPanel *panel, gint frame, SmRaster *picture);

/* tool-bar.c: the pencil, the buckets and the others, which work on the canvas. */
typedef struct SmToolBar SmToolBar;

SmToolBar *sm_tool_bar_new (SmStudioHost *host, SmMaterialPanel *panel, GtkContainer *parent);
void       sm_tool_bar_free (SmToolBar *bar);
void       sm_tool_bar_show (SmToolBar *bar);

/* Draws the stroke that is under way on a @picture of the frame. */
void sm_tool_bar_mark (const SmToolBar *bar, SmRaster *picture);

/* gear-menu.c: a button whose menu ticks the gear that is worn. It hides where there is none. */
GtkWidget *sm_gear_menu_new (SmStudioHost *host);
void       sm_gear_menu_show (GtkWidget *button, const SmMaker *maker);
