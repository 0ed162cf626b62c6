/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/sheet.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/maker.h"
#include "core/dress/dress.h"
#include "core/dress/flat-passes.h"
#include "core/dress/retouch.h"
#include "core/io/deflate.h"

/* One walk over the character. */
typedef struct
{
  const SmCharacter *character;
  SmCostume         *costume; /* or NULL */
  SmDressedSheet    *sheet;

  /* For a review */
  SmSource  *dressed;
  gboolean   compares_colors; /* and not only silhouettes */
  GPtrArray *changed;         /* the names of frames */
} Walk;

void
sm_dressed_sheet_clear (SmDressedSheet *sheet)
{
  g_clear_pointer (&sheet->sprites, sm_raster_unref);
  g_clear_pointer (&sheet->shadow, sm_raster_unref);
  g_clear_pointer (&sheet->touch_ups, sm_touch_ups_unref);
}

/* The @skin is complete, since an outfit looks different once the body under it is repainted. */
static void
take_digests (SmLastDressing *last, const SmRaster *skin)
{
  gsize              count = (gsize) skin->width * skin->height;
  g_autofree guint8 *cover = g_malloc (count);

  for (gsize i = 0; i < count; i++)
    cover[i] = skin->data[4 * i + 3];

  last->colors_digest = sm_crc32 (0, skin->data, sm_raster_size (skin));
  last->cover_digest = sm_crc32 (0, cover, count);
}

guint32
sm_sheet_digest_top (const SmRaster *sprites, gint count)
{
  gsize              size = (gsize) sprites->width * count;
  g_autofree guint8 *covered = g_malloc (size);

  for (gsize i = 0; i < size; i++)
    covered[i] = sprites->data[4 * i + 3] > 0;

  return sm_crc32 (0, covered, size);
}

gboolean
sm_sheet_was_dressed_in (const SmCharacter *character, const SmRaster *skin)
{
  g_autoptr (SmRaster) complete = character->maker->complete_skin (character->maker, skin, NULL);
  SmLastDressing       now;

  if (! complete)
    return FALSE;

  take_digests (&now, complete);

  return now.colors_digest == character->touch_ups->last.colors_digest;
}

/* Most of a sheet is empty, and memory that is never written costs nothing. */
static void
paste_sparsely (SmRaster *to, gint y, const SmRaster *rows)
{
  for (gint row = 0; row < rows->height; row++)
    for (gint x = 0; x < rows->width; x++)
      if (((const guint8 *) sm_raster_at (rows, x, row))[3] > 0)
        memcpy (sm_raster_at (to, x, y + row), sm_raster_at (rows, x, row), 4);
}

static gboolean
keep_sprites (gpointer data, SmCostume *costume, gint piece, gint y, SmRaster *rows, GError **error)
{
  const Walk *walk = data;

  paste_sparsely (walk->sheet->sprites, y, rows);

  return TRUE;
}

static gboolean
keep_touch_ups (gpointer data, SmBlock *block, gint piece, GError **error)
{
  const Walk          *walk = data;
  g_autoptr (SmRaster) shadow = walk->sheet->shadow ? sm_block_draw_shadow (block, error) : NULL;

  if (shadow)
    paste_sparsely (walk->sheet->shadow, block->rect.y, shadow);

  for (guint i = 0; block->touch_ups && i < block->touch_ups->pixels->len; i++)
    {
      const SmTouchUp *own = sm_touch_up_at (block->touch_ups, i);
      SmTouchUp        kept = *own;

      kept.y += block->rect.y;
      if (walk->sheet->sprites)
        sm_touch_up_get_color (own, block->touch_ups, walk->costume, kept.color);
      g_array_append_val (walk->sheet->touch_ups->pixels, kept);
    }

  return shadow || ! walk->sheet->shadow;
}

static SmCostume *
fit_bare (const SmPipeline *pipeline, SmRaster *complete)
{
  SmCostume *costume = sm_pipeline_fit (pipeline, complete, NULL);

  if (costume)
    costume->untouched = TRUE;

  return costume;
}

gboolean
sm_dress_sheet (SmPipeline       *pipeline,
                SmRaster         *skin,
                SmDressedSheet   *sheet,
                SmReport         *report,
                const SmProgress *progress,
                GError          **error)
{
  const SmCells        *cells = &pipeline->cells;
  SmMaker              *maker = pipeline->character->maker;
  g_autoptr (SmRaster)  complete = maker->complete_skin (maker, skin, error);
  g_autoptr (SmCostume) costume = complete ? fit_bare (pipeline, complete) : NULL;
  Walk                  walk = { pipeline->character, costume, sheet };
  SmSink                sink = { .write = keep_sprites, .visit = keep_touch_ups, .data = &walk };

  if (! costume)
    return FALSE;

  sheet->touch_ups = sm_touch_ups_new (pipeline->character->touch_ups);
  sheet->sprites = sm_raster_new (cells->width, cells->height, SM_DEPTH_U8, error);
  if (sheet->sprites && pipeline->has_shadow)
    sheet->shadow = sm_raster_new (cells->width, cells->height, SM_DEPTH_U8, error);
  if (! sheet->sprites || (pipeline->has_shadow && ! sheet->shadow) ||
      ! sm_dress_one (pipeline, costume, &sink, progress, error))
    return FALSE;

  sm_last_dressing_take_shades (&sheet->touch_ups->last, costume);
  take_digests (&sheet->touch_ups->last, complete);
  sheet->touch_ups->last.sheet_digest =
      sm_sheet_digest_top (sheet->sprites, maker->blueprint->measures.cell[1]);

  /* How its own map is read is no news to the artist. */
  for (guint i = 0; i < costume->report->warnings->len; i++)
    sm_report_warn (report, "%s", (const gchar *) costume->report->warnings->pdata[i]);

  return TRUE;
}

static gboolean
is_untouched (gpointer data, const SmRect *rect)
{
  const SmTouchUps *touch_ups = ((const Walk *) data)->character->touch_ups;

  return sm_touch_ups_find_row (touch_ups, rect->y) ==
         sm_touch_ups_find_row (touch_ups, rect->y + rect->height);
}

/* @rows start at row @top of the sheet, and hold the @cell. */
static gboolean
is_drawn_alike (const Walk *walk, const SmRect *cell, const SmRaster *rows, gint top)
{
  for (gint y = cell->y; y < cell->y + cell->height; y++)
    for (gint x = cell->x; x < cell->x + cell->width; x++)
      {
        const guint8 *now = sm_raster_at (rows, x, y - top);
        const guint8 *then = sm_source_at (walk->dressed, x, y);

        if (walk->compares_colors ? ! sm_pixels_look_equal (now, then) : now[3] != then[3])
          return FALSE;
      }

  return TRUE;
}

static gboolean
compare_frames (gpointer   data,
                SmCostume *costume,
                gint       piece,
                gint       y,
                SmRaster  *rows,
                GError   **error)
{
  const Walk            *walk = data;
  const SmTouchUps      *touch_ups = walk->character->touch_ups;
  const SmMeasures      *measures = &walk->character->maker->blueprint->measures;
  guint                  end = sm_touch_ups_find_row (touch_ups, y + rows->height);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  if (! sm_source_fetch (walk->dressed, y, y + rows->height, error))
    return FALSE;

  for (guint i = sm_touch_ups_find_row (touch_ups, y); i < end; i++)
    {
      const SmTouchUp *touch_up = sm_touch_up_at (touch_ups, i);
      gint             cell = sm_measures_find_cell (measures, touch_up->x, touch_up->y);
      SmRect           rect = sm_measures_get_cell (measures, cell);

      if (g_hash_table_add (seen, GINT_TO_POINTER (cell)) &&
          ! is_drawn_alike (walk, &rect, rows, y))
        g_ptr_array_add (walk->changed, sm_record_name_cell (walk->character->record, cell));
    }

  return TRUE;
}

SmTouchUps *
sm_review_touch_ups (SmPipeline       *pipeline,
                     SmRaster         *skin,
                     SmSource         *dressed,
                     SmReport         *report,
                     const SmProgress *progress,
                     GError          **error)
{
  const SmTouchUps       *touch_ups = pipeline->character->touch_ups;
  g_auto (SmDressedSheet) sheet = { .touch_ups = sm_touch_ups_new (touch_ups) };
  g_autoptr (GPtrArray)   changed = g_ptr_array_new_with_free_func (g_free);
  SmMaker                *maker = pipeline->character->maker;
  g_autoptr (SmRaster) complete = skin && dressed ? maker->complete_skin (maker, skin, NULL) : NULL;
  g_autoptr (SmCostume) costume = NULL;
  g_autofree gchar     *listed = NULL;
  SmLastDressing        now = { 0 };
  Walk   walk = { pipeline->character, .sheet = &sheet, .dressed = dressed, .changed = changed };
  SmSink sink = { compare_frames, keep_touch_ups, is_untouched, &walk };

  /* Once the skin has been painted, only the silhouettes can be compared. */
  if (complete)
    take_digests (&now, complete);
  if (complete && now.cover_digest == touch_ups->last.cover_digest)
    costume = fit_bare (pipeline, complete);
  walk.compares_colors = now.colors_digest == touch_ups->last.colors_digest;

  if (costume ? ! sm_dress_one (pipeline, costume, &sink, progress, error)
              : ! sm_dress (pipeline, NULL, 0, &sink, progress, error))
    return NULL;

  listed = sm_join_names (changed);
  if (changed->len > 0)
    sm_report_warn (
        report,
        _ ("This version of Skinmap draws some touched-up frames differently. Run Apply "
           "Skin, and check that their touch-ups still fit: %s"),
        listed);

  return g_steal_pointer (&sheet.touch_ups);
}
