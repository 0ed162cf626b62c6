/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/godot-text.h"

#include "core/io/shaders.h"

/* Godot 3 has no durations, so a frame is repeated, in steps no shorter than this many
 * milliseconds. Its editor allows 100 frames a second. */
#define SHORTEST_REPEAT 10

void
sm_godot_add_string (const SmGodotText *writer, const gchar *before, const gchar *string)
{
  g_string_append_printf (writer->text, "%s\"", before);
  for (const gchar *p = string; *p; p++)
    {
      if (*p == '"' || *p == '\\')
        g_string_append_c (writer->text, '\\');
      g_string_append_c (writer->text, *p);
    }
  g_string_append_c (writer->text, '"');
}

void
sm_godot_add_number (const SmGodotText *writer, const gchar *before, gdouble number)
{
  gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (writer->text, before);
  g_string_append (writer->text, g_ascii_formatd (digits, sizeof digits, "%.4f", number + 0.0));
}

void
sm_godot_add_id (const SmGodotText *writer, const gchar *before, gint id, const gchar *after)
{
  const gchar *quote = writer->version == 3 ? "" : "\"";

  g_string_append_printf (writer->text, "%s%s%d%s%s", before, quote, id, quote, after);
}

void
sm_godot_begin_internal (const SmGodotText *writer, const gchar *type, gint id)
{
  g_string_append_printf (writer->text, "\n[sub_resource type=\"%s\"", type);
  sm_godot_add_id (writer, " id=", id, "]\n");
}

gdouble
sm_godot_count_repeats (const SmClip *animation, gint *repeats)
{
  gint64 milliseconds = 0, steps = 0;
  gint   divisor = 0;

  for (gint i = 0; i < animation->frame_count; i++)
    {
      milliseconds += sm_clip_milliseconds (animation, i);
      repeats[i] = MAX ((milliseconds + SHORTEST_REPEAT / 2) / SHORTEST_REPEAT - steps, 1);
      steps += repeats[i];

      /* Euclid's greatest common divisor. */
      for (gint other = repeats[i]; other > 0;)
        {
          gint rest = divisor % other;

          divisor = other;
          other = rest;
        }
    }

  for (gint i = 0; i < animation->frame_count; i++)
    repeats[i] /= divisor;

  return 1000.0 * steps / divisor / milliseconds;
}

void
sm_godot_add_script (const SmGodotText *writer,
                     const gchar *template,
                     const gchar *variants,
                     gint         id)
{
  g_autofree gchar *all = g_strdup_printf ("godot%d %s", writer->version, variants);
  g_autofree gchar *code = sm_shaders_expand (template, all);

  sm_godot_begin_internal (writer, "GDScript", id);
  sm_godot_add_string (writer, "script/source = ", code);
  g_string_append_c (writer->text, '\n');
}

gchar *
sm_godot_name_node (SmNames *names, const gchar *wanted)
{
  g_autofree gchar *allowed = g_strdelimit (g_strdup (wanted), ".:@/\"%", '_');

  return sm_names_claim (names, allowed, NULL);
}
