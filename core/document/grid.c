/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Guesses a sheet's grid: the finest that divides it evenly, cuts no sprite, and has no empty
 * column or row before a full one. */

#include "core/document/grid.h"

#include <math.h>

#define MIN_FRAME_SIDE 4

/* Well above the noise of dither and JPEG. */
#define SOLID 0.25f

/* Neighbors whose coordinates differ by less than this share of their range are one surface. */
#define CONTINUOUS 0.125f

/* Frames may touch by chance: cuts may sever this share of what an average cut would. */
#define TOLERANCE 0.02

typedef struct
{
  gboolean has_blue;
  gfloat   longest_step;
} Reading;

/* Of a column or a row. */
typedef struct
{
  gint covered;
  gint joined; /* pixels that continue a surface from the line before */
} Line;

static Reading
read_map (const SmRaster *map)
{
  g_autofree gfloat *row = g_new (gfloat, 4 * (gsize) map->width);
  Reading            reading = { 0 };

  for (gint y = 0; y < map->height; y++)
    {
      sm_raster_get (map, 0, y, map->width, row);
      for (const gfloat *pixel = row; pixel < row + 4 * map->width; pixel += 4)
        if (pixel[3] > SOLID)
          {
            reading.has_blue |= pixel[2] > SOLID;
            reading.longest_step =
                MAX (reading.longest_step, CONTINUOUS * sm_saturate (MAX (pixel[0], pixel[1])));
          }
    }
  reading.longest_step = MAX (reading.longest_step, 1.5f / 255);

  return reading;
}

static gboolean
is_covered (const Reading *reading, const gfloat *pixel)
{
  return pixel[3] > SOLID && (! reading->has_blue || pixel[2] > SOLID);
}

static gboolean
continues (const Reading *reading, const gfloat *pixel, const gfloat *before)
{
  return is_covered (reading, before) && fabsf (pixel[0] - before[0]) <= reading->longest_step &&
         fabsf (pixel[1] - before[1]) <= reading->longest_step;
}

static void
measure_lines (const SmRaster *map, const Reading *reading, Line *columns, Line *rows)
{
  g_autofree gfloat *pair = g_new (gfloat, 8 * (gsize) map->width);

  for (gint y = 0; y < map->height; y++)
    {
      gfloat       *row = pair + y % 2 * 4 * map->width;
      const gfloat *above = pair + (y + 1) % 2 * 4 * map->width;

      sm_raster_get (map, 0, y, map->width, row);
      for (gint x = 0; x < map->width; x++)
        if (is_covered (reading, row + 4 * x))
          {
            columns[x].covered++;
            rows[y].covered++;
            columns[x].joined += x > 0 && continues (reading, row + 4 * x, row + 4 * (x - 1));
            rows[y].joined += y > 0 && continues (reading, row + 4 * x, above + 4 * x);
          }
    }
}

/* How many strips of @side lines hold something; 0 if the cuts go through sprites or leave an
 * empty strip before a full one. */
static gint
count_strips (const Line *lines, gint length, gint side)
{
  gint64 joined = 0, severed = 0;
  gint   used = 0;

  for (gint i = 0; i < length; i++)
    {
      joined += lines[i].joined;
      if (i % side == 0)
        severed += lines[i].joined;

      if (lines[i].covered && i / side > used)
        return 0;
      if (lines[i].covered)
        used = i / side + 1;
    }

  return severed <= TOLERANCE * joined / length * (used - 1) ? used : 0;
}

static gint
guess_side (const Line *lines, gint length)
{
  gint best = length, most = 1;

  for (gint count = 2; count <= length / MIN_FRAME_SIDE; count++)
    {
      gint used = length % count == 0 ? count_strips (lines, length, length / count) : 0;

      if (used > most)
        {
          most = used;
          best = length / count;
        }
    }

  return best;
}

/* Cells up to the last one that is not empty. */
static gint
count_frames (const SmSheet *sheet, const SmRaster *map, const Reading *reading)
{
  g_autofree gfloat *row = g_new (gfloat, 4 * (gsize) map->width);

  for (gint frame = sm_grid_count_cells (sheet) - 1; frame > 0; frame--)
    {
      SmRect cell = sm_grid_frame (sheet, frame, 1);

      for (gint y = cell.y; y < cell.y + cell.height; y++)
        {
          sm_raster_get (map, cell.x, y, cell.width, row);
          for (gint x = 0; x < cell.width; x++)
            if (is_covered (reading, row + 4 * x))
              return frame + 1;
        }
    }

  return 1;
}

/* A frame is made of whole finished pixels. */
static gint
fit_to_supersample (const SmSheet *sheet, gint side)
{
  return side > sheet->supersample && sheet->supersample > 1 ? side - side % sheet->supersample
                                                             : side;
}

void
sm_grid_complete (SmSheet *sheet, const SmRaster *map)
{
  Reading reading = { 0 };

  sheet->width = map->width;
  sheet->height = map->height;
  sheet->frame_width = MIN (sheet->frame_width, map->width);
  sheet->frame_height = MIN (sheet->frame_height, map->height);
  if (! sheet->frame_width || ! sheet->frame_height || ! sheet->frame_count)
    reading = read_map (map);

  if (! sheet->frame_width || ! sheet->frame_height)
    {
      g_autofree Line *columns = g_new0 (Line, map->width);
      g_autofree Line *rows = g_new0 (Line, map->height);

      measure_lines (map, &reading, columns, rows);
      if (! sheet->frame_width)
        sheet->frame_width = fit_to_supersample (sheet, guess_side (columns, map->width));
      if (! sheet->frame_height)
        sheet->frame_height = fit_to_supersample (sheet, guess_side (rows, map->height));
    }

  sheet->frame_count = sheet->frame_count ? MIN (sheet->frame_count, sm_grid_count_cells (sheet))
                                          : count_frames (sheet, map, &reading);
}

gint
sm_grid_count_cells (const SmSheet *sheet)
{
  gint64 columns = sheet->width / sheet->frame_width, rows = sheet->height / sheet->frame_height;

  return MIN (columns * rows, G_MAXINT);
}

SmRect
sm_grid_frame (const SmSheet *sheet, gint frame, gint downscale)
{
  gint columns = sheet->width / sheet->frame_width;

  return (SmRect) { frame % columns * sheet->frame_width / downscale,
                    frame / columns * sheet->frame_height / downscale,
                    MAX (sheet->frame_width / downscale, 1),
                    MAX (sheet->frame_height / downscale, 1) };
}
