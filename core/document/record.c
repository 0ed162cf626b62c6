/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/record.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/document/fingerprint.h"

/* Degrees by which a yaw may miss a point of the compass: room for rounding only. */
#define COMPASS_TOLERANCE 0.01

static void
free_clip (gpointer data)
{
  SmClip *clip = data;

  g_free ((gchar *) clip->name);
  g_free ((gint *) clip->durations);
  g_free (clip);
}

SmRecord *
sm_record_new (const SmSheet *sheet)
{
  SmRecord *record = g_atomic_rc_box_new0 (SmRecord);

  if (sheet)
    record->sheet = *sheet;
  record->id = g_uuid_string_random ();
  record->clips = g_ptr_array_new_with_free_func (free_clip);
  record->yaws = g_array_new (FALSE, FALSE, sizeof (gdouble));
  record->key_frames = g_array_new (FALSE, FALSE, sizeof (gint));
  record->pieces = g_ptr_array_new_with_free_func (g_free);
  record->fingerprint = g_array_new (FALSE, FALSE, sizeof (SmProbe));

  return record;
}

static gpointer
copy_clip (gconstpointer data, gpointer unused)
{
  SmClip *clip = g_memdup2 (data, sizeof *clip);

  clip->name = g_strdup (clip->name);
  clip->durations = g_memdup2 (clip->durations, clip->frame_count * sizeof (gint));

  return clip;
}

static gpointer
copy_name (gconstpointer name, gpointer unused)
{
  return g_strdup (name);
}

SmRecord *
sm_record_copy (const SmRecord *record)
{
  SmRecord *copy = g_atomic_rc_box_new (SmRecord);

  *copy = *record;
  copy->id = g_strdup (record->id);
  copy->source = g_strdup (record->source);
  copy->layout = g_strdup (record->layout);
  copy->footprint = g_strdup (record->footprint);
  copy->clips = g_ptr_array_copy (record->clips, copy_clip, NULL);
  copy->yaws = g_array_copy (record->yaws);
  copy->key_frames = g_array_copy (record->key_frames);
  copy->pieces = g_ptr_array_copy (record->pieces, copy_name, NULL);
  copy->style = g_strdup (record->style);
  copy->fingerprint = g_array_copy (record->fingerprint);

  return copy;
}

SmRecord *
sm_record_ref (SmRecord *record)
{
  return g_atomic_rc_box_acquire (record);
}

static void
clear_record (gpointer data)
{
  SmRecord *record = data;

  g_free (record->id);
  g_free (record->source);
  g_free (record->layout);
  g_free (record->footprint);
  g_ptr_array_unref (record->clips);
  g_array_unref (record->yaws);
  g_array_unref (record->key_frames);
  g_ptr_array_unref (record->pieces);
  g_free (record->style);
  g_array_unref (record->fingerprint);
}

void
sm_record_unref (SmRecord *record)
{
  g_atomic_rc_box_release_full (record, clear_record);
}

SmClip *
sm_record_add_clip (SmRecord    *record,
                    const gchar *name,
                    gdouble      fps,
                    gboolean     loop,
                    gint         frame_count,
                    gint         first_cell,
                    gint         direction_step)
{
  gint    directions = sm_record_count_directions (record);
  SmClip *clip = g_new (SmClip, 1);

  *clip =
      (SmClip) { .name = g_strdup (name), .fps = fps, .loop = loop, .frame_count = frame_count };
  for (gint direction = 0; direction < directions; direction++)
    clip->first_cells[direction] = first_cell + direction * direction_step;
  g_ptr_array_add (record->clips, clip);

  return clip;
}

gint
sm_record_count_directions (const SmRecord *record)
{
  return MAX (record->yaws->len, 1);
}

/* Eighths of a turn from 0 to 7, or -1 between them. */
static gint
compass_point (const SmRecord *record, guint direction)
{
  gdouble yaw = fmod (g_array_index (record->yaws, gdouble, direction), 360);
  gdouble point = round (yaw / 45);

  return fabs (yaw - 45 * point) <= COMPASS_TOLERANCE ? ((gint) point + 8) % 8 : -1;
}

gchar *
sm_record_direction_name (const SmRecord *record, gint direction)
{
  /* As the camera goes round to its right, the character turns to the screen's left. */
  static const gchar *const names[] = { "s", "sw", "w", "nw", "n", "ne", "e", "se" };
  gboolean                  named = record->yaws->len > 0;
  gint                      own;
  guint                     taken = 0;

  for (guint i = 0; named && i < record->yaws->len; i++)
    {
      gint point = compass_point (record, i);

      named = point >= 0 && ! (taken & 1u << point);
      taken |= named ? 1u << point : 0;
    }

  own = named ? compass_point (record, direction) : -1;

  return own >= 0 ? g_strdup (names[own]) : g_strdup_printf ("%d", direction);
}

gboolean
sm_record_clips_fit (const SmRecord *record, gint n_cells)
{
  for (guint i = 0; i < record->clips->len; i++)
    {
      const SmClip *clip = record->clips->pdata[i];

      for (gint direction = 0; direction < sm_record_count_directions (record); direction++)
        if (sm_clip_last_cell (clip, direction) >= n_cells)
          return FALSE;
    }

  return TRUE;
}

const SmClip *
sm_record_find_cell (const SmRecord *record, gint cell, gint *direction, gint *frame)
{
  for (guint i = 0; i < record->clips->len; i++)
    for (*direction = 0; *direction < sm_record_count_directions (record); ++*direction)
      if (sm_clip_holds (record->clips->pdata[i], *direction, cell))
        {
          *frame = cell - ((const SmClip *) record->clips->pdata[i])->first_cells[*direction];
          return record->clips->pdata[i];
        }

  return NULL;
}

gchar *
sm_record_name_cell (const SmRecord *record, gint cell)
{
  gint              direction, frame;
  const SmClip     *clip = sm_record_find_cell (record, cell, &direction, &frame);
  g_autofree gchar *facing = clip ? sm_record_direction_name (record, direction) : NULL;

  return clip ? g_strdup_printf (_ ("%s_%s frame %d"), clip->name, facing, frame)
              : g_strdup (_ ("an empty cell"));
}
