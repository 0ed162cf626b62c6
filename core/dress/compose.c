/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/compose.h"

#include "core/base/mosaic.h"
#include "core/base/packed.h"

/* Pixels that are passed over at once where they are all the same. */
#define CHUNK 64

/* Pixels of a row that a surface takes from one piece. */
typedef struct
{
  gint x, y;
  gint length;
  gint piece;
} Run;

/* What sorting one row takes. */
typedef struct
{
  SmComposition *composition;
  gint           width;
  gint           only;   /* the piece to keep where it is in front, or SM_ALL_WORN */
  guint8        *covers; /* for each piece in the row and each pixel */
  guint8        *any;    /* for each pixel, whether a piece covers it */
  gint          *order;  /* of the pieces at one pixel */
  guint32       *depths;
} Sorter;

static SmPiece *
piece_at (const SmComposition *composition, guint i)
{
  return sm_passes_piece (composition->passes, g_array_index (composition->pieces, gint, i));
}

static inline gboolean
is_covered (const SmRaster *map, gconstpointer row, gint x)
{
  const guint8  *bytes = row;
  const guint16 *words = row;
  const gfloat  *floats = row;

  return map->depth == SM_DEPTH_U8    ? (bytes[4 * x + 2] > 0) & (bytes[4 * x + 3] > 0)
         : map->depth == SM_DEPTH_U16 ? (words[4 * x + 2] > 0) & (words[4 * x + 3] > 0)
                                      : (floats[4 * x + 2] > 0) & (floats[4 * x + 3] > 0);
}

static void
find_cover_of_stretch (const SmRaster *map, guint8 *restrict covers, guint8 *restrict any)
{
  for (gint start = 0; start < map->width; start += CHUNK)
    {
      gconstpointer pixels = sm_raster_at (map, start, 0);
      gint          count = MIN (CHUNK, map->width - start);

      if (! is_covered (map, pixels, 0) &&
          sm_is_uniform (pixels, count, sm_depth_pixel_size (map->depth)))
        continue;

      for (gint x = 0; x < count; x++)
        any[start + x] |= covers[start + x] = is_covered (map, pixels, x);
    }
}

/* Returns whether any pixel is covered. */
static gboolean
find_cover (const Sorter *sorter, SmSource *map, gint y, guint8 *covers)
{
  memset (covers, 0, sorter->width);
  for (gint x = 0; x < sorter->width;)
    {
      SmRaster stretch = sm_source_peek (map, x, y);

      stretch.width = MIN (stretch.width, sorter->width - x);
      if (stretch.data)
        find_cover_of_stretch (&stretch, covers + x, sorter->any + x);
      x += stretch.width;
    }

  return memchr (covers, 1, sorter->width) != NULL;
}

static guint32
peek_depth (SmSource *depth, gint x, gint y)
{
  SmRaster stretch = depth ? sm_source_peek (depth, x, y) : (SmRaster) { 0 };

  return sm_depth_at (stretch.data ? &(SmSource) { .pixels = &stretch } : NULL, 0, 0);
}

/* Makes rows ready for sm_source_peek(). */
static gboolean
fetch (SmSource *source, gint top, gint bottom, GError **error)
{
  return sm_source_is_mosaic_in_memory (source) || sm_source_fetch (source, top, bottom, error);
}

static void
add_sample (SmComposition *composition, guint rank, gint x, gint y, gint piece)
{
  GArray *runs;
  Run    *last;

  if (rank == composition->ranks->len)
    g_ptr_array_add (composition->ranks, g_array_new (FALSE, FALSE, sizeof (Run)));

  runs = composition->ranks->pdata[rank];
  last = runs->len > 0 ? &g_array_index (runs, Run, runs->len - 1) : NULL;
  if (last && last->piece == piece && last->y == y && last->x + last->length == x)
    last->length++;
  else
    g_array_append_vals (runs, &(Run) { .x = x, .y = y, .length = 1, .piece = piece }, 1);
}

/* Sorts the first @count of sorter->order, the nearest first, keeping the order of equals. */
static void
sort_by_depth (const Sorter *sorter, gint count, gint x, gint y)
{
  for (gint i = 0; i < count; i++)
    {
      gint    piece = sorter->order[i], place = i;
      guint32 depth =
          peek_depth (sm_passes_piece (sorter->composition->passes, piece)->surface.depth, x, y);

      for (; place > 0 && sorter->depths[place - 1] < depth; place--)
        {
          sorter->order[place] = sorter->order[place - 1];
          sorter->depths[place] = sorter->depths[place - 1];
        }
      sorter->order[place] = piece;
      sorter->depths[place] = depth;
    }
}

/* The first pixel from @x on that a piece covers, or the row's width. */
static inline gint
find_covered (const Sorter *sorter, gint x)
{
  const guint8 *found;

  if (x == sorter->width || sorter->any[x])
    return x;

  found = memchr (sorter->any + x, 1, sorter->width - x);

  return found ? found - sorter->any : sorter->width;
}

static void
sort_row (const Sorter *sorter, gint y)
{
  g_autofree gint *present = g_new (gint, sorter->composition->pieces->len);
  gint             n_present = 0, width = sorter->width;

  memset (sorter->any, 0, width);
  for (guint i = 0; i < sorter->composition->pieces->len; i++)
    if (find_cover (sorter, piece_at (sorter->composition, i)->surface.map, y,
                    sorter->covers + (gsize) n_present * width))
      present[n_present++] = g_array_index (sorter->composition->pieces, gint, i);

  for (gint x = find_covered (sorter, 0); x < width; x = find_covered (sorter, x + 1))
    {
      gint count = 0;

      for (gint i = 0; i < n_present; i++)
        if (sorter->covers[(gsize) i * width + x])
          sorter->order[count++] = present[i];

      if (count > 1)
        sort_by_depth (sorter, count, x, y);
      if (sorter->only != SM_ALL_WORN)
        count = count > 0 && sorter->order[0] == sorter->only;

      for (gint rank = 0; rank < count; rank++)
        add_sample (sorter->composition, rank, x, y, sorter->order[rank]);
    }
}

static gboolean
sort_rows (SmComposition *composition, gint only, GError **error)
{
  gint                count = composition->pieces->len;
  gint                width = sm_passes_get_bounds (composition->passes).width;
  g_autofree guint8  *covers = g_new (guint8, (gsize) count * width);
  g_autofree guint8  *any = g_new (guint8, width);
  g_autofree gint    *order = g_new (gint, count);
  g_autofree guint32 *depths = g_new (guint32, count);
  Sorter              sorter = { composition, width, only, covers, any, order, depths };
  gint                height = piece_at (composition, 0)->surface.map->height;

  /* A strip of every piece is at hand at once. */
  gint strip = MAX (sm_source_strip_rows (piece_at (composition, 0)->surface.map) / 4, 1);

  for (gint top = 0; top < height; top += strip)
    {
      for (gint i = 0; i < count; i++)
        {
          const SmSurface *own = &piece_at (composition, i)->surface;

          if (! fetch (own->map, top, top + strip, error) ||
              (own->depth && count > 1 && ! fetch (own->depth, top, top + strip, error)))
            return FALSE;
        }

      for (gint y = top; y < MIN (top + strip, height); y++)
        sort_row (&sorter, y);
    }

  return TRUE;
}

/* One pass of one surface. */
typedef struct
{
  SmPasses     *passes;
  const GArray *runs;
  SmPass        pass;
  SmRaster      shape; /* of a strip, without its height and pixels */
} Reader;

static guint
find_first_run (const GArray *runs, gint y)
{
  guint low = 0, high = runs->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (runs, Run, middle).y < y)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

static void
copy_run (SmSource *from, const Run *run, SmRaster *rows, gint row)
{
  for (gint x = run->x, end = run->x + run->length; x < end;)
    {
      SmRaster stretch = sm_source_peek (from, x, run->y);
      gint     count = MIN (stretch.width, end - x);

      if (stretch.data)
        sm_source_copy_row (&(SmSource) { .depth = stretch.depth, .pixels = &stretch }, 0, 0, count,
                            rows, x, row);
      x += count;
    }
}

static gboolean
read_rows (gpointer data, gint y, gint count, guint8 *pixels, GError **error)
{
  const Reader *reader = data;
  SmRaster      rows = reader->shape;
  guint         end = find_first_run (reader->runs, y + count);

  rows.height = count;
  rows.data = memset (pixels, 0, sm_raster_size (&rows));

  for (guint i = find_first_run (reader->runs, y); i < end; i++)
    {
      const Run *run = &g_array_index (reader->runs, Run, i);
      SmSource  *from = *sm_piece_pass (sm_passes_piece (reader->passes, run->piece), reader->pass);
      gint       strip = from ? sm_source_strip_rows (from) : 0;

      if (! from)
        continue;

      /* By strips, so that a read of the whole sheet does not hold every piece whole. */
      if ((run->y < from->top || run->y >= from->top + from->count) &&
          ! fetch (from, count <= 2 * strip ? y : run->y,
                   count <= 2 * strip ? y + count : run->y + strip, error))
        return FALSE;

      copy_run (from, run, &rows, run->y - y);
    }

  return TRUE;
}

/* NULL if no piece has the pass. */
static SmSource *
open_pass (const SmComposition *composition, guint rank, SmPass pass)
{
  const SmSource *model = NULL;
  Reader         *reader;
  SmSource       *source;

  for (guint i = 0; i < composition->pieces->len && ! model; i++)
    model = *sm_piece_pass (piece_at (composition, i), pass);
  if (! model)
    return NULL;

  reader = g_new (Reader, 1);
  *reader = (Reader) { .passes = composition->passes,
                       .runs = composition->ranks->pdata[rank],
                       .pass = pass,
                       .shape = { .width = model->width, .depth = model->depth } };
  source = sm_source_new (model->width, model->height, model->depth, read_rows, reader, g_free);
  source->linear = model->linear;

  return source;
}

static void
open_surfaces (SmComposition *composition)
{
  SmPasses *passes = composition->passes;

  composition->surfaces = g_new (SmSurface, composition->ranks->len);
  for (guint rank = 0; rank < composition->ranks->len; rank++)
    composition->surfaces[rank] = (SmSurface) {
      .map = open_pass (composition, rank, SM_PASS_MAP),
      .depth = open_pass (composition, rank, SM_PASS_DEPTH),
      .normals = open_pass (composition, rank, SM_PASS_NORMALS),
      .shading = passes->one_shading ? sm_passes_piece (passes, 0)->surface.shading
                                     : open_pass (composition, rank, SM_PASS_SHADING),
    };
}

/* Maps and depths are read again for surveys and plans. */
static gboolean
keep (SmSource **pass, GError **error)
{
  return ! *pass || sm_source_is_mosaic_in_memory (*pass) || sm_source_pack (pass, error);
}

SmComposition *
sm_composition_new (SmPasses *passes, gint only, GError **error)
{
  SmComposition *composition = g_new0 (SmComposition, 1);
  gboolean       done = TRUE;

  composition->passes = passes;
  composition->pieces = g_array_new (FALSE, FALSE, sizeof (gint));
  composition->ranks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_ptr_array_add (composition->ranks, g_array_new (FALSE, FALSE, sizeof (Run)));

  for (gint i = 0; i < (gint) passes->pieces->len && done; i++)
    if (only == SM_ALL_WORN ? ! sm_passes_piece (passes, i)->hidden
                            : i == only || sm_passes_piece (passes, i)->number == 0)
      {
        SmSurface *own = &sm_passes_piece (passes, i)->surface;

        g_array_append_val (composition->pieces, i);
        done = keep (&own->map, error) && keep (&own->depth, error);
      }

  if (! done || ! sort_rows (composition, only, error))
    {
      sm_composition_free (composition);
      return NULL;
    }

  open_surfaces (composition);

  return composition;
}

void
sm_composition_free (SmComposition *composition)
{
  for (guint rank = 0; composition->surfaces && rank < composition->ranks->len; rank++)
    {
      if (composition->passes->one_shading)
        composition->surfaces[rank].shading = NULL;
      sm_surface_clear (&composition->surfaces[rank]);
    }

  g_ptr_array_unref (composition->ranks);
  g_array_unref (composition->pieces);
  g_free (composition->surfaces);
  g_free (composition);
}
