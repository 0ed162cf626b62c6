/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/plan/shrink.h"
#include "core/lookup/plan/tile.h"

/* Pixels blended at a time: few enough to be encoded while still in the first-level cache. */
#define CHUNK 128

/* A result of this size does not fit the last-level cache. */
#define UNCACHED_BYTES (24 << 20)

/* The weights of an opaque pixel add up to 1 but for rounding. */
#define OPAQUE_ENOUGH 0.9999f

/* A walk through a tile's spans, with the entries that belong to the present one. */
typedef struct
{
  const SmSpan  *span;
  gint           x, y; /* within the area */
  const guint32 *indices;
  const guint16 *coverage;
  const guint16 *counts;
  const SmTap   *taps; /* advanced by whoever uses them */
} Cursor;

static inline Cursor
first_span (const SmTile *tile)
{
  return (Cursor) { (const SmSpan *) tile->spans->data,
                    0,
                    0,
                    (const guint32 *) tile->indices->data,
                    (const guint16 *) tile->coverage->data,
                    (const guint16 *) tile->counts->data,
                    (const SmTap *) tile->taps->data };
}

static inline void
next_span (const SmTile *tile, Cursor *cursor)
{
  SmSpan span = *cursor->span++;

  if (span.kind == SM_SPAN_GATHER)
    {
      cursor->indices += span.length;
      cursor->coverage += span.length;
    }
  else if (span.kind == SM_SPAN_BLEND)
    {
      cursor->counts += span.length;
    }

  cursor->x += span.length;
  if (cursor->x == tile->area.width)
    {
      cursor->x = 0;
      cursor->y++;
    }
}

/* Fills row @y of @line from column @x on with the tile's next row. */
static void
run_row (const SmTile *tile, const SmTexels *texels, Cursor *at, SmRaster *line, gint x, gint y)
{
  gfloat pixels[4 * CHUNK];

  /* One long clear is faster than many short ones. */
  memset (sm_raster_at (line, x, y), 0, tile->rect.width * sm_depth_pixel_size (line->depth));

  for (gint row = at->y; at->y == row; next_span (tile, at))
    {
      gint length = at->span->length;

      if (at->span->kind == SM_SPAN_GATHER)
        sm_texels_gather (texels, at->indices, at->coverage, length,
                          sm_raster_at (line, x + at->x, y));

      for (gint done = 0; at->span->kind == SM_SPAN_BLEND && done < length; done += CHUNK)
        {
          at->taps = sm_texels_blend (texels, at->taps, at->counts + done,
                                      MIN (CHUNK, length - done), pixels);
          sm_texels_encode (pixels, MIN (CHUNK, length - done), line, x + at->x + done, y);
        }
    }
}

static void
run_directly (const SmTile *tile, const SmTexels *texels, SmRaster *rows, gint top)
{
  const SmRect      *rect = &tile->rect;
  SmRaster           line = { rect->width, 1, rows->depth, rows->linear };
  g_autofree guint8 *scratch =
      sm_raster_size (rows) >= UNCACHED_BYTES ? g_malloc (sm_raster_size (&line)) : NULL;
  Cursor at = first_span (tile);

  line.data = scratch;
  for (gint y = rect->y - top; y < rect->y - top + rect->height; y++)
    if (scratch)
      {
        run_row (tile, texels, &at, &line, 0, 0);
        sm_kernels ()->stream (sm_raster_at (rows, rect->x, y), scratch, sm_raster_size (&line));
      }
    else
      {
        run_row (tile, texels, &at, rows, rect->x, y);
      }
}

static void
shade (gfloat *restrict pixels, const gfloat *restrict factors, const SmRect *rect)
{
  for (gint i = 0; i < 4 * rect->width * rect->height; i += 4)
    for (gint c = 0; c < 4; c++)
      pixels[i + c] *= factors[i + c];
}

/* The tile's own surface at the map's resolution, premultiplied. */
static gfloat *
blend_area (const SmTile *tile, const SmTexels *texels)
{
  gfloat *pixels = g_new0 (gfloat, (gsize) 4 * tile->area.width * tile->area.height);

  for (Cursor at = first_span (tile); at.y < tile->area.height; next_span (tile, &at))
    if (at.span->kind == SM_SPAN_BLEND)
      at.taps = sm_texels_blend (texels, at.taps, at.counts, at.span->length,
                                 pixels + 4 * (at.y * tile->area.width + at.x));

  if (tile->shading && tile->shades_area)
    shade (pixels, tile->shading, &tile->area);

  return pixels;
}

/* Whether any pixel that @tile covers is less than opaque in @pixels. */
static gboolean
shows_through (const SmTile *tile, const gfloat *pixels)
{
  for (Cursor at = first_span (tile); at.y < tile->area.height; next_span (tile, &at))
    for (gint i = 0; at.span->kind == SM_SPAN_BLEND && i < at.span->length; i++)
      if (pixels[4 * (at.y * tile->area.width + at.x + i) + 3] < OPAQUE_ENOUGH)
        return TRUE;

  return FALSE;
}

static void
put_behind (gfloat *restrict pixels, const gfloat *restrict behind, const SmRect *area)
{
  for (gint i = 0; i < 4 * area->width * area->height; i += 4)
    {
      gfloat share = pixels[i + 3] < OPAQUE_ENOUGH ? 1 - pixels[i + 3] : 0;

      for (gint c = 0; c < 4; c++)
        pixels[i + c] += share * behind[i + c];
    }
}

static void
run_in_linear_light (const SmTile *tile, const SmTexels *texels, SmRaster *rows, gint top)
{
  const SmRect      *rect = &tile->rect;
  g_autofree gfloat *pixels = blend_area (tile, texels);

  for (const SmTile *next = tile->behind; next; next = next->behind)
    if (shows_through (next, pixels))
      {
        g_autofree gfloat *behind = blend_area (next, texels);

        put_behind (pixels, behind, &tile->area);
      }

  if (tile->downscale > 1)
    {
      g_autofree gfloat *fine = pixels;

      pixels = sm_shrink (fine, &tile->area, rect, tile->downscale);
    }

  if (tile->shading && ! tile->shades_area)
    shade (pixels, tile->shading, rect);

  for (gint y = 0; y < rect->height; y++)
    sm_texels_encode (pixels + 4 * y * rect->width, rect->width, rows, rect->x, rect->y + y - top);
}

void
sm_tile_run (const SmTile *tile, const SmTexels *texels, SmRaster *rows, gint top)
{
  const SmRect *rect = &tile->rect;

  if (tile->downscale == 1 && ! tile->shading && ! tile->behind)
    run_directly (tile, texels, rows, top);
  else if (tile->taps->len > 0 || tile->behind)
    run_in_linear_light (tile, texels, rows, top);
  else
    for (gint y = rect->y; y < rect->y + rect->height; y++)
      memset (sm_raster_at (rows, rect->x, y - top), 0,
              rect->width * sm_depth_pixel_size (rows->depth));
}

typedef struct
{
  SmMipLevel levels[SM_MAX_MIP_LEVELS];
  SmTapFunc  func;
  gpointer   data;
} Visitor;

static void
visit_texel (const Visitor *visitor, gint x, gint y, guint32 index, gfloat weight)
{
  const SmMipLevel *levels = visitor->levels;
  gint              row = index / levels[0].width;
  gint              level = 0;
  SmRect            texels;

  while (row >= levels[level].first_row + levels[level].height)
    level++;

  texels = (SmRect) { index % levels[0].width << level, (row - levels[level].first_row) << level,
                      1 << level, 1 << level };
  sm_rect_intersect (&texels, &(SmRect) { 0, 0, levels[0].width, levels[0].height }, &texels);
  visitor->func (x, y, &texels, weight, visitor->data);
}

static void
visit_tap (const Visitor *visitor, gint x, gint y, const SmTap *tap)
{
  for (gint corner = 0; corner < 4; corner++)
    if (tap->weights[corner] > 0)
      visit_texel (visitor, x, y, tap->index + corner % 2 + corner / 2 * visitor->levels[0].width,
                   tap->weights[corner]);
}

void
sm_tile_visit (const SmTile *tile, const SmLookup *lookup, SmTapFunc func, gpointer data)
{
  Visitor visitor = { .func = func, .data = data };

  sm_mip_levels (lookup->skin_size[0], lookup->skin_size[1], visitor.levels);

  for (Cursor at = first_span (tile); at.y < tile->area.height; next_span (tile, &at))
    for (gint i = 0; at.span->kind != SM_SPAN_EMPTY && i < at.span->length; i++)
      {
        gint x = tile->area.x + at.x + i;
        gint y = tile->area.y + at.y;

        if (at.span->kind == SM_SPAN_GATHER)
          visit_texel (&visitor, x, y, at.indices[i], at.coverage[i] / (gfloat) G_MAXUINT16);
        else
          for (const SmTap *end = at.taps + at.counts[i]; at.taps < end; at.taps++)
            if (sm_tile_owns (tile, x, y))
              visit_tap (&visitor, x, y, at.taps);
      }
}
