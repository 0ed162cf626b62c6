/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/atlas-files.h"

#include "core/export/formats.h"
#include "core/export/strips.h"

#define MAP_STEM     "_map"
#define NORMALS_STEM "_normal"

/* Other engines have formats of their own. */
static gboolean
wants_json (const SmAtlasOutput *output, const gchar *stem)
{
  const SmExportOptions *options = output->format->options;

  /* Unity's importer would take the map for color. */
  return sm_export_is_for (options, SM_ENGINE_WEB) || sm_export_is_for (options, SM_ENGINE_GLSL) ||
         (sm_export_is_for (options, SM_ENGINE_UNITY) && g_str_equal (stem, MAP_STEM));
}

static gboolean
wants_strips (const SmAtlasOutput *output)
{
  return sm_export_is_for (output->format->options, SM_ENGINE_STRIPS);
}

static gboolean
has_normals (const SmAtlasOutput *output)
{
  return ! wants_strips (output) && output->tracks->normals->pdata[0] != NULL;
}

static gboolean
has_map (const SmAtlasOutput *output)
{
  return output->tracks->map->pdata[0] != NULL;
}

static gchar *
godot_ending (const gchar *stem, gint version, const gchar *extension)
{
  return g_strdup_printf ("%s_godot%d.%s", stem, version, extension);
}

static void
list_pages (const SmAtlasOutput *output, const gchar *stem, const gchar *ending, GPtrArray *endings)
{
  for (guint page = 0; page < output->tracks->atlas->pages->len; page++)
    g_ptr_array_add (endings, sm_page_name (stem, page, ending));
}

static void
list_descriptions (const SmAtlasOutput *output, const gchar *stem, GPtrArray *endings)
{
  if (wants_json (output, stem))
    list_pages (output, stem, ".json", endings);

  for (gint version = 3;
       sm_export_is_for (output->format->options, SM_ENGINE_GODOT) && version <= 4; version++)
    {
      g_ptr_array_add (endings, godot_ending (stem, version, "tres"));
      g_ptr_array_add (endings, godot_ending (stem, version, "tscn"));
    }
}

void
sm_atlas_list_skin_endings (const SmAtlasOutput *output, const gchar *stem, GPtrArray *endings)
{
  if (wants_strips (output))
    sm_strips_list_endings (output->tracks->puppet, stem, endings);
  else
    list_pages (output, stem, ".png", endings);
  list_descriptions (output, stem, endings);
  if (sm_export_is_for (output->format->options, SM_ENGINE_UNITY))
    g_ptr_array_add (endings, g_strconcat (stem, ".aseprite", NULL));
}

void
sm_atlas_list_shared_endings (const SmAtlasOutput *output, GPtrArray *endings)
{
  sm_map_format_list_modules (output->format, endings);
  if (has_normals (output))
    list_pages (output, NORMALS_STEM, ".png", endings);
  if (has_normals (output) && sm_export_is_for (output->format->options, SM_ENGINE_GODOT))
    list_pages (output, NORMALS_STEM, SM_GODOT_3_NORMALS, endings);
  if (! has_map (output))
    return;

  sm_map_format_list_endings (output->format, (gint) output->tracks->atlas->pages->len, endings);
  list_descriptions (output, MAP_STEM, endings);
}

/* Takes @ending and @text. */
static gboolean
write_text (const SmAtlasOutput *output, gchar *ending, gchar *text, GError **error)
{
  gboolean written = sm_output_set_write (output->set, ending, text, strlen (text), error);

  g_free (ending);
  g_free (text);

  return written;
}

static gboolean
write_descriptions (const SmAtlasOutput *output, const gchar *stem, GError **error)
{
  const gchar      *name = sm_output_set_get_name (output->set);
  gboolean          is_map = g_str_equal (stem, MAP_STEM);
  g_autofree gchar *whole_stem = g_strconcat (name, stem, NULL);
  g_autofree gchar *normals = g_strconcat (name, NORMALS_STEM, NULL);
  g_autofree gchar *skin = g_strconcat (name, "_skin.png", NULL);
  g_autofree gchar *light = g_strconcat (name, "_light", NULL);
  SmAtlasFiles      files = {
         .puppet = output->tracks->puppet,
         .atlas = output->tracks->atlas,
         .stem = whole_stem,
         .image_ending = is_map ? sm_map_format_ending (output->format, SM_ENGINE_WEB) : ".png",
         .normals_stem = has_normals (output) ? normals : NULL,
         .skin_file = is_map ? skin : NULL,
         .light_stem = is_map && output->format->lit ? light : NULL,
         .low_ending = is_map ? sm_map_format_low_ending (output->format) : NULL,
  };

  for (guint page = 0; wants_json (output, stem) && page < files.atlas->pages->len; page++)
    if (! write_text (output, sm_page_name (stem, page, ".json"),
                      sm_web_describe_page (&files, page), error))
      return FALSE;

  if (is_map)
    files.image_ending = sm_map_format_ending (output->format, SM_ENGINE_GODOT);
  for (gint version = 3;
       sm_export_is_for (output->format->options, SM_ENGINE_GODOT) && version <= 4; version++)
    if (! write_text (output, godot_ending (stem, version, "tres"),
                      sm_godot_describe_frames (&files, version), error) ||
        ! write_text (output, godot_ending (stem, version, "tscn"),
                      sm_godot_describe_scene (&files, version), error))
      return FALSE;

  return TRUE;
}

static gboolean
write_page (const SmAtlasOutput *output,
            const gchar         *stem,
            gint                 page,
            const gchar         *kind,
            const SmRaster      *pixels,
            GError             **error)
{
  g_autofree gchar *ending = sm_page_name (stem, page, kind);

  return sm_output_set_write_picture (output->set, ending, pixels, NULL, error);
}

gboolean
sm_atlas_write_skin (const SmAtlasOutput *output,
                     const gchar         *stem,
                     GPtrArray           *sprites,
                     GError             **error)
{
  SmAtlasPicture    picture = { .tracks = sprites, .depth = SM_DEPTH_U8 };
  g_autofree gchar *ending = g_strconcat (stem, ".aseprite", NULL);

  if (wants_strips (output))
    return sm_strips_write (output->set, stem, output->tracks->atlas, &picture, error);

  for (guint page = 0; page < output->tracks->atlas->pages->len; page++)
    {
      g_autoptr (SmRaster) pixels =
          sm_atlas_draw_page (output->tracks->atlas, page, &picture, error);

      if (! pixels || ! write_page (output, stem, page, ".png", pixels, error))
        return FALSE;
    }

  return write_descriptions (output, stem, error) &&
         (! sm_export_is_for (output->format->options, SM_ENGINE_UNITY) ||
          sm_aseprite_write (output->set, ending, output->tracks->atlas, &picture, error));
}

static gboolean
write_normals (const SmAtlasOutput *output, gint page, GError **error)
{
  SmAtlasPicture       picture = { output->tracks->normals, SM_DEPTH_U8,
                                   (const gfloat[]) { 0.5f, 0.5f, 1, 0 } };
  g_autoptr (SmRaster) pixels = sm_atlas_draw_page (output->tracks->atlas, page, &picture, error);

  if (! pixels || ! write_page (output, NORMALS_STEM, page, ".png", pixels, error))
    return FALSE;

  if (! sm_export_is_for (output->format->options, SM_ENGINE_GODOT))
    return TRUE;

  for (gsize green = 1; green < sm_raster_size (pixels); green += 4)
    pixels->data[green] = 255 - pixels->data[green];

  return write_page (output, NORMALS_STEM, page, SM_GODOT_3_NORMALS, pixels, error);
}

static gboolean
write_map (const SmAtlasOutput *output, gint page, gboolean light, GError **error)
{
  const SmTrackSet *tracks = output->tracks;
  SmRect            size = g_array_index (tracks->atlas->pages, SmRect, page);
  SmAtlasPicture    picture = { light ? tracks->light : tracks->map,
                             light ? SM_DEPTH_U8 : output->format->depth,
                             (const gfloat[]) { 0, 0, 0, 1 } };
  g_autoptr (SmRaster)    pixels = sm_atlas_draw_page (tracks->atlas, page, &picture, error);
  g_autoptr (SmMapWriter) writer =
      pixels
          ? sm_map_writer_new (light ? NULL : output->format, output->set, page, &size, NULL, error)
          : NULL;

  return writer && sm_map_writer_write (writer, 0, pixels, error);
}

gboolean
sm_atlas_write_shared (const SmAtlasOutput *output, GError **error)
{
  for (guint page = 0; page < output->tracks->atlas->pages->len; page++)
    if ((has_normals (output) && ! write_normals (output, page, error)) ||
        (has_map (output) && ! write_map (output, page, FALSE, error)) ||
        (has_map (output) && output->format->lit && ! write_map (output, page, TRUE, error)))
      return FALSE;

  return ! has_map (output) || write_descriptions (output, MAP_STEM, error);
}
