/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/grid-memory.h"

#include "plugin/gimp/pixels/parasites.h"

/* For sprites that record no rate. */
#define DEFAULT_FPS 12

static gchar *
parasite_name (const SmLayerMonitor *map)
{
  return g_strdup_printf ("skinmap-grid-%u", map->tattoo);
}

void
sm_grid_remember (const SmLayerMonitor *map, const SmSheet *grid)
{
  g_autofree gchar *name = parasite_name (map);
  g_autofree gchar *text = NULL;
  SmSheet           sized = *grid;

  sized.width = map->bounds.width;
  sized.height = map->bounds.height;
  text = sm_sheet_to_string (&sized);
  sm_image_store_text (map->image, name, text);
}

/* Fills what @sheet leaves open. A count goes with its frame size. */
static void
fall_back (SmSheet *sheet, const SmSheet *other)
{
  if (! sheet->frame_width)
    sheet->frame_width = other->frame_width;
  if (! sheet->frame_height)
    sheet->frame_height = other->frame_height;
  if (! sheet->frame_count && sheet->frame_width == other->frame_width &&
      sheet->frame_height == other->frame_height)
    sheet->frame_count = other->frame_count;
  if (sheet->fps == 0)
    sheet->fps = other->fps;
  if (! sheet->supersample)
    sheet->supersample = other->supersample;
  sheet->scaled |= other->scaled;
}

void
sm_grid_recall (const SmLayerMonitor *map, const SmSheet *recorded, SmSheet *sheet)
{
  g_autofree gchar *name = parasite_name (map);
  g_autofree gchar *text = sm_image_stored_text (map->image, name);
  SmSheet           remembered;

  sm_sheet_parse (text, map->bounds.width, map->bounds.height, &remembered);
  fall_back (sheet, &remembered);
  fall_back (sheet, recorded);
  fall_back (sheet, &(SmSheet) { .fps = DEFAULT_FPS });
}
