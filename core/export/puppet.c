/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/puppet.h"

#include <math.h>

#include "core/export/names.h"

static void
clear_track (gpointer data)
{
  SmSpriteTrack *track = data;

  g_free (track->name);
  g_free (track->prefix);
}

static void
clear_animation (gpointer animation)
{
  g_free ((gchar *) ((SmClip *) animation)->name);
  g_free ((gint *) ((SmClip *) animation)->durations);
}

SmPuppet *
sm_puppet_new (const SmRecord *record, gint downscale)
{
  SmPuppet      *puppet = g_new0 (SmPuppet, 1);
  const SmSheet *sheet = &record->sheet;
  SmSheet       *grid = &puppet->grid;

  grid->frame_width = sm_result_size (sheet->frame_width, downscale);
  grid->frame_height = sm_result_size (sheet->frame_height, downscale);
  grid->width = sheet->width / sheet->frame_width * grid->frame_width;
  grid->height = sheet->height / sheet->frame_height * grid->frame_height;

  /* The record counts in the pixels that its own supersampling leaves. */
  puppet->pivot_x = record->has_pivot ? record->pivot_x * MAX (sheet->supersample, 1) / downscale
                                      : floor (grid->frame_width / 2.0);
  puppet->pivot_y = record->has_pivot ? record->pivot_y * MAX (sheet->supersample, 1) / downscale
                                      : floor (grid->frame_height / 2.0);

  puppet->tracks = g_array_new (FALSE, FALSE, sizeof (SmSpriteTrack));
  puppet->animations = g_array_new (FALSE, FALSE, sizeof (SmClip));
  puppet->orders = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  puppet->cells = g_array_new (FALSE, FALSE, sizeof (gint));
  g_array_set_clear_func (puppet->tracks, clear_track);
  g_array_set_clear_func (puppet->animations, clear_animation);

  return puppet;
}

void
sm_puppet_free (SmPuppet *puppet)
{
  g_array_unref (puppet->tracks);
  g_array_unref (puppet->animations);
  g_ptr_array_unref (puppet->orders);
  g_array_unref (puppet->cells);
  g_clear_pointer (&puppet->game, sm_game_data_free);
  g_free (puppet);
}

void
sm_puppet_add_track (SmPuppet *puppet, SmTrackKind kind, const gchar *name, gboolean hidden)
{
  g_auto (SmNames)  names = { .for_files = FALSE };
  g_autofree gchar *wanted = g_strdelimit (g_strdup (*name ? name : "_"), "/", '_');
  SmSpriteTrack     track = { .kind = kind, .hidden = hidden };

  for (guint i = 0; i < puppet->tracks->len; i++)
    g_free (sm_names_claim (&names, sm_puppet_track (puppet, i)->name, NULL));

  track.name = sm_names_claim (&names, wanted, NULL);
  track.prefix = kind == SM_TRACK_BODY ? g_strdup ("") : g_strconcat (track.name, "/", NULL);
  g_array_append_val (puppet->tracks, track);
}

static gchar *
name_animation (const SmPuppet *puppet, const SmRecord *record, guint clip, gint direction)
{
  const gchar      *given = ((const SmClip *) record->clips->pdata[clip])->name;
  g_autofree gchar *way = sm_record_direction_name (record, direction);
  gchar            *name = g_strconcat (*given ? given : "default",
                             sm_record_count_directions (record) > 1 ? "_" : NULL, way, NULL);

  /* It must not pass for an animation of another track. */
  for (guint i = 1; i < puppet->tracks->len; i++)
    if (g_str_has_prefix (name, sm_puppet_track (puppet, i)->prefix))
      *strchr (name, '/') = '_';

  return name;
}

static GArray *
stack_tracks (const SmPuppet *puppet)
{
  GArray *order = g_array_new (FALSE, FALSE, sizeof (gint));

  for (gint i = 0; i < (gint) puppet->tracks->len; i++)
    g_array_insert_val (order,
                        sm_puppet_track (puppet, i)->kind == SM_TRACK_SHADOW ? 0 : order->len, i);

  return order;
}

static void
add_animation (SmPuppet *puppet, const SmClip *clip, gint direction, gchar *name)
{
  SmClip animation = { .name = name,
                       .fps = clip->fps,
                       .loop = clip->loop,
                       .frame_count = sm_clip_count_frames (clip, direction),
                       .first_cells = { puppet->n_frames } };

  sm_clip_copy_durations (&animation, clip);
  g_array_append_val (puppet->animations, animation);
  g_ptr_array_add (puppet->orders, stack_tracks (puppet));
  for (gint cell = clip->first_cells[direction]; cell <= sm_clip_last_cell (clip, direction);
       cell++)
    g_array_append_val (puppet->cells, cell);
  puppet->n_frames += animation.frame_count;
}

void
sm_puppet_add_animations (SmPuppet *puppet, const SmRecord *record)
{
  /* Godot 3 takes an animation with this ending for the normals of another. */
  static const gchar *const reserved[] = { "_normal", NULL };
  g_auto (SmNames)          names = { .for_files = FALSE };

  for (guint i = 0; i < record->clips->len; i++)
    for (gint direction = 0; direction < sm_record_count_directions (record); direction++)
      {
        const SmClip     *clip = record->clips->pdata[i];
        g_autofree gchar *wanted = name_animation (puppet, record, i, direction);

        if (sm_clip_count_frames (clip, direction) > 0)
          add_animation (puppet, clip, direction, sm_names_claim (&names, wanted, reserved));
      }
}

static void
match_tracks (const SmPuppet *puppet, GArray *fittings)
{
  for (guint i = 0; i < fittings->len; i++)
    {
      gchar  **gear = &sm_fitting_at (fittings, i)->gear;
      gboolean found = FALSE;

      for (guint track = 0; *gear && track < puppet->tracks->len; track++)
        found |=
            sm_puppet_track (puppet, track)->kind == SM_TRACK_GEAR &&
            g_str_equal (sm_puppet_track (puppet, track)->name, g_strdelimit (*gear, "/", '_'));
      if (! found)
        g_clear_pointer (gear, g_free);
    }
}

void
sm_puppet_set_game_data (SmPuppet *puppet, SmGameData *game)
{
  match_tracks (puppet, game->sockets);
  match_tracks (puppet, game->boxes);
  if (game->sockets->len + game->boxes->len + game->events->len > 0)
    puppet->game = game;
  else
    sm_game_data_free (game);
}
