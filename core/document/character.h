/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A character: its clips, its pieces, and the source of its frames. Every command that dresses,
 * exports or paints reads one. A bare map is a character with one piece, whose frames are one clip.
 */

#pragma once

#include "core/document/passes.h"
#include "core/document/touch-ups.h"

typedef struct SmMaker SmMaker;

/* Makes passes when they are needed, by reading or by rendering them. Whatever the frames come
 * from, they are given as the cells of one sheet. */
typedef struct
{
  /* The passes in an @area of the sheet that is made of whole rows of cells. They must not outlive
   * @data. */
  SmPasses *(*open) (gpointer data, const SmRect *area, const SmProgress *progress, GError **error);
  gpointer       data;
  GDestroyNotify destroy;
} SmFrameSource;

typedef struct
{
  gchar        *name;            /* of the layer, file or model, for messages */
  SmRecord     *record;          /* the clips, directions and pivot, as far as they are known */
  GArray       *pieces;          /* of SmPiece, with none of their passes */
  SmRect        bounds;          /* of the sheet, in its image */
  SmDepth       depth;           /* of its map */
  gboolean      maybe_converted; /* see sm_inspection_warn() */
  GArray       *pictures;        /* as for SmPasses */
  SmRect        shown;           /* likewise */
  SmFrameSource frames;

  /* Both are NULL for a bare map. */
  SmMaker    *maker; /* see maker.h */
  SmTouchUps *touch_ups;
} SmCharacter;

/* Returns a character with the name, record and pieces of @model. Takes ownership of @frames. */
SmCharacter *
sm_character_new (const SmPasses *model, const SmRect *bounds, SmDepth depth, SmFrameSource frames);

/* Returns a character whose frames are read from @sheet. Takes ownership of @sheet, even on
 * failure. A @downscale of 0 means the one in the record. */
SmCharacter *sm_character_new_for_sheet (SmPasses *sheet, gint downscale, GError **error);
void         sm_character_free (SmCharacter *character);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmCharacter, sm_character_free)

/* See SmFrameSource. An @area of NULL is the whole sheet. */
SmPasses *sm_character_open (const SmCharacter *character,
                             const SmRect      *area,
                             const SmProgress  *progress,
                             GError           **error);

/* Returns a new character that holds in memory the worn pieces within @area, so that any one thread
 * may then use it. @area must start at the left edge and at the top of a row of cells. The new
 * character has the clips that lie wholly within @area, the touch-ups on those rows, and the same
 * maker. */
SmCharacter *sm_character_hold (const SmCharacter *character,
                                const SmRect      *area,
                                gint               downscale,
                                const SmProgress  *progress,
                                GError           **error);

/* Returns the number of frames if they came as separate layers or files, and 1 for a sheet. */
guint sm_character_count_pictures (const SmCharacter *character);

/* Returns where a picture lies on the sheet, and sets @place to where it lay in its image. With
 * @whole_cell, both are enlarged so that they hold any frame. */
SmRect sm_character_get_picture (const SmCharacter *character,
                                 guint              index,
                                 gboolean           whole_cell,
                                 SmRect            *place);

static inline const SmPiece *
sm_character_piece (const SmCharacter *character, guint index)
{
  return &g_array_index (character->pieces, SmPiece, index);
}
