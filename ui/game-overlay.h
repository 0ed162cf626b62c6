/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Draws sockets, boxes and events over the picture of a canvas. */

#pragma once

#include "core/document/game-data.h"
#include "ui/canvas.h"

void sm_game_overlay_clear (SmCanvas *canvas);

/* Adds those of a @cell whose pivot lies at @x, @y of the picture. It copies what it needs. */
void
sm_game_overlay_add (SmCanvas *canvas, const SmGameData *game, gint cell, gdouble x, gdouble y);

/* Adds a box around a @region of the picture, unless that is empty. */
void sm_game_overlay_add_region (SmCanvas *canvas, const SmRect *region);

/* Adds a socket that has no frame, with its @name, at @x, @y of the picture. */
void sm_game_overlay_add_spot (SmCanvas *canvas, const gchar *name, gdouble x, gdouble y);
