/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/game-switch.h"

#include <glib/gi18n-lib.h>

#include "ui/game-overlay.h"

#define HOST_KEY "skinmap-host"
#define DATA_KEY "skinmap-game-data"

void
sm_game_switch_update (GtkWidget *button)
{
  const SmStudioHost  *host = g_object_get_data (G_OBJECT (button), HOST_KEY);
  const SmLiveSprites *live = host->studio.live;
  SmMaker             *maker = host->studio.maker;
  g_autoptr (SmRaster) skin = NULL;
  SmGameData          *game = NULL;

  gtk_widget_set_visible (button, maker != NULL);
  if (maker && gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)))
    {
      skin = maker->complete_skin (maker, host->studio.skin, NULL);
      game = maker->new_game_data (maker, &(SmGameRequest) { live->playlist.clip, .skin = skin },
                                   NULL, NULL);
    }
  g_object_set_data_full (G_OBJECT (button), DATA_KEY, game,
                          game ? (GDestroyNotify) sm_game_data_free : NULL);
}

void
sm_game_switch_mark (GtkWidget *button, gint frame)
{
  const SmStudioHost *host = g_object_get_data (G_OBJECT (button), HOST_KEY);
  const SmGameData   *game = g_object_get_data (G_OBJECT (button), DATA_KEY);
  const SmPlaylist   *playlist = &host->studio.live->playlist;

  sm_game_overlay_clear (host->canvas);
  for (gint view = 0; game && view < playlist->n_views; view++)
    {
      const SmMeasures *measures = &host->studio.maker->blueprint->measures;
      gint              cell = sm_playlist_cell (playlist, view, frame);
      gint              x = view % playlist->columns * measures->cell[0] + measures->pivot[0];
      gint              y = view / playlist->columns * measures->cell[1] + measures->pivot[1];

      if (cell < game->n_cells)
        sm_game_overlay_add (host->canvas, game, cell, x, y);
    }
}

static void
on_toggled (GtkWidget *button, SmStudioHost *host)
{
  sm_game_switch_update (button);
  host->show_frame (host->data);
}

GtkWidget *
sm_game_switch_new (SmStudioHost *host)
{
  GtkWidget *button = gtk_check_button_new_with_mnemonic (_ ("Bo_xes"));

  gtk_widget_set_tooltip_text (button,
                               _ ("Show the character’s sockets, boxes and events; never saved"));
  gtk_widget_set_no_show_all (button, TRUE);
  g_object_set_data (G_OBJECT (button), HOST_KEY, host);
  g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), host);

  return button;
}
