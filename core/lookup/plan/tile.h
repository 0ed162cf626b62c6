/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One rectangle of a plan. It lies within one frame, and compiles and runs on its own. */

#pragma once

#include "core/lookup/plan/plan.h"

typedef enum
{
  SM_SPAN_EMPTY,
  SM_SPAN_GATHER, /* a texel and a coverage for each pixel */
  SM_SPAN_BLEND,  /* a count of taps for each pixel */
} SmSpanKind;

/* Spans cover a tile's area row by row, and none crosses the end of a row. */
typedef struct
{
  guint16 kind;
  guint16 length;
} SmSpan;

typedef struct _SmTile
{
  SmRect rect;  /* in the result */
  SmRect area;  /* the map pixels behind it */
  SmRect frame; /* in the map */
  gint   downscale;

  GArray *spans;    /* of SmSpan */
  GArray *indices;  /* of guint32 */
  GArray *coverage; /* of guint16 */
  GArray *counts;   /* of guint16 */
  GArray *taps;     /* of SmTap */
  gint    levels_used;

  gfloat  *shading;     /* four factors a pixel, or NULL */
  gboolean shades_area; /* shading applies to @area, before the downscale */
  SmTally  tally;

  struct _SmTile *behind; /* owned: the next surface, or NULL */

  /* The tile has a surface behind it, or lies behind another. Set this and @behind before
   * compiling. */
  gboolean stacked;
} SmTile;

SmTile *sm_tile_new (const SmRect *rect, const SmRect *frame, gint downscale);
void    sm_tile_free (SmTile *tile);

/* The rows of the tile's area and its margin must be at hand. */
void sm_tile_compile (SmTile         *tile,
                      const SmLookup *lookup,
                      const SmSource *map,
                      const SmSource *shading);

/* Writes the tile's rectangle into @rows, whose first row is row @top of the result. */
void sm_tile_run (const SmTile *tile, const SmTexels *texels, SmRaster *rows, gint top);

void sm_tile_visit (const SmTile *tile, const SmLookup *lookup, SmTapFunc func, gpointer data);

/* Whether a map pixel is the tile's own, and not one that its window shares with a neighbor. */
static inline gboolean
sm_tile_owns (const SmTile *tile, gint x, gint y)
{
  const SmRect *rect = &tile->rect;
  gint          factor = tile->downscale;

  return factor == 1 || (x >= rect->x * factor && x < (rect->x + rect->width) * factor &&
                         y >= rect->y * factor && y < (rect->y + rect->height) * factor);
}
