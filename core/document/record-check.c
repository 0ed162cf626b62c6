/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps a record from lying about a map that has been edited since. */

#include "core/document/record.h"

#include <glib/gi18n-lib.h>

#include "core/document/fingerprint.h"

gboolean
sm_record_take_fingerprint (SmRecord *record, SmSource *map, GError **error)
{
  GArray *probes = sm_fingerprint_take (map, error);

  if (! probes)
    return FALSE;

  g_array_unref (record->fingerprint);
  record->fingerprint = probes;
  record->sheet.width = map->width;
  record->sheet.height = map->height;

  return TRUE;
}

/* A character's pieces stay its pieces, whatever is done to their pixels. */
static SmRecord *
keep_structure (const SmRecord *record, const SmSheet *sheet)
{
  SmRecord *kept = sm_record_new (sheet);

  g_free (kept->id);
  kept->id = g_strdup (record->id);
  for (guint i = 0; i < record->pieces->len; i++)
    g_ptr_array_add (kept->pieces, g_strdup (record->pieces->pdata[i]));
  if (kept->pieces->len > 0)
    {
      kept->passes = record->passes & 1u << SM_PASS_DEPTH;
      kept->depth_range = record->depth_range;
    }

  return kept;
}

/* What no flip or turn of the whole sheet can have changed. */
static SmSheet
grid_after_move (const SmSheet *sheet)
{
  SmSheet  grid = *sheet;
  gboolean tiles = grid.frame_width > 0 && grid.width % grid.frame_width == 0 &&
                   grid.frame_height > 0 && grid.height % grid.frame_height == 0;

  grid.frame_count = 0;
  if (! tiles || (grid.width == grid.height && grid.frame_width != grid.frame_height))
    grid.frame_width = grid.frame_height = 0;

  return grid;
}

SmRecord *
sm_record_check (SmRecord *record, SmSource *map, SmReport *report)
{
  SmFit     fit = SM_FIT_SAME;
  SmRecord *kept;
  SmSheet   grid;

  if (record->sheet.width != map->width || record->sheet.height != map->height)
    {
      sm_report_note (report,
                      _ ("The map was scaled or cropped from %d × %d, so what it recorded of its "
                         "frames and clips no longer applies."),
                      record->sheet.width, record->sheet.height);
      return keep_structure (record, NULL);
    }

  /* Pixels that cannot be read will be reported by whoever needs them. */
  if (! sm_fingerprint_compare (record->fingerprint, map, &fit, NULL) || fit == SM_FIT_SAME)
    return sm_record_ref (record);

  if (fit == SM_FIT_RECOLORED)
    {
      sm_report_note (report, _ ("The map's colors have changed since it was made, so it is read "
                                 "as any other map."));
      kept = sm_record_copy (record);
      kept->addressing.encoding = SM_ENCODING_UNKNOWN;

      return kept;
    }

  sm_report_note (report, _ ("The map was flipped, turned or redrawn since it was made, so what it "
                             "recorded of its clips, directions and pivot no longer applies."));
  grid = grid_after_move (&record->sheet);

  return keep_structure (record, &grid);
}

SmRecord *
sm_record_read (const gchar *text, SmSource *map, SmReport *report)
{
  g_autoptr (SmRecord) record = sm_record_parse (text, report);

  return record ? sm_record_check (record, map, report) : sm_record_new (NULL);
}
