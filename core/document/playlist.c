/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/playlist.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"

SmPlaylist
sm_playlist_of_sheet (const SmSheet *sheet)
{
  return (SmPlaylist) {
    .n_views = 1, .columns = 1, .frame_count = sheet->frame_count, .fps = sheet->fps
  };
}

/* Returns -1 if @name is none of @names, which it ends with NULL and joins into @all. */
static gint
find_name (GPtrArray *names, const gchar *name, gchar **all)
{
  guint    index = 0;
  gboolean found = ! *name || g_ptr_array_find_with_equal_func (names, name, g_str_equal, &index);

  g_ptr_array_add (names, NULL);
  *all = g_strjoinv (", ", (gchar **) names->pdata);

  return found ? (gint) index : -1;
}

/* The first direction that has frames stands in for one that has lost them all. */
static gint
find_direction (const SmPlaylist *playlist, gint view)
{
  gint direction = playlist->direction + view;

  for (gint other = 0; sm_clip_count_frames (playlist->clip, direction) == 0; other++)
    direction = other;

  return direction;
}

gboolean
sm_playlist_of_clip (SmPlaylist     *playlist,
                     const SmRecord *record,
                     const gchar    *clip,
                     const gchar    *direction,
                     GError        **error)
{
  gint                  count = sm_record_count_directions (record);
  g_autoptr (GPtrArray) clips = g_ptr_array_new ();
  g_autoptr (GPtrArray) directions = g_ptr_array_new_with_free_func (g_free);
  g_autofree gchar     *all_clips = NULL;
  g_autofree gchar     *all_directions = NULL;
  gint                  which, way;

  for (guint i = 0; i < record->clips->len; i++)
    g_ptr_array_add (clips, (gpointer) ((SmClip *) record->clips->pdata[i])->name);
  for (gint i = 0; i < count; i++)
    g_ptr_array_add (directions, sm_record_direction_name (record, i));
  g_ptr_array_add (directions, g_strdup (SM_ALL_DIRECTIONS));

  which = find_name (clips, clip, &all_clips);
  way = find_name (directions, direction, &all_directions);

  playlist->clip = record->clips->pdata[MAX (which, 0)];
  playlist->direction = way == count ? 0 : MAX (way, 0);
  playlist->n_views = way == count ? count : 1;
  playlist->columns = (playlist->n_views - 1) / (gint) sqrt (playlist->n_views) + 1;
  playlist->frame_count = way == count
                              ? playlist->clip->frame_count
                              : sm_clip_count_frames (playlist->clip, find_direction (playlist, 0));
  playlist->fps = playlist->clip->fps > 0 ? playlist->clip->fps : record->sheet.fps;
  playlist->durations = playlist->clip->durations;

  if (which < 0)
    return sm_fail (error, SM_ERROR_INPUT, _ ("The map has no clip “%s”. Choose one of these: %s."),
                    clip, all_clips);
  if (way < 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The map has no direction “%s”. Choose one of these: %s."), direction,
                    all_directions);

  return TRUE;
}

SmClock
sm_playlist_clock (const SmPlaylist *playlist)
{
  return (SmClock) { .frame_count = playlist->frame_count,
                     .fps = playlist->fps,
                     .speed = 1,
                     .durations = playlist->durations };
}

gint
sm_playlist_cell (const SmPlaylist *playlist, gint view, gint frame)
{
  gint direction = playlist->clip ? find_direction (playlist, view) : 0;

  return playlist->clip ? MIN (playlist->clip->first_cells[direction] + frame,
                               sm_clip_last_cell (playlist->clip, direction))
                        : frame;
}

SmRect
sm_playlist_band (const SmPlaylist *playlist, const SmSheet *sheet)
{
  gint top = sheet->height, bottom = 0;

  if (! playlist->clip)
    return (SmRect) { 0, 0, sheet->width, sheet->height };

  for (gint view = 0; view < playlist->n_views; view++)
    {
      SmRect last =
          sm_grid_frame (sheet, sm_playlist_cell (playlist, view, playlist->frame_count - 1), 1);

      top = MIN (top, sm_grid_frame (sheet, sm_playlist_cell (playlist, view, 0), 1).y);
      bottom = MAX (bottom, last.y + last.height);
    }

  return (SmRect) { 0, top, sheet->width, bottom - top };
}
