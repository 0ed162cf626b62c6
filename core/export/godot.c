/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Godot's text resources. Paths are relative, so the folder can go anywhere in a project. */

#include "core/export/formats.h"

#include <math.h>

#include "core/export/godot-text.h"

/* In pixels. A record can give any pivot, and this keeps a padded frame's size within an integer.
 */
#define MAX_PIVOT 1e8

/* A resource's number in a scene. Godot 3 writes these bare, and Godot 4 as strings. */
enum
{
  FRAMES_ID = 1,
  SHADER_ID,
  SKIN_ID,
  LIGHT_ID,
  MATERIAL_ID,
  SCRIPT_ID,
  FIRST_GAME_ID,
};

static void
add_external (const SmGodotText *writer, const gchar *type, const gchar *path, gint id)
{
  g_string_append_printf (writer->text, "[ext_resource type=\"%s\" path=", type);
  sm_godot_add_string (writer, "", path);
  sm_godot_add_id (writer, " id=", id, "]\n");
}

static void
add_texture (const SmGodotText *writer, const gchar *path, gint id)
{
  add_external (writer, writer->version == 3 ? "Texture" : "Texture2D", path, id);
}

/* Pages and frames are numbered in pairs: color, then normals. */
static gint
page_id (gint page, gboolean normals)
{
  return 1 + 2 * page + normals;
}

static gint
frame_id (const SmGodotText *writer, gint track, gint frame, gboolean normals)
{
  return page_id ((gint) writer->files->atlas->pages->len +
                      track * writer->files->puppet->n_frames + frame,
                  normals);
}

/* Whether each frame must name its page of the light. */
static gboolean
has_many_lights (const SmAtlasFiles *files)
{
  return files->light_stem && files->atlas->pages->len > 1;
}

static gint
light_id (const SmGodotText *writer, gint page)
{
  return page_id ((gint) writer->files->atlas->pages->len + page, FALSE);
}

static void
add_light (const SmGodotText *writer, gint page, gint id)
{
  g_autofree gchar *path = sm_page_name (writer->files->light_stem, page, ".png");

  add_texture (writer, path, id);
}

/* Godot flips a picture about its middle, so each frame is padded until the pivot lies there. This
 * is the padded frame, counted from the corner of the cell. */
static SmRect
center_on_pivot (const SmPuppet *puppet)
{
  gint right =
      (gint) round (2 * CLAMP (puppet->pivot_x, -MAX_PIVOT, MAX_PIVOT)) - puppet->grid.frame_width;
  gint down =
      (gint) round (2 * CLAMP (puppet->pivot_y, -MAX_PIVOT, MAX_PIVOT)) - puppet->grid.frame_height;

  return (SmRect) { MIN (right, 0), MIN (down, 0), puppet->grid.frame_width + ABS (right),
                    puppet->grid.frame_height + ABS (down) };
}

static void
add_pages (const SmGodotText *writer)
{
  const SmAtlasFiles *files = writer->files;
  gint                count = files->atlas->pages->len;

  for (gint page = 0; page < count; page++)
    {
      g_autofree gchar *color = sm_page_name (files->stem, page, files->image_ending);
      g_autofree gchar *normals =
          files->normals_stem ? sm_page_name (files->normals_stem, page,
                                              writer->version == 3 ? SM_GODOT_3_NORMALS : ".png")
                              : NULL;

      add_texture (writer, color, page_id (page, FALSE));
      if (normals)
        add_texture (writer, normals, page_id (page, TRUE));
      if (has_many_lights (files))
        add_light (writer, page, light_id (writer, page));
    }

  for (gint page = 0; writer->version == 4 && files->normals_stem && page < count; page++)
    {
      sm_godot_begin_internal (writer, "CanvasTexture", page_id (page, FALSE));
      sm_godot_add_id (writer, "diffuse_texture = ExtResource(", page_id (page, FALSE), ")\n");
      sm_godot_add_id (writer, "normal_texture = ExtResource(", page_id (page, TRUE), ")\n");
    }
}

static void
add_frames (const SmGodotText *writer, gint track, const SmClip *animation, gboolean normals)
{
  const SmAtlasFiles *files = writer->files;
  SmRect              whole = center_on_pivot (files->puppet);
  const SmAtlasFrame *frame = sm_atlas_get_frames (files->atlas, track, animation);
  gboolean            on_canvas = writer->version == 4 && files->normals_stem;

  for (gint i = 0; i < animation->frame_count; i++, frame++)
    {
      const SmRect *rect = &frame->rect;

      sm_godot_begin_internal (writer, "AtlasTexture",
                               frame_id (writer, track, animation->first_cells[0] + i, normals));
      sm_godot_add_id (writer, on_canvas ? "atlas = SubResource(" : "atlas = ExtResource(",
                       page_id (frame->page, normals), ")\n");

      /* This reaches the page, which Godot 3 imports with a filter. */
      if (writer->version == 3)
        g_string_append (writer->text, "flags = 0\n");
      g_string_append_printf (
          writer->text, "region = Rect2(%d, %d, %d, %d)\nmargin = Rect2(%d, %d, %d, %d)\n", rect->x,
          rect->y, rect->width, rect->height, frame->x - whole.x, frame->y - whole.y,
          whole.width - rect->width, whole.height - rect->height);

      if (has_many_lights (files) && writer->version == 3)
        sm_godot_add_id (writer, "__meta__ = {\"light\": ExtResource(",
                         light_id (writer, frame->page), ")}\n");
      else if (has_many_lights (files))
        sm_godot_add_id (writer, "metadata/light = ExtResource(", light_id (writer, frame->page),
                         ")\n");
    }
}

/* Godot 4 multiplies a frame's time by its duration. */
static void
add_entry (const SmGodotText *writer, const SmClip *animation, gint frame, gint id)
{
  g_string_append (writer->text, g_str_has_suffix (writer->text->str, "[") ? "" : ", ");
  if (writer->version == 3)
    {
      sm_godot_add_id (writer, "SubResource(", id, ")");
      return;
    }

  if (animation->durations)
    sm_godot_add_number (
        writer, "{\"duration\": ", sm_clip_milliseconds (animation, frame) * animation->fps / 1000);
  else
    g_string_append (writer->text, "{\"duration\": 1.0");
  sm_godot_add_id (writer, ", \"texture\": SubResource(", id, ")}");
}

static void
add_animation (const SmGodotText *writer, gint track, const SmClip *animation, gboolean normals)
{
  g_autofree gchar *name = g_strconcat (sm_puppet_track (writer->files->puppet, track)->prefix,
                                        animation->name, normals ? "_normal" : "", NULL);
  gboolean          old = writer->version == 3;
  g_autofree gint  *repeats =
      old && animation->durations ? g_new (gint, animation->frame_count) : NULL;
  gdouble speed = repeats ? sm_godot_count_repeats (animation, repeats) : animation->fps;

  g_string_append (writer->text, g_str_has_suffix (writer->text->str, "[") ? "{\n" : ", {\n");
  g_string_append (writer->text, "\"frames\": [");
  for (gint i = 0; i < animation->frame_count; i++)
    for (gint j = 0; j < (repeats ? repeats[i] : 1); j++)
      add_entry (writer, animation, i,
                 frame_id (writer, track, animation->first_cells[0] + i, normals));

  g_string_append_printf (writer->text, "],\n\"loop\": %s,\n\"name\": %s",
                          animation->loop ? "true" : "false", old ? "" : "&");
  sm_godot_add_string (writer, "", name);
  sm_godot_add_number (writer, ",\n\"speed\": ", speed);
  g_string_append (writer->text, "\n}");
}

static void
for_each_animation (const SmGodotText *writer,
                    void (*add) (const SmGodotText *, gint, const SmClip *, gboolean))
{
  const SmPuppet *puppet = writer->files->puppet;

  for (guint track = 0; track < puppet->tracks->len; track++)
    for (guint i = 0;
         sm_atlas_files_have_track (writer->files, track) && i < puppet->animations->len; i++)
      {
        add (writer, track, sm_puppet_animation (puppet, i), FALSE);
        if (writer->version == 3 && writer->files->normals_stem &&
            sm_puppet_track (puppet, track)->kind != SM_TRACK_SHADOW)
          add (writer, track, sm_puppet_animation (puppet, i), TRUE);
      }
}

gchar *
sm_godot_describe_frames (const SmAtlasFiles *files, gint version)
{
  SmGodotText writer = { .files = files, .version = version, .text = g_string_new (NULL) };

  g_string_printf (writer.text, "[gd_resource type=\"SpriteFrames\" format=%d]\n\n", version - 1);
  add_pages (&writer);
  for_each_animation (&writer, add_frames);
  g_string_append (writer.text, "\n[resource]\nanimations = [");
  for_each_animation (&writer, add_animation);
  g_string_append (writer.text, "]\n");

  return g_string_free (writer.text, FALSE);
}

static void
add_material (const SmGodotText *writer)
{
  const SmAtlasFiles *files = writer->files;
  const gchar        *parameter = writer->version == 3 ? "shader_param" : "shader_parameter";
  g_autofree gchar *shader = g_strdup_printf ("%s_godot%d.gdshader", files->stem, writer->version);

  add_external (writer, "Shader", shader, SHADER_ID);
  add_texture (writer, files->skin_file, SKIN_ID);
  if (files->light_stem)
    add_light (writer, 0, LIGHT_ID);

  sm_godot_begin_internal (writer, "ShaderMaterial", MATERIAL_ID);
  sm_godot_add_id (writer, "resource_local_to_scene = true\nshader = ExtResource(", SHADER_ID,
                   ")\n");
  g_string_append (writer->text, parameter);
  sm_godot_add_id (writer, "/skin = ExtResource(", SKIN_ID, ")\n");
  if (files->light_stem)
    {
      g_string_append (writer->text, parameter);
      sm_godot_add_id (writer, "/light = ExtResource(", LIGHT_ID, ")\n");
    }
}

static void
add_node (const SmGodotText   *writer,
          SmNames             *names,
          const gchar         *wanted,
          const SmSpriteTrack *track)
{
  const SmPuppet   *puppet = writer->files->puppet;
  g_autofree gchar *first =
      g_strconcat (track->prefix, sm_puppet_animation (puppet, 0)->name, NULL);
  g_autofree gchar *name = sm_godot_name_node (names, wanted);
  SmRect            whole = center_on_pivot (puppet);
  gboolean          old = writer->version == 3, root = track->kind == SM_TRACK_BODY;

  sm_godot_add_string (writer, "\n[node name=", name);
  g_string_append_printf (writer->text, " type=\"AnimatedSprite%s\"%s]\n", old ? "" : "2D",
                          root ? "" : " parent=\".\"");

  if (track->hidden && ! root)
    g_string_append (writer->text, "visible = false\n");
  if (track->kind == SM_TRACK_SHADOW)
    g_string_append (writer->text, "show_behind_parent = true\nlight_mask = 0\n");
  if (root && ! old)
    g_string_append (writer->text, "texture_filter = 1\n");
  if (root && writer->files->skin_file)
    sm_godot_add_id (writer, "material = SubResource(", MATERIAL_ID, ")\n");
  if (track->kind == SM_TRACK_GEAR)
    g_string_append (writer->text, "use_parent_material = true\n");

  sm_godot_add_id (writer, old ? "frames = ExtResource(" : "sprite_frames = ExtResource(",
                   FRAMES_ID, ")\n");
  sm_godot_add_string (writer, old ? "animation = " : "animation = &", first);
  if (root && old)
    g_string_append (writer->text, "\nplaying = true");
  if (root && ! old)
    sm_godot_add_string (writer, "\nautoplay = ", first);

  sm_godot_add_number (writer, "\ncentered = false\noffset = Vector2(", whole.x - puppet->pivot_x);
  sm_godot_add_number (writer, ", ", whole.y - puppet->pivot_y);
  g_string_append (writer->text, ")\n");
}

/* The script has a node of its own, since one that the user attaches to the root would replace it.
 */
static void
add_script_node (const SmGodotText *writer, SmNames *names)
{
  const SmPuppet   *puppet = writer->files->puppet;
  g_autofree gchar *name = sm_names_claim (names, "Skinmap", NULL);

  sm_godot_add_string (writer, "\n[node name=", name);
  sm_godot_add_id (writer, " type=\"Node2D\" parent=\".\"]\nscript = SubResource(", SCRIPT_ID,
                   ")\ndraw_order = {");
  for (guint i = 0; i < puppet->animations->len; i++)
    {
      const SmClip *animation = sm_puppet_animation (puppet, i);
      const GArray *order = sm_puppet_order (puppet, animation);

      sm_godot_add_string (writer, i > 0 ? ",\n" : "\n", animation->name);
      g_string_append (writer->text, ": [");
      for (guint j = 0; j < order->len; j++)
        {
          gint                 number = g_array_index (order, gint, j);
          const SmSpriteTrack *track = sm_puppet_track (puppet, number);

          if (track->kind == SM_TRACK_BODY || ! sm_atlas_files_have_track (writer->files, number))
            continue;
          sm_godot_add_string (writer, g_str_has_suffix (writer->text->str, "[") ? "" : ", ",
                               track->name);
        }
      g_string_append_c (writer->text, ']');
    }
  g_string_append (writer->text, "\n}\n");
}

gchar *
sm_godot_describe_scene (const SmAtlasFiles *files, gint version)
{
  const SmPuppet   *puppet = files->puppet;
  g_auto (SmNames)  names = { .for_files = FALSE };
  g_autofree gchar *frames = g_strdup_printf ("%s_godot%d.tres", files->stem, version);
  SmGodotText       writer = { .files = files, .version = version, .text = g_string_new (NULL) };

  g_string_printf (writer.text, "[gd_scene format=%d]\n\n", version - 1);
  add_external (&writer, "SpriteFrames", frames, FRAMES_ID);
  if (files->skin_file)
    add_material (&writer);
  sm_godot_add_script (&writer, "stack.gd", has_many_lights (files) ? "paged" : "", SCRIPT_ID);
  if (puppet->game)
    sm_godot_add_game_resources (&writer, FIRST_GAME_ID);

  add_node (&writer, &names, files->stem, sm_puppet_track (puppet, 0));
  for (guint i = 1; i < puppet->tracks->len; i++)
    if (sm_atlas_files_have_track (files, i))
      add_node (&writer, &names, sm_puppet_track (puppet, i)->name, sm_puppet_track (puppet, i));
  add_script_node (&writer, &names);
  if (puppet->game)
    sm_godot_add_game_nodes (&writer, &names, FIRST_GAME_ID);

  return g_string_free (writer.text, FALSE);
}
