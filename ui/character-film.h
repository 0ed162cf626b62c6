/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A film is one clip of a character, dressed as on its sheet, to be played. */

#pragma once

#include "ui/character-editor.h"

typedef struct
{
  SmMaker      *maker;
  const SmClip *clip;   /* of the maker's record */
  SmRect        bounds; /* of all that is drawn, and of the pivot, in a cell */
  SmGameData   *game;   /* of that clip */

  /* Private: the rows of the sheet that hold the clip */
  SmRaster *rows;
  gint      top;
} SmFilm;

/* @clip is one of the outcome's maker. Any thread may call this. */
SmFilm *sm_film_new (const SmOutcome  *outcome,
                     const SmClip     *clip,
                     const SmProgress *progress,
                     GError          **error);
void    sm_film_free (SmFilm *film);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmFilm, sm_film_free)

/* A @frame in @count directions from the @first on, in a grid of @columns. Each place of the grid
 * shows the film's bounds. A direction with fewer frames stays on its last. */
SmRaster *
sm_film_draw (const SmFilm *film, gint frame, gint first, gint count, gint columns, GError **error);
