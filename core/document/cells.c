/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/cells.h"

gint
sm_cells_count_columns (const SmCells *cells)
{
  return (cells->sheet.width - 1) / cells->sheet.frame_width + 1;
}

static gint
count_rows (const SmCells *cells)
{
  return (cells->sheet.height - 1) / cells->sheet.frame_height + 1;
}

static void
lay_out (SmCells *cells, const SmSheet *sheet, gint downscale)
{
  *cells = (SmCells) { .sheet = *sheet,
                       .downscale = downscale,
                       .width = sm_result_size (sheet->width, downscale),
                       .height = sm_result_size (sheet->height, downscale),
                       .runs = g_array_new (FALSE, FALSE, sizeof (SmClip)) };
  cells->sheet.frame_count = sm_cells_count_columns (cells) * count_rows (cells);
}

static void
add_run (SmCells *cells, gint first, gint count, gboolean loop)
{
  SmClip run = { .loop = loop, .frame_count = count, .first_cells = { first } };

  g_array_append_val (cells->runs, run);
}

/* Leaves out a direction that runs off the sheet or shares cells with another. */
static void
add_clip (SmCells *cells, const SmClip *clip, gint n_directions, guint8 *taken)
{
  for (gint direction = 0; direction < n_directions; direction++)
    {
      gint first = clip->first_cells[direction], count = sm_clip_count_frames (clip, direction);

      if (first < 0 || count < 1 || count > cells->sheet.frame_count - first ||
          memchr (taken + first, TRUE, count))
        continue;

      memset (taken + first, TRUE, count);
      add_run (cells, first, count, clip->loop);
    }
}

void
sm_cells_init (SmCells *cells, const SmSheet *grid, const SmRecord *record)
{
  SmSheet            sheet = *grid;
  g_autofree guint8 *taken = NULL;

  sheet.frame_width = grid->frame_width ? MAX (grid->frame_width, grid->supersample) : grid->width;
  sheet.frame_height =
      grid->frame_height ? MAX (grid->frame_height, grid->supersample) : grid->height;
  lay_out (cells, &sheet, grid->supersample);
  taken = g_malloc0 (cells->sheet.frame_count);

  if (record->sheet.frame_width == sheet.frame_width &&
      record->sheet.frame_height == sheet.frame_height)
    for (guint i = 0; i < record->clips->len; i++)
      add_clip (cells, record->clips->pdata[i], sm_record_count_directions (record), taken);

  /* The cells that are in no clip play in reading order. */
  for (gint first = 0, end; first < cells->sheet.frame_count; first = end + 1)
    {
      for (end = first; end < cells->sheet.frame_count && ! taken[end];)
        end++;
      if (end > first)
        add_run (cells, first, end - first, FALSE);
    }
}

void
sm_cells_init_part (SmCells *cells, const SmCells *whole, const SmRect *area)
{
  SmSheet sheet = whole->sheet;
  gint    before = area->y / sheet.frame_height * sm_cells_count_columns (whole);

  sheet.height = area->height;
  lay_out (cells, &sheet, whole->downscale);

  for (guint i = 0; i < whole->runs->len; i++)
    {
      const SmClip *run = &g_array_index (whole->runs, SmClip, i);
      gint          first = MAX (run->first_cells[0] - before, 0);
      gint count = MIN (sm_clip_last_cell (run, 0) + 1 - before, cells->sheet.frame_count) - first;

      if (count > 0)
        add_run (cells, first, count, run->loop && count == run->frame_count);
    }
}

void
sm_cells_clear (SmCells *cells)
{
  g_clear_pointer (&cells->runs, g_array_unref);
}

SmRect
sm_cells_get (const SmCells *cells, gint cell)
{
  const SmSheet *sheet = &cells->sheet;
  gint           left = cell % sm_cells_count_columns (cells) * sheet->frame_width;
  gint           top = cell / sm_cells_count_columns (cells) * sheet->frame_height;
  SmRect         rect = { .x = sm_result_size (left, cells->downscale),
                          .y = sm_result_size (top, cells->downscale) };

  rect.width =
      MIN (sm_result_size (left + sheet->frame_width, cells->downscale), cells->width) - rect.x;
  rect.height =
      MIN (sm_result_size (top + sheet->frame_height, cells->downscale), cells->height) - rect.y;

  return rect;
}

SmRect
sm_cells_shrink_area (const SmCells *cells, const SmRect *area)
{
  return (SmRect) { 0, area->y / cells->downscale, cells->width,
                    sm_result_size (area->height, cells->downscale) };
}

GArray *
sm_cells_divide (const SmCells *cells, gint64 pixels, gboolean whole_runs)
{
  const SmSheet     *sheet = &cells->sheet;
  gint               columns = sm_cells_count_columns (cells), rows = count_rows (cells);
  g_autofree guint8 *tied = g_malloc0 (rows); /* for each row, whether a run goes on in the next */
  GArray            *areas = g_array_new (FALSE, FALSE, sizeof (SmRect));
  SmRect             area = { .width = sheet->width };

  /* An area must start on a finished pixel. */
  gboolean divisible = sheet->frame_height % cells->downscale == 0;

  for (guint i = 0; whole_runs && i < cells->runs->len; i++)
    {
      const SmClip *run = &g_array_index (cells->runs, SmClip, i);
      gint          top = run->first_cells[0] / columns;

      memset (tied + top, TRUE, sm_clip_last_cell (run, 0) / columns - top);
    }

  for (gint row = 0; row < rows; row++)
    {
      gint bottom = MIN ((row + 1) * sheet->frame_height, sheet->height);

      if (tied[row])
        continue;

      if (area.height > 0 && divisible && (gint64) area.width * (bottom - area.y) > pixels)
        {
          g_array_append_val (areas, area);
          area.y += area.height;
        }
      area.height = bottom - area.y;
    }
  g_array_append_val (areas, area);

  return areas;
}
