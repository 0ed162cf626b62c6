/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Renders every frame in every direction, holding only a few at a time. Frames are posed and drawn
 * on another thread. */

#pragma once

#include "core/document/character.h"
#include "core/render/camera.h"
#include "core/render/drawing.h"

/* Takes one piece of one cell, on the caller's thread. */
typedef void (*SmCellFunc) (gint cell, gint piece, const SmDrawing *drawing, gpointer data);

/* What is rendered, and how. It owns nothing. */
typedef struct
{
  const SmSubject        *subject;
  const SmRenderSettings *settings;
  const SmFraming        *framing;
  SmRecord               *layout; /* from sm_render_lay_out() */
} SmShoot;

/* Renders the cells from @first to @last, as the layout numbers them. */
gboolean sm_render_cells (const SmShoot    *shoot,
                          gint              first,
                          gint              last,
                          SmCellFunc        take,
                          gpointer          data,
                          const SmProgress *progress,
                          GError          **error);

/* A character whose frames are rendered when they are needed. The layout must be that of a sheet,
 * and all that @shoot points to must outlive the character. */
SmCharacter *sm_render_character_new (const SmShoot *shoot);
