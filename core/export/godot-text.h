/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The syntax of Godot's text resources. Each function that takes @before writes that first. */

#pragma once

#include "core/export/formats.h"
#include "core/export/names.h"

typedef struct
{
  const SmAtlasFiles *files;
  gint                version;
  GString            *text;
} SmGodotText;

void sm_godot_add_string (const SmGodotText *writer, const gchar *before, const gchar *string);
void sm_godot_add_number (const SmGodotText *writer, const gchar *before, gdouble number);
void sm_godot_add_id (const SmGodotText *writer, const gchar *before, gint id, const gchar *after);
void sm_godot_begin_internal (const SmGodotText *writer, const gchar *type, gint id);
void sm_godot_add_script (const SmGodotText *writer,
                          const gchar *template,
                          const gchar *variants,
                          gint         id);

/* A name that a node may have, and that none of its siblings has. */
gchar *sm_godot_name_node (SmNames *names, const gchar *wanted);

/* Sets in @repeats how many times Godot 3 shows each frame, and returns the frame rate at which to
 * play the repeats. */
gdouble sm_godot_count_repeats (const SmClip *animation, gint *repeats);

/* godot-game.c: the resources and the nodes of a puppet's sockets, boxes and events. The resources
 * are numbered from @first_id on. */
void sm_godot_add_game_resources (const SmGodotText *writer, gint first_id);
void sm_godot_add_game_nodes (const SmGodotText *writer, SmNames *names, gint first_id);
