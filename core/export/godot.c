/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Godot's text resources. Paths are relative, so the folder can go anywhere in a project. */

#include "core/export/formats.h"

#include <math.h>

#include "core/export/names.h"
#include "core/io/shaders.h"

/* In pixels. A record can give any pivot, and this keeps a padded frame's size within an integer.
 */
#define MAX_PIVOT 1e8

/* Godot 3 has no durations, so a frame is repeated, in steps no shorter than this many
 * milliseconds. Its editor allows 100 frames a second. */
#define SHORTEST_REPEAT 10

/* A resource's number in a scene. Godot 3 writes these bare, and Godot 4 as strings. */
enum
{
  FRAMES_ID = 1,
  SHADER_ID,
  SKIN_ID,
  LIGHT_ID,
  MATERIAL_ID,
  SCRIPT_ID,
};

typedef struct
{
  const SmAtlasFiles *files;
  gint                version;
  GString            *text;
} Writer;

static void
add_string (const Writer *writer, const gchar *before, const gchar *string)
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

static void
add_number (const Writer *writer, const gchar *before, gdouble number)
{
  gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (writer->text, before);
  g_string_append (writer->text, g_ascii_formatd (digits, sizeof digits, "%.4f", number + 0.0));
}

static void
add_id (const Writer *writer, const gchar *before, gint id, const gchar *after)
{
  const gchar *quote = writer->version == 3 ? "" : "\"";

  g_string_append_printf (writer->text, "%s%s%d%s%s", before, quote, id, quote, after);
}

static void
add_external (const Writer *writer, const gchar *type, const gchar *path, gint id)
{
  g_string_append_printf (writer->text, "[ext_resource type=\"%s\" path=", type);
  add_string (writer, "", path);
  add_id (writer, " id=", id, "]\n");
}

static void
add_texture (const Writer *writer, const gchar *path, gint id)
{
  add_external (writer, writer->version == 3 ? "Texture" : "Texture2D", path, id);
}

static void
begin_internal (const Writer *writer, const gchar *type, gint id)
{
  g_string_append_printf (writer->text, "\n[sub_resource type=\"%s\"", type);
  add_id (writer, " id=", id, "]\n");
}

/* Pages and frames are numbered in pairs: color, then normals. */
static gint
page_id (gint page, gboolean normals)
{
  return 1 + 2 * page + normals;
}

static gint
frame_id (const Writer *writer, gint track, gint frame, gboolean normals)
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
light_id (const Writer *writer, gint page)
{
  return page_id ((gint) writer->files->atlas->pages->len + page, FALSE);
}

static void
add_light (const Writer *writer, gint page, gint id)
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
add_pages (const Writer *writer)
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
      begin_internal (writer, "CanvasTexture", page_id (page, FALSE));
      add_id (writer, "diffuse_texture = ExtResource(", page_id (page, FALSE), ")\n");
      add_id (writer, "normal_texture = ExtResource(", page_id (page, TRUE), ")\n");
    }
}

static void
add_frames (const Writer *writer, gint track, const SmClip *animation, gboolean normals)
{
  const SmAtlasFiles *files = writer->files;
  SmRect              whole = center_on_pivot (files->puppet);
  const SmAtlasFrame *frame = sm_atlas_get_frames (files->atlas, track, animation);
  gboolean            on_canvas = writer->version == 4 && files->normals_stem;

  for (gint i = 0; i < animation->frame_count; i++, frame++)
    {
      const SmRect *rect = &frame->rect;

      begin_internal (writer, "AtlasTexture",
                      frame_id (writer, track, animation->first_cells[0] + i, normals));
      add_id (writer, on_canvas ? "atlas = SubResource(" : "atlas = ExtResource(",
              page_id (frame->page, normals), ")\n");

      /* This reaches the page, which Godot 3 imports with a filter. */
      if (writer->version == 3)
        g_string_append (writer->text, "flags = 0\n");
      g_string_append_printf (
          writer->text, "region = Rect2(%d, %d, %d, %d)\nmargin = Rect2(%d, %d, %d, %d)\n", rect->x,
          rect->y, rect->width, rect->height, frame->x - whole.x, frame->y - whole.y,
          whole.width - rect->width, whole.height - rect->height);

      if (has_many_lights (files) && writer->version == 3)
        add_id (writer, "__meta__ = {\"light\": ExtResource(", light_id (writer, frame->page),
                ")}\n");
      else if (has_many_lights (files))
        add_id (writer, "metadata/light = ExtResource(", light_id (writer, frame->page), ")\n");
    }
}

/* Sets how often Godot 3 shows each frame, and returns the rate of those repeats. */
static gdouble
count_repeats (const SmClip *animation, gint *repeats)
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

/* Godot 4 multiplies a frame's time by its duration. */
static void
add_entry (const Writer *writer, const SmClip *animation, gint frame, gint id)
{
  g_string_append (writer->text, g_str_has_suffix (writer->text->str, "[") ? "" : ", ");
  if (writer->version == 3)
    {
      add_id (writer, "SubResource(", id, ")");
      return;
    }

  if (animation->durations)
    add_number (writer,
                "{\"duration\": ", sm_clip_milliseconds (animation, frame) * animation->fps / 1000);
  else
    g_string_append (writer->text, "{\"duration\": 1.0");
  add_id (writer, ", \"texture\": SubResource(", id, ")}");
}

static void
add_animation (const Writer *writer, gint track, const SmClip *animation, gboolean normals)
{
  g_autofree gchar *name = g_strconcat (sm_puppet_track (writer->files->puppet, track)->prefix,
                                        animation->name, normals ? "_normal" : "", NULL);
  gboolean          old = writer->version == 3;
  g_autofree gint  *repeats =
      old && animation->durations ? g_new (gint, animation->frame_count) : NULL;
  gdouble speed = repeats ? count_repeats (animation, repeats) : animation->fps;

  g_string_append (writer->text, g_str_has_suffix (writer->text->str, "[") ? "{\n" : ", {\n");
  g_string_append (writer->text, "\"frames\": [");
  for (gint i = 0; i < animation->frame_count; i++)
    for (gint j = 0; j < (repeats ? repeats[i] : 1); j++)
      add_entry (writer, animation, i,
                 frame_id (writer, track, animation->first_cells[0] + i, normals));

  g_string_append_printf (writer->text, "],\n\"loop\": %s,\n\"name\": %s",
                          animation->loop ? "true" : "false", old ? "" : "&");
  add_string (writer, "", name);
  add_number (writer, ",\n\"speed\": ", speed);
  g_string_append (writer->text, "\n}");
}

static void
for_each_animation (const Writer *writer,
                    void (*add) (const Writer *, gint, const SmClip *, gboolean))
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
  Writer writer = { .files = files, .version = version, .text = g_string_new (NULL) };

  g_string_printf (writer.text, "[gd_resource type=\"SpriteFrames\" format=%d]\n\n", version - 1);
  add_pages (&writer);
  for_each_animation (&writer, add_frames);
  g_string_append (writer.text, "\n[resource]\nanimations = [");
  for_each_animation (&writer, add_animation);
  g_string_append (writer.text, "]\n");

  return g_string_free (writer.text, FALSE);
}

static void
add_material (const Writer *writer)
{
  const SmAtlasFiles *files = writer->files;
  const gchar        *parameter = writer->version == 3 ? "shader_param" : "shader_parameter";
  g_autofree gchar *shader = g_strdup_printf ("%s_godot%d.gdshader", files->stem, writer->version);

  add_external (writer, "Shader", shader, SHADER_ID);
  add_texture (writer, files->skin_file, SKIN_ID);
  if (files->light_stem)
    add_light (writer, 0, LIGHT_ID);

  begin_internal (writer, "ShaderMaterial", MATERIAL_ID);
  add_id (writer, "resource_local_to_scene = true\nshader = ExtResource(", SHADER_ID, ")\n");
  g_string_append (writer->text, parameter);
  add_id (writer, "/skin = ExtResource(", SKIN_ID, ")\n");
  if (files->light_stem)
    {
      g_string_append (writer->text, parameter);
      add_id (writer, "/light = ExtResource(", LIGHT_ID, ")\n");
    }
}

static void
add_script (const Writer *writer)
{
  g_autofree gchar *variants = g_strdup_printf ("godot%d %s", writer->version,
                                                has_many_lights (writer->files) ? "paged" : "");
  g_autofree gchar *code = sm_shaders_expand ("stack.gd", variants);

  begin_internal (writer, "GDScript", SCRIPT_ID);
  add_string (writer, "script/source = ", code);
  g_string_append_c (writer->text, '\n');
}

static void
add_node (const Writer *writer, SmNames *names, const gchar *wanted, const SmSpriteTrack *track)
{
  const SmPuppet   *puppet = writer->files->puppet;
  g_autofree gchar *first =
      g_strconcat (track->prefix, sm_puppet_animation (puppet, 0)->name, NULL);
  g_autofree gchar *allowed = g_strdelimit (g_strdup (wanted), ".:@/\"%", '_');
  g_autofree gchar *name = sm_names_claim (names, allowed, NULL);
  SmRect            whole = center_on_pivot (puppet);
  gboolean          old = writer->version == 3, root = track->kind == SM_TRACK_BODY;

  add_string (writer, "\n[node name=", name);
  g_string_append_printf (writer->text, " type=\"AnimatedSprite%s\"%s]\n", old ? "" : "2D",
                          root ? "" : " parent=\".\"");

  if (track->hidden && ! root)
    g_string_append (writer->text, "visible = false\n");
  if (track->kind == SM_TRACK_SHADOW)
    g_string_append (writer->text, "show_behind_parent = true\nlight_mask = 0\n");
  if (root && ! old)
    g_string_append (writer->text, "texture_filter = 1\n");
  if (root && writer->files->skin_file)
    add_id (writer, "material = SubResource(", MATERIAL_ID, ")\n");
  if (track->kind == SM_TRACK_GEAR)
    g_string_append (writer->text, "use_parent_material = true\n");

  add_id (writer, old ? "frames = ExtResource(" : "sprite_frames = ExtResource(", FRAMES_ID, ")\n");
  add_string (writer, old ? "animation = " : "animation = &", first);
  if (root && old)
    g_string_append (writer->text, "\nplaying = true");
  if (root && ! old)
    add_string (writer, "\nautoplay = ", first);

  add_number (writer, "\ncentered = false\noffset = Vector2(", whole.x - puppet->pivot_x);
  add_number (writer, ", ", whole.y - puppet->pivot_y);
  g_string_append (writer->text, ")\n");
}

/* The script has a node of its own, since one that the user attaches to the root would replace it.
 */
static void
add_script_node (const Writer *writer, SmNames *names)
{
  const SmPuppet   *puppet = writer->files->puppet;
  g_autofree gchar *name = sm_names_claim (names, "Skinmap", NULL);

  add_string (writer, "\n[node name=", name);
  add_id (writer, " type=\"Node2D\" parent=\".\"]\nscript = SubResource(", SCRIPT_ID,
          ")\ndraw_order = {");
  for (guint i = 0; i < puppet->animations->len; i++)
    {
      const SmClip *animation = sm_puppet_animation (puppet, i);
      const GArray *order = sm_puppet_order (puppet, animation);

      add_string (writer, i > 0 ? ",\n" : "\n", animation->name);
      g_string_append (writer->text, ": [");
      for (guint j = 0; j < order->len; j++)
        {
          gint                 number = g_array_index (order, gint, j);
          const SmSpriteTrack *track = sm_puppet_track (puppet, number);

          if (track->kind == SM_TRACK_BODY || ! sm_atlas_files_have_track (writer->files, number))
            continue;
          add_string (writer, g_str_has_suffix (writer->text->str, "[") ? "" : ", ", track->name);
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
  Writer            writer = { .files = files, .version = version, .text = g_string_new (NULL) };

  g_string_printf (writer.text, "[gd_scene format=%d]\n\n", version - 1);
  add_external (&writer, "SpriteFrames", frames, FRAMES_ID);
  if (files->skin_file)
    add_material (&writer);
  add_script (&writer);

  add_node (&writer, &names, files->stem, sm_puppet_track (puppet, 0));
  for (guint i = 1; i < puppet->tracks->len; i++)
    if (sm_atlas_files_have_track (files, i))
      add_node (&writer, &names, sm_puppet_track (puppet, i)->name, sm_puppet_track (puppet, i));
  add_script_node (&writer, &names);

  return g_string_free (writer.text, FALSE);
}
