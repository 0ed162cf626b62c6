/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/game-json.h"

#include <math.h>

#include "core/document/recipe.h"

/* To a sixteenth, which prints in few digits. */
static void
set_rounded (JsonObject *object, const gchar *name, gdouble number)
{
  sm_json_set_number (object, name, round (16 * number) / 16);
}

static void
add_sockets (JsonObject *sockets, const SmGameData *game, gint cell)
{
  for (guint i = 0; i < game->sockets->len; i++)
    {
      const SmSocket *socket = sm_game_data_socket (game, cell, i);
      JsonObject     *object;

      if (! socket->present)
        continue;

      object = sm_json_add_object (sockets, sm_fitting_at (game->sockets, i)->name);
      set_rounded (object, "x", socket->x);
      set_rounded (object, "y", socket->y);
      set_rounded (object, "angle", socket->angle);
      json_object_set_boolean_member (object, "front", socket->front);
    }
}

static void
add_boxes (JsonObject *boxes, const SmGameData *game, gint cell)
{
  for (guint i = 0; i < game->boxes->len; i++)
    {
      const SmRect *box = sm_game_data_box (game, cell, i);
      JsonObject   *object;

      if (box->width == 0)
        continue;

      object = sm_json_add_object (boxes, sm_fitting_at (game->boxes, i)->name);
      sm_json_set_number (object, "x", box->x);
      sm_json_set_number (object, "y", box->y);
      sm_json_set_number (object, "w", box->width);
      sm_json_set_number (object, "h", box->height);
    }
}

void
sm_game_json_add_frame (JsonObject     *entry,
                        const SmPuppet *puppet,
                        const SmClip   *animation,
                        gint            frame)
{
  const SmGameData *game = puppet->game;
  gint              cell = sm_puppet_cell (puppet, animation, frame);
  JsonArray        *events;

  if (! game)
    return;

  add_sockets (sm_json_add_object (entry, "sockets"), game, cell);
  add_boxes (sm_json_add_object (entry, "boxes"), game, cell);
  events = sm_json_add_array (entry, "events");
  for (guint i = 0; i < game->events->len; i++)
    if (sm_game_data_has_event (game, cell, i))
      json_array_add_string_element (events, game->events->pdata[i]);
}

static void
add_fittings (JsonObject *object, const GArray *fittings)
{
  for (guint i = 0; i < fittings->len; i++)
    {
      const SmFitting *fitting = sm_fitting_at (fittings, i);
      JsonObject      *own = sm_json_add_object (object, fitting->name);

      if (fitting->gear)
        json_object_set_string_member (own, "gear", fitting->gear);
      if (fitting->during)
        json_object_set_string_member (own, "during", fitting->during);
    }
}

void
sm_game_json_add_names (JsonObject *meta, const SmPuppet *puppet)
{
  if (! puppet->game)
    return;

  add_fittings (sm_json_add_object (meta, "sockets"), puppet->game->sockets);
  add_fittings (sm_json_add_object (meta, "boxes"), puppet->game->boxes);
  sm_recipe_set_names (meta, "events", puppet->game->events);
}
