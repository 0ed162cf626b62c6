/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/named-clips.h"

#include "plugin/gimp/documents/record.h"

/* The clips count the frames as they are now, and the record counts them by their @cells, if any.
 */
static void
replace_clips (SmRecord *record, const SmRecord *named, const GArray *cells)
{
  g_ptr_array_set_size (record->clips, 0);
  for (guint i = 0; i < named->clips->len; i++)
    {
      const SmClip *clip = named->clips->pdata[i];
      gint          first = G_MAXINT, last = 0;

      for (gint frame = clip->first_cells[0]; frame <= sm_clip_last_cell (clip, 0); frame++)
        {
          gint cell = cells ? g_array_index (cells, gint, frame) : frame;

          first = MIN (first, cell);
          last = MAX (last, cell);
        }
      sm_clip_copy_durations (sm_record_add_clip (record, clip->name, clip->fps, clip->loop,
                                                  last - first + 1, first, 0),
                              clip);
    }
}

static void
store_on (GimpDrawable *holder, const SmSheetLayers *layers, const SmRecord *named)
{
  gboolean             is_frame = layers->frames->len > 1;
  g_autoptr (SmRecord) own = is_frame ? sm_drawable_get_own_record (holder) : NULL;
  g_autoptr (SmRecord) old = own ? sm_record_ref (own) : sm_drawable_read_record (holder);
  g_autoptr (SmRecord) record = sm_record_copy (old);

  if (sm_record_count_directions (old) > 1)
    return;

  if (! is_frame)
    {
      record->sheet = named->sheet;
      record->has_pivot = named->has_pivot;
    }

  replace_clips (record, named, is_frame ? layers->cells : NULL);
  if (own)
    sm_drawable_store_record (holder, record);
  else
    sm_drawable_revise_record (holder, record);
}

/* Each frame gets the clips, since any may come to be the first. */
void
sm_sheet_layers_store_clips (const SmSheetLayers *layers, const SmRecord *named)
{
  if (layers->gear_group)
    store_on (layers->gear_group, layers, named);

  for (guint i = 0; ! layers->gear_group && i < layers->frames->len; i++)
    {
      store_on (layers->frames->pdata[i], layers, named);
      if (! layers->cells && layers->frames->len > 1)
        sm_layer_set_cell (layers->frames->pdata[i], i);
    }
}
