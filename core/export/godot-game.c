/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A marker for each socket, an area for each box, and the tables by which game.gd moves them. */

#include "core/export/godot-text.h"

/* Boxes that are always on lie on the first layer, where a game's own areas look by default. Those
 * of events lie on the second, so that two blows do not strike each other. */
#define STEADY_BOX   "collision_mask = 0\nmonitoring = false\n"
#define STRIKING_BOX "collision_layer = 2\n"

/* The editor shows the first frame. */
static gint
first_cell (const SmPuppet *puppet)
{
  return g_array_index (puppet->cells, gint, 0);
}

static void
add_vector (const SmGodotText *writer, const gchar *property, gdouble x, gdouble y)
{
  g_string_append (writer->text, property);
  sm_godot_add_number (writer, " = Vector2(", x);
  sm_godot_add_number (writer, ", ", y);
  g_string_append (writer->text, ")\n");
}

void
sm_godot_add_game_resources (const SmGodotText *writer, gint first_id)
{
  const SmPuppet *puppet = writer->files->puppet;

  sm_godot_add_script (writer, "game.gd", "", first_id);
  for (guint i = 0; i < puppet->game->boxes->len; i++)
    {
      const SmRect *box = sm_game_data_box (puppet->game, first_cell (puppet), i);
      gdouble       share = writer->version == 3 ? 0.5 : 1;

      sm_godot_begin_internal (writer, "RectangleShape2D", first_id + 1 + (gint) i);
      g_string_append (writer->text, "resource_local_to_scene = true\n");
      add_vector (writer, writer->version == 3 ? "extents" : "size", share * MAX (box->width, 1),
                  share * MAX (box->height, 1));
    }
}

static void
begin_node (const SmGodotText *writer, const gchar *name, const gchar *type, const gchar *parent)
{
  sm_godot_add_string (writer, "\n[node name=", name);
  sm_godot_add_string (writer, " type=", type);
  sm_godot_add_string (writer, " parent=", parent);
  g_string_append (writer->text, "]\n");
}

static void
add_marker (const SmGodotText *writer, const gchar *name, const SmSocket *socket)
{
  begin_node (writer, name, writer->version == 3 ? "Position2D" : "Marker2D", ".");
  add_vector (writer, "position", socket->x, socket->y);
}

static void
add_area (const SmGodotText *writer,
          const gchar       *name,
          gboolean           strikes,
          const SmRect      *box,
          gint               id)
{
  begin_node (writer, name, "Area2D", ".");
  g_string_append (writer->text, strikes ? STRIKING_BOX : STEADY_BOX);
  add_vector (writer, "position", box->x + box->width / 2.0, box->y + box->height / 2.0);

  begin_node (writer, "Shape", "CollisionShape2D", name);
  sm_godot_add_id (writer, "shape = SubResource(", id, ")\n");
  if (box->width == 0 || strikes)
    g_string_append (writer->text, "disabled = true\n");
}

/* @nodes has their nodes' names. */
static void
add_fittings (const SmGodotText *writer,
              const gchar       *property,
              const GArray      *fittings,
              const GPtrArray   *nodes)
{
  g_string_append_printf (writer->text, "%s = [", property);
  for (guint i = 0; i < fittings->len; i++)
    {
      const SmFitting *fitting = sm_fitting_at (fittings, i);

      sm_godot_add_string (writer, i > 0 ? ", {\"name\": " : "{\"name\": ", fitting->name);
      sm_godot_add_string (writer, ", \"node\": ", nodes->pdata[i]);
      sm_godot_add_string (writer, ", \"gear\": ", fitting->gear ? fitting->gear : "");
      g_string_append_printf (writer->text, ", \"strikes\": %s}",
                              fitting->during ? "true" : "false");
    }
  g_string_append (writer->text, "]\n");
}

static void
add_frame (const SmGodotText *writer, gint cell)
{
  const SmGameData *game = writer->files->puppet->game;
  GString          *text = writer->text;

  g_string_append (text, "[[");
  for (guint i = 0; i < game->sockets->len; i++)
    {
      const SmSocket *socket = sm_game_data_socket (game, cell, i);

      g_string_append (text, i > 0 ? ", " : "");
      if (! socket->present)
        {
          g_string_append (text, "null");
          continue;
        }

      sm_godot_add_number (writer, "[", socket->x);
      sm_godot_add_number (writer, ", ", socket->y);
      sm_godot_add_number (writer, ", ", socket->angle * G_PI / 180);
      g_string_append (text, socket->front ? ", true]" : ", false]");
    }

  g_string_append (text, "], [");
  for (guint i = 0; i < game->boxes->len; i++)
    {
      const SmRect *box = sm_game_data_box (game, cell, i);

      g_string_append (text, i > 0 ? ", " : "");
      if (box->width > 0)
        g_string_append_printf (text, "Rect2(%d, %d, %d, %d)", box->x, box->y, box->width,
                                box->height);
      else
        g_string_append (text, "null");
    }

  g_string_append (text, "], [");
  for (guint i = 0; i < game->events->len; i++)
    if (sm_game_data_has_event (game, cell, i))
      sm_godot_add_string (writer, g_str_has_suffix (text->str + text->len - 1, "[") ? "" : ", ",
                           game->events->pdata[i]);
  g_string_append (text, "]]");
}

static void
add_animation (const SmGodotText *writer, const SmClip *animation)
{
  g_autofree gint *repeats = g_new0 (gint, animation->frame_count);

  if (writer->version == 3 && animation->durations)
    sm_godot_count_repeats (animation, repeats);

  for (gint i = 0; i < animation->frame_count; i++)
    {
      g_string_append (writer->text, i > 0 ? ", " : ": [");
      add_frame (writer, sm_puppet_cell (writer->files->puppet, animation, i));
      for (gint j = 1; j < repeats[i]; j++)
        g_string_append (writer->text, ", null");
    }
  g_string_append_c (writer->text, ']');
}

void
sm_godot_add_game_nodes (const SmGodotText *writer, SmNames *names, gint first_id)
{
  const SmPuppet       *puppet = writer->files->puppet;
  const SmGameData     *game = puppet->game;
  g_autofree gchar     *own = sm_godot_name_node (names, "Events");
  g_autoptr (GPtrArray) markers = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) areas = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < game->sockets->len; i++)
    {
      g_ptr_array_add (markers, sm_godot_name_node (names, sm_fitting_at (game->sockets, i)->name));
      add_marker (writer, markers->pdata[i], sm_game_data_socket (game, first_cell (puppet), i));
    }
  for (guint i = 0; i < game->boxes->len; i++)
    {
      const SmFitting *box = sm_fitting_at (game->boxes, i);

      g_ptr_array_add (areas, sm_godot_name_node (names, box->name));
      add_area (writer, areas->pdata[i], box->during != NULL,
                sm_game_data_box (game, first_cell (puppet), i), first_id + 1 + (gint) i);
    }

  begin_node (writer, own, "Node", ".");
  sm_godot_add_id (writer, "script = SubResource(", first_id, ")\n");
  add_fittings (writer, "sockets", game->sockets, markers);
  add_fittings (writer, "boxes", game->boxes, areas);
  g_string_append (writer->text, "animations = {");
  for (guint i = 0; i < puppet->animations->len; i++)
    {
      sm_godot_add_string (writer, i > 0 ? ",\n" : "\n", sm_puppet_animation (puppet, i)->name);
      add_animation (writer, sm_puppet_animation (puppet, i));
    }
  g_string_append (writer->text, "\n}\n");
}
