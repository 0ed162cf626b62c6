/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/grid-memory.h"

#include "core/document/grid.h"
#include "plugin/gimp/pixels/parasites.h"

/* For sprites that record no rate. */
#define DEFAULT_FPS 12

static gchar *
parasite_name (const SmMapPlace *map)
{
  return g_strdup_printf ("skinmap-grid-%u", map->tattoo);
}

void
sm_grid_remember (const SmMapPlace *map, const SmSheet *grid)
{
  g_autofree gchar    *name = parasite_name (map);
  g_autofree gchar    *text = NULL;
  g_autoptr (SmRecord) record = sm_record_new (grid);
  SmSheet             *sheet = &record->sheet;

  /* A record whose grid does not fit its map would be read as damaged. */
  sheet->width = map->bounds.width;
  sheet->height = map->bounds.height;
  sheet->frame_width = MIN (sheet->frame_width, sheet->width);
  sheet->frame_height = MIN (sheet->frame_height, sheet->height);
  if (sheet->frame_width && sheet->frame_height)
    sheet->frame_count = MIN (sheet->frame_count, sm_grid_count_cells (sheet));

  text = sm_record_to_string (record);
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
sm_grid_recall (const SmMapPlace *map, const SmSheet *recorded, SmSheet *sheet)
{
  g_autofree gchar    *name = parasite_name (map);
  g_autofree gchar    *text = sm_image_stored_text (map->image, name);
  g_autoptr (SmRecord) remembered = sm_record_parse (text, NULL);

  if (remembered && remembered->sheet.width == map->bounds.width &&
      remembered->sheet.height == map->bounds.height)
    fall_back (sheet, &remembered->sheet);
  fall_back (sheet, recorded);
  fall_back (sheet, &(SmSheet) { .fps = DEFAULT_FPS });
}
