/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/cells.h"

#include "core/plan/plan.h"

static gint
count_columns (const SmSheet *sheet)
{
  return (sheet->width - 1) / sheet->frame_width + 1;
}

/* Unless it runs off the sheet or shares cells with another. */
static void
add_run (SmCells *cells, guint8 *taken, SmCellRun run)
{
  if (run.first < 0 || run.count < 1 || run.count > cells->sheet.frame_count - run.first ||
      memchr (taken + run.first, TRUE, run.count))
    return;

  memset (taken + run.first, TRUE, run.count);
  g_array_append_val (cells->runs, run);
}

void
sm_cells_init (SmCells        *cells,
               const SmLookup *lookup,
               const SmRecord *record,
               gint            width,
               gint            height)
{
  SmSheet sheet = {
    .width = width,
    .height = height,
    .frame_width = lookup->frame_width ? MAX (lookup->frame_width, lookup->downscale) : width,
    .frame_height = lookup->frame_height ? MAX (lookup->frame_height, lookup->downscale) : height
  };
  gboolean as_recorded = record && record->sheet.frame_width == sheet.frame_width &&
                         record->sheet.frame_height == sheet.frame_height;
  g_autofree guint8 *taken = NULL;

  sheet.frame_count = count_columns (&sheet) * ((height - 1) / sheet.frame_height + 1);
  taken = g_malloc0 (sheet.frame_count);
  *cells = (SmCells) { .sheet = sheet,
                       .downscale = lookup->downscale,
                       .width = sm_result_size (width, lookup->downscale),
                       .height = sm_result_size (height, lookup->downscale),
                       .runs = g_array_new (FALSE, FALSE, sizeof (SmCellRun)) };

  for (guint i = 0; as_recorded && i < record->clips->len; i++)
    for (gint direction = 0; direction < sm_record_count_directions (record); direction++)
      {
        const SmSheetClip *clip = record->clips->pdata[i];

        add_run (cells, taken,
                 (SmCellRun) { .first = clip->first_cells[direction],
                               .count = clip->frame_count,
                               .loop = clip->loop });
      }

  /* The rest play in reading order. */
  for (gint first = 0; first < sheet.frame_count; first++)
    if (! taken[first])
      {
        const guint8 *end = memchr (taken + first, TRUE, sheet.frame_count - first);

        add_run (cells, taken,
                 (SmCellRun) { .first = first,
                               .count = (end ? end - taken : sheet.frame_count) - first });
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
  gint           left = cell % count_columns (sheet) * sheet->frame_width;
  gint           top = cell / count_columns (sheet) * sheet->frame_height;
  SmRect         rect = { .x = sm_result_size (left, cells->downscale),
                          .y = sm_result_size (top, cells->downscale) };

  rect.width =
      MIN (sm_result_size (left + sheet->frame_width, cells->downscale), cells->width) - rect.x;
  rect.height =
      MIN (sm_result_size (top + sheet->frame_height, cells->downscale), cells->height) - rect.y;

  return rect;
}
