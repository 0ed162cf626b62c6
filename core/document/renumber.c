/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/renumber.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/document/grid.h"

/* Far more than any animation has. A finer grid is dropped instead of renumbered. */
#define MAX_CELLS (1 << 20)

/* The frames that are left of the longest direction keep their durations. */
static void
keep_durations (SmClip *clip, const SmClip *old, const gint *old_cells)
{
  g_autofree gint *milliseconds = g_new (gint, clip->frame_count);
  gint             longest = 0;

  while (clip->missing[longest] > 0)
    longest++;
  for (gint i = 0; i < clip->frame_count; i++)
    milliseconds[i] = sm_clip_milliseconds (old, old_cells[clip->first_cells[longest] + i] -
                                                     old->first_cells[longest]);
  sm_clip_set_durations (clip, milliseconds);
}

/* Returns whether the frames of each direction still follow each other. */
static gboolean
renumber_clip (SmClip *clip, gint n_directions, const gint *old_cells, gint count)
{
  gint     frames[SM_MAX_DIRECTIONS] = { 0 };
  SmClip   old = *clip;
  gboolean together = TRUE;

  clip->frame_count = 0;
  for (gint direction = 0; direction < n_directions; direction++)
    {
      clip->first_cells[direction] = 0;
      for (gint cell = 0; cell < count; cell++)
        if (sm_clip_holds (&old, direction, old_cells[cell]))
          {
            if (frames[direction] == 0)
              clip->first_cells[direction] = cell;
            together &= cell == clip->first_cells[direction] + frames[direction]++;
          }
      clip->frame_count = MAX (clip->frame_count, frames[direction]);
    }

  for (gint direction = 0; direction < n_directions; direction++)
    clip->missing[direction] = clip->frame_count - frames[direction];
  if (old.durations && together && clip->frame_count > 0)
    keep_durations (clip, &old, old_cells);

  return together;
}

void
sm_record_renumber (SmRecord *record, const gint *old_cells, gint count, SmReport *report)
{
  for (guint i = record->clips->len; i-- > 0;)
    {
      SmClip  *clip = record->clips->pdata[i];
      gboolean together =
          renumber_clip (clip, sm_record_count_directions (record), old_cells, count);

      if (! together)
        sm_report_warn (
            report,
            _ ("The clip “%s” was lost, because its frames no longer follow each other. "
               "Undo the edit, or name the clips again in Export for Game Engine."),
            clip->name);
      if (! together || clip->frame_count == 0)
        g_ptr_array_remove_index (record->clips, i);
    }

  for (guint i = record->key_frames->len; i-- > 0;)
    {
      gint *key = &g_array_index (record->key_frames, gint, i);
      gint  cell = 0;

      while (cell < count && old_cells[cell] != *key)
        cell++;
      *key = cell;
      if (cell == count)
        g_array_remove_index (record->key_frames, i);
    }
}

/* Where the run that holds @cell starts, or @cell if none does. */
static gint
find_run (const SmRecord *record, gint cell)
{
  for (guint i = 0; i < record->clips->len; i++)
    for (gint direction = 0; direction < sm_record_count_directions (record); direction++)
      if (sm_clip_holds (record->clips->pdata[i], direction, cell))
        return ((const SmClip *) record->clips->pdata[i])->first_cells[direction];

  return cell;
}

guint *
sm_record_group_frames (const SmRecord *record, gint *cells, guint count)
{
  g_autofree gint *runs = g_new (gint, count);
  guint           *order = g_new (guint, count), placed = 0;
  gboolean         rising = TRUE;

  for (guint i = 0; i < count; i++)
    {
      if (cells[i] < 0)
        cells[i] = i > 0 ? cells[i - 1] : 0;
      rising &= i == 0 || cells[i] >= cells[i - 1];
      runs[i] = find_run (record, cells[i]);
      order[i] = i;
    }

  /* A run stays where its first frame is, and draws its others to it. */
  for (guint i = 0; i < count && ! rising; i++)
    for (gint other = i, run = runs[i]; run >= 0 && other < (gint) count; other++)
      if (runs[other] == run)
        {
          order[placed++] = other;
          runs[other] = -1;
        }

  return order;
}

/* The last multiple of @step that is not above @value. */
static gint
round_down (gint value, gint step)
{
  return (gint) floor ((gdouble) value / step) * step;
}

/* Whole steps from @x, @y on that cover the map. */
static SmRect
cover_map (gint x, gint y, gint step_x, gint step_y, gint width, gint height)
{
  SmRect rect = { x + round_down (-x, step_x), y + round_down (-y, step_y) };

  rect.width = sm_result_size (width - rect.x, step_x) * step_x;
  rect.height = sm_result_size (height - rect.y, step_y) * step_y;

  return rect;
}

/* A lone frame grows with its map, and its pivot stays on the figure. */
static SmRect
reframe_picture (SmRecord *record, gint x, gint y, gint width, gint height)
{
  SmSheet *sheet = &record->sheet;
  gint     step = MAX (sheet->supersample, 1);
  SmRect   rect = cover_map (x, y, step, step, width, height);

  record->pivot_x += (gdouble) (x - rect.x) / step;
  record->pivot_y += (gdouble) (y - rect.y) / step;
  sheet->frame_width = sheet->frame_count == 1 ? rect.width : 0;
  sheet->frame_height = sheet->frame_count == 1 ? rect.height : 0;

  return rect;
}

/* A cell is still there if its middle is, since Crop to Content cuts into the outer ones. */
static SmRect
reframe_cells (SmRecord     *record,
               gint          x,
               gint          y,
               gint          width,
               gint          height,
               const SmRect *extent,
               SmReport     *report)
{
  SmSheet *sheet = &record->sheet;
  SmRect   rect = cover_map (x, y, sheet->frame_width, sheet->frame_height, width, height);
  gint columns = rect.width / sheet->frame_width, old_columns = sheet->width / sheet->frame_width;
  gint count = columns * (rect.height / sheet->frame_height), used = 0;
  gint old_count = sheet->frame_count ? sheet->frame_count : sm_grid_count_cells (sheet);
  g_autofree gint *old_cells = g_new (gint, count);

  for (gint cell = 0; cell < count; cell++)
    {
      gint   left = rect.x + cell % columns * sheet->frame_width;
      gint   top = rect.y + cell / columns * sheet->frame_height;
      gint   column = (left - x) / sheet->frame_width, row = (top - y) / sheet->frame_height;
      SmRect middle = { left + sheet->frame_width / 2, top + sheet->frame_height / 2, 1, 1 },
             shared;
      gboolean kept = column >= 0 && column < old_columns && row >= 0 &&
                      (gint64) row * old_columns + column < old_count &&
                      sm_rect_intersect (&middle, extent, &shared);

      old_cells[cell] = kept ? row * old_columns + column : -1;
      used = kept ? cell + 1 : used;
    }

  sm_record_renumber (record, old_cells, count, report);
  sheet->frame_count = sheet->frame_count ? used : 0;

  return rect;
}

SmRect
sm_record_reframe (SmRecord     *record,
                   gint          x,
                   gint          y,
                   gint          width,
                   gint          height,
                   const SmRect *extent,
                   SmReport     *report)
{
  SmSheet *sheet = &record->sheet;
  gint64   cell = (gint64) sheet->frame_width * sheet->frame_height;
  SmRect   rect = sheet->frame_count != 1 && cell > 0 && (gint64) width * height / cell < MAX_CELLS
                      ? reframe_cells (record, x, y, width, height, extent, report)
                      : reframe_picture (record, x, y, width, height);

  sheet->width = rect.width;
  sheet->height = rect.height;

  /* Both count from where the sheet used to start. */
  record->stamped = FALSE;
  g_array_set_size (record->fingerprint, 0);

  return rect;
}
