/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/stamper.h"

#include "core/document/grid.h"
#include "core/document/stamp.h"

gboolean
sm_record_needs_stamps (const SmRecord *record)
{
  return record->sheet.supersample > 1 || record->clips->len > 1 ||
         sm_record_count_directions (record) > 1 || record->pieces->len > 0;
}

/* Whether a pixel holds a coordinate or a stamp. */
static gboolean
is_taken (const SmRaster *map, gint x, gint y)
{
  gfloat pixel[4];

  sm_raster_get (map, x, y, 1, pixel);

  return pixel[0] > 0 || pixel[2] > 0;
}

static gboolean
is_drawn (const SmDrawnPass *drawn, gint x, gint y)
{
  x -= drawn->x;
  y -= drawn->y;

  return drawn->pixels && x >= 0 && x < drawn->pixels->width && y >= 0 &&
         y < drawn->pixels->height && is_taken (drawn->pixels, x, y);
}

/* Left to babl, widening 8 bits to 16 takes a second before its first pixel. */
static void
write_run (SmPixelWriter *writer, gint x, gint y, const SmRaster *run, SmDepth depth)
{
  g_autoptr (SmRaster) stored = sm_raster_new (run->width, 1, depth, NULL);
  g_autofree gfloat   *rgba = g_new (gfloat, 4 * run->width);

  if (! stored)
    return;

  sm_raster_get (run, 0, 0, run->width, rgba);
  sm_raster_set (stored, 0, 0, run->width, rgba);
  sm_pixel_writer_write_at (writer, x, y, stored);
}

gboolean
sm_stamp_cell (SmPixelWriter     *writer,
               const SmRecord    *record,
               gint               cell,
               SmDepth            depth,
               const SmDrawnPass *drawn)
{
  SmRect   rect = sm_grid_frame (&record->sheet, cell, 1);
  guint8   pixels[4 * SM_STAMP_LENGTH], foot[] = { SM_STAMP_FOOT, 0, 0, G_MAXUINT8 };
  gboolean fits = sm_stamp_draw (record, cell, depth, pixels);

  for (gint x = 0; x < SM_STAMP_LENGTH; x++)
    fits &= ! is_drawn (drawn, x, 0);
  if (! fits || is_drawn (drawn, 0, 1))
    return FALSE;

  write_run (writer, rect.x, rect.y, &(SmRaster) { SM_STAMP_LENGTH, 1, .data = pixels }, depth);
  write_run (writer, rect.x, rect.y + 1, &(SmRaster) { 1, 1, .data = foot }, depth);

  return TRUE;
}

/* For each pixel of a row, whether any of the @maps covers it. */
static guint8 *
find_cover (const GPtrArray *maps, gint y, gint width)
{
  guint8 *covered = g_malloc0 (width);

  for (guint i = 0; i < maps->len; i++)
    {
      g_autoptr (SmRaster) row =
          sm_pixels_read_stored (maps->pdata[i], &(SmRect) { 0, y, width, 1 }, NULL);

      for (gint x = 0; x < width; x++)
        covered[x] |= ! row || is_taken (row, x, 0);
    }

  return covered;
}

void
sm_stamp_record (const GPtrArray *maps, const SmRecord *record)
{
  g_autoptr (SmRaster)      text = sm_stamp_draw_record (record);
  g_autoptr (GArray)        runs = g_array_new (FALSE, FALSE, sizeof (SmRect));
  g_autoptr (SmPixelWriter) writer = NULL;
  gint                      left = text ? text->width : 0, width = record->sheet.width;

  for (gint y = 1; y < record->sheet.frame_height && left > 0; y++)
    {
      g_autofree guint8 *covered = find_cover (maps, y, width);

      for (gint x = 0, end; x < width && left > 0; x = end + 1)
        {
          for (end = x; end < width && ! covered[end] && left > 0; end++)
            left--;
          if (end > x)
            g_array_append_vals (runs, &(SmRect) { x, y, end - x, 1 }, 1);
        }
    }

  writer = sm_pixel_writer_new_stored (maps->pdata[0]);
  for (gint i = 0, done = 0; text && left == 0 && i < (gint) runs->len; i++)
    {
      const SmRect *run = &g_array_index (runs, SmRect, i);

      write_run (writer, run->x, run->y,
                 &(SmRaster) { run->width, 1, .data = sm_raster_at (text, done, 0) },
                 sm_pixels_depth (maps->pdata[0]));
      done += run->width;
    }
}
